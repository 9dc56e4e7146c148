/* Reruns a failing input to collect the kernel's output and the source line of the fault. */
#include "report.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LOG_BYTES = 1 << 20, TRIES_IF_INTERMITTENT = 20, SHOWN_CALLS = 4 };

/* Returns addr2line's output for the backtrace: for each frame, a line with the function and a line
 * with FILE:LINE. It runs through a shell so that a missing addr2line is not a fatal error. */
static const char *ask_addr2line(const char *object, const fault_place *place) {
    string_list words = {0};
    append_all(&words, ARGV("sh", "-c", "exec addr2line \"$@\"", "sh", "--functions", "--inlines",
                            "--demangle", "--exe", object));
    for (size_t i = 0; i < place->count; i++)
        APPEND(&words, format("%#" PRIxPTR, place->offsets[i]));
    APPEND(&words, NULL);
    tool_reply named = ask_tool((launch){.argv = words.items}, NULL);
    free(words.items);
    return named.output;
}

/* Returns a backtrace such as "step (mine.c:7), called from mine (mine.c:20)", or NULL. */
static const char *place_text(const char *object, const fault_place *place) {
    const char *text = NULL, *here = absolute_path(".");
    const char *lines = ask_addr2line(object, place);
    for (size_t shown = 0; *lines && shown < SHOWN_CALLS;) {
        const char *function = take_line(&lines), *source = take_line(&lines);
        const char *remark = strstr(source, " (discriminator");
        source = remark ? format("%.*s", (int)(remark - source), source) : source;
        /* Skip frames inlined from system headers, such as intrinsics and the C++ library. */
        if (strstr(source, "/include/") && !path_below(here, source) &&
            starts_with(source, "/usr/"))
            continue;
        source = ends_with(source, "?") || ends_with(source, ":0") ? "built without -g"
                 : path_below(here, source)                        ? path_below(here, source) + 1
                                                                   : source;
        const char *one = printable(format("%s (%s)", function, source));
        text = shown++ ? format("%s, called from %s", text, one) : one;
    }
    return text;
}

/* Runs the input once, and returns what the kernel printed. Output longer than LOG_BYTES is cut to
 * its start and its last lines. */
static const char *logged_run(subject *tested, const trial *input, verdict *outcome) {
    excerpt *messages = &tested->process.messages;
    text_builder log;
    messages->copy = begin_text(&log);
    messages->copy_room = LOG_BYTES;
    *outcome = try_trial(tested, input);
    release_subject(tested); /* also reads the rest of the kernel's output */
    if (messages->copy_room == 0)
        fprintf(messages->copy, "\n[...]\n%s", last_lines(messages, 50));
    messages->copy = NULL;
    return end_text(&log);
}

/* Returns the kind of fault to expect when the failing input is run again to gather details. A hang
 * shows as a crash, because that run aborts a hung kernel to see where it is. A fault caused by
 * earlier calls shows as a wrong total. */
static fault kind_of_rerun(fault kind) {
    return is_timeout(kind) ? FAULT_CRASH : kind == FAULT_STATEFUL ? FAULT_WRONG_TOTAL : kind;
}

static bool passes(subject *tested, call changed) {
    const verdict outcome = domain_has(&tested->domain, &changed.cells)
                                ? try_trial(tested, &(trial){&changed, 1})
                                : (verdict){.declined = true};
    release_subject(tested);
    return outcome.kind == NO_FAULT && !outcome.declined;
}

static bool passes_unless_empty(subject *tested, const call *failing) {
    const grid *old = &failing->cells;
    if (cell_count(old) > 0)
        return false;
    grid filled = grid_like(old, without_empty_sides(shape_of(old)), old->type);
    const part_list from = parts_of(old), to = parts_of(&filled);
    for (size_t i = 0; i < value_count(&filled); i++)
        set_cell(&filled, i, tested->domain.values.low);
    for (size_t i = 0; i < from.count; i++)
        memcpy(to.items[i].values.cells, from.items[i].values.cells,
               grid_bytes(&from.items[i].values));
    const bool is_right = passes(tested, (call){filled, failing->layout});
    grid_free(&filled);
    return is_right;
}

void gather_evidence(finding *self, subject *tested) {
    const fault kind = self->outcome.kind;
    if (self->input.count == 1 && !is_timeout(kind))
        self->needs_emptiness = passes_unless_empty(tested, self->input.items);
    const batch_layout batch = self->input.items[self->outcome.call].layout.batch;
    if (self->input.count == 1 && batch.others + batch.spare_rows + batch.spare_cols > 0 &&
        passes(tested, (call){.cells = self->input.items->cells}))
        self->remark = "this item is right when it comes alone, with no padding";
    tested->process.host.gives_evidence = true;
    tested->time_limit /= is_timeout(kind) ? 10 : 1;
    verdict again = {0};
    for (size_t tries = self->outcome.rate.runs ? TRIES_IF_INTERMITTENT : 1;
         tries > 0 && again.kind == NO_FAULT && !poll_interrupt(); tries--)
        self->log = logged_run(tested, &self->input, &again);

    if (again.kind == NO_FAULT && kind == FAULT_STATEFUL && !poll_interrupt())
        self->remark = "an earlier call was made several times over, and once is not enough";
    if (again.kind != kind_of_rerun(kind) || again.call != self->outcome.call)
        return;
    if (self->sanitized) { /* Prefer the rerun's sanitizer report, which names source lines. */
        memcpy(self->outcome.detail, again.detail, sizeof again.detail);
        self->outcome.errors[0] = '\0';
    }
    /* Report the rerun's total, because that is what the user will see from `gridpath call`. If the
     * kernel keeps state, the first run's total may differ, since that run called the kernel many
     * times to look for leaks. */
    if (again.has_total && !self->outcome.rate.runs)
        self->outcome.total = again.total;
    const host_request *host = &tested->process.host;
    if (tested->process.place.count && !poll_interrupt())
        self->place =
            place_text(built_object(host->file, traits_of(host)->build), &tested->process.place);
}
