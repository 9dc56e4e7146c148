/* Recognizes unsupported kinds of file, so that the error message can name them. */
#include "reader_parts.h"

#include "characters.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static const char *next_line(const char *line) {
    const char *end = end_of_line(line);
    return end + strspn(end, "\r\n");
}

static const char picture[] = "this is a picture; save its cells as .npy or text";

/* Its first line could as well name a column. */
static bool is_netpbm(const char *text) {
    return text[0] == 'P' && text[1] >= '1' && text[1] <= '6' &&
           (is_line_end(text[2]) || text[2] == ' ');
}

static bool is_markdown_table(const char *text) {
    for (const char *line = text; *line; line = next_line(line)) {
        size_t length = (size_t)(end_of_line(line) - line);
        if (strspn(line, "|-: ") == length && memchr(line, '|', length) &&
            memchr(line, '-', length))
            return true;
    }
    return false;
}

static size_t count_words(const char *line) {
    size_t count = 0;
    for (const char *at = line; at += strspn(at, " \t,;"), *at && !is_line_end(*at); count++)
        at += strcspn(at, " \t,;\r\n");
    return count;
}

/* The opening may cut its last line short, so one that has no line end may be shorter. */
static bool is_triangle(const char *text) {
    size_t rows = 0;
    for (const char *line = text; *line; line = next_line(line))
        if (count_words(line) != ++rows && *end_of_line(line))
            return false;
    return rows >= 4;
}

static bool is_packed_digits(const char *text) {
    size_t rows = 0, width = strspn(text, "0123456789");
    for (const char *line = text; *line; line = next_line(line), rows++)
        if (*end_of_line(line) &&
            (strspn(line, "0123456789") != width || !is_line_end(line[width])))
            return false;
    return rows >= 2 && width >= 5;
}

/* As `gen` writes it: "rows cols dims", and a line for each frame. The opening may cut one short.
 */
static bool is_pair_file(const char *text) {
    const char *end = text + strspn(text, DIGITS " "), *last = end;
    while (last > text && is_digit(last[-1]))
        last--;
    size_t dims = strtoul(last, NULL, 10), frames = 0;
    /* With three values a frame, the file reads as a matrix, and its error has another cause. */
    if (!is_line_end(*end) || count_words(text) != 3 || dims == 3)
        return false;
    for (const char *line = next_line(text); *line; line = next_line(line), frames++)
        if (*end_of_line(line) ? count_words(line) != dims : count_words(line) > dims)
            return false;
    return frames >= 2 || strlen(text) + 1 == OPENING_SIZE;
}

/* ESRI's and GRASS's rasters start with lines of a key and a value, in any order. */
static bool is_raster(const char *text) {
    static const char *const keys[] = {"xllcorner", "xllcenter", "nodata_value", "north:"};
    for (const char *line = text; *line; line = next_line(line))
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            if (strncasecmp(after_blanks(line), keys[i], strlen(keys[i])) == 0 &&
                count_words(line) == 2)
                return true;
    return false;
}

const char *declared_form(const char *opening) {
    const char *text = without_byte_order_mark(opening);
    if (starts_with(text, "\x89PNG") || starts_with(text, "\xff\xd8\xff") ||
        starts_with(text, "GIF8") || starts_with(text, "II*"))
        return picture;
    if (starts_with(text, "PK\3\4") || starts_with(text, "\x1f\x8b"))
        return "this is an archive, such as .xlsx, .npz or .gz; save the grid as .npy or text";
    if (strncasecmp(text, "%%MatrixMarket", strlen("%%MatrixMarket")) == 0)
        return "this is a Matrix Market file, whose values run down the columns or come with their "
               "places; save the grid as .npy, or as text with a line for each row";
    if (strncasecmp(text, "@relation", strlen("@relation")) == 0 || strcasecmp(text, "@data") == 0)
        return "this is an ARFF or .ts file, which gridpath does not read; save the values as "
               ".npy, "
               "or as text with a line for each row or frame";
    if (is_raster(text))
        return "this is an ESRI raster or one like it, whose NODATA_value is no cell; remove its "
               "header, and give that value as the \"wall\" of a problem file";
    return NULL;
}

const char *likely_form(const char *opening, const problem_spec *problem,
                        const read_options *options) {
    const char *text = without_byte_order_mark(opening);
    const char *below_header = next_line(text);
    if (is_netpbm(text))
        return picture;
    if (*text == '>' && isalpha((unsigned char)*below_header))
        return "this is a FASTA file, and gridpath does not read sequences of letters";
    if (*text == '@' && isalpha((unsigned char)*below_header))
        return "this is a FASTQ file, and gridpath does not read sequences of letters";
    if (!options->pairs.is_set && is_pair_file(text))
        return "this looks like a pair's file, which starts with \"rows cols dims\"; to read it as "
               "one, give --dims or --metric";
    if (is_markdown_table(text))
        return "this is a Markdown table; remove its header and its bars";
    if (!has_growing_rows(problem) && (is_triangle(text) || is_triangle(below_header)))
        return "the rows form a triangle, which needs a problem file with \"shape\": \"triangle\"";
    if (problem->cells != CELLS_PACKED &&
        (is_packed_digits(text) || is_packed_digits(below_header)))
        return "the lines look like packed digits, which need a problem file with \"cells\": "
               "\"packed\"; if they are one column, use --format matrix";
    return NULL;
}
