/* A library calls malloc through a slot of its own, which the dynamic linker fills. We point the
 * runtime's slots at functions that count. */
#include "runtime_memory.h"

#include "guarded_memory.h"
#include "support/basics.h"

#include <link.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

static atomic_llong held;

static void *counted(void *block) {
    held += (long long)malloc_usable_size(block);
    return block;
}

static void *counted_malloc(size_t size) {
    return counted(malloc(size));
}

static void *counted_calloc(size_t count, size_t size) {
    return counted(calloc(count, size));
}

static void *counted_memalign(size_t alignment, size_t size) {
    return counted(memalign(alignment, size));
}

static void *counted_realloc(void *block, size_t size) {
    held -= (long long)malloc_usable_size(block);
    return counted(realloc(block, size));
}

static void counted_free(void *block) {
    held -= (long long)malloc_usable_size(block);
    free(block);
}

typedef void (*any_function)(void);

static const struct {
    const char *name;
    any_function counter;
} counters[] = {
    {"malloc", (any_function)counted_malloc},     {"calloc", (any_function)counted_calloc},
    {"memalign", (any_function)counted_memalign}, {"aligned_alloc", (any_function)counted_memalign},
    {"realloc", (any_function)counted_realloc},   {"free", (any_function)counted_free}};

static bool is_lent; /* a block from omp_alloc is its caller's to free */

static bool is_runtime(const char *path) {
    return strstr(path, "/libgomp") || strstr(path, "/libomp") || strstr(path, "/libiomp");
}

/* NOLINTBEGIN(performance-no-int-to-ptr): ELF gives addresses as numbers */
static void read_import(const struct dl_phdr_info *library, const char *name, uintptr_t offset) {
    if (!is_runtime(library->dlpi_name)) {
        is_lent |= strncmp(name, "omp_", 4) == 0 && strstr(name, "alloc");
        return;
    }
    uintptr_t slot = library->dlpi_addr + offset, page = whole_pages(1);
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        if (strcmp(name, counters[i].name) == 0 &&
            mprotect((void *)(slot - slot % page), page, PROT_READ | PROT_WRITE) == 0)
            *(any_function *)slot = counters[i].counter;
}

static uintptr_t dynamic_value(const struct dl_phdr_info *library, int tag) {
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        if (library->dlpi_phdr[i].p_type != PT_DYNAMIC)
            continue;
        const ElfW(Dyn) *each = (const void *)(library->dlpi_addr + library->dlpi_phdr[i].p_vaddr);
        for (; each->d_tag != DT_NULL; each++)
            if (each->d_tag == tag)
                return each->d_un.d_val;
    }
    return 0;
}

/* The dynamic linker relocates these addresses in place on most systems, but not on all. */
static const void *dynamic_table(const struct dl_phdr_info *library, int tag) {
    uintptr_t at = dynamic_value(library, tag);
    return (const void *)(at && at < library->dlpi_addr ? at + library->dlpi_addr : at);
}
/* NOLINTEND(performance-no-int-to-ptr) */

static int read_imports(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size, (void)unused;
    const Elf64_Sym *symbols = dynamic_table(library, DT_SYMTAB);
    const char *names = dynamic_table(library, DT_STRTAB);
    const int tags[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
    for (size_t t = 0; t < COUNT_OF(tags) && symbols && names; t++) {
        const Elf64_Rela *imports = dynamic_table(library, tags[t][0]);
        size_t count = imports ? dynamic_value(library, tags[t][1]) / sizeof *imports : 0;
        for (size_t i = 0; i < count; i++)
            if (ELF64_R_SYM(imports[i].r_info))
                read_import(library, names + symbols[ELF64_R_SYM(imports[i].r_info)].st_name,
                            imports[i].r_offset);
    }
    return 0;
}

void start_counting_runtime(void) {
    static bool has_started;
    if (!has_started && sizeof(void *) == sizeof(Elf64_Addr))
        dl_iterate_phdr(read_imports, NULL);
    has_started = true;
}

long long runtime_bytes(void) {
    return is_lent ? 0 : held;
}
