#include "audit/inventory.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"
#include "elf/static-library.h"

#include <errno.h>
#include <stdlib.h>

Folder *folder_new(Volume *volume, const char *path)
{
    return g_memdup2(&(Folder){volume, g_strdup(path)}, sizeof(Folder));
}

void folder_free(gpointer folder)
{
    g_free(((Folder *)folder)->path);
    g_free(folder);
}

static Volume *add_volume(Inventory *inventory, Tree *tree, const char *host_path,
                          const char *label)
{
    Volume *volume = volume_new(tree, host_path, label);
    g_ptr_array_add(inventory->volumes, volume);
    return volume;
}

/* The volume through which an absolute path of the host is read. */
static Volume *volume_holding(const Inventory *inventory, const char *host_path)
{
    EACH (Volume, volume, inventory->volumes) {
        if (volume != inventory->host && volume_path_of(volume, host_path))
            return volume;
    }
    return inventory->host;
}

static void index_library(Inventory *inventory, const char *name, File *file)
{
    GPtrArray *namesakes = g_hash_table_lookup(inventory->by_name, name);
    if (!namesakes) {
        namesakes = g_ptr_array_new();
        g_hash_table_insert(inventory->by_name, (char *)name, namesakes);
    }
    g_ptr_array_add(namesakes, file);
}

static void enlist(Inventory *inventory, File *file)
{
    file->audited = TRUE;
    g_ptr_array_add(inventory->files, file);
    if (file->facts && file->facts->role == ELF_LIBRARY) {
        index_library(inventory, strrchr(file->path, '/') + 1, file);
        if (file->facts->soname)
            index_library(inventory, file->facts->soname, file);
    }
}

/* Takes FILE under the name that the user reached it by; or, of a static library, its members. */
static void admit(Inventory *inventory, File *file, const char *name)
{
    if (file->audited)
        return;
    if (name) {
        g_free(file->name);
        file->name = g_strdup(name);
    }
    if (!static_library_has_magic(file->bytes)) {
        enlist(inventory, file);
        return;
    }

    file->audited = TRUE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) members = static_library_members(file->bytes, &error);
    if (!members) {
        file->damage = g_strdup(error->message);
        enlist(inventory, file);
        return;
    }
    EACH (const LibraryMember, member, members) {
        if (elf_has_magic(member->bytes))
            enlist(inventory, volume_member(file, member->name, member->bytes));
    }
}

static gboolean has_any_suffix(const char *path, const char *const *suffixes)
{
    while (*suffixes && !g_str_has_suffix(path, *suffixes))
        suffixes++;
    return *suffixes != NULL;
}

/* Looks without keeping the file mapped, since most files of a large tree are of no interest. */
static gboolean is_of_interest(const Tree *tree, const char *path)
{
    g_autoptr(GBytes) bytes = tree_read(tree, path, NULL);
    return !bytes || elf_has_magic(bytes) || static_library_has_magic(bytes) ||
           has_any_suffix(path, WORDS(".cmake", ".la", ".pc"));
}

/* Modules of the kernel and of boot loaders are objects too, but keep to no program's ABI. */
static gboolean is_for_programs(const File *file)
{
    return !file->facts || file->facts->role != ELF_OBJECT ||
           has_any_suffix(file->path, WORDS(".o", ".obj", ".os"));
}

static void walk(Inventory *inventory, Volume *volume, const char *folder, const char *shown)
{
    g_auto(GStrv) names = tree_list(volume->tree, folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_path("/", folder, *name, NULL);
        g_autofree char *label = g_build_path("/", shown, *name, NULL);
        TreeKind kind = tree_kind(volume->tree, path);
        if (kind == TREE_FOLDER && !g_str_has_suffix(path, "/lib/firmware")) {
            walk(inventory, volume, path, label);
        } else if (kind == TREE_FILE && is_of_interest(volume->tree, path)) {
            File *file = volume_file(volume, path);
            if (file && is_for_programs(file))
                admit(inventory, file, label);
        }
    }
}

static void take_folder(Inventory *inventory, Volume *volume, const char *path, const char *shown)
{
    g_ptr_array_add(inventory->tops, folder_new(volume, path));
    walk(inventory, volume, path, shown);
}

static gboolean take_tree(Inventory *inventory, const char *path, const char *host_path,
                          gboolean alone, GError **error)
{
    Tree *tree = tree_open(path, error);
    if (!tree)
        return FALSE;
    gboolean is_archive = !g_file_test(path, G_FILE_TEST_IS_DIR);
    Volume *volume = add_volume(inventory, tree, host_path, is_archive && alone ? "" : path);
    volume->is_archive = is_archive;
    volume->is_overlay =
        tree_kind(tree, "usr") == TREE_FOLDER || tree_kind(tree, "opt") == TREE_FOLDER;
    take_folder(inventory, volume, "/", volume->label);
    return TRUE;
}

