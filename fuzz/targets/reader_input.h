/* Turns the first byte of a gridpath-reader-fuzzer input into a problem and a file format. Corpora
 * are saved, so the byte must keep its meaning when problems or formats are added. */
#pragma once

#include "inputs/formats/reader.h"

enum { CORPUS_PROBLEMS = 5 };

static inline gridpath_problem problem_of_byte(uint8_t first) {
    return (gridpath_problem)(first % CORPUS_PROBLEMS);
}

static inline file_format format_of_byte(uint8_t first) {
    static const file_format formats[] = {FORMAT_JUDGE, FORMAT_MATRIX, FORMAT_DETECT};
    return formats[first / CORPUS_PROBLEMS % COUNT_OF(formats)];
}
