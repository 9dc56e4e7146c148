/* Turns the verdicts of a comparison into the gate's exit status, notes and last line. */
#include "gate.h"

typedef struct {
    size_t by_verdict[CHANGE_SLOWER + 1];
    size_t compared, gone, unmeasured, too_busy, too_slow;
    size_t withheld; /* unsure only because NEW may remember answers, which more samples would not
                        mend */
    size_t without_baseline;  /* not compared, since OLD is wrong or absent */
    size_t slower_than_wrong; /* slower than an OLD that failed its check */
} totals;

static totals add_up(const comparison *self) {
    totals sum = {0};
    FOR_EACH (match, &self->matches) {
        sum.gone += match->gone;
        sum.unmeasured += match->is_unmeasured || match->too_busy;
        sum.too_busy += match->too_busy;
        sum.too_slow += match->too_slow;
        sum.withheld += match->is_withheld;
        sum.without_baseline += match->has_no_baseline;
        sum.compared += !match->remark;
        sum.by_verdict[match->verdict] += !match->remark;
        sum.slower_than_wrong +=
            !match->remark && match->old_fault && match->verdict == CHANGE_SLOWER;
    }
    return sum;
}

static exit_status status_of(const totals *sum, size_t findings, bool allows_missing) {
    if (findings)
        return EXIT_FINDING;
    if (sum->by_verdict[CHANGE_SLOWER] > sum->slower_than_wrong || (sum->gone && !allows_missing))
        return EXIT_SLOWER;
    bool is_excused = sum->without_baseline || sum->gone;
    return !sum->unmeasured && (sum->compared || is_excused) ? EXIT_PASSED : EXIT_CANNOT;
}

exit_status decide_gate(comparison *self, bool allows_missing, const char **conclusion) {
    totals sum = add_up(self);
    const size_t *count = sum.by_verdict;
    if (count[CHANGE_UNSURE] > sum.withheld)
        add_once(&self->notes, "warning: %zu unsure, which does not fail the gate; %s",
                 count[CHANGE_UNSURE],
                 self->is_saved
                     ? "saved results are weak evidence, so compare the kernel files themselves"
                     : "try a longer --time, or --instructions");
    if (sum.gone && !allows_missing)
        APPEND(&self->notes, "if a kernel was meant to go, pass --allow-missing; to match two "
                             "names, write FILE:NAME");
    exit_status status = status_of(&sum, self->findings, allows_missing);
    if (sum.slower_than_wrong)
        APPEND(&self->notes, "being slower than an OLD that is wrong does not fail the gate: it "
                             "is what the fix cost");
    if (sum.too_slow)
        APPEND(&self->notes, "--instructions needs no clock, and so can compare slow kernels too");
    if (sum.too_busy > sum.too_slow)
        APPEND(&self->notes, "too few batches kept the CPU; try a quieter machine, a smaller "
                             "--size, or --instructions");
    *conclusion = format(
        "%s: %zu faster, %zu same, %zu slower, %zu unsure%s%s, at a threshold of %g%%",
        status == EXIT_PASSED   ? (sum.compared ? "passed" : "passed, but NO SPEED WAS COMPARED")
        : status == EXIT_CANNOT ? (sum.compared ? "NOT ALL COMPARED" : "NOTHING COMPARED")
                                : "FAILED",
        count[CHANGE_FASTER], count[CHANGE_SAME], count[CHANGE_SLOWER], count[CHANGE_UNSURE],
        sum.gone ? format(", %zu gone", sum.gone) : "",
        self->findings ? format(", %zu wrong", self->findings) : "", self->threshold * 100);
    return status;
}
