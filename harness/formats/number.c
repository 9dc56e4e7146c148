#include "number.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

#define UNICODE_MINUS "\xe2\x88\x92"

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

number_kind parse_number(const char *text, size_t length, int32_t *value) {
    cursor rest = {text, text + length};
    int sign = take_sign(&rest);
    if (take(&rest, "nan") || take(&rest, "infinity") || take(&rest, "inf"))
        return rest.at == rest.end ? NOT_WHOLE : NOT_A_NUMBER;

    decimal number = {0};
    int64_t whole_digits = take_digits(&rest, &number);
    if (take(&rest, "."))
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
