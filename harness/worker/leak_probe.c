#include "leak_probe.h"

#include "memory_use.h"
#include "running/protocol.h"
#include "runtime_memory.h"
#include "support/stopwatch.h"

#define SLICE_SECONDS 0.25
enum { MOST_CALLS = 1 << 16, SLICE_BYTES = 1 << 28, ENOUGH_BYTES = 1 << 29, MOST_BYTES = 1 << 30 };

/* Each round is as long as all before it, so that an array that doubles grows in every one. */
typedef struct {
    size_t calls, grown; /* in the finished rounds */
    size_t round, made;  /* the calls that this round has, and has had */
    memory_use before;   /* this round */
    long long runtime_before;
    size_t last_calls, last_growth;
    bool is_in_runtime; /* it took most of the last round's growth */
} probe_state;

static probe_state probe;

static void begin_round(size_t calls) {
    probe.round = calls;
    probe.made = 0;
    probe.runtime_before = runtime_bytes();
    probe.before = current_memory_use();
}

/* Returns whether memory still grows steadily. A runtime's threads and pools make it drift by a few
 * bytes in all, and a cache that is nearly full grows far more slowly than it did. */
static bool end_round(void) {
    size_t growth = memory_growth(probe.before);
    /* The first rounds also pay for what is allocated once, so they are no measure of the rate. */
    bool has_slowed = probe.calls / 4 >= LEAK_PROBE_CALLS && growth < probe.last_growth / 2;
    /* The runtime's count leaves out malloc's headers, and the blocks that it keeps for reuse. */
    probe.is_in_runtime = runtime_bytes() - probe.runtime_before > (long long)(growth / 2);
    probe.calls += probe.round;
    probe.grown += growth;
    probe.last_calls = probe.round;
    probe.last_growth = growth;
    begin_round(probe.calls);
    return growth >= probe.last_calls && !has_slowed;
}

static bool is_beyond_doubt(void) {
    return probe.calls >= MOST_CALLS || (probe.calls >= 4 && probe.grown > MOST_BYTES) ||
           (probe.calls >= LEAK_PROBE_CALLS / 2 && probe.grown > ENOUGH_BYTES);
}

static answer leak_found(void) {
    answer given = {.side_effect = FAULT_LEAK,
                    .is_suspicion = !is_beyond_doubt(),
                    .in_runtime = probe.is_in_runtime};
    snprintf(given.detail, sizeof given.detail,
             "its memory grew by about %zu bytes a call, and still did after %zu calls",
             probe.last_growth / probe.last_calls, probe.calls);
    return given;
}

answer continue_leak_probe(repeated_fn *repeat, const void *context) {
    const double deadline = own_seconds_now() + SLICE_SECONDS;
    for (size_t most_bytes = probe.grown + SLICE_BYTES;;) {
        repeat(context);
        if (++probe.made == probe.round && !end_round())
            return (answer){0};
        /* The clock is seldom read in a long round, whose calls may be quicker than that. */
        bool may_pause =
            probe.calls >= LEAK_PROBE_CALLS / 2 && probe.made % (1 + probe.round / 256) == 0;
        if (is_beyond_doubt() ||
            (may_pause && (probe.grown > most_bytes || own_seconds_now() > deadline)))
            return leak_found();
    }
}

answer begin_leak_probe(repeated_fn *repeat, const void *context, size_t cells) {
    probe = (probe_state){0};
    start_counting_runtime();
    begin_round(smaller(1 + 4096 / cells, LEAK_PROBE_CALLS));
    return continue_leak_probe(repeat, context);
}
