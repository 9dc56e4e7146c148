/* gridpath-fuzzer, the libFuzzer target. It expands each input into grids, and checks every kernel
 * for the input's problem, goal and cell type against the reference. With --serve it runs as an
 * ordinary worker process instead, with the sanitizers on. */
#include "fuzz/journal.h"
#include "fuzz/line_counts.h"
#include "harness/worker/call_sequence.h"
#include "harness/worker/serve.h"
#include "harness/worker/stage.h"
#include "libfuzzer.h"
#include "matrix_check.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    oracle base; /* must come first, so that a pointer to it can be cast to this struct */
    const loaded_kernel *kernel;
    task_domain domain;
    size_t judged; /* the index in `subjects` of the kernel that this reference checks */
} briefed_oracle;

typedef struct {
    const loaded_kernel *kernel;
    task_domain domain;
    task_key key;
    oracle *oracle;
} fuzzed_kernel;

static LIST_OF(fuzzed_kernel) subjects;
static journal *page;
static outputs results;

static const loaded_kernel *load_briefed(const brief_kernel *wanted) {
    static char last_path[PATH_MAX];
    static loaded_file file;
    if (strcmp(wanted->path, last_path) != 0)
        file = load_kernel_file(memcpy(last_path, wanted->path, sizeof last_path));
    const loaded_kernel *kernel = find_kernel(&file, &wanted->entry);
    if (!kernel)
        fail("the sanitized build lacks the kernel %s: %s", wanted->entry.name, file.listing.error);
    return kernel;
}

/* Returns the answer of the user's reference for a grid. The reference is called in this process,
 * since a pipe to another would slow the fuzzer down. */
static expected ask_briefed(oracle *base, const task_domain *domain, const grid *cells) {
    const briefed_oracle *self = (const briefed_oracle *)base;
    if (!takes_unchanged(&self->domain, cells))
        return (expected){.reply = ORACLE_OUT_OF_REACH};
    grid converted = grid_copy(cells, self->domain.type);
    const kernel_call wanted = {self->kernel, &self->domain,
                                stage_grid(&self->domain, &converted, (grid_layout){0}), false,
                                &results};
    grid_free(&converted);
    page->running = self->judged + 1;
    page->in_reference = true;
    answer given = call_kernel(&wanted, CALL_ONCE);
    page->in_reference = false;
    page->running = 0;
    return converted_answer(given.status, given.total, self->domain.type, domain->type);
}

static reference_traits describe_briefed(const oracle *base, const task_domain *domain) {
    (void)domain;
    const kernel_entry *entry = &((const briefed_oracle *)base)->kernel->entry;
    return (reference_traits){entry->params, entry->scores_paths};
}

/* Scores a path with the user's reference. It must not call stage_grid, whose single buffer still
 * holds the input of the kernel under test. */
static path_score score_briefed(oracle *base, const task_domain *domain, const grid *cells,
                                const gridpath_position *path, size_t length) {
    const briefed_oracle *self = (const briefed_oracle *)base;
    grid converted = grid_copy(cells, self->domain.type);
    encode_symbols(&self->domain, &converted);
    const ruled_task posed = domain_task(&self->domain, &converted);
    path_score score = call_scorer(self->kernel, &self->domain, &posed, path, length);
    score.worth = converted_total(score.worth, self->domain.type, domain->type);
    grid_free(&converted);
    return score;
}

static void add_subject(const brief_item *item) {
    fuzzed_kernel next = {load_briefed(&item->tested), item->tested.domain,
                          key_of(&item->tested.entry, &item->tested.domain), our_oracle()};
    count_lines_of(item->tested.path);
    if (item->oracle.path[0]) {
        briefed_oracle *own = keep_until_exit(allocate(1, sizeof *own));
        *own = (briefed_oracle){
            {.answer = ask_briefed, .entry = describe_briefed, .score = score_briefed},
            load_briefed(&item->oracle),
            item->oracle.domain,
            subjects.count};
        next.oracle = &own->base;
    }
    APPEND(&subjects, next);
}

static void read_brief(const char *path) {
    FILE *brief = fopen(path, "re");
    if (!brief)
        fail("cannot read %s: %s", path, strerror(errno));
    for (brief_item item; fread(&item, sizeof item, 1, brief) == 1;)
        add_subject(&item);
    fclose(brief);
}

static journal *open_journal(void) {
    size_t size = journal_bytes(subjects.count);
    int file = open(format("%d" JOURNAL_SUFFIX, (int)getpid()), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    void *mapped = MAP_FAILED;
    if (file >= 0 && flock(file, LOCK_EX) == 0 && ftruncate(file, (off_t)size) == 0)
        mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED)
        fail("cannot write the fuzzer's journal: %s", strerror(errno));
    return mapped;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    if (*argc >= 3 && strcmp((*argv)[1], "--serve") == 0)
        serve_file((*argv)[2], (*argv)[3]);
    const char *brief = getenv(BRIEF_VARIABLE);
    if (brief) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        read_brief(brief);
        page = open_journal();

    } else {
        loaded_file file = load_kernel_file(BUILTIN_FILE);
        const question any = {.rules_come_later = true, .oracle = our_oracle()};
        file.kernels.count = file.listing.count;
        FOR_EACH (each, &file.kernels)
            add_subject(&(brief_item){
                .tested = {BUILTIN_FILE, each->entry, bind_entry(&each->entry, &any).domain}});
        page = allocate(1, journal_bytes(subjects.count));
    }
    return 0;
}

