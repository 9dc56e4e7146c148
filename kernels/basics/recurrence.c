/* Turns a problem's moves into a list of each cell's predecessors, which the code calls
 * "sources". */
#include "recurrence.h"

#include <stdlib.h>

static void add_source(recurrence *self, source_list *list, gridpath_move move) {
    if ((size_t)abs(move.down) >= self->task.rows || (size_t)abs(move.right) >= self->task.cols)
        return;
    source from =
        self->transposed ? (source){move.right, move.down} : (source){move.down, move.right};
    list->items[list->count++] = from;
    self->most_onward = max32(self->most_onward, from.onward);
    self->most_along = max32(self->most_along, from.along);
    self->least_along = from.along < self->least_along ? from.along : self->least_along;
    self->moves_within_lines |= from.onward == 0;
}

static void list_sources(recurrence *self, const gridpath_rules *rules) {
    size_t places = (size_t)max32((int32_t)rules->move_count, (int32_t)rules->odd_move_count);
    for (size_t row = 0; row < 2; row++)
        for (size_t i = 0; i < places; i++)
            for (size_t from = 0; from < (self->rows_differ ? 2 : 1); from++) {
                move_list moves = moves_of(rules, from);
                if (i < moves.count &&
                    (!self->rows_differ || (from + (size_t)moves.items[i].down) % 2 == row))
                    add_source(self, &self->sources[row], moves.items[i]);
            }
}

static edge edge_of(bool is_corner, bool is_row, bool transposed) {
    return is_corner ? ONE_CELL : is_row != transposed ? ONE_LINE : EVERY_LINE;
}

void gridpath_recurrence(recurrence *self, const gridpath_task *task, const gridpath_rules *rules) {
    bool transposed = !gridpath_leads_forward(rules, false);
    *self = (recurrence){
        .task = with_cell_type(task),
        .transposed = transposed,
        .lines = transposed ? task->cols : task->rows,
        .width = transposed ? task->rows : task->cols,
        .line_step = transposed ? 1 : task_stride(task),
        .at_step = transposed ? task_stride(task) : 1,
        .rows_differ = rules->odd_move_count > 0,
        .start = edge_of(rules->start == GRIDPATH_START_CORNER, rules->start == GRIDPATH_START_TOP,
                         transposed),
        .end = edge_of(rules->end == GRIDPATH_END_CORNER, rules->end == GRIDPATH_END_BOTTOM,
                       transposed),
        .has_wall = rules->has_wall != 0,
        .wall = rules->wall,
    };
    self->band = band_of(rules, self->lines, self->width);
    list_sources(self, rules);
    enum { MOVE_WORK = 8 }; /* a move costs about as much as 8 terms of a distance's sum */
    size_t dims = task->type == GRIDPATH_PAIR ? ((const gridpath_pair *)task->cells)->dims : 0;
    self->line_work = (uint64_t)min_size(self->width, band_width(self->band)) *
                      (dims + (size_t)MOVE_WORK * rules->move_count);
}
