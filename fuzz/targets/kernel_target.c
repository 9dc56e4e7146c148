/* gridpath-fuzzer: expands each input into grids, and holds every kernel of the input's problem,
 * goal and cell type to the reference. With --serve it is a worker under the sanitizers. */
#include "fuzz/journal.h"
#include "libfuzzer.h"
#include "worker/loader.h"
#include "worker/serve.h"
#include "worker/stage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    const gridpath_kernel *kernel;
    domain tasks;
} tested;

static LIST_OF(tested) subjects;
static LIST_OF(uint32_t) combinations; /* of each subject */
static journal *page;

static void add_subject(const gridpath_kernel *kernel, const kernel_entry *entry) {
    APPEND(&subjects, (tested){kernel, entry->tasks});
    APPEND(&combinations, combination_number(&entry->tasks));
}

static void read_brief(const char *path) {
    FILE *brief = fopen(path, "re");
    if (!brief)
        fail("cannot read %s: %s", path, strerror(errno));
    kernel_file file = {0};
    for (brief_item item, last = {0}; fread(&item, sizeof item, 1, brief) == 1; last = item) {
        if (strcmp(item.path, last.path) != 0)
            file = load_kernel_file(item.path);
        const gridpath_kernel *kernel = find_kernel(&file, &item.entry);
        if (!kernel)
            fail("the sanitized build lacks the kernel %s: %s", item.entry.name,
                 file.listing.error);
        add_subject(kernel, &item.entry);
    }
    fclose(brief);
}

static journal *open_journal(void) {
    size_t size = journal_bytes(subjects.count);
    int file = open(format("%d" JOURNAL_SUFFIX, (int)getpid()), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    void *mapped = MAP_FAILED;
    if (file >= 0 && flock(file, LOCK_EX) == 0 && ftruncate(file, (off_t)size) == 0)
        mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED)
        fail("cannot write the fuzzer's journal: %s", strerror(errno));
    return mapped;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    if (*argc > 1 && strcmp((*argv)[1], "--serve") == 0)
        exit(serve(*argv + 2, (size_t)*argc - 2, NULL));
    const char *brief = getenv(BRIEF_VARIABLE);
    if (brief) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        read_brief(brief);
        page = open_journal();
    } else {
        kernel_file file = load_kernel_file(BUILTIN_SOURCE);
        for (size_t i = 0; i < file.listing.count; i++)
            add_subject(&file.kernels[i], &file.entries[i]);
        page = allocate(1, journal_bytes(subjects.count));
    }
    return 0;
}

/* An input whose own combination no kernel has is lent to one that some kernel does have. */
static uint32_t choose_combination(uint32_t wanted) {
    if (combinations.count == 0)
        fail("the fuzzer has no kernel to test");
    for (size_t i = 0; i < combinations.count; i++)
        if (combinations.items[i] == wanted % COMBINATIONS)
            return wanted % COMBINATIONS;
    return combinations.items[wanted % combinations.count];
}

static void judge_function(const gridpath_kernel *kernel, const gridpath_task *task, int64_t right,
                           bool with_path) {
    static outputs results;
    const kernel_call wanted = {kernel, task, with_path, &results};
    answer given = call_watched(&wanted);
    judge_answer(&page->outcome, task, right, given, with_path ? results.path : NULL);
    if (page->outcome.kind != NO_FAULT || !given.memory_grew)
        return;
    given = probe_for_leak(&wanted);
    if (given.side_effect != NO_FAULT)
        judge_answer(&page->outcome, task, right, given, NULL);
}

static void judge(size_t which, const gridpath_task *task, int64_t right) {
    const gridpath_kernel *kernel = subjects.items[which].kernel;
    verdict *outcome = &page->outcome;
    outcome->declined = outcome->path_checked = false;
    page->running = which + 1;
    judge_function(kernel, task, right, false);
    if (outcome->kind == NO_FAULT && kernel->best_path)
        judge_function(kernel, task, right, true);
    if (outcome->kind != NO_FAULT) {
        fprintf(stderr, "%s (%s) on %zux%zu: %s %s\n", kernel->name,
                combination_name(&subjects.items[which].tasks), task->rows, task->cols,
                fault_name(outcome->kind), outcome->detail);
        abort();
    }
    page->running = 0;
    ++*(outcome->declined ? &page->counts[which].declined : &page->counts[which].passed);
    page->counts[which].paths_checked += outcome->path_checked;
}

static void judge_domain_of(size_t first, const recipe *input) {
    const domain *tasks = &subjects.items[first].tasks;
    trial calls = {0};
    expand_recipe(input, tasks, &calls);
    for (size_t c = 0; c < calls.count; c++) {
        const grid *cells = &calls.items[c].cells;
        int64_t right = right_total(tasks, cells);
        const gridpath_task *task = stage_grid(tasks, cells, calls.items[c].layout);
        page->outcome.call = c;
        page->grids++;
        if (cell_count(cells) > page->largest.rows * page->largest.cols)
            page->largest = shape_of(cells);
        for (size_t i = first; i < subjects.count; i++)
            if (combinations.items[i] == input->combination &&
                same_domain(&subjects.items[i].tasks, tasks))
                judge(i, task, right);
    }
    trial_free(&calls);
}

static bool is_first_of_domain(size_t which) {
    for (size_t i = 0; i < which; i++)
        if (combinations.items[i] == combinations.items[which] &&
            same_domain(&subjects.items[i].tasks, &subjects.items[which].tasks))
            return false;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    recipe input = recipe_from_bytes(bytes, size);
    input.combination = choose_combination(input.combination);
    page->recent[page->inputs++ % JOURNAL_DEPTH] = input;
    for (size_t i = 0; i < subjects.count; i++)
        if (combinations.items[i] == input.combination && is_first_of_domain(i))
            judge_domain_of(i, &input);
    return 0;
}
