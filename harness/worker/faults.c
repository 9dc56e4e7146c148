/* The worker's handlers for fatal signals, which tell the parent what kind of fault occurred. */
#include "faults.h"

#include "stage.h"
#include "support/process.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <unistd.h>

static const guarded_memory *kernel_stack, *kernel_outputs;

static void *kernel_base; /* the load address of the kernel's file; set by send_places_in */

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizers' name; it is NULL without them */
__attribute__((weak)) void __sanitizer_set_death_callback(void (*callback)(void));

/* Sends the parent the backtrace frames that lie in the kernel's file. A return address points just
 * past its call, so 1 is subtracted from each. The exception is the frame after `signal_return`,
 * the signal handler's return address. That frame points at the very instruction that was
 * interrupted. */
static void send_place(const void *signal_return) {
    enum { DEEPEST = 64 };
    void *frames[DEEPEST];
    fault_place place = {0};
    Dl_info about;
    for (int i = 1, count = backtrace(frames, DEEPEST); i < count && place.count < MOST_CALLERS;
         i++)
        if (dladdr(frames[i], &about) && about.dli_fbase == kernel_base)
            place.offsets[place.count++] =
                (uintptr_t)frames[i] - (uintptr_t)kernel_base - (frames[i - 1] != signal_return);
    send_bytes(CHANNEL_FD, &(reply){.news = FAULT_PLACE}, sizeof(reply));
    send_bytes(CHANNEL_FD, &place, sizeof place);
}

static void send_sanitizers_place(void) {
    send_place(NULL);
}

void send_places_in(uintptr_t function) {
    Dl_info about;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): an entry keeps its function as a number */
    if (!dladdr((const void *)function, &about))
        return;
    kernel_base = about.dli_fbase;
    /* The first backtrace call loads a library, which is unsafe in a signal handler, so make it
     * now. */
    backtrace((void *[1]){0}, 1);
    if (__sanitizer_set_death_callback)
        __sanitizer_set_death_callback(send_sanitizers_place);
}

static void report_signal(int signal, siginfo_t *about, void *context) {
    (void)context;
    if (kernel_base)
        send_place(__builtin_return_address(0));
    reply last = {.signal = signal};
    uintptr_t below_stack = (uintptr_t)kernel_stack->start - (uintptr_t)about->si_addr;
    if (signal == SIGSEGV)
        last.kind = kernel_stack->start && below_stack <= GUARD_BYTES ? FAULT_STACK_OVERFLOW
                    : guarded_covers(kernel_outputs, about->si_addr)
                        ? FAULT_OUTPUT_OVERRUN
                        : stage_fault(about->si_addr, &last.touched);
    if (last.kind == NO_FAULT)
        last.kind = FAULT_CRASH;
    /* Not signal-safe, but we are about to exit and want the kernel's last output. */
    fflush_unlocked(stderr);
    send_bytes(CHANNEL_FD, &last, sizeof last);
    _exit(EXIT_FINDING);
}

void catch_faults(const guarded_memory *stack, const guarded_memory *outputs) {
    kernel_stack = stack;
    kernel_outputs = outputs;
    static char handler_stack[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = report_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i], &action, NULL);
}
