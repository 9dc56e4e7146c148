/* Loads and selects a command's kernels, and explains why any that the user chose cannot be
 * used. */
#include "catalog.h"

#include "harness/worker/loader.h"
#include "support/files.h"
#include "support/spelling.h"
#include "support/text.h"
#include "user_oracles.h"

static void add_file(kernel_list *kernels, const char *name, const oracle *judge) {
    kernel_file *file = open_kernel_file(name);
    if (is_builtin(file) && judge->name)
        fail("with --reference the question is yours, so no built-in kernel can take part; --load "
             "your own");
    const char *error = list_kernels(file, kernels).text;
    if (error)
        fail("%s: %s", name, error);
}

/* Adds the file's name to a kernel's label if another file has a kernel of the same name. Built-in
 * kernels keep their plain names, which saved results rely on. */
static void qualify_labels(kernel_list *kernels) {
    for (size_t i = 0; i < kernels->count; i++) {
        kernel *self = &kernels->items[i];
        const char *prefix = NULL, *base = file_name(self->file->name);
        for (size_t j = 0; !is_builtin(self->file) && j < kernels->count; j++) {
            const kernel *other = &kernels->items[j];
            if (other->file == self->file || strcmp(other->entry.name, self->entry.name) != 0)
                continue;
            if (strcmp(file_name(other->file->name), base) == 0)
                prefix = self->file->name;
            else if (!prefix)
                prefix = base;
        }
        if (prefix)
            self->label = format("%s:%s", prefix, self->entry.name);
    }
}

static bool answers_to(const kernel *self, const char *name) {
    const char *own = self->entry.name;
    return strcmp(name, own) == 0 ||
           (ends_with(name, own) &&
            (strcmp(name, format("%s:%s", self->file->name, own)) == 0 ||
             strcmp(name, format("%s:%s", file_name(self->file->name), own)) == 0));
}

const char *split_kernel_name(const char *argument, const char **name) {
    *name = NULL;
    for (const char *colon = strchr(argument, ':'); colon && !file_exists(argument);
         colon = strchr(colon + 1, ':')) {
        const char *file = format("%.*s", (int)(colon - argument), argument);
        if (strcmp(file, BUILTIN_FILE) == 0 || is_kernel_file_name(file)) {
            *name = colon + 1;
            return file;
        }
    }
    return argument;
}

const char *options_choosing(const kernel *tested) {
    const char *name = format(" --kernel %s", shell_word(tested->entry.name));
    return is_builtin(tested->file) ? name
                                    : format(" --load %s%s", shell_word(tested->file->name), name);
}

const gridpath_builtin *builtin_named(const char *name) {
    for (size_t i = 0; gridpath_builtin_at(i); i++)
        if (strcmp(gridpath_builtin_at(i)->name, name) == 0)
            return gridpath_builtin_at(i);
    return NULL;
}

static void require_name(const kernel_list *kernels, const char *name) {
    bool has_builtins = false;
    for (size_t i = 0; i < kernels->count; i++) {
        if (answers_to(&kernels->items[i], name))
            return;
        has_builtins |= is_builtin(kernels->items[i].file);
    }
    if (has_builtins && builtin_named(name))
        fail("this CPU cannot run the kernel %s", name);
    const char **names = keep_until_exit(allocate(kernels->count + 1, sizeof *names));
    for (size_t i = 0; i < kernels->count; i++)
        names[i] = kernels->items[i].entry.name;
    const char *unqualified = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    fail("no kernel is named \"%s\"%s%s; `gridpath list` shows them", printable(name),
         has_builtins ? "" : " in the loaded files", did_you_mean(unqualified, names));
}

static kernel_list kept(kernel_list kernels) {
    if (kernels.items)
        keep_until_exit(kernels.items);
    return kernels;
}

kernel_list load_kernels(const kernel_choice *choice, bool with_builtins, const oracle *judge) {
    kernel_list kernels = {0};
    if ((with_builtins && !judge->name) || choice->files.count == 0)
        add_file(&kernels, BUILTIN_FILE, judge);
    for (size_t i = 0; i < choice->files.count; i++)
        if (!list_has(&(string_list){choice->files.items, i}, choice->files.items[i]))
            add_file(&kernels, choice->files.items[i], judge);
    qualify_labels(&kernels);
    FOR_EACH (name, &choice->names)
        require_name(&kernels, *name);
    return kept(kernels);
}

kernel_list load_argument(const char *argument, const oracle *judge) {
    const char *name = NULL, *file = split_kernel_name(argument, &name);
    kernel_choice choice = {{&file, 1}, {&name, name != NULL}};
    kernel_list all = load_kernels(&choice, false, judge);
    return kernels_named(&all, &choice.names);
}

bool is_named(const kernel *self, const string_list *names) {
    FOR_EACH (name, names)
        if (answers_to(self, *name))
            return true;
    return names->count == 0;
}

