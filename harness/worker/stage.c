#include "stage.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

static guarded_memory reserved;
static size_t readable; /* bytes at the start of `reserved` */
static gridpath_task staged;
static size_t staged_bytes; /* from the first cell to just past the last */
static gridpath_position *path;

guarded_memory guarded_map(size_t size) {
    char *all = mmap(NULL, size + 2 * (size_t)GUARD_BYTES, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (all == MAP_FAILED)
        fail("out of memory: cannot map %zu bytes: %s", size, strerror(errno));
    return (guarded_memory){all + GUARD_BYTES, size};
}

/* Small grids all get the same address, which exposes a cache that is keyed on it. */
static void open_pages(size_t size) {
    if (size > reserved.size) {
        if (reserved.start)
            munmap(reserved.start - GUARD_BYTES, reserved.size + 2 * (size_t)GUARD_BYTES);
        reserved = guarded_map(larger(size, 1 << 24));
    } else if (size < readable) {
        mprotect(reserved.start + size, readable - size, PROT_NONE);
    }
    readable = size;
    if (mprotect(reserved.start, size, PROT_READ | PROT_WRITE) != 0)
        fail("out of memory: cannot map %zu bytes: %s", size, strerror(errno));
}

const gridpath_task *stage_grid(const domain *tasks, const grid *cells, layout place) {
    size_t size = size_of_cell(cells->type), stride = cells->cols + place.gap;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), slack = place.offset * size;
    staged_bytes = ((cells->rows - 1) * stride + cells->cols) * size;
    open_pages((staged_bytes + slack + page - 1) / page * page);

    /* Nothing of an earlier grid stays readable, so that a stray read gives the same on replay. */
    if (cells->type == GRIDPATH_U8)
        memset(reserved.start, place.filler, readable);
    else
        wmemset((void *)reserved.start, (wchar_t)place.filler, readable / size);
    char *first = reserved.start + (place.guard_before ? slack : readable - slack - staged_bytes);
    for (size_t row = 0; row < cells->rows; row++)
        memcpy(first + row * stride * size, (const char *)cells->cells + row * cells->cols * size,
               cells->cols * size);
    mprotect(reserved.start, readable, PROT_READ);

    path = reallocate(path, path_room(shape_of(cells)), sizeof *path);
    staged = (gridpath_task){tasks->problem, tasks->goal, cells->type, first,
                             cells->rows,    cells->cols, stride};
    return &staged;
}

answer stage_call(const gridpath_kernel *kernel, bool with_path) {
    gridpath_task task = staged;
    answer given = {.total = unset_total(task.goal), .length = with_path ? SIZE_MAX : 0};
    given.status = with_path
                       ? kernel->best_path(&task, &given.total, path,
                                           path_room((shape){task.rows, task.cols}), &given.length)
                       : kernel->best(&task, &given.total);
    return given;
}

gridpath_position *staged_path(void) {
    return path;
}

fault stage_fault(const void *address, int64_t *distance) {
    int64_t at = (intptr_t)address - (intptr_t)reserved.start;
    if (!reserved.start || at < -GUARD_BYTES || at >= (int64_t)reserved.size + GUARD_BYTES)
        return NO_FAULT;
    if (at >= 0 && at < (int64_t)readable)
        return FAULT_GRID_WRITE;
    *distance = (intptr_t)address - (intptr_t)staged.cells;
    if (*distance > 0)
        *distance -= (int64_t)staged_bytes - 1;
    return FAULT_OVER_READ;
}
