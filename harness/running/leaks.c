#include "leaks.h"

/* A cache that fills slowly looks like a leak at first, so a probe may go on for this many more
 * slices, which is ten seconds. Once a leak is proved, one slice is enough to shrink it. */
enum { SLICES_OF_PROOF = 40 };

typedef enum { LEAK_UNKNOWN, LEAK_PROVED, LEAK_EXCUSED } leak_state;

typedef struct {
    char name[KERNEL_NAME_SIZE];
    uint64_t function;
    leak_state state;
} leak_record;

static LIST_OF(leak_record) records;

static leak_state *state_of(const kernel_entry *entry) {
    FOR_EACH (each, &records)
        if (each->function == entry->function && strcmp(each->name, entry->name) == 0)
            return &each->state;
    leak_record added = {.function = entry->function};
    memcpy(added.name, entry->name, sizeof added.name);
    APPEND(&records, added);
    return &records.items[records.count - 1].state;
}

void excuse_leak(const kernel_entry *entry) {
    *state_of(entry) = LEAK_EXCUSED;
}

bool is_leak_excused(const kernel_entry *entry) {
    return *state_of(entry) == LEAK_EXCUSED;
}

void doubt_leak(const kernel_entry *entry) {
    if (!is_leak_excused(entry))
        *state_of(entry) = LEAK_UNKNOWN;
}

void judge_growth(const kernel_entry *entry, const task_domain *domain, bool with_path,
                  call_fn *make_call, void *context, verdict *outcome) {
    if (is_leak_excused(entry))
        return;
    answer given = {.is_suspicion = true};
    const gridpath_position *path = NULL;
    int more = *state_of(entry) == LEAK_PROVED ? 0 : SLICES_OF_PROOF;
    const double seconds = outcome->seconds;
    for (int slice = 0; slice <= more && given.is_suspicion; slice++) {
        call_mode mode = slice ? CALL_ON_WHILE_MEMORY_GROWS : CALL_WHILE_MEMORY_GROWS;
        if (!make_call(context, with_path, mode, &given, &path, outcome))
            return;
        outcome->seconds = seconds; /* a probe's time says nothing of the kernel's speed */
    }
    if (given.side_effect == NO_FAULT)
        return;

    const char *whose =
        given.in_runtime ? "; the leak is in the OpenMP runtime, and not in your code" : "";
    *state_of(entry) = LEAK_PROVED;
    set_fault(outcome, FAULT_LEAK, "%s%s%s", given.detail, whose,
              domain->may_leak ? "" : "; --allow-leaks makes this a note, and goes on");
    outcome->in_runtime = given.in_runtime;
}
