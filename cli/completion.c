/* Generates tab-completion scripts for bash, zsh and fish from the command tables. */
#include "commands.h"
#include "support/spelling.h"
#include "support/text.h"
#include "support/tools.h"

#include <ctype.h>
#include <stdlib.h>

#define SHELLS ARGV("bash", "zsh", "fish")

/* The completions to offer for one argument. */
typedef struct {
    const char *words; /* the words to offer, separated by spaces */
    bool has_files;
} candidates;

static const char *command_words(void) {
    return joined(command_names(), " ");
}

static const char *builtin_words(void) {
    const char *words = gridpath_builtin_at(0)->name;
    for (size_t i = 1; gridpath_builtin_at(i); i++)
        words = format("%s %s", words, gridpath_builtin_at(i)->name);
    return words;
}

/* Returns completions for a usage such as "FILE|DIR" or "yes|no". Lowercase parts are literal. */
static candidates candidates_of(const char *usage) {
    candidates found = {strstr(usage, "PROBLEM") ? joined(problem_names(), " ") : "", false};
    for (const char *const *kind = ARGV("FILE", "DIR", "COMMAND", "PROBLEM", "X Y"); *kind; kind++)
        found.has_files |= strstr(usage, *kind) != NULL;
    if (!strchr(usage, '|') || strchr(usage, ' '))
        return found;
    for (const char *part = usage; *(part += strspn(part, "|.")); part += strcspn(part, "|."))
        if (!isupper((unsigned char)*part))
            found.words = format("%s%s%.*s", found.words, *found.words ? " " : "",
                                 (int)strcspn(part, "|."), part);
    return found;
}

static candidates values_of(const accepted_option *option) {
    switch (option->id) {
    case OPTION_KERNEL:
        return (candidates){builtin_words(), false};
    case OPTION_PATTERN:
        return (candidates){joined(pattern_names, " "), false};
    case OPTION_METRIC:
        return (candidates){joined(metric_names, " "), false};
    default:
        return candidates_of(option_argument(option));
    }
}

/* Returns the first sentence of the option's help. */
static const char *brief_help(const accepted_option *option) {
    const char *help = option_help(option), *stop = strstr(help, ". ");
    return format("%.*s", (int)(stop ? (size_t)(stop - help) : strlen(help) - ends_with(help, ".")),
                  help);
}

static void put_bash_case(const char *glob, candidates offered) {
    printf("    %s) words='%s' files=%d ;;\n", glob, offered.words, offered.has_files);
}

static void print_bash(void) {
    puts("# Completion of gridpath for bash.\n"
         "_gridpath() {\n"
         "    local word=$2 previous=$3 words='' files=0\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    [[ \" ${COMP_WORDS[*]:0:COMP_CWORD} \" == *' -- '* ]] && previous=--\n"
         "    case \"${COMP_WORDS[1]} $previous $word\" in\n"
         "    *' -- '*) files=1 ;;");
    for (const command *const *each = commands; *each; each++) {
        const char *name = (*each)->name, *flags = "--help";
        for (const accepted_option *option = (*each)->accepts; option->id; option++) {
            const char *flag = format("--%s", option_texts[option->id].name);
            flags = format("%s %s", flags, flag);
            if (option_argument(option))
                put_bash_case(format("'%s %s '*", name, flag), values_of(option));
        }
        put_bash_case(format("'%s '*' -'*", name), (candidates){flags, false});
        put_bash_case(format("'%s '*", name), candidates_of((*each)->arguments));
    }
    printf("    esac\n"
           "    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then\n"
           "        words='%s help --help --version' files=0\n"
           "    fi\n"
           "    mapfile -t COMPREPLY < <(\n"
           "        compgen -W \"$words\" -- \"$word\"\n"
           "        ((files)) && compgen -f -- \"$word\"\n"
           "    )\n"
           "}\n"
           "complete -o filenames -F _gridpath gridpath\n",
           command_words());
}

static const char *zsh_action(candidates offered) {
    if (offered.has_files && *offered.words)
        return format("{compadd -- %s; _files}", offered.words);
    return offered.has_files ? "_files" : *offered.words ? format("(%s)", offered.words) : " ";
}

