/* Copies a kernel's input next to inaccessible guard pages, and classifies bad accesses near it. A
 * "sparse" layout has huge gaps between its rows, so only the pages that hold cells are written.
 * Any other layout is "dense". */
#include "stage.h"

#include "guarded_memory.h"
#include "memory_use.h"

#include <errno.h>
#include <sys/mman.h>

enum { SMALLEST_MAPPING = 1 << 24 };

/* The guarded memory for one array of the input: the cells, or one series. */
typedef struct {
    guarded_memory pages;
    size_t readable; /* how many bytes at the start of `pages` the kernel may read */
    bool is_sparse;
    char letter;
    const char *values;
    size_t bytes; /* the distance from the first value to just past the last */
} platform;

static platform platforms[MOST_PARTS];
static ruled_task staged;
static task_room room;
static param_values params;

/* Makes the first `size` bytes of `pages` writable, reusing the old mapping if it is large enough.
 * Small grids therefore share one address, which exposes a kernel that caches results by
 * address. */
static void open_dense_pages(guarded_memory *pages, size_t size) {
    if (size > pages->size)
        guarded_map(pages, larger(size, SMALLEST_MAPPING));
    mprotect(pages->start + size, pages->size - size, PROT_NONE);
    if (mprotect(pages->start, size, PROT_READ | PROT_WRITE) != 0)
        fail("out of memory: cannot map %zu bytes: %s", size, strerror(errno));
}

static bool open_pages(platform *self, size_t size, bool sparse) {
    if (self->is_sparse) {
        guarded_unmap(&self->pages);
        limit_new_memory(0);
    }
    self->is_sparse = sparse;
    self->readable = size;
    if (!sparse)
        open_dense_pages(&self->pages, size);
    else if (try_guarded_map(&self->pages, size))
        madvise(self->pages.start, size, MADV_NOHUGEPAGE);
    return self->pages.start;
}

/* Fills the whole pages that hold the bytes [from, to) of a mapping. */
static void fill_pages(char *start, size_t from, size_t to, gridpath_cell_type type,
                       int32_t filler) {
    from = whole_pages(from + 1) - whole_pages(1);
    size_t bytes = whole_pages(to) - from;
    store_cell(type, start + from, 0, filler);
    for (size_t done = size_of_cell(type); done < bytes; done *= 2)
        memcpy(start + from + done, start + from, smaller(done, bytes - done));
}

/* Copies one array into guarded memory. Returns false if a sparse layout is too large to map. */
static bool lay_out(platform *self, const grid *cells, grid_layout layout) {
    size_t size = size_of_cell(cells->type), stride = cells->cols + layout.gap;
    size_t slack = layout.offset * size, row_bytes = cells->cols * size;
    self->bytes = cells->rows ? (cells->rows - 1) * stride * size + row_bytes : 0;
    if (!open_pages(self, whole_pages(larger(self->bytes + slack, 1)), is_sparse(layout)))
        return false;

    /* Overwrite everything left from earlier grids, so that an out-of-bounds read sees the same
     * value when this test is run again by itself. */
    char *start = self->pages.start;
    size_t first = layout.guard_before ? slack : self->readable - slack - self->bytes;
    if (!is_sparse(layout))
        fill_pages(start, 0, self->readable, cells->type, layout.filler);
    for (size_t at = first; is_sparse(layout) && at < first + self->bytes; at += stride * size)
        fill_pages(start, at, at + row_bytes, cells->type, layout.filler);
    for (size_t row = 0; row < cells->rows; row++)
        memcpy(start + first + row * stride * size, (const char *)cells->cells + row * row_bytes,
               row_bytes);
    mprotect(start, self->readable, PROT_READ);
    self->values = start + first;

    /* A kernel might copy a sparse layout whole, with the huge gaps between its rows. Limit memory,
     * so that its allocation fails instead of exhausting the machine. */
    if (is_sparse(layout))
        limit_new_memory((size_t)3 << 30);
    return true;
}

static const ruled_task *stage_parts(const task_domain *domain, const grid *cells,
                                     grid_layout layout) {
    staged = problem_task_in(&room, &domain->problem, domain->goal, cells);
    params = cells->params;
    staged.params = &params;
    layout.gap = domain_kind(domain)->stores_cells ? layout.gap : 0;
    const part_list parts = parts_of(cells);
    for (size_t i = 0; i < parts.count; i++) {
        const grid *values = &parts.items[i].values;
        if (!lay_out(&platforms[i], values, layout))
            return NULL;
        platforms[i].letter = parts.items[i].letter;
        move_part(&staged.task, &room, i, platforms[i].values, values->cols + layout.gap);
    }
    return &staged;
}

const ruled_task *stage_grid(const task_domain *domain, const grid *cells, grid_layout layout) {
    if (!domain->symbols.is_encoded)
        return stage_parts(domain, cells, layout);
    grid places = grid_copy(cells, cells->type);
    encode_symbols(domain, &places);
    const ruled_task *posed = stage_parts(domain, &places, layout);
    grid_free(&places);
    return posed;
}

fault stage_fault(const void *address, overreach *touched) {
    for (const platform *near = platforms; near < platforms + MOST_PARTS; near++) {
        if (!guarded_covers(&near->pages, address))
            continue;
        if ((uintptr_t)address - (uintptr_t)near->pages.start < near->readable)
            return FAULT_GRID_WRITE;
        touched->distance = (intptr_t)address - (intptr_t)near->values;
        if (touched->distance >= 0)
            touched->distance -= (int64_t)near->bytes - 1;
        touched->part = near->letter;
        return FAULT_OVER_READ;
    }
    return NO_FAULT;
}
