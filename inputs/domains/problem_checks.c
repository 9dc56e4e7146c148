/* Finds contradictions between a problem's settings, and names them by their keys in a problem
 * file. */
#include "problem.h"

#include "shapes.h"

#include <ctype.h>

static bool is_fixed(count_range counts) {
    return counts.least == counts.most;
}

static bool has_distinct_characters(const char *text) {
    for (; *text; text++)
        if (!isgraph((unsigned char)*text) || strchr(text + 1, *text))
            return false;
    return true;
}

static const char *rules_error(const problem_spec *self) {
    const gridpath_rules *rules = &self->rules;
    if (!has_rules(self))
        return rules->odd_move_count ? "\"odd_moves\" needs \"moves\", for the even rows" : NULL;
    const char *error = gridpath_rules_error(rules);
    if (error)
        return format("%s: %s", rules->odd_move_count ? "\"moves\" and \"odd_moves\"" : "\"moves\"",
                      error);
    if (rules->has_wall && self->values.low == rules->wall && self->values.high == rules->wall)
        return "\"values\" has no value but the \"wall\"";
    return NULL;
}

static const char *shape_error(const problem_spec *self) {
    if (!within_limits((shape){self->rows.least, self->cols.least}))
        return "even the least \"rows\" and \"cols\" are past the limit of 2^30 cells";
    if (has_equal_sides(self) &&
        (self->rows.least != self->cols.least || self->rows.most != self->cols.most))
        return "\"rows\" and \"cols\" differ, but this \"shape\" has as many of each; leave one "
               "out";
    if (!has_growing_rows(self))
        return NULL;
    if (self->rules.start == GRIDPATH_START_TOP)
        return "a \"shape\" of triangle has one cell at the top, so its \"start\" is corner or "
               "left";
    for (size_t row = 0; row < 2; row++) {
        move_span moves = moves_from_row(&self->rules, row);
        for (const gridpath_move *move = moves.items; move < moves.items + moves.count; move++)
            if (move->right > move->down)
                return format("\"%s\": [%d, %d] can leave a \"shape\" of triangle, where every "
                              "move needs right <= down",
                              row ? "odd_moves" : "moves", move->down, move->right);
    }
    return NULL;
}

const char *layout_error(const problem_spec *self) {
    bool width_is_known = has_equal_sides(self) || is_fixed(self->cols);
    if (self->header == HEADER_ROWS && !width_is_known)
        return "a \"header\" of rows leaves the width open; fix it by \"shape\", or by \"cols\" as "
               "in [3, 3]";
    if (self->header == HEADER_NONE && self->cases != CASES_ONE &&
        !(width_is_known && is_fixed(self->rows)))
        return "with a \"header\" of none, several \"cases\" cannot be told apart unless \"rows\" "
               "and \"cols\" are fixed";
    if (self->header == HEADER_NONE && self->cells == CELLS_ON_A_LINE && !width_is_known)
        return "with a \"header\" of none and \"cells\" on one line, the width is unknown; fix it "
               "by \"shape\" or \"cols\"";
    if (self->cases == CASES_ONE && self->case_count.most > 1)
        return "\"case_count\" allows several cases, so \"cases\" must be counted or until-eof";
    if (self->cells != CELLS_PACKED)
        return NULL;
    value_range spelt = {0, (int32_t)strlen(self->symbols) - 1};
    if (!has_distinct_characters(self->symbols))
        return "\"symbols\" must be distinct ASCII characters, with no blank";
    if (self->values.low < 0 || self->values.high > spelt.high)
        return format("\"values\" go beyond 0..%d, which is all that the \"symbols\" of packed "
                      "\"cells\" can spell",
                      spelt.high);
    if (self->rules.has_wall && self->rules.wall != clamp_value(self->rules.wall, spelt))
        return format("\"wall\" must be the place of one of the \"symbols\", from 0 to %d",
                      spelt.high);
    return NULL;
}

static const char *route_error(const problem_spec *self) {
    const gridpath_rules *rules = &self->rules;
    if (!self->route[0])
        return NULL;
    if (!has_rules(self))
        return "a \"route\" needs \"moves\" for its letters to stand for";
    if (strlen(self->route) != rules->move_count ||
        (rules->odd_move_count && rules->odd_move_count != rules->move_count))
        return format("\"route\" needs one letter for each of the %u \"moves\"%s",
                      rules->move_count,
                      rules->odd_move_count ? ", and \"odd_moves\" must be as many" : "");
    if (!has_distinct_characters(self->route))
        return "\"route\" must be distinct ASCII characters, with no blank";
    return rules->start == GRIDPATH_START_CORNER
               ? NULL
               : "a \"route\" needs the \"start\" to be the corner";
}

const char *problem_error(const problem_spec *self) {
    const char *(*const checks[])(const problem_spec *) = {rules_error, shape_error, layout_error,
                                                           route_error};
    const char *error = NULL;
    for (size_t i = 0; !error && i < COUNT_OF(checks); i++)
        error = checks[i](self);
    return error;
}
