#include "stage.h"

#include "guarded_memory.h"
#include "memory_use.h"

#include <errno.h>
#include <sys/mman.h>

enum { SMALLEST_MAPPING = 1 << 24 };

static guarded_memory pages;
static size_t readable; /* bytes at the start of `pages` */
static bool is_staged_sparse;
static ruled_task staged;
static size_t staged_bytes; /* from the first cell to just past the last */

/* Small grids all get the same address, which exposes a cache that is keyed on it. */
static void open_dense_pages(size_t size) {
    if (size > pages.size)
        guarded_map(&pages, larger(size, SMALLEST_MAPPING));
    mprotect(pages.start + size, pages.size - size, PROT_NONE);
    if (mprotect(pages.start, size, PROT_READ | PROT_WRITE) != 0)
        fail("out of memory: cannot map %zu bytes: %s", size, strerror(errno));
}

static bool open_pages(size_t size, bool sparse) {
    if (is_staged_sparse) {
        guarded_unmap(&pages);
        limit_new_memory(0);
    }
    is_staged_sparse = sparse;
    readable = size;
    if (!sparse)
        open_dense_pages(size);
    else if (try_guarded_map(&pages, size))
        madvise(pages.start, size, MADV_NOHUGEPAGE);
    return pages.start;
}

/* Fills the whole pages that hold the bytes [from, to) of the mapping. */
static void fill_pages(size_t from, size_t to, gridpath_cell_type type, int32_t filler) {
    from = whole_pages(from + 1) - whole_pages(1);
    size_t bytes = whole_pages(to) - from;
    store_cell(type, pages.start + from, 0, filler);
    for (size_t done = size_of_cell(type); done < bytes; done *= 2)
        memcpy(pages.start + from + done, pages.start + from, smaller(done, bytes - done));
}

const ruled_task *stage_grid(const task_domain *domain, const grid *cells, grid_layout layout) {
    size_t size = size_of_cell(cells->type), stride = cells->cols + layout.gap;
    size_t slack = layout.offset * size, row_bytes = cells->cols * size;
    staged_bytes = (cells->rows - 1) * stride * size + row_bytes;
    if (!open_pages(whole_pages(staged_bytes + slack), is_sparse(layout)))
        return NULL;

    /* Overwrite everything left from earlier grids, so that a stray read sees the same value on
     * replay. */
    size_t first = layout.guard_before ? slack : readable - slack - staged_bytes;
    if (!is_sparse(layout))
        fill_pages(0, readable, cells->type, layout.filler);
    for (size_t at = first; is_sparse(layout) && at < first + staged_bytes; at += stride * size)
        fill_pages(at, at + row_bytes, cells->type, layout.filler);
    for (size_t row = 0; row < cells->rows; row++)
        memcpy(pages.start + first + row * stride * size,
               (const char *)cells->cells + row * row_bytes, row_bytes);
    mprotect(pages.start, readable, PROT_READ);

    /* A kernel that copies the gaps too must see its allocation fail, and not fill the machine. */
    if (is_sparse(layout))
        limit_new_memory((size_t)3 << 30);
    staged = domain_task(domain, cells);
    staged.task.cells = pages.start + first;
    staged.task.stride = stride;
    return &staged;
}

fault stage_fault(const void *address, int64_t *distance) {
    if (!guarded_covers(&pages, address))
        return NO_FAULT;
    if ((uintptr_t)address - (uintptr_t)pages.start < readable)
        return FAULT_GRID_WRITE;
    *distance = (intptr_t)address - (intptr_t)staged.task.cells;
    if (*distance > 0)
        *distance -= (int64_t)staged_bytes - 1;
    return FAULT_OVER_READ;
}
