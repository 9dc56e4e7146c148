/* Generates the source of a simple kernel by filling in the ${placeholders} of a template. */
#include "starter.h"

#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>

/* Up to MOST_UNROLLED moves are written out one by one. More moves become a loop over a list, to
 * keep the generated file under 50 lines. */
enum { MOST_UNROLLED = 4, MOST_C_SIDE = 4096, PYTHON_SIDE = 200, LINE_WIDTH = 100 };

enum { FROM_EVEN_ROWS, FROM_ODD_ROWS, FROM_ANY_ROW };
typedef struct {
    int down, right, parity;
} step;

typedef struct {
    const char *name, *value;
} hole;

typedef struct {
    const problem_spec *problem;
    bool in_python, by_columns;
    const char *and_sign, *or_sign;
    LIST_OF(step) steps;
    int kept; /* how many rows (or columns) of the DP table the C kernel keeps at once */
    LIST_OF(hole) holes;
} starter;

static void fill(starter *self, const char *name, const char *value) {
    APPEND(&self->holes, (hole){name, value});
}

static void fill_if(starter *self, const char *name, bool condition) {
    fill(self, name, condition ? "" : NULL);
}

/* Joins two texts, either of which may be NULL. */
static const char *join(const char *left, const char *between, const char *right) {
    return !left ? right : !right ? left : format("%s%s%s", left, between, right);
}

static void add_step(starter *self, gridpath_move move, int parity) {
    FOR_EACH (each, &self->steps) {
        if (each->down == move.down && each->right == move.right) {
            each->parity = each->parity == parity ? parity : FROM_ANY_ROW;
            return;
        }
    }
    APPEND(&self->steps, (step){move.down, move.right, parity});
    self->by_columns |= move.down < 0;
}

static void find_steps(starter *self) {
    for (int parity = FROM_EVEN_ROWS; parity <= FROM_ODD_ROWS; parity++) {
        move_span moves = moves_from_row(&self->problem->rules, (size_t)parity);
        for (size_t i = 0; i < moves.count; i++)
            add_step(self, moves.items[i], parity);
    }
    FOR_EACH (each, &self->steps)
        self->kept = (int)larger((size_t)self->kept,
                                 (size_t)(self->by_columns ? each->right : each->down) + 1);
}

/* Returns the source text for the index that a move of `distance` comes from, such as "r - 1". */
static const char *origin(const char *index, int distance) {
    return distance ? format("%s %c %d", index, distance > 0 ? '-' : '+', abs(distance)) : index;
}

static const char *bracketed(const char *index) {
    return strchr(index, ' ') ? format("(%s)", index) : index;
}

static const char *best_at(const starter *self, const char *row, const char *col) {
    if (self->in_python)
        return format("best[%s, %s]", row, col);
    return format("best[%s %% %d][%s]", bracketed(self->by_columns ? col : row), self->kept,
                  self->by_columns ? row : col);
}

/* Returns the source text of a move's bounds check, such as "r >= 1", or NULL if none is needed. */
static const char *inside(const char *index, int distance, const char *count) {
    return distance > 0   ? format("%s >= %d", index, distance)
           : distance < 0 ? format("%s < %s", origin(index, distance), count)
                          : NULL;
}

static const char *unrolled_step(const starter *self, const step *move) {
    const char *row = origin("r", move->down);
    const char *test =
        join(inside("r", move->down, "rows"), self->and_sign, inside("c", move->right, "cols"));
    if (move->parity != FROM_ANY_ROW)
        test = join(test, self->and_sign, format("%s %% 2 == %d", bracketed(row), move->parity));
    const char *source = best_at(self, row, origin("c", move->right));
    if (self->in_python)
        return format("if %s:\n%16sbefore = %s(before, %s)", test, "",
                      goal_names[self->problem->goal], source);
    return format("if (%s)\n%16sbefore = better(before, %s);", test, "", source);
}

static const char *move_list(const starter *self, bool with_parity) {
    const char *text = NULL, *brackets = self->in_python ? "()" : "{}";
    size_t column = strlen("static const int MOVES[64][3] = {");
    FOR_EACH (each, &self->steps) {
        const char *item = format("%c%d,%d%s%c", brackets[0], each->down, each->right,
                                  with_parity ? format(",%d", each->parity) : "", brackets[1]);
        const bool wraps = column + strlen(item) + 2 > LINE_WIDTH;
        column = (wraps ? 4 : column) + strlen(item) + 2;
        text = join(text, wraps ? ",\n    " : ", ", item);
    }
    return text;
}

static void fill_moves(starter *self) {
    const char *unrolled = NULL;
    bool has_parity = false;
    FOR_EACH (each, &self->steps) {
        unrolled = join(unrolled, "\n            ", unrolled_step(self, each));
        has_parity |= each->parity != FROM_ANY_ROW;
    }
    const bool is_listed = self->steps.count > MOST_UNROLLED;
    const char *parity = self->in_python ? "move[2]" : "MOVES[m][2]";
    fill(self, "steps", is_listed ? NULL : unrolled);
    fill_if(self, "if_listed", is_listed);
    fill(self, "moves", move_list(self, has_parity));
    fill(self, "move_count", format("%zu", self->steps.count));
    fill(self, "move_width", has_parity ? "3" : "2");
    fill(self, "parity_note", has_parity ? ", from which rows: 0 even, 1 odd, 2 all" : "");
    fill(self, "parity_test",
         has_parity ? format("%s%s != 1 - y %% 2", self->and_sign, parity) : "");
    fill(self, "source", best_at(self, "y", "x"));
}

