/* Runs git to find a repository, list its commits, and copy a revision or the working tree into a
 * private folder. */
#include "repository.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>
#include <sys/stat.h>

void leave_hook(string_list *environment) {
    append_all(environment, ARGV("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX",
                                 "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"));
}

/* Runs git in the repository's root. `index` is the index file to use, or NULL for the usual
 * one. */
static tool_reply ask_git(const repository *self, const char *index, const char *const *words) {
    launch run = {.folder = self->top};
    leave_hook(&run.environment);
    if (index)
        APPEND(&run.environment, format("GIT_INDEX_FILE=%s", index));
    string_list argv = {0};
    APPEND(&argv, "git");
    if (self->git_folder)
        append_all(&argv, ARGV("--git-dir", self->git_folder, "--work-tree", self->top));
    if (index) /* a private index must list every file, and leave no trace in the repository */
        append_all(&argv, ARGV("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false",
                               "-c", "core.fsmonitor=false", "-c", "submodule.recurse=false"));
    append_all(&argv, words);
    APPEND(&argv, NULL);
    run.argv = argv.items;
    tool_reply reply = ask_tool(run, "git");
    free(argv.items);
    free(run.environment.items);
    return reply;
}

static const char *answer_of(tool_reply reply, const char *failure) {
    const char *fatal = strstr(reply.errors, "fatal: ");
    if (!reply.succeeded)
        fail("%s: %s", failure, first_line(fatal ? fatal : reply.errors));
    return reply.output;
}

repository repository_of(const char *path) {
    const char *place = absolute_path(path);
    const char *const *question = ARGV("git", "rev-parse", "--show-toplevel", "--absolute-git-dir");
    repository unknown = {.top = is_folder(place) ? place : folder_of(place)};
    tool_reply reply = ask_git(&unknown, NULL, question + 1);
    if (!reply.succeeded && getenv("GIT_DIR")) /* a working tree with no .git of its own */
        reply = ask_tool((launch){.argv = question}, "git");
    const char *lines =
        answer_of(reply, format("--base and --history need %s to be in a git repository",
                                is_folder(place) ? "the working folder" : path));
    const char *top = first_line(lines);
    return (repository){absolute_path(top), first_line(lines + strlen(top) + 1)};
}

bool is_ignored(const repository *self, const char *path) {
    return ask_git(self, NULL, ARGV("check-ignore", "--quiet", "--", path)).succeeded;
}

/* Returns the next record in the output of `git ... -z`, where each record ends with a zero byte.
 * An empty record marks the end of the output. */
static const char *next_record(const char *record) {
    return record + strlen(record) + 1;
}

/* Returns the name under which git stores the submodule at `path`. The two differ if the submodule
 * has been moved. */
static const char *submodule_name(const repository *copy, const char *path) {
    tool_reply paths = ask_git(
        copy, NULL,
        ARGV("config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$"));
    const char *ending = format(".path\n%s", path);
    for (const char *record = paths.output; *record; record = next_record(record)) {
        const char *name = record + strlen("submodule.");
        if (ends_with(name, ending))
            return format("%.*s", (int)(strlen(name) - strlen(ending)), name);
    }
    return path;
}

/* Returns the git directory that contains a submodule's commit, or NULL. For a linked worktree, it
 * may belong to the main worktree. */
static const char *find_submodule(const repository *copy, const char *todays_folder,
                                  const char *path, const char *commit) {
    const char *name = submodule_name(copy, path);
    tool_reply common = ask_git(copy, NULL, ARGV("rev-parse", "--git-common-dir"));
    const char *const places[] = {format("%s/.git", todays_folder),
                                  format("%s/modules/%s", copy->git_folder, name),
                                  format("%s/modules/%s", first_line(common.output), name)};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        repository candidate = {copy->top, places[i]};
        if (ask_git(&candidate, NULL, ARGV("cat-file", "-e", commit)).succeeded)
            return first_line(
                ask_git(&candidate, NULL, ARGV("rev-parse", "--absolute-git-dir")).output);
    }
    return NULL;
}

/* Writes the files of `commit` and its submodules into the folder copy->top. `today` is the path of
 * the user's own checkout. Returns the path of a submodule that had to be left out, or NULL. A
 * temporary git index is used, because `git archive` would skip files marked export-ignore. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static const char *write_tree(const repository *copy, const char *commit, const char *today) {
    const char *index = scratch_path("index"), *left_out = NULL;
    const char *failure = format("cannot check out %s of %s", commit, today);
    make_folder(copy->top);
    answer_of(ask_git(copy, index, ARGV("read-tree", commit)), failure);
    answer_of(ask_git(copy, index, ARGV("checkout-index", "--all")), failure);

    /* Find the submodules. ls-files prints "MODE COMMIT STAGE\tPATH" for each file, and the mode
     * 160000 marks a submodule. */
    const char *mode = "160000 ";
    const char *record =
        answer_of(ask_git(copy, index, ARGV("ls-files", "--stage", "-z")), failure);
    for (; *record; record = next_record(record)) {
        if (!starts_with(record, mode))
            continue;
        const char *id = record + strlen(mode), *path = record + strcspn(record, "\t") + 1;
        const char *recorded = format("%.*s", (int)strcspn(id, " "), id);
        const char *folder = format("%s/%s", today, path);
        repository inner = {format("%s/%s", copy->top, path),
                            find_submodule(copy, folder, path, recorded)};
        if (!inner.git_folder && file_exists(format("%s/.git", folder)))
            fail("the submodule %s lacks the commit %s, which the old revision needs; run git "
                 "fetch in it, with --unshallow if it is shallow",
                 printable(folder), recorded);
        const char *lacking = inner.git_folder ? write_tree(&inner, recorded, folder) : folder;
        left_out = left_out ? left_out : lacking;
    }
    return left_out;
}

