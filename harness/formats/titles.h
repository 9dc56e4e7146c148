/* The lines above the data: titles, and headers that show the rows to have labels. */
#pragma once

#include "tokenizer.h"

typedef enum { LABELS_DETECT, LABELS_YES, LABELS_NO } row_labels;

/* Leaves the tokenizer before the first token, and tells it of any brackets or labels. */
void skip_titles(tokenizer *text, row_labels labels);
