#include "workflow/init.h"

#include "base/error.h"
#include "base/files.h"
#include "probe/new-profile.h"
#include "spec/model-files.h"
#include "spec/operators.h"
#include "workflow/device-copy.h"
#include "yaml/layers.h"

/* A folder's absolute path without links, even if its last parts are still to be made. */
static char *real_folder(const char *folder)
{
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *parent = g_path_get_dirname(folder);
    if (real || g_str_equal(parent, folder))
        return g_strdup(real ? real : folder);
    g_autofree char *real_parent = real_folder(parent);
    g_autofree char *name = g_path_get_basename(folder);
    return g_canonicalize_filename(name, real_parent);
}

/* PATH, which starts at the working folder, as a file in FOLDER must write it. */
static char *path_from(const char *folder, const char *path)
{
    if (!path || g_path_is_absolute(path) || g_str_equal(folder, "."))
        return g_strdup(path);
    g_autofree char *bare = g_build_filename(".", path, ".", NULL);
    *strrchr(bare, '/') = '\0'; /* leaves no slash at the end */
    g_autofree char *parent = g_path_get_dirname(bare);
    g_autofree char *name = g_path_get_basename(bare);
    g_autofree char *from = real_folder(folder);
    g_autofree char *to = real_folder(parent);
    g_autofree char *here = real_folder(".");
    g_autofree char *as_named = g_canonicalize_filename(folder, here);
    if (!g_str_equal(as_named, from)) /* past a link, .. has two meanings */
        return g_build_filename(to, name, NULL);

    g_auto(GStrv) ups = g_strsplit(from + 1, "/", 0);
    g_auto(GStrv) downs = g_strsplit(to + 1, "/", 0);
    size_t shared = 0;
    while (ups[shared] && g_strcmp0(ups[shared], downs[shared]) == 0)
        shared++;

    GString *way = g_string_new(NULL);
    for (char **up = ups + shared; *up; up++)
        g_string_append(way, "../");
    for (char **down = downs + shared; *down; down++)
        g_string_append_printf(way, "%s/", *down);
    return g_string_free(g_string_append(way, name), FALSE);
}

static gboolean write_new_file(const char *path, const char *text, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(ScratchFolder) scratch =
        file_make_folder(folder, error) ? scratch_folder_new(folder, error) : NULL;
    if (!scratch)
        return FALSE;
    g_autofree char *real = real_folder(folder);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GFile) draft = g_file_new_build_filename(scratch, "profile", NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(real, name, NULL);
    /* Without G_FILE_COPY_OVERWRITE, this spares a file that has appeared in the meantime. */
    return file_write(g_file_peek_path(draft), text, strlen(text), 0666, error) &&
           g_file_move(draft, file, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

static gboolean check_destination(const char *file, GError **error)
{
    if (!*file || g_str_has_suffix(file, "/"))
        return FAIL(error, ERROR_INPUT, "'%s' names no file; name one, such as my-board.yaml",
                    file);
    if (g_file_test(file, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return FAIL(error, ERROR_INPUT, "%s exists; remove it, or name another file", file);
    return TRUE;
}

/* A profile takes its file's name, unless that would not suit a tarball. */
static const char *name_for(const char *file)
{
    g_autofree char *name = g_path_get_basename(file);
    gboolean suits = g_utf8_validate(name, -1, NULL) &&
                     g_regex_match_simple("^[^-.\\\\\\p{C}][^\\\\\\p{C}]{0,59}\\z", name, 0, 0);
    return suits ? NULL : "artifact";
}

static gboolean always_requires(const Recipe *recipe, const char *key)
{
    EACH (const Node, requirement, node_children(recipe->root, "requires")) {
        if (node_get(requirement, key) && !node_get(requirement, "when"))
            return TRUE;
    }
    return FALSE;
}

/* Tells WANTED of a shipped recipe that can load the model at PATH. */
static gboolean choose_runtime(const char *path, NewProfile *wanted, GError **error)
{
    g_autoptr(Node) named = node_new_text(path, (Location){0});
    g_autofree char *format = model_file_ending(named);
    g_autoptr(GBytes) model = file_map(path, error);
    if (!model)
        return FALSE;
    g_auto(Outline) outline = model_outline_of(format, model);
    g_autofree char *endings = model_outline_endings();
    if (!outline.outputs)
        return FAIL(error, ERROR_INPUT,
                    "%s holds no model that envgen can read; name a whole %s file", path, endings);

    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(GPtrArray) no_folders = g_ptr_array_new();
    g_autoptr(Catalog) catalog = catalog_new(no_folders, ignored);
    const Recipe *recipe = operators_find_recipe(catalog, format, &outline, error);
    if (!recipe)
        return FALSE;
    wanted->runtime = g_intern_string(recipe->name);
    wanted->trims = node_get(recipe->root, "trim") != NULL;
    wanted->wants_neon = always_requires(recipe, "board");
    wanted->is_portable = !always_requires(recipe, "link");
    return TRUE;
}

/* FACTS may be NULL. */
static char *write_profile(const char *file, InitRequest request, NewProfile wanted,
                           const DeviceFacts *facts, GError **error)
{
    g_auto(Choice) choice = {0};
    if (!choice_make(&choice, request.sdk, request.rootfs, request.partition, request.cpu, error))
        return NULL;
    if (facts) {
        choice.evidence.kernel = facts->kernel;
        choice.evidence.page_size = facts->page_size;
    }

    g_autofree char *folder = g_path_get_dirname(file ? file : ".");
    g_autofree char *sdk = path_from(folder, request.sdk);
    g_autofree char *rootfs = path_from(folder, request.rootfs);
    g_autofree char *model = path_from(folder, request.model);
    wanted.sdk = sdk;
    wanted.rootfs = rootfs;
    wanted.model = model;
    g_autofree char *text = new_profile_text(&choice, &wanted, error);
    return text && (!file || write_new_file(file, text, error)) ? g_steal_pointer(&text) : NULL;
}

/* The copy of its libraries lies beside the profile, and stays only if that is written. */
static char *write_for_device(const char *file, InitRequest request, NewProfile wanted,
                              GError **error)
{
    if (request.rootfs || request.partition)
        return FAIL_NULL(error, ERROR_INPUT,
                         "--on takes the root filesystem from the device; leave one of them out");
    const char *name = file ? file : "device", *ending = layers_yaml_ending(name);
    g_autofree char *copy = g_strdup_printf(
        "%.*s.rootfs.tar", (int)(strlen(name) - (ending ? strlen(ending) : 0)), name);
    g_autoptr(DeviceFacts) facts = device_copy(request.on, copy, error);
    if (!facts)
        return NULL;
    request.rootfs = copy;
    request.cpu = request.cpu ? request.cpu : facts->cpuinfo;
    char *text = write_profile(file, request, wanted, facts, error);
    if (!text)
        file_remove(copy, NULL);
    return text;
}

char *init_profile(const char *file, const InitRequest *request, GError **error)
{
    if (file && !check_destination(file, error))
        return NULL;
    NewProfile wanted = {.name = file ? name_for(file) : NULL};
    if (request->model && !choose_runtime(request->model, &wanted, error))
        return NULL;
    return request->on ? write_for_device(file, *request, wanted, error)
                       : write_profile(file, *request, wanted, NULL, error);
}
