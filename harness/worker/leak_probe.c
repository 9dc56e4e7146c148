#include "leak_probe.h"

#include "memory_use.h"
#include "protocol.h"
#include "support/stopwatch.h"

/* A leak is proved once memory is still growing after this many calls, or this many bytes. */
enum { PROOF_CALLS = 1 << 16, PROOF_BYTES = 1 << 30 };

/* Returns the number of calls in the first round: several, unless the grid is large. One call could
 * hide a small leak, since malloc reuses a few freed blocks that it still counts as in use. */
static size_t first_round(size_t cells) {
    return smaller(1 + 4096 / cells, 64);
}

answer probe_for_leak(repeated_fn *repeat, const void *context, size_t cells) {
    const double deadline = own_seconds_now() + LEAK_PROBE_SECONDS;
    size_t calls = 0, grown = 0;
    /* Each round makes as many calls as all earlier rounds together. So a leak shows in every
     * round, even if it is an array that grows only by doubling. */
    for (size_t round = first_round(cells);; round = calls) {
        const memory_use before = current_memory_use();
        for (size_t i = 0; i < round; i++)
            repeat(context);
        const size_t growth = memory_growth(before);
        if (growth < round)
            return (answer){0};
        calls += round;
        grown += growth;
        bool is_proved = calls >= PROOF_CALLS || (calls > round && grown >= PROOF_BYTES);
        if (is_proved || own_seconds_now() > deadline) {
            answer given = {.side_effect = is_proved ? FAULT_LEAK : MAY_LEAK};
            snprintf(given.detail, sizeof given.detail,
                     "after %zu calls on this input, its memory still grew by %zu bytes a call",
                     calls, growth / larger(round, 1));
            return given;
        }
    }
}
