#include "faults.h"

#include "stage.h"
#include "support/process.h"

#include <signal.h>
#include <unistd.h>

static const guarded_memory *kernel_stack, *kernel_outputs;

static void report_signal(int signal, siginfo_t *about, void *context) {
    (void)context;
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
