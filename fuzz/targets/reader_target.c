/* gridpath-reader-fuzzer, the libFuzzer target for the file reader. The input's first byte picks a
 * problem and a format, and the rest is the file. The reader's fast path must agree with its
 * general path, and each grid must survive being written and read again. */
#include "inputs/formats/reader.h"
#include "inputs/formats/writer.h"
#include "libfuzzer.h"
#include "reader_input.h"

#include <math.h>
#include <stdlib.h>

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "the reader failed: %s\n", what);
    abort();
}

static bool same_grid(const grid *a, const grid *b) {
    return a->rows == b->rows && a->cols == b->cols && a->type == b->type &&
           memcmp(a->cells, b->cells, cell_count(a) * size_of_cell(a->type)) == 0;
}

/* Compares cells by value, since writing them as text loses a NaN's bits and a zero's sign. */
static bool same_values(const grid *a, const grid *b) {
    bool same = a->rows == b->rows && a->cols == b->cols && a->type == b->type;
    for (size_t i = 0; same && i < cell_count(a); i++)
        same = cell_at(a, i) == cell_at(b, i) || (isnan(cell_at(a, i)) && isnan(cell_at(b, i)));
    return same;
}

static reader *open_text(char *text, size_t size, const problem_spec *problem,
                         read_options options) {
    FILE *file = fmemopen(text, size, "r");
    require(file, "no memory");
    return reader_new(file, problem, options);
}

static void close_text(reader *self) {
    fclose(self->text.file);
    reader_free(self);
}

static void require_round_trip(const grid *cells, const problem_spec *problem) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    write_opening(out, problem, 1);
    write_case(out, problem, cells);
    fclose(out);
    reader *again =
        open_text(text, size, problem, (read_options){.has_type = true, .type = cells->type});
    require(read_case(again) && same_values(cells, &again->current),
            "a written grid came back changed");
    close_text(again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return 0;
    const problem_spec named = named_problem(problem_of_byte(bytes[0])), *problem = &named;
    read_options options = {.format = format_of_byte(bytes[0])};
    char *text = memcpy(allocate(size - 1, 1), bytes + 1, size - 1);
    reader *fast = open_text(text, size - 1, problem, options);
    reader *general = open_text(text, size - 1, problem, options);
    general->plain_path = false;
    for (bool more = true; more;) {
        more = read_case(fast);
        require(more == read_case(general), "one path read a case that the other did not");
        require(strcmp(fast->text.error, general->text.error) == 0,
                "the paths gave different errors");
        if (more) {
            require(same_grid(&fast->current, &general->current), "the paths read different cells");
            require_round_trip(&fast->current, problem);
        }
    }
    close_text(fast);
    close_text(general);
    free(text);
    return 0;
}
