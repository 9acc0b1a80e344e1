#include "target/program.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "elf/facts.h"

#include <errno.h>
#include <stdlib.h>

#define LOADER ARTIFACT_SHARE "loader"

void program_clear(Program *program)
{
    g_bytes_unref(program->content);
    g_free(program->path);
    g_free(program->loader);
}

char *working_folder(GError **error)
{
    char *here = realpath(".", NULL);
    return here ? here
                : FAIL_NULL(error, ERROR_INPUT, "cannot find the working folder: %s",
                            g_strerror(errno));
}

char *working_folder_to_mount(GError **error)
{
    g_autofree char *here = working_folder(error);
    if (here && (strchr(here, ':') || !g_utf8_validate(here, -1, NULL)))
        return FAIL_NULL(
            error, ERROR_INPUT,
            "an engine cannot mount %s; work in a folder whose path is UTF-8 and has no colon",
            here);
    return g_steal_pointer(&here);
}

char *path_inside(const char *here, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *inside = g_build_filename(here, "/", NULL);
    return real && g_str_has_prefix(real, inside) ? g_strdup(real + strlen(inside)) : NULL;
}

/* With a private loader, a script in bin/ stands for the program of its name in libexec/. */
static char *behind_launcher(const Tree *tree, const char *path)
{
    g_autofree char *real = tree_resolve(tree, path);
    if (!real || !g_str_has_prefix(real, "/bin/") || tree_kind(tree, LOADER) != TREE_FILE)
        return NULL;
    g_autofree char *program = g_strconcat("libexec/", real + strlen("/bin/"), NULL);
    return tree_kind(tree, program) == TREE_FILE ? g_steal_pointer(&program) : NULL;
}

static gboolean find_packed(const Tree *tree, const char *path, Program *found, GError **error)
{
    g_autofree char *launched = behind_launcher(tree, path);
    if (launched)
        path = launched;
    found->path = g_strdup(path);
    found->is_executable = tree_is_executable(tree, path);
    found->content = tree_read(tree, path, error);
    return found->content != NULL;
}

static gboolean find_own(const char *path, const char *here, Program *found, GError **error)
{
    g_autofree char *real = realpath(path, NULL);
    if (!real)
        return FAIL(error, ERROR_INPUT, "cannot run %s: %s", path, g_strerror(errno));
    if (!g_file_test(real, G_FILE_TEST_IS_REGULAR))
        return FAIL(error, ERROR_INPUT, "cannot run %s: it is no plain file", path);

    if (!(found->path = path_inside(here, real)))
        return FAIL(error, ERROR_INPUT,
                    "%s is outside the working folder, and the board sees no other; copy it here, "
                    "or run envgen in a folder above it",
                    real);
    found->is_own = TRUE;
    found->is_executable = g_file_test(real, G_FILE_TEST_IS_EXECUTABLE);
    found->content = file_map(real, error);
    return found->content != NULL;
}

static gboolean find_in_bin(const Tree *tree, const char *name, Program *found, GError **error)
{
    g_autofree char *path = g_strconcat("bin/", name, NULL);
    if (tree_kind_followed(tree, path) == TREE_FILE)
        return find_packed(tree, path, found, error);

    g_auto(GStrv) names = tree_list(tree, "bin");
    g_autofree char *advice = file_exists(name) || !*names
                                  ? g_strconcat("for a program of your own, write ./", name, NULL)
                                  : text_suggest(name, (const char *const *)names);
    g_autofree char *shown = text_printable(advice);
    return FAIL(error, ERROR_INPUT, "the artifact has no %s; %s", path, shown);
}

static gboolean find(const Tree *tree, const char *name, const char *here, Program *found,
                     GError **error)
{
    if (!strchr(name, '/'))
        return find_in_bin(tree, name, found, error);
    if (*name != '.' && *name != '/' && tree_kind_followed(tree, name) == TREE_FILE)
        return find_packed(tree, name, found, error);
    return find_own(name, here, found, error);
}

/* The artifact's private loader, as systems/launch.sh finds it; or NULL. */
static char *private_loader(const Tree *tree, GBytes *program)
{
    g_autoptr(GBytes) note = tree_read(tree, LOADER, NULL);
    g_autoptr(ElfFacts) facts =
        note && elf_has_magic(program) ? elf_facts_read(program, NULL) : NULL;
    return facts && facts->interpreter ? g_strchomp(bytes_start(note, PATH_MAX)) : NULL;
}

static gboolean prepare(Program *program, const char *name, const Tree *tree, GError **error)
{
    program->loader = private_loader(tree, program->content);
    return program->is_executable || FAIL(error, ERROR_INPUT, "%s is not executable%s", name,
                                          program->is_own ? "; allow that with chmod +x" : "");
}

gboolean program_find(const char *name, const char *here, const Artifact *artifact,
                      Program *program, GError **error)
{
    return find(artifact->tree, name, here, program, error) &&
           prepare(program, name, artifact->tree, error);
}

static gboolean check_emulable(const Program *program, const char *name, const Board *board,
                               GError **error)
{
    if (!elf_has_magic(program->content))
        return FAIL(error, ERROR_INPUT, "%s is no compiled program, and QEMU runs nothing else%s",
                    name, g_str_has_suffix(name, "selftest") ? "; use 'envgen test'" : "");
    g_autoptr(ElfFacts) facts = elf_facts_read(program->content, error);
    if (!facts) {
        g_prefix_error(error, "cannot run %s: ", name);
        return FALSE;
    }
    g_autofree char *machine = elf_machine_name(facts->machine);
    return elf_same_machine(facts->machine, board->cpu->architecture->machine) ||
           FAIL(error, ERROR_INPUT, "%s is for %s; compile it for the board's %s", name, machine,
                board->cpu->name);
}

char *program_find_emulable(const char *name, const Artifact *artifact, const Board *board,
                            Program *program, GError **error)
{
    if (!board->os->has_rootfs)
        return FAIL_NULL(error, ERROR_INPUT,
                         "run takes a board's root filesystem, and %s has none here",
                         board->os->title);
    g_autofree char *here = working_folder_to_mount(error);
    return here && find(artifact->tree, name, here, program, error) &&
                   check_emulable(program, name, board, error) &&
                   prepare(program, name, artifact->tree, error)
               ? g_steal_pointer(&here)
               : NULL;
}
