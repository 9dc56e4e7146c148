#include "support/stopwatch.h"

#include "support/basics.h"
#include "testing.h"

#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

/* A budget scales the quickest call that it has seen, so one negative time would make every grid
 * affordable. A rival on the same CPU interrupts the clock in the middle of a reading. */
TEST(the_clock_of_calls_never_goes_back_on_a_busy_cpu) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    double end = seconds_now() + 0.5;
    pid_t rival = fork();
    assert_true(rival >= 0);
    if (rival == 0) {
        while (seconds_now() < end)
            continue;
        _exit(0);
    }
    size_t steps_back = 0;
    double first = own_seconds_now(), last = first;
    do {
        double next = own_seconds_now();
        steps_back += next < last;
        last = next;
    } while (seconds_now() < end);
    assert_int_equal(waitpid(rival, NULL, 0), rival);
    assert_int_equal(steps_back, 0);
    assert_true(last > first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clock_of_calls_never_goes_back_on_a_busy_cpu)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
