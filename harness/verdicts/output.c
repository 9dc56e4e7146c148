/* Judges what a program printed, token by token, against the oracle's output. */
#include "verdict.h"

#include "reference.h"

#include <ctype.h>
#include <stdlib.h>

enum { LONGEST_SHOWN = 40 };

/* What is left of some text, or one token of it. */
typedef struct {
    const char *at, *end;
} span;

static span span_of(const char *text) {
    return (span){text, text + strlen(text)};
}

/* Removes the next token from the text and returns it. The token is empty at the end of the
 * text. */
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

/* Consumes from `output` the tokens that `right` expects. On a mismatch it returns false, with the
 * expected token in `*right` and the actual one in `*printed`. */
static bool take_tokens(span *output, span *right, span *printed) {
    for (span rest = *right; length_of(*right = take_token(&rest)) > 0;) {
        *printed = take_token(output);
        if (!same_token(*printed, *right))
            return false;
    }
    return true;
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

/* Reads the path ("route") that a program printed for one grid, and checks that it is legal and
 * adds up to `total`. `next` is the first token expected for the next grid, which could be mistaken
 * for more of this route. */
static void judge_route(span *output, span next, const task_domain *domain, const grid *cells,
                        span total, verdict *outcome) {
    const problem_spec *problem = &domain->problem;
    ruled_task posed = domain_task(domain, cells);
    gridpath_answer sum = {0};
    position_list path = {0};
    APPEND(&path, (gridpath_position){0, 0});
    span rest = *output, token = take_token(&rest);
    for (; is_route(problem, token); *output = rest, token = take_token(&rest)) {
        if (same_token(token, next) &&
            !reference_add_path(&posed.task, &posed.rules, path.items, path.count, &sum))
            break;
        follow_letters(problem, token, &path);
    }
    const char *error = reference_add_path(&posed.task, &posed.rules, path.items, path.count, &sum);
    number_text collected = total_text(cells->type, total_of(cells->type, &sum));
    if (error && path.count == 1)
        set_fault(outcome, FAULT_WA,
                  "case %zu has the right total, but no route in the letters %s follows it",
                  outcome->call + 1, problem->route);
    else if (error)
        set_fault(outcome, FAULT_WA, "case %zu has the right total, but a wrong route: %s",
                  outcome->call + 1, error);
    else if (!same_token(span_of(collected.text), total))
        set_fault(outcome, FAULT_WA, "case %zu has the right total, but its route collects %s",
                  outcome->call + 1, collected.text);
    free(path.items);
}

static span take_span_line(span *text) {
    span line = {text->at, text->at + strcspn(text->at, "\n")};
    text->at = line.end + (line.end < text->end);
    return line;
}

void judge_output(const char *text, size_t length, const expected_output *right,
                  const task_domain *domain, const trial *input, verdict *outcome) {
    const problem_spec *problem = &domain->problem;
    span output = {text, text + length}, rest = span_of(right->text);
    /* Compare the output with each expected line in turn. Our reference prints a line for each
     * case, so a failure can name its case. A user's reference may divide its output in any way. */
    for (size_t i = 0; rest.at < rest.end && outcome->kind == NO_FAULT; i++) {
        span line = take_span_line(&rest), wanted = line, printed = {0};
        outcome->call = right->knows_moves ? i : outcome->call;
        bool matches = take_tokens(&output, &wanted, &printed);
        if (matches && right->knows_moves && problem->route[0] &&
            !same_token(line, span_of(problem->no_path))) {
            /* Skip the reference's route, since any best route is accepted. */
            take_span_line(&rest);
            span after = rest;
            judge_route(&output, take_token(&after), domain, &input->items[i].cells, line, outcome);
        } else if (!matches) {
            const char *instead = length_of(printed)
                                      ? format("it printed %.*s", shown_length(printed), printed.at)
                                      : "its output ends";
            if (right->knows_moves)
                set_fault(outcome, FAULT_WA, "case %zu should give %.*s, and %s", i + 1,
                          (int)length_of(line), line.at, instead);
            else
                set_fault(outcome, FAULT_WA, "%s where the reference prints %.*s", instead,
                          shown_length(wanted), wanted.at);
        }
    }
    if (outcome->kind == NO_FAULT && length_of(take_token(&output)) > 0)
        set_fault(outcome, FAULT_WA,
                  "it printed more than the answers; debugging output belongs on standard error");
}
