#include "firmware/parts.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"
#include "firmware/copy.h"
#include "firmware/ext.h"
#include "firmware/formats.h"
#include "fs/tree.h"
#include "fs/wrapping.h"

#include <glib/gstdio.h>

enum { DEEPEST = 8, MOST_PARTS = 256 };

typedef struct {
    const char *wanted;
    const char *scratch;
    GPtrArray *names; /* of what is being opened; each is NULL where a level has none */
    GPtrArray *parts;
    unsigned folders;
} Search;

static Region whole(const char *path)
{
    GStatBuf status;
    return (Region){path, 0, g_stat(path, &status) == 0 ? status.st_size : 0};
}

gboolean parts_exist(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FALSE;
    Wrapping wrapping = wrapping_of(path);
    if (wrapping != WRAPPING_NONE)
        return wrapping == WRAPPING_FOUND;
    g_auto(Layout) layout = layout_read(whole(path));
    return layout.type != NULL;
}

static void part_free(gpointer pointer)
{
    Part *part = pointer;
    g_ptr_array_unref(part->names);
    g_free(part->type);
    g_free(part->files);
    g_free(part);
}

static void add_name(GPtrArray *names, const char *name)
{
    g_autofree char *shown = name && *name ? text_printable(name) : NULL;
    if (shown && !g_ptr_array_find_with_equal_func(names, shown, g_str_equal, NULL))
        g_ptr_array_add(names, g_steal_pointer(&shown));
}

static Part *add_part(Search *search, const char *type, const char *label)
{
    Part *part = g_new(Part, 1);
    *part = (Part){g_ptr_array_new_with_free_func(g_free), g_strdup(type), NULL};
    for (unsigned i = 0; i < search->names->len; i++)
        add_name(part->names, search->names->pdata[i]);
    add_name(part->names, label);
    g_ptr_array_add(search->parts, part);
    return part;
}

static gboolean is_wanted(const Search *search, const Part *part)
{
    return !search->wanted ||
           g_ptr_array_find_with_equal_func(part->names, search->wanted, g_str_equal, NULL);
}

static char *new_path(Search *search)
{
    return g_strdup_printf("%s/%u", search->scratch, ++search->folders);
}

/* Returns the folder of what the format's tool makes of REGION. */
static char *unpack(Search *search, const Format *format, Region region, GError **error)
{
    g_autofree char *folder = new_path(search);
    if (!*format->command)
        return file_make_folder(folder, error) && ext_unpack(region, folder, error)
                   ? g_steal_pointer(&folder)
                   : NULL;
    g_autofree char *image = g_build_filename(folder, "image", NULL);
    g_autofree char *absolute = g_canonicalize_filename(region.path, NULL);
    gboolean unpacked =
        file_make_folder(folder, error) &&
        ((!region.offset && symlink(absolute, image) == 0) || copy_region(region, image, error)) &&
        format_unpack(format, folder, error);
    g_unlink(image);
    return unpacked ? g_build_filename(folder, "files", NULL) : NULL;
}

static gboolean open_region(Search *search, Region region, const char *name, const char *label,
                            GError **error);

/* FILE is ours, and goes unless it is an archive that a part still needs. */
static gboolean open_inner_file(Search *search, const char *file, const char *name, GError **error)
{
    gboolean opened = open_region(search, whole(file), name, NULL, error);
    if (wrapping_of(file) != WRAPPING_ARCHIVE)
        g_unlink(file);
    return opened;
}

/* ubi_reader names a volume's file img-NUMBER_vol-NAME.ubifs, whatever it holds. */
static gboolean open_volumes(Search *search, const Format *format, Region region, GError **error)
{
    g_autofree char *folder = unpack(search, format, region, error);
    g_autoptr(Tree) tree = folder ? tree_open(folder, error) : NULL;
    g_auto(GStrv) paths = tree ? tree_walk(tree) : NULL;
    for (char **path = paths; path && *path; path++) {
        g_autofree char *file = g_build_filename(folder, *path, NULL);
        g_autofree char *name = text_find_group("_vol-(.*)\\.ubifs$", *path, strlen(*path));
        if (!open_inner_file(search, file, name, error))
            return FALSE;
    }
    return paths != NULL;
}

typedef struct {
    Search *search;
    Copy copy;
    GPtrArray *files; /* the path of each, and then its name */
} Unwrapping;