/* PATH without links; but one at its end is left if it is for the root filesystem to follow. */
static char *real_path(const Inventory *inventory, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    if (real_folder && volume_path_of(inventory->rootfs, real_folder))
        return g_canonicalize_filename(name, real_folder);
    return realpath(path, NULL);
}

static gboolean is_script(GBytes *bytes)
{
    size_t size;
    const void *start = g_bytes_get_data(bytes, &size);
    return size >= 2 && memcmp(start, "#!", 2) == 0;
}

static gboolean take_path(Inventory *inventory, const char *path, gboolean alone, GError **error)
{
    g_autofree char *shown = text_printable(path);
    g_autofree char *host_path = real_path(inventory, path);
    if (!host_path)
        return FAIL(error, ERROR_INPUT, "cannot read %s: %s", shown, g_strerror(errno));

    Volume *volume = volume_holding(inventory, host_path);
    g_autofree char *inside = tree_resolve(volume->tree, volume_path_of(volume, host_path));
    if (inside && tree_kind(volume->tree, inside) == TREE_FOLDER) {
        if (volume == inventory->host)
            return take_tree(inventory, path, host_path, alone, error);
        take_folder(inventory, volume, inside, path);
        return TRUE;
    }

    File *file = inside ? volume_file(volume, inside) : NULL;
    if (!file)
        return FAIL(error, ERROR_INPUT, "%s leads to no file or folder", shown);
    if (is_script(file->bytes))
        return TRUE;
    if (!file->facts && !file->damage && !static_library_has_magic(file->bytes))
        return take_tree(inventory, path, host_path, alone, error);
    admit(inventory, file, path);
    return !file->damage || FAIL(error, ERROR_INPUT, "%s: %s", shown, file->damage);
}

Inventory *inventory_take(const char *const *paths, const Tree *rootfs, const char *rootfs_path,
                          GError **error)
{
    g_autoptr(Inventory) inventory = g_new(Inventory, 1);
    *inventory = (Inventory){
        .volumes = g_ptr_array_new_with_free_func((GDestroyNotify)volume_free),
        .tops = g_ptr_array_new_with_free_func(folder_free),
        .files = g_ptr_array_new(),
        .by_name =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
    };
    g_autofree char *real_rootfs = rootfs_path ? realpath(rootfs_path, NULL) : NULL;
    inventory->rootfs = add_volume(inventory, tree_enter(rootfs, "/"), real_rootfs, "");
    inventory->host = add_volume(inventory, tree_open("/", NULL), "/", "");

    for (const char *const *path = paths; *path; path++) {
        if (!take_path(inventory, *path, !paths[1], error))
            return NULL;
    }
    return g_steal_pointer(&inventory);
}

void inventory_free(Inventory *inventory)
{
    g_hash_table_unref(inventory->by_name);
    g_ptr_array_unref(inventory->files);
    g_ptr_array_unref(inventory->tops);
    g_ptr_array_unref(inventory->volumes);
    g_free(inventory);
}

void inventory_add_board_folder(const Inventory *inventory, const char *path, GPtrArray *folders)
{
    EACH (Volume, volume, inventory->volumes) {
        if (volume->is_overlay)
            g_ptr_array_add(folders, folder_new(volume, path));
    }
    g_ptr_array_add(folders, folder_new(inventory->rootfs, path));
}

void inventory_add_own_folder(const Inventory *inventory, Volume *volume, const char *path,
                              GPtrArray *folders)
{
    if (volume->is_overlay || volume == inventory->rootfs) {
        inventory_add_board_folder(inventory, path, folders);
        return;
    }
    g_autofree char *joined = g_strconcat(volume->host_path, "/", path, NULL);
    g_autofree char *host_path = g_canonicalize_filename(joined, "/");
    Volume *holder = volume_holding(inventory, host_path);
    if (holder == volume)
        g_ptr_array_add(folders, folder_new(volume, path));
    else if (!volume->is_archive)
        g_ptr_array_add(folders, folder_new(holder, volume_path_of(holder, host_path)));
}

File *inventory_board_file(const Inventory *inventory, const char *path)
{
    EACH (Volume, volume, inventory->volumes) {
        File *file = volume->is_overlay ? volume_file(volume, path) : NULL;
        if (file)
            return file;
    }
    return volume_file(inventory->rootfs, path);
}
