/* Compares kernels by callgrind's instruction counts, which unlike times repeat exactly. */
#include "bench/timer/twins.h"
#include "gate.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>

#define VALGRIND_SLOWDOWN 100

/* Calls the kernel on grid `index` under callgrind, and returns whether the kernel answered. If
 * `twin` is not NULL, it holds cells to use instead of the grid's, and the answer is not
 * checked. */
static bool make_call(runner *counter, const benchmark *side, size_t index, void *twin) {
    const workload *work = side->work;
    call input = rotation_call(&work->grids, index);
    input.cells.cells = twin ? twin : input.cells.cells;
    verdict outcome = {0};
    reply result = {0};
    gridpath_position *path =
        allocate(rotation_entry(&work->grids, index)->path_room, sizeof *path);
    runner_place(counter, side->tested, &input);
    bool answered = runner_request(counter, side->tested,
                                   (request){.kind = work->with_path ? CALL_PATH : CALL_BEST},
                                   &result, path, &outcome) &&
                    (twin || result.given.status == GRIDPATH_OK);
    free(path);
    if (answered && !twin && result.given.has_total &&
        !is_right_total(work->domain.type, result.given.total,
                        &rotation_entry(&work->grids, index)->right))
        fail("%s is wrong when it is built for valgrind, with fewer instruction sets; check it "
             "with CFLAGS=-march=x86-64-v3",
             printable(side->times.kernel));
    return answered;
}

/* Makes one uncounted call, since a kernel may initialise itself on its first call. The call gets a
 * slightly changed grid, so that the kernel cannot cache the answer to a counted grid. */
static bool warm_up(runner *counter, const benchmark *side) {
    const rotation *grids = &side->work->grids;
    size_t last = grids->count - 1;
    twins unseen = new_twins(&side->work->domain, grids->block, grids->bytes, grids->count);
    next_twin(&unseen, last);
    bool returned =
        make_call(counter, side, last, unseen.block + rotation_entry(grids, last)->offset);
    free_twins(&unseen);
    return returned;
}

/* Returns the instructions per call, or 0 if the kernel does not build or run under valgrind, which
 * lacks AVX-512. */
static double count_instructions(const benchmark *side) {
    if (!built_object(side->tested->file, BUILD_COUNTABLE))
        return 0;
    runner counter =
        new_runner(HOST_CALLGRIND, side->tested->file, side->work->time_limit * VALGRIND_SLOWDOWN);
    counter.host.count_file = scratch_path("callgrind.out");
    size_t calls = shortest_batch(side->work);
    bool answered = warm_up(&counter, side);
    for (size_t i = 0; answered && i < calls; i++)
        answered = make_call(&counter, side, i, NULL);
    runner_finish(&counter);

    double sum = 0;
    for (size_t n = 1; answered && n <= calls; n++) {
        /* Read the count of call `n`. callgrind writes one numbered file before each call and one
         * for the call itself, and files 1 and 2 belong to the warm-up. */
        const char *totals =
            strstr(read_file(format("%s.%zu", counter.host.count_file, 2 * n + 2)), "\ntotals: ");
        double count = totals ? strtod(totals + strlen("\ntotals: "), NULL) : 0;
        if (count <= 0)
            fail("callgrind counted no instructions in %s", printable(side->times.kernel));
        sum += count;
    }
    return sum / (double)calls;
}

void compare_instructions(comparison *self) {
    require_tool("valgrind", "valgrind");
    FOR_EACH (match, &self->matches) {
        if (match->gap)
            continue;
        progress("counting instructions: %td of %zu", match - self->matches.items + 1,
                 self->matches.count);
        double new = count_instructions(&match->new), old = count_instructions(&match->old);
        if (old > 0 && new > 0) {
            judge_costs(match, exactly(old), exactly(new), self->threshold);
            continue;
        }
        match->remark = format("valgrind cannot run %s", old > 0 ? "NEW" : new > 0 ? "OLD" : "it");
        /* It is no error if valgrind can run a built-in kernel in neither OLD nor NEW, since some
         * built-in kernels need AVX-512, which valgrind lacks. */
        match->gap = old > 0 || new > 0 || is_users(match->new.tested) ? GAP_UNMEASURED : GAP_OTHER;
        if (match->gap == GAP_UNMEASURED)
            add_once(&self->notes, "to compare a kernel that valgrind cannot run, leave out "
                                   "--instructions; to compare only the others, use --kernel");
    }
    end_progress();
}
