#include "output.h"

#include "reference.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SHOWN = 40 };

/* What is left of some text, or one token of it. */
typedef struct {
    const char *at, *end;
} span;

static span span_of(const char *text) {
    return (span){text, text + strlen(text)};
}

/* Empty at the end of the text. */
static span take_token(span *text) {
    while (text->at < text->end && isspace((unsigned char)*text->at))
        text->at++;
    const char *start = text->at;
    while (text->at < text->end && !isspace((unsigned char)*text->at))
        text->at++;
    return (span){start, text->at};
}

static size_t length_of(span token) {
    return (size_t)(token.end - token.at);
}

static int shown_length(span token) {
    return (int)smaller(length_of(token), LONGEST_SHOWN);
}

static bool same_token(span a, span b) {
    return length_of(a) == length_of(b) && memcmp(a.at, b.at, length_of(a)) == 0;
}

/* Takes the tokens of `right` from the output. If one differs, it is left in `*printed`. */
static bool take_tokens(span *output, span *right, span *printed) {
    for (span rest = *right; length_of(*right = take_token(&rest)) > 0;) {
        *printed = take_token(output);
        if (!same_token(*printed, *right))
            return false;
    }
    return true;
}

void write_answers(FILE *out, const task_domain *domain, const trial *input) {
    const problem_spec *problem = &domain->problem;
    FOR_EACH (each, input) {
        gridpath_answer best = reference_path(domain, &each->cells);
        gridpath_cell_type type = each->cells.type;
        if (best.length == 0)
            fprintf(out, "%s\n", problem->no_path[0] ? problem->no_path : "no path");
        else
            fprintf(out, "%s\n", total_text(type, total_of(type, &best)).text);
        if (best.length > 0 && problem->route[0])
            write_route(out, problem, best.path, best.length);
        free(best.path);
    }
}

typedef LIST_OF(gridpath_position) position_list;

static bool is_route(const problem_spec *problem, span token) {
    for (const char *at = token.at; at < token.end; at++)
        if (!*at || !strchr(problem->route, *at))
            return false;
    return length_of(token) > 0;
}

static void follow_letters(const problem_spec *problem, span letters, position_list *path) {
    for (const char *letter = letters.at; letter < letters.end; letter++) {
        gridpath_position from = path->items[path->count - 1];
        gridpath_move move = moves_from_row(&problem->rules, from.row)
                                 .items[strchr(problem->route, *letter) - problem->route];
        APPEND(path, after_move(from, move));
    }
}

/* `next` is the token that starts the next case's answer, which may be spelt like a route. */
static void judge_route(span *output, span next, const task_domain *domain, const grid *cells,
                        const expected *right, verdict *outcome) {
    const problem_spec *problem = &domain->problem;
    gridpath_task task = domain_task(domain, cells);
    gridpath_answer sum = {0};
    position_list path = {0};
    APPEND(&path, (gridpath_position){0, 0});
    span rest = *output, token = take_token(&rest);
    for (; is_route(problem, token); *output = rest, token = take_token(&rest)) {
        if (same_token(token, next) &&
            !reference_add_path(&task, &problem->rules, path.items, path.count, &sum))
            break;
        follow_letters(problem, token, &path);
    }
    const char *error = reference_add_path(&task, &problem->rules, path.items, path.count, &sum);
    if (error && path.count == 1)
        set_fault(outcome, FAULT_WA,
                  "case %zu has the right total, but no route in the letters %s follows it",
                  outcome->call + 1, problem->route);
    else if (error)
        set_fault(outcome, FAULT_WA, "case %zu has the right total, but a wrong route: %s",
                  outcome->call + 1, error);
    else if (total_of(cells->type, &sum).whole != right->total.whole)
        set_fault(outcome, FAULT_WA, "case %zu has the right total, but its route collects %s",
                  outcome->call + 1, total_text(cells->type, total_of(cells->type, &sum)).text);
    free(path.items);
}

void judge_output(const char *output, size_t length, const task_domain *domain, const trial *input,
                  verdict *outcome) {
    const problem_spec *problem = &domain->problem;
    span rest = {output, output + length}, no_path = span_of(problem->no_path);
    expected next = expected_answer(domain, &input->items[0].cells);
    for (size_t i = 0; i < input->count && outcome->kind == NO_FAULT; i++) {
        const grid *cells = &input->items[i].cells;
        const expected right = next;
        number_text total = total_text(cells->type, right.total);
        const char *answer_text = right.status == GRIDPATH_OK ? total.text : problem->no_path;
        span wanted = span_of(answer_text), printed = {0};
        outcome->call = i;
        if (take_tokens(&rest, &wanted, &printed))
            next =
                i + 1 < input->count ? expected_answer(domain, &input->items[i + 1].cells) : right;
        else if (length_of(printed) == 0)
            set_fault(outcome, FAULT_WA,
                      "its output ends before the total of case %zu, which is %s", i + 1,
                      answer_text);
        else
            set_fault(outcome, FAULT_WA, "case %zu should give %s, and it printed %.*s", i + 1,
                      answer_text, shown_length(printed), printed.at);

        number_text next_total = total_text(cells->type, next.total);
        span next_text = next.status == GRIDPATH_OK ? span_of(next_total.text) : no_path;
        if (outcome->kind == NO_FAULT && right.status == GRIDPATH_OK && problem->route[0])
            judge_route(&rest, take_token(&next_text), domain, cells, &right, outcome);
    }
    if (outcome->kind == NO_FAULT && length_of(take_token(&rest)) > 0)
        set_fault(outcome, FAULT_WA,
                  "it printed more than the answers; debugging output belongs on standard error");
}

void compare_output(const char *output, size_t length, const char *right_output, verdict *outcome) {
    span rest = {output, output + length}, right = span_of(right_output), printed = {0};
    if (take_tokens(&rest, &right, &printed)) {
        if (length_of(take_token(&rest)) > 0)
            set_fault(
                outcome, FAULT_WA,
                "it printed more than the reference; debugging output belongs on standard error");
    } else if (length_of(printed) == 0) {
        set_fault(outcome, FAULT_WA, "its output ends where the reference prints %.*s",
                  shown_length(right), right.at);
    } else {
        set_fault(outcome, FAULT_WA, "it printed %.*s where the reference prints %.*s",
                  shown_length(printed), printed.at, shown_length(right), right.at);
    }
}