static const char *named_commit(const repository *self, const char *revision) {
    const tool_reply found =
        ask_git(self, NULL,
                ARGV("rev-parse", "--verify", "--end-of-options", format("%s^{commit}", revision)));
    if (!found.succeeded)
        fail("this repository has no revision \"%s\"; check the name, or if it is one that a "
             "shallow clone lacks, run git fetch",
             printable(revision));
    return first_line(found.output);
}

static const char *merge_base(const repository *self, const char *revision) {
    tool_reply base = ask_git(
        self, NULL, ARGV("merge-base", named_commit(self, revision), named_commit(self, "HEAD")));
    if (!base.succeeded)
        fail("%s and HEAD have no merge base here. If this clone is shallow, run git fetch "
             "--unshallow, or on GitHub check out with fetch-depth: 0",
             printable(revision));
    return first_line(base.output);
}

/* Returns the base commit that a revision or range names, reading ranges as `git diff` does. A
 * range must end at HEAD. */
static const char *commit_of(const repository *self, const char *revision) {
    const char *dots = strstr(revision, "..");
    if (!dots)
        return named_commit(self, revision);
    const char *first = format("%.*s", (int)(dots - revision), revision),
               *second = dots + strspn(dots, ".");
    if (*second && strcmp(named_commit(self, second), named_commit(self, "HEAD")) != 0)
        fail("--base compares with the working tree, so a range must end at HEAD");
    return dots[2] == '.' ? merge_base(self, first) : named_commit(self, first);
}

commit_list commits_in(const repository *self, const char *range, size_t most) {
    const char *dots = strstr(range, "..");
    if (!dots || dots[2] == '.')
        fail("--history takes a range with two dots, such as v1.0..HEAD or HEAD~10..HEAD, not "
             "\"%s\"",
             printable(range));
    const char *from = dots > range ? format("%.*s", (int)(dots - range), range) : "HEAD",
               *to = dots[2] ? dots + 2 : "HEAD";
    const char *first = named_commit(self, from), *last = named_commit(self, to);
    if (!ask_git(self, NULL, ARGV("merge-base", "--is-ancestor", first, last)).succeeded)
        fail("--history: %s is not an ancestor of %s; write the older commit first",
             printable(from), printable(to));

    const char *const ranges[] = {format("%s^!", first), format("%s..%s", first, last)};
    commit_list commits = {0};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const char *const *question =
            ARGV("rev-list", "--first-parent", "--reverse", "--encoding=UTF-8", "--format=%h %s",
                 format("--max-count=%zu", most), ranges[i], "--");
        const char *lines = answer_of(ask_git(self, NULL, question), "cannot list the commits");
        /* Each commit has two lines: "commit HASH", and then the format above. */
        while (*lines) {
            const char *hash = take_line(&lines) + strlen("commit "), *line = take_line(&lines);
            size_t length = strcspn(line, " ");
            APPEND(&commits, (git_commit){hash, format("%.*s", (int)length, line),
                                          line + length + (line[length] != 0)});
        }
    }
    if (commits.count > most)
        fail("--history: %s has more than %zu commits; choose a shorter range", printable(range),
             most);
    keep_until_exit(commits.items);
    return commits;
}

bool head_lacks(const repository *self, const char *revision) {
    const char *const *question = ARGV("rev-list", "--max-count=1", revision, "^HEAD", "--");
    return !strstr(revision, "..") && *ask_git(self, NULL, question).output;
}

/* Copies the working tree's tracked files if `tracked`, and otherwise its untracked ones. Untracked
 * binary files and wholly untracked folders are skipped as build output. Other untracked files keep
 * their timestamps, so that a generated file is older than its source and gets rebuilt. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void copy_files(const repository *self, const char *folder, bool tracked) {
    const char *failure = format("cannot copy %s", self->top);
    const char *const *question = ARGV("ls-files", "-z", "--eol", "--directory",
                                       "--exclude-standard", tracked ? "--cached" : "--others");
    const char *record = answer_of(ask_git(self, NULL, question), failure);
    output_file list = begin_file(scratch_path("files"));
    for (; *record; record = next_record(record)) {
        const char *path = strchr(record, '\t') + 1, *own = format("%s/%s", self->top, path);
        struct stat about;
        bool is_file = lstat(own, &about) == 0 && !S_ISDIR(about.st_mode);
        if (is_file && (tracked || !strstr(record, " w/-text ")))
            fwrite(path, 1, strlen(path) + 1, list.file);
        else if (tracked && file_exists(format("%s/.git", own)))
            check_out(&(repository){own, NULL}, NULL, format("%s/%s", folder, path));
    }
    finish_file(&list);
    const char *const *copy = ARGV("xargs", "-0ra", list.path, "cp", tracked ? "-P" : "-Pp",
                                   "--parents", "-t", folder, "--");
    answer_of(ask_tool((launch){.argv = copy, .folder = self->top}, "findutils"), failure);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
const char *check_out(const repository *self, const char *revision, const char *folder) {
    if (revision)
        return write_tree(&(repository){folder, self->git_folder}, commit_of(self, revision),
                          self->top);
    make_folder(folder);
    copy_files(self, folder, false);
    copy_files(self, folder, true);
    return NULL;
}
