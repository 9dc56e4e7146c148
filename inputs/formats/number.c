#include "number.h"

#include "characters.h"

#include <math.h>
#include <stdlib.h>

#define UNICODE_MINUS "\xe2\x88\x92"

/* A double holds any whole number of EXACT_DIGITS digits. */
enum { LONGEST_NUMBER = 512, EXACT_DIGITS = 15 };

/* Parses the usual cell quickly: a few digits, with an optional minus sign. Returns false for any
 * other text. */
static bool parse_short_whole(const char *text, size_t length, double *value) {
    const char *first = text + (*text == '-'), *end = text + length, *at = first;
    int64_t size = 0;
    for (; at < end && at - first < EXACT_DIGITS && is_digit(*at); at++)
        size = size * 10 + (*at - '0');
    *value = first > text ? -(double)size : (double)size;
    return at == end && at > first;
}

/* Whether the number is an integer. This looks at the digits, since strtod would round
 * 7.00000000000000000001 to 7. */
static bool is_whole(const char *number) {
    const long point = (long)strcspn(number, ".eE"), end = (long)strcspn(number, "eE");
    long last = end; /* just past the last digit that is not zero */
    while (last > 0 && (!is_digit(number[last - 1]) || number[last - 1] == '0'))
        last--;
    long exponent = number[end] ? strtol(number + end + 1, NULL, 10) : 0;
    return last == 0 || exponent >= last - point - (last > point);
}

/* Copies the text into the zeroed buffer `plain`, converting the minus sign and decimal mark to the
 * ones that strtod accepts. Returns false on a character that cannot occur in a decimal number,
 * "infinity" or "nan". */
static bool respell(const char *text, size_t length, char decimal_mark, char *plain) {
    for (const char *at = text; at < text + length; at++, plain++) {
        if (*at == decimal_mark) {
            *plain = '.';
        } else if (is_digit(*at) || strchr("+-eEinfatyINFATY", *at)) {
            *plain = *at;
        } else if (starts_with(at, UNICODE_MINUS)) {
            *plain = '-';
            at += strlen(UNICODE_MINUS) - 1;
        } else {
            return false;
        }
    }
    return true;
}

number_kind parse_number(const char *text, size_t length, char decimal_mark,
                         gridpath_cell_type type, double *value) {
    if (!parse_short_whole(text, length, value)) {
        char plain[LONGEST_NUMBER + 1] = "", *end = NULL;
        if (length == 0 || length > LONGEST_NUMBER || !respell(text, length, decimal_mark, plain))
            return NOT_A_NUMBER;
        *value = type == GRIDPATH_F32 ? (double)strtof(plain, &end) : strtod(plain, &end);
        if (*end)
            return NOT_A_NUMBER;
        if (!isfinite(*value))
            return strpbrk(plain, "nN") ? NOT_WHOLE : OVERFLOWS;
        if (!is_whole(plain))
            return NOT_WHOLE;
    }
    if (*value == 0 && !is_real(type))
        *value = 0;
    return *value >= INT32_MIN && *value <= INT32_MAX ? WHOLE_NUMBER : OUT_OF_RANGE;
}