/* Chooses which kernels get this input, and returns their key: a problem, goal and cell type. That
 * is the key which the input asks for, if any kernel has it. Otherwise it is some other kernel's
 * key, so that the input is not wasted. */
static task_key choose_key(const recipe *input) {
    if (subjects.count == 0)
        fail("the fuzzer has no kernel to test");
    task_key wanted = recipe_key(input);
    FOR_EACH (each, &subjects)
        if (same_key(each->key, wanted))
            return wanted;
    return subjects.items[input->combination % subjects.count].key;
}

static bool call_here(void *context, bool with_path, call_mode mode, answer *given,
                      const gridpath_position **path, verdict *outcome) {
    (void)outcome;
    kernel_call *wanted = context;
    wanted->with_path = with_path;
    *given = call_kernel(wanted, mode);
    save_line_counts();
    *path = with_path ? results.path : NULL;
    return true;
}

static void judge(size_t which, const task_domain *domain, call *input, const ruled_task *posed,
                  const expected *right) {
    const loaded_kernel *kernel = subjects.items[which].kernel;
    verdict *outcome = &page->outcome;
    outcome->declined = outcome->path_checked = false;
    page->running = which + 1;
    judge_calls(&kernel->entry, domain, &input->cells, right, call_here,
                &(kernel_call){kernel, domain, posed, false, &results}, outcome);
    if (outcome->kind != NO_FAULT) {
        fprintf(stderr, "%s (%s) on %zux%zu: %s %s\n", kernel->entry.name, combination_name(domain),
                posed->task.rows, posed->task.cols, fault_name(outcome->kind), outcome->detail);
        abort();
    }
    page->running = 0;
    count_input(&page->counts[which], domain, &(trial){input, 1}, outcome);
}

static bool shares_grids(size_t a, size_t b) {
    return same_key(subjects.items[a].key, subjects.items[b].key) &&
           same_domain(&subjects.items[a].domain, &subjects.items[b].domain);
}

/* Also checks gridpath_dtw_matrix, on a quarter of the inputs that are two series for DTW. The
 * choice depends only on the input, so that a saved input fails again. */
static void sometimes_check_matrix(size_t which, const recipe *input, const grid *cells) {
    enum { ONE_IN = 4 };
    const fuzzed_kernel *leader = &subjects.items[which];
    rng random = {input->combination ^ (uint64_t)value_count(cells) << 32};
    if (!leader->domain.is_bit_exact || leader->key.problem != GRIDPATH_DTW || !is_pair(cells) ||
        random_below(&random, ONE_IN) != 0)
        return;
    page->running = which + 1;
    page->in_matrix = true;
    check_matrix(cells, random_bits(&random), &page->outcome);
    if (page->outcome.kind != NO_FAULT) {
        fprintf(stderr, "gridpath_dtw_matrix: %s\n", page->outcome.detail);
        abort();
    }
    page->in_matrix = false;
    page->running = 0;
}

static void try_group(size_t first, const recipe *input) {
    const fuzzed_kernel *leader = &subjects.items[first];
    const task_domain domain = draws_rules(&leader->domain, leader->oracle)
                                   ? with_drawn_rules(&leader->domain, input)
                                   : leader->domain;
    trial calls = {0};
    expand_recipe(input, &domain, &calls);
    for (size_t c = 0; c < calls.count; c++) {
        grid *cells = &calls.items[c].cells;
        page->outcome.call = c;
        aim_at_total(leader->oracle, &domain, cells);
        expected right = ask_oracle(leader->oracle, &domain, cells);
        if (!is_answered(right))
            continue;
        const ruled_task *posed = stage_grid(&domain, cells, calls.items[c].layout);
        page->grids++;
        if (cell_count(cells) > area(page->largest))
            page->largest = shape_of(cells);
        for (size_t i = first; i < subjects.count; i++)
            if (shares_grids(i, first))
                judge(i, &domain, &calls.items[c], posed, &right);
        sometimes_check_matrix(first, input, cells);
    }
    trial_free(&calls);
}

static bool is_first_of_domain(size_t which) {
    for (size_t i = 0; i < which; i++)
        if (shares_grids(i, which))
            return false;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    recipe input = recipe_from_bytes(bytes, size);
    task_key key = choose_key(&input);
    page->recent[page->inputs % JOURNAL_DEPTH].input = input;
    page->recent[page->inputs++ % JOURNAL_DEPTH].given_to = key;
    for (size_t i = 0; i < subjects.count; i++)
        if (same_key(subjects.items[i].key, key) && is_first_of_domain(i))
            try_group(i, &input);
    return 0;
}
