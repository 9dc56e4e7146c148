/* Reads the records of a FASTA or FASTQ file, one at a time. */
#include "inputs/formats/characters.h"
#include "inputs/formats/reader_parts.h"

#include <ctype.h>

/* Returns the next byte without consuming it, or EOF. */
static int peek(tokenizer *text) {
    refill(text);
    return text->at < text->end ? (unsigned char)*text->at : EOF;
}

static bool is_at_line_end(tokenizer *text) {
    return peek(text) == EOF || is_line_end(*text->at);
}

/* Skips to the start of the next line, and returns the number of non-blank bytes skipped. */
static size_t pass_line(tokenizer *text) {
    size_t count = 0;
    for (; !is_at_line_end(text); text->at += larger(blank_length(text->at), 1))
        count += !blank_length(text->at);
    if (peek(text) != EOF)
        pass_line_end(text);
    return count;
}

/* Skips empty lines, and the comment lines of old FASTA files, which start with a semicolon. */
static void pass_empty_lines(tokenizer *text) {
    while (peek(text) != EOF) {
        text->at = after_blanks(without_byte_order_mark(text->at));
        if (peek(text) != ';' && !is_at_line_end(text))
            return;
        pass_line(text);
    }
}

bool starts_as_fasta(const tokenizer *text) {
    const char *at = without_byte_order_mark(text->at);
    for (at += strspn(at, " \t\r\n"); *at == ';'; at += strspn(at, " \t\r\n"))
        at = end_of_line(at);
    return *at == '>' || *at == '@';
}

static void store_letter(reader *self, int byte) {
    tokenizer *text = &self->text;
    const char *alphabet = self->options.alphabet;
    const int letter = toupper(byte);
    const bool is_letter = (letter >= 'A' && letter <= 'Z') || letter == '*';
    const bool is_listed = alphabet && letter && strchr(alphabet, letter);
    if (is_letter && alphabet && !is_listed)
        reject(text, "the letter %c is not in the kernel's alphabet, %s", letter, alphabet);
    if (!is_letter && !is_listed)
        reject(text, "a sequence has %s, which is not a letter%s",
               byte > ' ' && byte <= '~' ? format("\"%c\"", byte) : format("the byte 0x%02x", byte),
               byte == '-' || byte == '.'   ? "; remove the gaps of an aligned file"
               : byte == '>' || byte == '@' ? "; a record must start on a line of its own, after "
                                              "the whole of the last one"
                                            : "");
    if (self->stored == GRIDPATH_MAX_SIDE)
        reject(text, "a sequence is past the limit of %zu letters", GRIDPATH_MAX_SIDE);
    reserve_bytes(self, self->stored + 1);
    ((uint8_t *)self->current.cells)[self->stored++] = (uint8_t)letter;
}

/* Reads sequence lines until one starts with `stop`, and returns the number of lines read. */
static size_t read_letters(reader *self, char stop) {
    tokenizer *text = &self->text;
    size_t lines = 0;
    for (pass_empty_lines(text); peek(text) != EOF && *text->at != stop; pass_empty_lines(text)) {
        for (; !is_at_line_end(text); text->at += larger(blank_length(text->at), 1))
            if (!blank_length(text->at))
                store_letter(self, (unsigned char)*text->at);
        lines++;
    }
    return lines;
}

/* Skips a FASTQ record's quality scores. A quality line may start with '@', so the only way to find
 * their end is to count one per letter. They may span lines only if the letters did. */
static void pass_qualities(reader *self, size_t first_line, bool may_wrap) {
    tokenizer *text = &self->text;
    if (peek(text) != '+')
        reject_at(text, first_line, "this FASTQ record ends before its line with a +");
    pass_line(text);
    const size_t line = text->line;
    size_t count = self->stored ? pass_line(text) : 0;
    while (may_wrap && count < self->stored && peek(text) != EOF)
        count += pass_line(text);
    if (count != self->stored)
        reject_at(text, line, "this FASTQ record has %zu letter%s, but %zu qualities", self->stored,
                  plural(self->stored), count);
}

void read_record(reader *self) {
    tokenizer *text = &self->text;
    pass_empty_lines(text);
    const size_t first_line = text->line;
    if (self->cases_read == 0)
        self->record_mark = *text->at;
    if (peek(text) != self->record_mark)
        reject(text, "expected a record, which starts with %c", self->record_mark);
    pass_line(text);
    self->stored = 0;
    const size_t lines = read_letters(self, self->record_mark == '>' ? '>' : '+');
    if (self->record_mark == '@')
        pass_qualities(self, first_line, lines > 1);
    pass_empty_lines(text);
    self->cases = peek(text) == EOF ? self->cases_read + 1 : SIZE_MAX;
    self->current.rows = self->stored;
    self->current.cols = 1;
}
