/* Recognizes unsupported kinds of file, so that the error message can name them. */
#include "reader_parts.h"

#include "characters.h"

#include <fnmatch.h>
#include <regex.h>
#include <strings.h>

#define WORD "[^ \t,;\r\n]+"
#define LINE_END "[ \t,;]*([\r\n]+|$)"
#define LINE_OF_WORDS(after_first) "[ \t]*" WORD "([ \t,;]+" WORD "){" #after_first "}" LINE_END
#define ANY_HEADER "^([^\r\n]*[\r\n]+)?"

#define SAVE_AS_ROWS "; save the values as .npy or text, with a line for each row"
#define PICTURE "this is a picture" SAVE_AS_ROWS
#define ARCHIVE "this is an archive, such as .xlsx, .npz or .gz" SAVE_AS_ROWS
#define ARFF "this is an ARFF or .ts file" SAVE_AS_ROWS

typedef struct {
    const char *pattern, *message;
} file_form;

/* Returns whether the text matches the regex. Compiling a regex takes longer than reading a small
 * file, so avoid calling this for ordinary files. */
static bool matches(const char *pattern, const char *text) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        fail("out of memory");
    bool is_found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return is_found;
}

void reject_declared_form(tokenizer *text, const char *opening) {
    /* These are shell patterns. Those that start with % or @ match in any letter case. */
    static const file_form forms[] = {
        {"\x89PNG*", PICTURE},
        {"\xff\xd8\xff*", PICTURE},
        {"GIF8*", PICTURE},
        {"II[*]*", PICTURE},
        {"PK\3\4*", ARCHIVE},
        {"\x1f\x8b*", ARCHIVE},
        {"@relation*", ARFF},
        {"@data", ARFF},
        {"%%MatrixMarket*", "this is a Matrix Market file, whose values run down the columns or "
                            "come with their places" SAVE_AS_ROWS}};
    opening = without_byte_order_mark(opening);
    if (text->options->of_sequences && starts_with(opening, "\x1f\x8b"))
        reject_file(text, "this file is compressed; in bash, give <(zcat FILE) in its place");
    for (const file_form *each = forms; each < forms + COUNT_OF(forms); each++)
        if (fnmatch(each->pattern, opening, strchr("%@", *opening) ? FNM_CASEFOLD : 0) == 0)
            reject_file(text, "%s", each->message);
    /* ESRI and GRASS raster files start with "key value" lines, in any order. */
    static const char *const keys[] = {"xllcorner", "xllcenter", "nodata_value", "north:"};
    for (const char *line = opening; *line; line = end_of_line(line), line += *line != 0)
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            if (strncasecmp(after_blanks(line), keys[i], strlen(keys[i])) == 0 &&
                matches("^" LINE_OF_WORDS(1), line))
                reject_file(text, "this is an ESRI raster or one like it, whose NODATA_value is no "
                                  "cell; remove its "
                                  "header, and give that value as the \"wall\" of a problem file");
}

const char *reader_error(const reader *self) {
    static const file_form guesses[] = {
        {"^P[1-6][ \r\n]", PICTURE},
        {"^[>@][^\r\n]*[\r\n]+[A-Za-z]",
         "this is a FASTA or FASTQ file; two of those go after --pair, for a problem or a kernel "
         "of sequences"},
        {"^[A-Za-z]{4}[A-Za-z\r\n]*$",
         "these are letters and not numbers; as FASTA, each sequence needs a line above it that "
         "starts with >"},
        {"(^|[\r\n])[-|: ]*(\\|[: ]*-|-[: ]*\\|)[-|: ]*" LINE_END,
         "this is a Markdown table; remove its header and its bars"},
        {ANY_HEADER LINE_OF_WORDS(0) LINE_OF_WORDS(1) LINE_OF_WORDS(2) LINE_OF_WORDS(3),
         "the rows form a triangle, which needs a problem file with \"shape\": \"triangle\""},
        {ANY_HEADER "([0-9]{5,}[\r\n]+)+[0-9]+[\r\n]*$",
         "the lines look like packed digits, which need a problem file with \"cells\": "
         "\"packed\"; if they are one column, use --format matrix"}};
    /* If the file's first bytes match a pattern above, put that message before the error. Cut off
     * any advice after the error's semicolon, as it would mislead. */
    const char *error = self->text.error;
    bool is_plain = !has_growing_rows(&self->problem) && self->problem.cells != CELLS_PACKED;
    for (size_t i = 0; *error && is_plain && i < COUNT_OF(guesses); i++)
        if (matches(guesses[i].pattern, without_byte_order_mark(self->opening)))
            return format("%s (%.*s)", guesses[i].message, (int)strcspn(error, ";"), error);
    return error;
}
