/* Compares two files of saved results. */
#include "gate.h"

static bool is_wanted(const timing_request *job, const sample_set *each) {
    const string_list *names = &job->kernels.names;
    return !is_floor(each) && (names->count == 0 || list_has(names, each->kernel)) &&
           (!job->asked->has_problem || strcmp(each->problem, job->asked->problem.name) == 0);
}

static sample_set *find_partner(results *among, const sample_set *of) {
    FOR_EACH (each, &among->all)
        if (each->samples.count && same_grid(each, of) && strcmp(each->kernel, of->kernel) == 0)
            return each;
    return NULL;
}

/* Moves the samples out, for the comparison to free. */
static sample_set taken(sample_set *from) {
    sample_set copy = *from;
    from->samples.items = NULL;
    from->samples.count = 0;
    return copy;
}

static bool note_difference(comparison *self, const char *what, const char *old, const char *new) {
    if (strcmp(old, new) != 0)
        add_once(&self->notes, "the results come from different %s: \"%s\" and \"%s\"", what, old,
                 new);
    return strcmp(old, new) != 0;
}

/* Whether `bench` added this benchmark by itself. Which of these it has depends on the release, and
 * on how busy the machine was. Only results with a read floor have the built-in kernels beside the
 * user's, and there a user's kernel of the same name is qualified by its file. */
static bool is_ours(const results *among, const sample_set *of) {
    bool has_floor = false;
    FOR_EACH (each, &among->all)
        has_floor |= is_floor(each);
    return (has_floor && builtin_named(of->kernel)) ||
           strstr(of->kernel, BUILTIN_FILE ":") == of->kernel ||
           strcmp(of->kernel, BASELINE_PROGRAM) == 0 || strcmp(of->kernel, BASELINE_REFERENCE) == 0;
}

void compare_saved_results(const timing_request *job, comparison *self, run_context *context) {
    results old = load_results(self->old_name), new = load_results(self->new_name);
    if (old.in_instructions != new.in_instructions)
        fail("%s holds counts of instructions, and %s holds times, so they cannot be compared",
             old.in_instructions ? self->old_name : self->new_name,
             old.in_instructions ? self->new_name : self->old_name);
    self->in_instructions = new.in_instructions;
    *context = new.context;
    context->command = job->command_line;
    bool other_machine =
        note_difference(self, "machines, so no verdict is given", old.context.cpu, new.context.cpu);
    bool other_method = note_difference(self, "timing methods, so no verdict is given",
                                        old.context.method, new.context.method);
    note_difference(self, "compilers or flags", old.context.compiler, new.context.compiler);
    note_difference(self, "compilers or flags for kernel files", old.context.loaded,
                    new.context.loaded);
    if (old.context.seed != new.context.seed)
        APPEND(&self->notes, "the results come from different seeds, and so from different grids");

    FOR_EACH (each, &old.all) {
        if (!is_wanted(job, each))
            continue;
        sample_set *partner = find_partner(&new, each);
        bool is_gone = !partner && !is_ours(&old, each);
        APPEND(&self->matches, (matchup){.old.times = taken(each),
                                         .new.times = partner ? taken(partner) : (sample_set){0},
                                         .gone = is_gone,
                                         .remark = partner   ? NULL
                                                   : is_gone ? "gone"
                                                             : "not timed in NEW"});
    }
    FOR_EACH (each, &new.all)
        if (each->samples.count && is_wanted(job, each))
            APPEND(&self->matches,
                   (matchup){.new.times = taken(each), .has_no_baseline = true, .remark = "new"});
    if (self->matches.count == 0)
        fail("neither file has a benchmark of that kernel and problem");

    FOR_EACH (match, &self->matches) {
        if (!match->remark && self->in_instructions)
            judge_counts(match, time_quantile(&match->old.times, 0.5),
                         time_quantile(&match->new.times, 0.5), self->threshold);
        else if (!match->remark)
            judge_saved(match, self->threshold, self->matches.count);
        if (other_machine || other_method)
            match->verdict = CHANGE_UNSURE;
    }
    free_results(&old);
    free_results(&new);
}
