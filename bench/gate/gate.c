/* Turns the verdicts of `compare` into its exit status, notes and summary line. */
#include "gate.h"

void judge_costs(matchup *match, interval old, interval new, double threshold) {
    match->old_cost = old.middle;
    match->new_cost = new.middle;
    match->ratio = ratio_of(new, old);
    match->verdict = classify(match->ratio, threshold);
}

exit_status decide_gate(comparison *self, bool allows_missing) {
    size_t gaps[GAP_OTHER + 1] = {0}, count[CHANGE_SLOWER + 1] = {0};
    bool is_slower = false, needs_samples = false;
    FOR_EACH (match, &self->matches) {
        gaps[match->gap]++;
        if (match->gap)
            continue;
        count[match->verdict]++;
        needs_samples |= match->verdict == CHANGE_UNSURE && !match->is_withheld;
        is_slower |= match->verdict == CHANGE_SLOWER && !match->old_fault;
        if (match->verdict == CHANGE_SLOWER && match->old_fault)
            add_once(&self->notes,
                     "being slower than an OLD that is wrong does not fail the gate: it "
                     "is what the fix cost");
    }
    if (needs_samples)
        add_once(&self->notes, "%zu unsure, which does not fail the gate; %s", count[CHANGE_UNSURE],
                 self->is_saved
                     ? "saved results are weak evidence, so compare the kernel files themselves"
                     : "try a longer --time, or --instructions");
    bool has_lost_kernel = gaps[GAP_GONE] && !allows_missing;
    if (has_lost_kernel)
        APPEND(&self->notes, "if a kernel was meant to go, pass --allow-missing; to match two "
                             "names, write FILE:NAME");
    bool is_complete = !gaps[GAP_UNMEASURED] && gaps[GAP_OTHER] < self->matches.count;
    exit_status status = self->findings                 ? EXIT_FINDING
                         : is_slower || has_lost_kernel ? EXIT_SLOWER
                         : is_complete                  ? EXIT_PASSED
                                                        : EXIT_CANNOT;
    self->tally = format(
        "Verdicts: %zu faster, %zu same, %zu slower, %zu unsure%s%s, at a threshold of %g%%.",
        count[CHANGE_FASTER], count[CHANGE_SAME], count[CHANGE_SLOWER], count[CHANGE_UNSURE],
        gaps[GAP_GONE] ? format(", %zu gone", gaps[GAP_GONE]) : "",
        self->findings ? format(", %zu wrong", self->findings) : "", self->threshold * 100);
    return status;
}
