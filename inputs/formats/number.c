#include "number.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#define UNICODE_MINUS "\xe2\x88\x92"

enum { LONGEST_NUMBER = 512 };

/* Saturating here keeps "too large" true without overflow. */
#define HUGE_NUMBER ((int64_t)1 << 40)

typedef struct {
    const char *at, *end;
} cursor;

static bool take(cursor *text, const char *expected) {
    size_t length = strlen(expected);
    bool found =
        (size_t)(text->end - text->at) >= length && strncasecmp(text->at, expected, length) == 0;
    text->at += found ? length : 0;
    return found;
}

static bool at_digit(const cursor *text) {
    return text->at < text->end && *text->at >= '0' && *text->at <= '9';
}

static int take_sign(cursor *text) {
    if (take(text, "+"))
        return 1;
    return take(text, "-") || take(text, UNICODE_MINUS) ? -1 : 1;
}

static int64_t times_ten(int64_t value) {
    return value < HUGE_NUMBER ? value * 10 : value;
}

/* The number is digits * 10^(zeros + exponent), and `digits` does not end in a zero. */
typedef struct {
    int64_t digits, zeros, exponent;
} decimal;

static int64_t take_digits(cursor *text, decimal *number) {
    int64_t count = 0;
    for (; at_digit(text); text->at++, count++) {
        number->zeros++;
        if (*text->at == '0')
            continue;
        for (; number->zeros > 0; number->zeros--)
            number->digits = times_ten(number->digits);
        number->digits += *text->at - '0';
    }
    return count;
}

/* Nearly all cells are a few digits, perhaps after a minus. */
static bool parse_short_whole(cursor text, int32_t *value) {
    bool is_negative = text.at < text.end && *text.at == '-';
    text.at += is_negative;
    if (text.at == text.end || text.end - text.at > 9)
        return false;
    int32_t size = 0;
    for (; at_digit(&text); text.at++)
        size = size * 10 + (*text.at - '0');
    if (text.at == text.end)
        *value = is_negative ? -size : size;
    return text.at == text.end;
}

number_kind parse_number(const char *text, size_t length, char decimal_mark, int32_t *value) {
    if (length > LONGEST_NUMBER)
        return NOT_A_NUMBER;
    cursor rest = {text, text + length};
    if (parse_short_whole(rest, value))
        return WHOLE_NUMBER;
    int sign = take_sign(&rest);
    if (!at_digit(&rest) && (take(&rest, "nan") || take(&rest, "infinity") || take(&rest, "inf")))
        return rest.at == rest.end ? NOT_WHOLE : NOT_A_NUMBER;

    decimal number = {0};
    int64_t whole_digits = take_digits(&rest, &number);
    if (take(&rest, decimal_mark == ',' ? "," : "."))
        number.exponent = -take_digits(&rest, &number);
    if (whole_digits == 0 && number.exponent == 0)
        return NOT_A_NUMBER;
    if (take(&rest, "e")) {
        int64_t direction = take_sign(&rest), power = 0;
        if (!at_digit(&rest))
            return NOT_A_NUMBER;
        for (; at_digit(&rest); rest.at++)
            power = times_ten(power) + (*rest.at - '0');
        number.exponent += direction * power;
    }
    if (rest.at != rest.end)
        return NOT_A_NUMBER;

    int64_t scale = number.zeros + number.exponent, result = number.digits;
    if (result != 0 && scale < 0)
        return NOT_WHOLE;
    for (; scale > 0 && result != 0 && result < HUGE_NUMBER; scale--)
        result *= 10;
    result *= sign;
    if (result < INT32_MIN || result > INT32_MAX)
        return OUT_OF_RANGE;
    *value = (int32_t)result;
    return WHOLE_NUMBER;
}

bool parse_real(const char *text, size_t length, gridpath_cell_type type, double *value) {
    char plain[LONGEST_NUMBER + 1], *to = plain;
    for (cursor rest = {text, text + length}; rest.at < rest.end; to++) {
        *to = *rest.at;
        if (*to == UNICODE_MINUS[0] && take(&rest, UNICODE_MINUS))
            *to = '-';
        else if (*rest.at++ == ',')
            *to = '.';
    }
    *to = '\0';
    errno = 0;
    *value = type == GRIDPATH_F32 ? (double)strtof(plain, NULL) : strtod(plain, NULL);
    return errno != ERANGE || !isinf(*value);
}