kernel_list kernels_named(const kernel_list *kernels, const string_list *names) {
    kernel_list named = {0};
    FOR_EACH (each, kernels)
        if (is_named(each, names))
            APPEND(&named, *each);
    return kept(named);
}

static binding bind_among(const kernel *self, const question *asked, const kernel_list *rivals) {
    FOR_EACH (rival, rivals) {
        if (asked->has_problem || is_users(self) || !rival->entry.rules.move_count)
            continue;
        problem_spec own = bind_entry(&rival->entry, asked).domain.problem;
        question raced = question_about(asked, &own);
        binding bound = bind_entry(&self->entry, &raced);
        if (bound.refusal == BOUND && self->entry.problem == GRIDPATH_CUSTOM)
            return bound;
    }
    return bind_entry(&self->entry, asked);
}

/* Prints a note if a kernel's parameter looks like a misspelling of one of the reference's. The two
 * would otherwise get different values, and a right kernel would seem wrong. */
static void note_misspelt_params(const param_list *params, const char *label) {
    const char *unlisted[MOST_PARAMS + 1] = {NULL};
    for (size_t i = 0, count = 0; i < params->count; i++)
        if (params->items[i].role == PARAM_OF_REFERENCE)
            unlisted[count++] = params->items[i].name;
    for (const param *each = params->items; each < params->items + params->count; each++) {
        const char *hint = each->role == PARAM_KNOB ? did_you_mean(each->name, unlisted) : "";
        if (*hint)
            note("%s has the parameter %s, which its reference lacks%s", printable(label),
                 each->name, hint);
    }
}

kernel_list bind_kernels(const kernel_list *loaded, const question *asked,
                         const kernel_list *rivals) {
    kernel_list kernels = {0};
    FOR_EACH (each, loaded) {
        binding bound = bind_among(each, asked, rivals);
        if (bound.refusal == TAKES_NO_BAND && is_users(each))
            note("%s (%s) takes no band, and is left out", printable(each->label),
                 combination_name(&bound.domain));
        if (bound.refusal == OTHER_FRAMES && is_users(each))
            note("%s (%s) takes no such pairs, and is left out", printable(each->label),
                 combination_name(&bound.domain));
        if (bound.refusal != BOUND || is_oracle(asked->oracle, each))
            continue;
        settle_params(&bound.domain, asked, each->label);
        note_misspelt_params(&bound.domain.params, each->label);
        APPEND(&kernels, (kernel){each->file, each->entry, bound.domain, each->label});
        if (bound.loses_values)
            note("warning: %s has %s cells, which cannot hold the wall or all the values of %s, so "
                 "those go untried; set its %s",
                 printable(each->label), type_names[each->entry.type], asked->problem.name,
                 in_its_words(&each->entry, ".type", "dtype"));
    }
    return kept(kernels);
}

void require_reference(const kernel_list *kernels, const question *asked) {
    FOR_EACH (each, kernels)
        if (bind_entry(&each->entry, asked).refusal == NEEDS_REFERENCE)
            fail("%s takes series of whole numbers, whose right answers only your --reference can "
                 "give; for ours, set its %s",
                 printable(each->label),
                 in_its_words(&each->entry, ".type to GRIDPATH_F32 or GRIDPATH_F64",
                              "dtype to \"float32\" or \"float64\""));
}

void require_band_taker(const kernel_list *kernels, const question *asked) {
    const kernel *refused = NULL;
    bool has_own = false;
    FOR_EACH (each, kernels)
        has_own |= is_users(each);
    FOR_EACH (each, kernels) {
        refusal why = bind_entry(&each->entry, asked).refusal;
        if (why == BOUND && has_own == is_users(each))
            return;
        refused = why == TAKES_NO_BAND ? each : refused;
    }
    if (refused)
        fail("none of those kernels takes a band; for that, %s needs %s", printable(refused->label),
             band_declaration(&refused->entry));
}

/* Whether the command uses any kernel in `entries`, either under test (listed in `bound`) or as the
 * reference. */
static bool takes_part(const kernel_list *entries, const kernel_list *bound,
                       const question *asked) {
    FOR_EACH (each, entries) {
        FOR_EACH (other, bound)
            if (other->file == each->file && strcmp(other->entry.name, each->entry.name) == 0)
                return true;
        if (is_oracle(asked->oracle, each))
            return true;
    }
    return false;
}

