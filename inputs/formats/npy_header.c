#include "npy_header.h"

#include "characters.h"
#include "reader_parts.h"

#include <stdlib.h>

#define MAGIC "\x93NUMPY"

/* numpy itself refuses a longer header. */
enum { LONGEST_HEADER = 10000 };

bool starts_as_npy(const tokenizer *text) {
    return starts_with(text->at, MAGIC);
}

/* Returns the text of a key's value in the header, which is a Python dict, or "" if the key is
 * absent. */
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\" \t\n:") : "";
}

/* Sets the array's kind, item size and byte order from the name of its type. numpy writes a name
 * such as "<f8", and also accepts "=f8", "f8", "d" and "float64". */
static void read_item_type(tokenizer *text, const char *type, npy_header *array) {
    static const char *const spellings[] = {
        " b1 ? bool ",          " i1 b int8 byte ",      " i2 h int16 short ",
        " i4 i int32 intc ",    " i8 l q int64 int ",    " u1 B uint8 ubyte ",
        " u2 H uint16 ushort ", " u4 I uint32 uintc ",   " u8 L Q uint64 uint ",
        " f2 e float16 half ",  " f4 f float32 single ", " f8 d float64 double float "};
    int length = (int)smaller(strcspn(type, *type == '[' ? "]" : "'\""), LONGEST_QUOTED);
    int has_order = length > 0 && strchr("<>=|", *type);
    char word[LONGEST_QUOTED + 3];
    snprintf(word, sizeof word, " %.*s ", length - has_order, type + has_order);
    array->is_big_endian = *type == '>' || (*type != '<' && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strstr(spellings[i], word)) {
            array->kind = spellings[i][1];
            array->item_size = (size_t)(spellings[i][2] - '0');
            return;
        }
    }
    reject_file(
        text,
        "the array's type is \"%.*s\", and must be bool, whole, or a float of at most 64 bits",
        length, type);
}

static void read_shape(tokenizer *text, const char *tuple, bool takes_line, npy_header *array) {
    size_t sides[3] = {0}, count = 0;
    const char *at = tuple + strspn(tuple, "( \t\n");
    for (char *end = NULL; is_digit(*at); at = end + strspn(end, "L, \t\n"))
        sides[count++ % COUNT_OF(sides)] = strtoull(at, &end, 10);
    int shown = (int)smaller((size_t)(at - tuple) + 1, 2 * (size_t)LONGEST_QUOTED);
    if (*tuple != '(' || *at != ')')
        reject_file(text, "the .npy header has no shape");
    if (count != 2 && count != (takes_line ? 1 : 3))
        reject_file(text, "the array's shape is %.*s: it needs %s", shown, tuple,
                    takes_line ? "one dimension or two"
                               : "two dimensions, or three for several cases");
    array->dimensions = count;
    array->cases = count == 3 ? sides[0] : 1;
    array->rows = count == 1 ? 1 : sides[count - 2];
    array->cols = sides[count - 1];
    if (array->cases == 0 || array->rows == 0 || array->cols == 0 || array->cases > INT32_MAX)
        reject_file(text, "the array's shape is %.*s, so it has %s", shown, tuple,
                    array->cases > INT32_MAX ? "too many cases" : "no cells");
    require_limits(text, 0, (shape){array->rows, array->cols});
}

static void take_header_bytes(tokenizer *text, void *bytes, size_t count) {
    if (take_bytes(text, bytes, count) < count)
        reject_file(text, "the file ends inside its .npy header");
}

npy_header read_npy_header(tokenizer *text, bool takes_line) {
    uint8_t start[sizeof MAGIC + 1] = {0}, length_bytes[4] = {0};
    take_header_bytes(text, start, sizeof start);
    int version = start[sizeof MAGIC - 1];
    if (version < 1 || version > 3)
        reject_file(text, "this is .npy version %d, and only 1 to 3 are known", version);
    take_header_bytes(text, length_bytes, version == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t i = sizeof length_bytes; i-- > 0;)
        length = length << 8 | length_bytes[i];
    char header[LONGEST_HEADER + 1] = "";
    if (length > LONGEST_HEADER)
        reject_file(text, "the .npy header claims %zu bytes, past the limit of %d", length,
                    LONGEST_HEADER);
    take_header_bytes(text, header, length);

    const char *order = value_of(header, "fortran_order");
    npy_header array = {.is_fortran_order = starts_with(order, "True")};
    if (!array.is_fortran_order && !starts_with(order, "False"))
        reject_file(text, "the .npy header has no fortran_order");
    read_item_type(text, value_of(header, "descr"), &array);
    read_shape(text, value_of(header, "shape"), takes_line, &array);
    return array;
}
