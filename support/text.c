#include "text.h"

#include "basics.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

/* The write callback of a text_builder's stream. open_memstream is not used, because it silently
 * truncates the text when memory runs out. */
static ssize_t append_bytes(void *cookie, const char *bytes, size_t count) {
    text_builder *builder = cookie;
    size_t needed = builder->size + count + 1;
    if (needed > builder->capacity) {
        size_t capacity = larger(needed, 2 * builder->capacity);
        char *grown = realloc(builder->text, capacity);
        if (!grown)
            return 0;
        builder->text = grown;
        builder->capacity = capacity;
    }
    memcpy(builder->text + builder->size, bytes, count);
    builder->size += count;
    builder->text[builder->size] = '\0';
    return (ssize_t)count;
}

FILE *begin_text(text_builder *builder) {
    *builder = (text_builder){.text = allocate(1, 1), .capacity = 1};
    builder->file = fopencookie(builder, "w", (cookie_io_functions_t){.write = append_bytes});
    if (!builder->file)
        fail("out of memory");
    return builder->file;
}

const char *end_text(text_builder *builder) {
    bool whole = !ferror(builder->file);
    whole &= fclose(builder->file) == 0;
    return keep_until_exit(whole ? builder->text : NULL);
}

static bool is_utf8(const char *text) {
    json_t *string = json_string(text);
    bool valid = string != NULL;
    json_decref(string);
    return valid;
}

/* Returns whether text[index] must be escaped: it is part of a control character, or is a non-ASCII
 * byte in text that is not valid UTF-8. */
static bool is_unprintable(const char *text, size_t index, bool in_utf8) {
    const unsigned char *at = (const unsigned char *)text + index;
    if (*at < 0x80 || !in_utf8)
        return *at < ' ' || *at >= 0x7f;
    /* U+0080 to U+009F are controls too. */
    return *at == 0xc2 ? at[1] < 0xa0 : *at < 0xa0 && at[-1] == 0xc2;
}

static const char *escaped(const char *text, bool keeps_tabs) {
    bool in_utf8 = is_utf8(text);
    text_builder safe;
    FILE *out = begin_text(&safe);
    for (size_t i = 0; text[i]; i++) {
        if (is_unprintable(text, i, in_utf8) && !(keeps_tabs && text[i] == '\t'))
            fprintf(out, "\\x%02x", (unsigned char)text[i]);
        else
            fputc(text[i], out);
    }
    return end_text(&safe);
}

const char *printable(const char *text) {
    return escaped(text, false);
}

/* Returns unprintable text as a shell word of the form "$(printf ...)", since some shells lack
 * $'...'. Only trailing newlines use $'...', because $(...) would drop them. */
static const char *spelt_by_printf(const char *text) {
    bool in_utf8 = is_utf8(text);
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    text_builder word;
    FILE *out = begin_text(&word);
    fputs("\"$(printf -- '", out);
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n')
            fputs("\\n", out);
        else if (is_unprintable(text, i, in_utf8) || strchr("'\\%!", text[i]))
            fprintf(out, "\\%03o", (unsigned char)text[i]);
        else
            fputc(text[i], out);
    }
    fputs("')\"", out);
    for (size_t i = length; text[i]; i++)
        fputs("$'\\n'", out);
    return end_text(&word);
}

const char *shell_word(const char *text) {
    const char *plain = "=abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-./:,@";
    /* A word with '=' needs quotes, or a shell could take it for an assignment. An option such as
     * --a=b does not. */
    plain += *text != '-';
    if (*text && !text[strspn(text, plain)])
        return text;
    if (strcmp(printable(text), text) != 0)
        return spelt_by_printf(text);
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
    while (*text)
        fprintf(out, "    %s\n", escaped(take_line(&text), true));
}

/* Writes the `special` characters as references like &#60;, which work in both HTML and
 * Markdown. */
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

void print_wrapped(const char *indent, const char *text) {
    write_wrapped(stdout, indent, indent, text);
}