static void print_zsh(void) {
    puts("#compdef gridpath\n"
         "_gridpath() {\n"
         "    local -a names=(");
    for (const command *const *each = commands; *each; each++)
        printf("        %s\n", shell_word(format("%s:%s", (*each)->name, (*each)->summary)));
    puts("    )\n"
         "    if ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
         "        _describe command names\n"
         "        return\n"
         "    fi\n"
         "    local last=${words[(i)--]}\n"
         "    ((last < CURRENT)) || last=1\n"
         "    shift $last words\n"
         "    ((CURRENT -= last))\n"
         "    ((last == 1)) || { _normal; return }\n"
         "    case $words[1] in");
    for (const command *const *each = commands; *each; each++) {
        printf("    %s) _arguments '--help[Show the help]' \\\n", (*each)->name);
        for (const accepted_option *option = (*each)->accepts; option->id; option++) {
            const char *name = option_texts[option->id].name, *help = brief_help(option);
            printf("        %s \\\n",
                   shell_word(option_argument(option) ? format("*--%s=[%s]:%s:%s", name, help, name,
                                                               zsh_action(values_of(option)))
                                                      : format("--%s[%s]", name, help)));
        }
        printf("        '*:argument:%s' ;;\n", zsh_action(candidates_of((*each)->arguments)));
    }
    puts("    esac\n"
         "}\n"
         "# This file works both from a folder of $fpath and when it is sourced.\n"
         "if [[ $funcstack[1] == _gridpath ]]; then\n"
         "    _gridpath \"$@\"\n"
         "else\n"
         "    compdef _gridpath gridpath\n"
         "fi");
}

static const char *fish_flags(candidates offered) {
    return format(" %s -a '%s'", offered.has_files ? "-F" : "-f", offered.words);
}

static void print_fish(void) {
    printf("# Completion of gridpath for fish.\n"
           "function __gridpath_command_is\n"
           "    set -l words (commandline -opc)\n"
           "    test \"$words[2]\" = \"$argv[1]\"\n"
           "end\n"
           "complete -c gridpath -l help -d 'Show the help'\n"
           "complete -c gridpath -n '__gridpath_command_is help' -f -a '%s'\n",
           command_words());
    for (const command *const *each = commands; *each; each++) {
        printf("complete -c gridpath -n __gridpath_command_is -f -a %s -d %s\n", (*each)->name,
               shell_word((*each)->summary));
        const char *start =
            format("complete -c gridpath -n '__gridpath_command_is %s'", (*each)->name);
        printf("%s%s\n", start, fish_flags(candidates_of((*each)->arguments)));
        for (const accepted_option *option = (*each)->accepts; option->id; option++)
            printf("%s -l %s%s -d %s\n", start, option_texts[option->id].name,
                   option_argument(option) ? format(" -r%s", fish_flags(values_of(option))) : "",
                   shell_word(brief_help(option)));
    }
}

static exit_status run(options *chosen) {
    static void (*const printers[])(void) = {print_bash, print_zsh, print_fish};
    const char *shell = first_argument(chosen);
    if (!shell)
        fail("name a shell: %s", joined(SHELLS, ", "));
    if (index_of_name(SHELLS, shell) < 0)
        fail("unknown shell \"%s\"%s; choose one of %s", printable(shell),
             did_you_mean(shell, SHELLS), joined(SHELLS, ", "));
    printers[index_of_name(SHELLS, shell)]();
    return EXIT_PASSED;
}

const command completion_command = {
    .name = "completion",
    .arguments = "bash|zsh|fish",
    .summary = "print a script that makes the Tab key complete gridpath's words",
    .details = "`cmake --install` puts these scripts where the shells look for them. Otherwise, "
               "save one yourself.",
    .example = "bash > ~/.local/share/bash-completion/completions/gridpath\n"
               "zsh > \"${fpath[1]}/_gridpath\"\n"
               "fish > ~/.config/fish/completions/gridpath.fish",
    .accepts = (const accepted_option[]){{.id = OPTION_END}},
    .max_arguments = 1,
    .run = run,
};
