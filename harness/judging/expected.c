#include "expected.h"

#include "reference.h"

#include "support/random.h"

#include <stdlib.h>

static reference_fn *own_reference;

void replace_reference(reference_fn *own) {
    own_reference = own;
}

bool is_reference_replaced(void) {
    return own_reference;
}

static gridpath_status ask_ours(const task_domain *domain, const grid *cells,
                                gridpath_answer *answer) {
    if (!has_rules(&domain->problem))
        fail("%s has no \"moves\", so it needs --reference for its answers", domain->problem.name);
    gridpath_task task = domain_task(domain, cells);
    gridpath_status status = reference_best(&task, &domain->problem.rules, answer);
    if (status == GRIDPATH_INVALID && domain->is_bit_exact)
        return status;
    if (status != GRIDPATH_OK && status != GRIDPATH_NO_PATH)
        fail("the reference cannot solve a %zux%zu grid: %s", cells->rows, cells->cols,
             status == GRIDPATH_INVALID ? why_invalid(domain->goal, cells)
                                        : gridpath_status_text(status));
    return status;
}

uint64_t hash_of_path(const gridpath_position *path, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++)
        hash = random_bits(&(rng){hash ^ ((uint64_t)path[i].row << 32 | path[i].col)});
    return hash | 1;
}

/* Every kernel of the library gives the path that its scalar one does. */
static uint64_t library_path_hash(const task_domain *domain, const grid *cells) {
    const gridpath_builtin *scalar = gridpath_builtin_at(0);
    for (size_t i = 1; !scalar->best_path; i++)
        scalar = gridpath_builtin_at(i);
    gridpath_task task = domain_task(domain, cells);
    gridpath_answer best = {.capacity = path_room(&domain->problem, shape_of(cells))};
    best.path = allocate(best.capacity, sizeof *best.path);
    scalar->solve(&task, custom_rules(&domain->problem), &best);
    uint64_t hash = hash_of_path(best.path, best.length);
    free(best.path);
    return hash;
}

expected expected_answer(const task_domain *domain, const grid *cells) {
    expected right = {0};
    if (own_reference) {
        right = own_reference(domain, cells);
        right.is_from_user = true;
    } else {
        gridpath_answer answer = {0};
        right.status = ask_ours(domain, cells, &answer);
        right.total = total_of(cells->type, &answer);
    }
    if (right.status == GRIDPATH_OK && is_real(cells->type) && domain->is_bit_exact)
        right.path_hash = library_path_hash(domain, cells);
    else if (right.status == GRIDPATH_OK && is_real(cells->type))
        right.allowed = tolerance_for(domain, cells, right.total.real, !own_reference);
    if (right.status == GRIDPATH_NO_PATH && !(domain->takes & GRIDPATH_TAKES_NO_PATH))
        right.status = GRIDPATH_UNSUPPORTED;
    return right;
}

expected converted_answer(gridpath_status status, total_value total, gridpath_cell_type from,
                          gridpath_cell_type to) {
    if (status != GRIDPATH_OK)
        return (expected){.status = status == GRIDPATH_NO_PATH ? status : GRIDPATH_UNSUPPORTED};
    if (is_real(to) && !is_real(from))
        total.real = (double)total.whole;
    else if (is_real(from) && !is_real(to))
        total.whole = llround(total.real);
    return (expected){.total = total};
}

bool reference_takes(const task_domain *its_domain, const grid *cells) {
    bool takes = domain_has(its_domain, cells);
    for (size_t i = 0; takes && is_real(cells->type) && i < cell_count(cells); i++) {
        double cell = cell_at(cells, i);
        takes = !is_real(its_domain->type) || rounded_to(its_domain->type, cell) == cell;
    }
    return takes;
}

gridpath_answer reference_path(const task_domain *domain, const grid *cells) {
    gridpath_answer answer = {.capacity = path_room(&domain->problem, shape_of(cells))};
    answer.path = allocate(answer.capacity, sizeof *answer.path);
    if (ask_ours(domain, cells, &answer) != GRIDPATH_OK)
        answer.length = 0;
    return answer;
}

number_text expected_text(gridpath_cell_type type, expected right) {
    if (right.status == GRIDPATH_INVALID)
        return (number_text){"invalid"};
    return right.status == GRIDPATH_OK ? total_text(type, right.total) : (number_text){"no path"};
}
