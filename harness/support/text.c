#include "text.h"

#include "basics.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

FILE *begin_text(text_builder *builder) {
    builder->file = open_memstream(&builder->text, &builder->size);
    if (!builder->file)
        fail("out of memory");
    return builder->file;
}

const char *end_text(text_builder *builder) {
    return hold_until_exit(fclose(builder->file) == 0 ? builder->text : NULL);
}

static const char *escaped(const char *text, bool keeps_tabs) {
    json_t *as_utf8 = json_string(text);
    text_builder safe;
    FILE *out = begin_text(&safe);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_control = (*at < ' ' && !(keeps_tabs && *at == '\t')) || *at == 0x7f;
        if (is_control || (*at > 0x7f && !as_utf8))
            fprintf(out, "\\x%02x", *at);
        else
            fputc(*at, out);
    }
    json_decref(as_utf8);
    return end_text(&safe);
}

const char *printable(const char *text) {
    return escaped(text, false);
}

const char *shell_word(const char *text) {
    const char *plain = "=abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-./:,@";
    plain += *text != '-'; /* outside an option, = could make the word an assignment */
    if (*text && !text[strspn(text, plain)])
        return text;
    text_builder word;
    FILE *out = begin_text(&word);
    fputc('\'', out);
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\'", out);
        fputc(*text, out);
    }
    fputc('\'', out);
    return end_text(&word);
}

const char *grouped(size_t number) {
    const char *lower = "";
    for (; number >= 1000; number /= 1000)
        lower = format(",%03zu%s", number % 1000, lower);
    return format("%zu%s", number, lower);
}

void put_indented(FILE *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        fprintf(out, "    %s\n", escaped(format("%.*s", (int)length, text), true));
        text += length + (text[length] == '\n');
    }
}

/* Character references are text in both HTML and Markdown, wherever they stand. */
static void put_escaped(FILE *out, const char *text, const char *special) {
    for (text = printable(text); *text; text++) {
        if (strchr(special, *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

void put_html(FILE *out, const char *text) {
    put_escaped(out, text, "&<>\"'");
}

void put_markdown(FILE *out, const char *text) {
    put_escaped(out, text, "&<>\\`*_[]|~$#@!");
}

const char *coloured(colour which, const char *text) {
    const char *refusal = getenv("NO_COLOR");
    if (!isatty(STDOUT_FILENO) || (refusal && *refusal))
        return text;
    return format("\033[1;%dm%s\033[0m", (int)which, text);
}
