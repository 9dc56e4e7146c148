/* Compares two files of saved results. */
#include "gate.h"

static bool is_wanted(const timing_request *job, const sample_set *each) {
    const string_list *names = &job->kernels.names;
    return !is_floor(each) && (names->count == 0 || list_has(names, each->kernel)) &&
           (!job->asked->has_problem || strcmp(each->problem, job->asked->problem.name) == 0);
}

/* Returns whether the two runs differ in this context field, such as "cpu", and notes it if so. */
static bool note_difference(comparison *self, const results *old, const char *key,
                            const char *what) {
    const char *was = context_text(old->context, key), *is = context_text(self->context, key);
    if (strcmp(was, is) != 0)
        add_once(&self->notes, "the results come from different %s: \"%s\" and \"%s\"", what, was,
                 is);
    return strcmp(was, is) != 0;
}

/* Returns whether `of` holds the times of a baseline: gridpath's own code, which `bench` adds for
 * comparison. The set of baselines varies with the release and the machine's load, so a missing one
 * is no error.
 *
 * A user's kernel may share a built-in name, such as "best". But in results that include
 * "read-floor", such a kernel is saved as FILE:NAME, so there the bare name means the built-in
 * one. */
static bool is_ours(const results *among, const sample_set *of) {
    bool has_floor = false;
    FOR_EACH (each, &among->all)
        has_floor |= is_floor(each);
    return (has_floor && builtin_named(of->kernel)) ||
           strstr(of->kernel, BUILTIN_FILE ":") == of->kernel ||
           strcmp(of->kernel, BASELINE_PROGRAM) == 0 || strcmp(of->kernel, BASELINE_REFERENCE) == 0;
}

/* Returns a confidence interval for the median of saved samples. The allowed chance of error
 * (ALPHA) is shared among the benchmarks, so more benchmarks make each interval wider, even
 * infinite. Given ten samples or more, the interval never extends past the smallest or the largest
 * sample. */
static interval saved_median(const comparison *self, const sample_set *times) {
    double alpha = ALPHA / 2 / (double)self->matches.count, samples = (double)times->samples.count;
    return self->in_instructions
               ? exactly(time_quantile(times, 0.5))
               : median_time(times, samples >= 10 ? fmax(alpha, 2.01 / exp2(samples)) : alpha);
}

static void judge_saved(const comparison *self, matchup *match) {
    const sample_set *old = &match->old.times, *new = &match->new.times;
    judge_costs(match, saved_median(self, old), saved_median(self, new), self->threshold);
    if (smaller(old->samples.count, new->samples.count) >= 3 &&
        time_quantile(new, 0.25) > (GROSS_RATIO + self->threshold) * time_quantile(old, 0.75))
        match->verdict = CHANGE_SLOWER;
}

static matchup match_saved(const results *old, const results *new, const sample_set *of) {
    const sample_set *partner = find_samples(new, of, of->kernel);
    if (partner)
        return (matchup){.old.times = *of, .new.times = *partner};
    return is_ours(old, of)
               ? (matchup){.old.times = *of, .gap = GAP_OTHER, .remark = "not timed in NEW"}
               : (matchup){.old.times = *of, .gap = GAP_GONE, .remark = "gone"};
}

void compare_saved_results(const timing_request *job, comparison *self) {
    const results *old = load_results(self->old_name), *new = load_results(self->new_name);
    if (old->in_instructions != new->in_instructions)
        fail("%s holds counts of instructions, and %s holds times, so they cannot be compared",
             old->in_instructions ? self->old_name : self->new_name,
             old->in_instructions ? self->new_name : self->old_name);
    self->in_instructions = new->in_instructions;
    json_object_set(new->context, "command", json_object_get(self->context, "command"));
    json_decref(self->context);
    self->context = new->context;
    bool is_foreign = note_difference(self, old, "cpu", "machines, so no verdict is given");
    is_foreign |=
        note_difference(self, old, "timing_method", "timing methods, so no verdict is given");
    note_difference(self, old, "compiler", "compilers or flags");
    note_difference(self, old, "kernel_file_compiler", "compilers or flags for kernel files");
    note_difference(self, old, "seed", "seeds, and so from different grids");

    FOR_EACH (each, &old->all)
        if (is_wanted(job, each))
            APPEND(&self->matches, match_saved(old, new, each));
    FOR_EACH (each, &new->all)
        if (is_wanted(job, each) && !find_samples(old, each, each->kernel))
            APPEND(&self->matches,
                   (matchup){.new.times = *each, .gap = GAP_NO_BASELINE, .remark = "new"});
    if (self->matches.count == 0)
        fail("neither file has a benchmark of that kernel and problem");
    FOR_EACH (match, &self->matches) {
        if (!match->gap)
            judge_saved(self, match);
        if (is_foreign)
            match->verdict = CHANGE_UNSURE;
    }
}