/* Fails the command if a kernel or file that the user named has been left out. */
static void require_each_choice(const kernel_choice *choice, const kernel_list *named,
                                const kernel_list *bound, const question *asked) {
    const char *advice = "solves nothing that this command asks for; `gridpath list` shows what it "
                         "covers";
    FOR_EACH (name, &choice->names) {
        const kernel_list entries = kernels_named(named, &(string_list){name, 1});
        if (!takes_part(&entries, bound, asked))
            fail("the kernel %s %s", printable(*name), advice);
    }
    const file_list files = files_of(named);
    FOR_EACH (file, &files) {
        kernel_list entries = kernels_named(named, &(string_list){0});
        KEEP_IF(each, &entries, each->file == *file);
        if (!is_builtin(*file) && !takes_part(&entries, bound, asked))
            fail("%s %s", printable((*file)->name), advice);
    }
}

void require_known_params(const kernel_list *kernels, const question *asked) {
    FOR_EACH (choice, &asked->params) {
        string_list known = {0};
        FOR_EACH (each, kernels)
            for (size_t i = 0; i < each->domain.params.count; i++)
                add_once(&known, "%s", each->domain.params.items[i].name);
        const bool is_known = list_has(&known, choice->name);
        APPEND(&known, NULL);
        keep_until_exit(known.items);
        if (!is_known)
            fail("--param %s: no chosen kernel or reference has that parameter%s%s",
                 printable(choice->name), known.count > 1 ? "; they have " : "",
                 known.count > 1 ? joined(known.items, ", ") : "");
    }
}

kernel_list choose_kernels(const kernel_choice *choice, bool with_builtins, const question *asked) {
    kernel_list all = load_kernels(choice, with_builtins, asked->oracle);
    kernel_list named = kernels_named(&all, &choice->names);
    require_reference(&named, asked);
    require_band_taker(&named, asked);
    kernel_list kernels = bind_kernels(&named, asked, &all);
    bool has_oracle = false;
    FOR_EACH (each, &named) {
        refusal why = bind_entry(&each->entry, asked).refusal;
        has_oracle |= why == BOUND && is_oracle(asked->oracle, each);
        if (why == NEEDS_RULES && is_users(each) && choice->names.count == 0)
            note("%s %s, and is left out: name its problem file, or give --reference",
                 printable(each->label),
                 in_its_words(&each->entry, "is of GRIDPATH_CUSTOM", "names no problem"));
    }
    if (kernels.count) {
        require_each_choice(choice, &named, &kernels, asked);
        require_known_params(&kernels, asked);
        return kernels;
    }
    if (has_oracle)
        fail("the reference is the only kernel, and would be held to itself; --load the one to "
             "test");
    const char *custom =
        named.count ? in_its_words(&named.items[named.count - 1].entry,
                                   "an entry of GRIDPATH_CUSTOM", "a kernel that names no problem")
                    : "";
    if (!asked->has_problem && asked->goal == GRIDPATH_MAX && !asked->pairs.is_set)
        fail("%s needs its problem file, or --reference", custom);
    fail("none of those kernels solves %s%s%s%s; `gridpath list` shows what each covers",
         asked->has_problem ? asked->problem.name : "any problem",
         asked->goal == GRIDPATH_MIN ? " for the least total" : "",
         asked->pairs.is_set ? " on such pairs" : "",
         asked->problem.is_from_file ? format(", which takes %s", custom) : "");
}

read_options reading_for(const kernel_list *kernels, read_options reading) {
    FOR_EACH (each, kernels) {
        const task_domain *domain = &each->domain;
        reading.of_sequences |= domain_kind(domain)->allows_empty_sides;
        if (shipped_reference(domain->problem.id)) {
            reading.pairs.is_set = true;
            if (reading.of_sequences && !reading.has_type)
                reading.type = GRIDPATH_I32;
            reading.has_type |= reading.of_sequences;
        }
        /* Allow only the letters that all the kernels' alphabets share. Otherwise some kernel would
         * silently skip an input. */
        const char *own = domain->symbols.alphabet, *common = "";
        for (const char *letter = own; *letter; letter++)
            if (!reading.alphabet || strchr(reading.alphabet, *letter))
                common = format("%s%c", common, *letter);
        reading.alphabet = *own ? common : reading.alphabet;
    }
    return reading;
}

kernel shipped_kernel(const question *asked) {
    const kernel_entry entry = shipped_entry(asked->problem.id);
    const binding bound = bind_entry(&entry, asked);
    if (bound.refusal != BOUND)
        fail("%s takes no %s", asked->problem.name,
             bound.refusal == TAKES_NO_BAND ? "--band" : "--metric, and no such --dims");
    kernel self = {open_kernel_file(BUILTIN_FILE), entry, bound.domain, asked->problem.name};
    settle_params(&self.domain, asked, self.label);
    return self;
}

file_list files_of(const kernel_list *kernels) {
    file_list files = {0};
    for (size_t i = 0; i < kernels->count; i++)
        if (i == 0 || kernels->items[i].file != kernels->items[i - 1].file)
            APPEND(&files, kernels->items[i].file);
    if (files.items)
        keep_until_exit(files.items);
    return files;
}
