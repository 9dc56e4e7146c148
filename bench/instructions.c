/* A comparison without a clock: callgrind's count for one call repeats exactly. */
#include "comparison.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>
#include <string.h>

enum { VALGRIND_SLOWDOWN = 100 };

/* The count, or 0 if the kernel does not build or run there: valgrind has no AVX-512. */
static double count_call(const contender *side, double time_limit) {
    const workload *work = side->work;
    if (!source_object(side->subject->file, BUILD_COUNTABLE))
        return 0;
    runner counter = {.host = HOST_CALLGRIND,
                      .files = &side->subject->file,
                      .file_count = 1,
                      .time_limit = time_limit * VALGRIND_SLOWDOWN,
                      .count_file = scratch_path("callgrind.out")};
    verdict outcome = {0};
    reply result = {0};
    gridpath_position *path = allocate(path_room(shape_of(&work->input.cells)), sizeof *path);
    runner_place(&counter, side->subject, &work->input);
    bool returned = runner_request(&counter, side->subject, work->with_path ? CALL_PATH : CALL_BEST,
                                   0, &result, path, &outcome);
    runner_finish(&counter);
    free(path);
    if (!returned || result.given.status != GRIDPATH_OK)
        return 0;
    if (result.given.total != work->right)
        fail("%s is wrong when it is built for valgrind, without AVX-512; check it with "
             "CFLAGS=-mno-avx512f",
             printable(side->times.kernel));

    const char *totals = strstr(read_file(format("%s.2", counter.count_file)), "\ntotals: ");
    double count = totals ? strtod(totals + strlen("\ntotals: "), NULL) : 0;
    if (count <= 0)
        fail("callgrind counted no instructions in %s", printable(side->times.kernel));
    return count;
}

void compare_instructions(comparison *self, double time_limit) {
    require_tool("valgrind", "valgrind");
    for (size_t i = 0; i < self->pairs.count; i++) {
        pairing *pair = &self->pairs.items[i];
        if (pair->remark)
            continue;
        progress("counting instructions: %zu of %zu", i + 1, self->pairs.count);
        pair->new_cost = count_call(&pair->new, time_limit);
        pair->old_cost = pair->new_cost > 0 ? count_call(&pair->old, time_limit) : 0;
        if (pair->old_cost <= 0) {
            pair->remark = "valgrind cannot run it";
            continue;
        }
        double ratio = pair->new_cost / pair->old_cost;
        pair->ratio = (interval){ratio, ratio, ratio};
        pair->verdict = classify(pair->ratio, self->threshold);
    }
    end_progress();
}