static gboolean start_file(const char *name, gint64 size, gpointer data, GError **error)
{
    Unwrapping *unwrapping = data;
    char *file = new_path(unwrapping->search);
    g_ptr_array_add(unwrapping->files, file);
    g_ptr_array_add(unwrapping->files, name ? g_path_get_basename(name) : NULL);
    return copy_start(&unwrapping->copy, file, size, error);
}

static gboolean add_block(const void *block, size_t size, gpointer data, GError **error)
{
    return copy_add(&((Unwrapping *)data)->copy, block, size, error);
}

static gboolean open_wrapping(Search *search, const char *path, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    Unwrapping unwrapping = {search, COPY_INIT, files};
    gboolean opened = wrapping_read(path, start_file, add_block, &unwrapping, error);
    copy_clear(&unwrapping.copy);
    for (unsigned i = 0; opened && i < files->len; i += 2)
        opened = open_inner_file(search, files->pdata[i], files->pdata[i + 1], error);
    return opened;
}

static gboolean open_partitions(Search *search, const GArray *partitions, GError **error)
{
    EACH_VALUE (const Partition, partition, partitions) {
        g_autofree char *number = g_strdup_printf("%d", partition->number);
        if (!open_region(search, partition->region, number, partition->label, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean fail_as_cut(GError **error)
{
    return FAIL(
        error, ERROR_INPUT,
        "is cut short or damaged (its partitions do not fit it); copy or download it again");
}

/* A partition that the board fills at its first start may lie past the image's end. */
static gboolean open_layout(Search *search, Region region, GError **error)
{
    gint64 present = MIN(region.size, whole(region.path).size - region.offset);
    g_auto(Layout) layout = layout_read((Region){region.path, region.offset, present});
    const Format *format = format_find(layout.type);
    gboolean is_cut = format && present < region.size;
    if (g_strcmp0(layout.type, LAYOUT_BROKEN_GPT) == 0 || (is_cut && !format->modes))
        return fail_as_cut(error);
    if (layout.partitions->len)
        return open_partitions(search, layout.partitions, error);
    if (format && !format->modes)
        return open_volumes(search, format, region, error);

    const char *otherwise = present > 0 || !region.offset ? "unknown" : "past the image's end";
    Part *part = add_part(search, layout.type ? layout.type : otherwise, layout.label);
    if (!format || !is_wanted(search, part) ||
        (is_cut ? fail_as_cut(error)
                : (part->files = unpack(search, format, region, error)) != NULL))
        return TRUE;
    g_autofree char *described = part_describe(part);
    if (region.offset)
        g_prefix_error(error, "has a part, %s, that ", described);
    return FALSE;
}

static gboolean open_region(Search *search, Region region, const char *name, const char *label,
                            GError **error)
{
    if (search->names->len > 2 * DEEPEST || search->parts->len >= MOST_PARTS)
        return FAIL(
            error, ERROR_INPUT,
            "is over the limit of %d levels or %d parts; copy its files, and name the folder",
            DEEPEST, MOST_PARTS);
    if (!copy_check_size(region.offset ? 0 : region.size, error))
        return FALSE;
    g_ptr_array_add(search->names, (gpointer)name);
    g_ptr_array_add(search->names, (gpointer)label);
    Wrapping wrapping = region.offset ? WRAPPING_NONE : wrapping_of(region.path);
    gboolean opened = TRUE;
    if (wrapping == WRAPPING_ARCHIVE) {
        Part *part = add_part(search, "archive", NULL);
        part->files = is_wanted(search, part) ? g_strdup(region.path) : NULL;
    } else {
        opened = wrapping == WRAPPING_FOUND ? open_wrapping(search, region.path, error)
                                            : open_layout(search, region, error);
    }
    g_ptr_array_set_size(search->names, (int)search->names->len - 2);
    return opened;
}

GPtrArray *parts_unpack(const char *path, const char *wanted, const char *scratch, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(part_free);
    Search search = {wanted, scratch, names, parts, 0};
    return open_region(&search, whole(path), NULL, NULL, error) ? g_steal_pointer(&parts) : NULL;
}

char *part_describe(const Part *part)
{
    GString *text = g_string_new(NULL);
    EACH (const char, name, part->names)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", name);
    g_string_append_printf(text, text->len ? " (%s)" : "%s", part->type);
    return g_string_free(text, FALSE);
}