static void fill_loops(starter *self) {
    fill(self, "outer", self->by_columns ? "c" : "r");
    fill(self, "outer_count", self->by_columns ? "cols" : "rows");
    fill(self, "inner", self->by_columns ? "r" : "c");
    fill(self, "inner_count", self->by_columns ? "rows" : "cols");
    fill(self, "line", self->by_columns ? "column" : "row");
    fill(self, "kept", format("%d", self->kept));
    fill(self, "here", best_at(self, "r", "c"));
}

static void fill_rules(starter *self) {
    const gridpath_rules *rules = &self->problem->rules;
    /* These lists are in the order of gridpath_start and gridpath_end. */
    const char *from[] = {"the top left cell", "the first row", "the first column"};
    const char *to[] = {"the bottom right cell", "the last row", "the last column"};
    const char *starts[] = {join("r == 0", self->and_sign, "c == 0"), "r == 0", "c == 0"};
    const char *ends[] = {join("r == rows - 1", self->and_sign, "c == cols - 1"), "r == rows - 1",
                          "c == cols - 1"};
    fill(self, "from", from[rules->start]);
    fill(self, "to", to[rules->end]);
    fill(self, "starts", starts[rules->start]);
    fill(self, "ends", ends[rules->end]);

    const char *closed =
        join(rules->has_wall ? format("cell == %d", rules->wall) : NULL, self->or_sign,
             rules->has_band ? join("r - c > below", self->or_sign, "c - r > above") : NULL);
    fill(self, "closed", closed);
    fill_if(self, "if_closed", closed);
    fill(self, "band", rules->has_band ? format("%u", rules->band) : NULL);
}

/* Fills the placeholders that depend on whether the goal is the least or the greatest total. The
 * Python kernel marks an unreachable cell with 2^62 or -2^62. A path's total stays within 2^59 of
 * 0, so the marker cannot be mistaken for a total, even after cells are added to it. */
static void fill_goal(starter *self) {
    const bool is_max = self->problem->goal == GRIDPATH_MAX;
    fill(self, "goal", is_max ? "greatest" : "least");
    fill(self, "aim", goal_names[self->problem->goal]);
    fill(self, "aim_enum", is_max ? "GRIDPATH_MAX" : "GRIDPATH_MIN");
    fill(self, "beats", is_max ? ">" : "<");
    if (self->in_python)
        fill(self, "none", is_max ? "-(2**62)" : "2**62");
    else
        fill(self, "none", is_max ? "INT64_MIN" : "INT64_MAX");
}

/* Fills the placeholders that declare the kernel. A problem file's name is arbitrary text, so it is
 * kept out of the generated code. */
static void fill_entry(starter *self) {
    const problem_spec *problem = self->problem;
    const bool is_file = problem->is_from_file;
    fill_if(self, "if_file", is_file);
    fill_if(self, "if_named", !is_file);
    fill(self, "problem", is_file ? "your problem file" : problem->name);
    char *constant = keep_until_exit(strdup(format("gridpath_%s", problem->name)));
    for (char *at = constant; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    fill(self, "enum", constant);

    const bool fits_bytes = problem->values.low >= 0 && problem->values.high <= UINT8_MAX &&
                            problem->rules.wall >= 0 && problem->rules.wall <= UINT8_MAX;
    fill(self, "type", fits_bytes ? "uint8" : "int32");
    fill(self, "cell_enum", fits_bytes ? "GRIDPATH_U8" : "GRIDPATH_I32");
    const size_t side = is_file ? larger(problem->rows.most, problem->cols.most) : SIZE_MAX;
    fill(self, "max_side",
         format("%zu", smaller(side, self->in_python ? PYTHON_SIDE : MOST_C_SIDE)));
}

/* Returns the line with each ${name} replaced by its value. Returns NULL, meaning that the line is
 * to be dropped, if one of those values is NULL. */
static const char *filled_line(const starter *self, const char *line) {
    FOR_EACH (each, &self->holes) {
        const char *mark = format("${%s}", each->name);
        for (const char *at = strstr(line, mark); at; at = strstr(line, mark)) {
            if (!each->value)
                return NULL;
            line = format("%.*s%s%s", (int)(at - line), line, each->value, at + strlen(mark));
        }
    }
    return line;
}

static const char *stored_text(const char *stem, bool in_python) {
    for (const starter_file *each = starter_files; each->name; each++)
        if (strcmp(each->name, format("%s.%s.in", stem, in_python ? "py" : "c")) == 0)
            return each->text;
    return NULL;
}

const char *starter_text(const problem_spec *problem, bool in_python) {
    const char *fixed = problem->is_from_file ? NULL : stored_text(problem->name, in_python);
    if (fixed || !has_rules(problem))
        return fixed;

    starter self = {problem, in_python, .and_sign = in_python ? " and " : " && ",
                    .or_sign = in_python ? " or " : " || "};
    find_steps(&self);
    fill_moves(&self);
    fill_loops(&self);
    fill_rules(&self);
    fill_goal(&self);
    fill_entry(&self);
    const char *text = "";
    for (const char *rest = stored_text("grid", in_python); rest && *rest;) {
        const char *line = filled_line(&self, take_line(&rest));
        text = line ? format("%s%s\n", text, line) : text;
    }
    free(self.steps.items);
    free(self.holes.items);
    return text;
}
