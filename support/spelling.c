#include "spelling.h"

#include "text.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST = 64 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest insertions, deletions, substitutions and swaps of neighbours that turn a into b. */
static size_t edits_between(const char *a, const char *b) {
    const size_t rows = strlen(a), cols = strlen(b);
    if (rows > LONGEST || cols > LONGEST)
        return SIZE_MAX;
    size_t edits[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= cols; j++) {
            size_t least = i + j;
            if (i && j)
                least = smaller(smaller(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                least = smaller(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = least;
        }
    }
    return edits[rows][cols];
}

const char *did_you_mean(const char *word, const char *const *names) {
    const size_t letters = strlen(word) - strspn(word, "-");
    const char *nearest = NULL;
    size_t fewest = SIZE_MAX;
    for (; *names; names++) {
        const size_t edits = edits_between(word, *names);
        /* Also accept a name if it or the word is a prefix of the other, as in "benchmark" and
         * "bench". */
        const size_t shared = smaller(strlen(word), strlen(*names));
        const bool is_start = shared >= strspn(word, "-") + 3 && !strncasecmp(word, *names, shared);
        if (edits < fewest && (edits <= larger(letters / 3, 1) || is_start)) {
            nearest = *names;
            fewest = edits;
        }
    }
    return nearest ? format(" (did you mean \"%s\"?)", printable(nearest)) : "";
}
