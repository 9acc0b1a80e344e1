#include "device/delivery.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"
#include "fs/tar-writer.h"

#include <stdio.h>

/* A FAT card's largest usual cluster, and room for the temporary files of the cases. */
enum { BLOCK_KB = 32, SPARE_KB = 256 };

typedef struct {
    char *path;
    GBytes *content; /* of what a link leads to; NULL if that is no file */
    gboolean executable;
    char *target;   /* of a link, or NULL */
    char *original; /* the real path that it leads to, or NULL */
} Parcel;

struct Delivery {
    GPtrArray *parcels;
};

static void parcel_free(gpointer data)
{
    Parcel *parcel = data;
    g_free(parcel->path);
    g_bytes_unref(parcel->content);
    g_free(parcel->target);
    g_free(parcel->original);
    g_free(parcel);
}

Delivery *delivery_new(void)
{
    Delivery *delivery = g_new(Delivery, 1);
    delivery->parcels = g_ptr_array_new_with_free_func(parcel_free);
    return delivery;
}

void delivery_free(Delivery *delivery)
{
    g_ptr_array_unref(delivery->parcels);
    g_free(delivery);
}

static void add(Delivery *delivery, Parcel parcel)
{
    g_ptr_array_add(delivery->parcels, g_memdup2(&parcel, sizeof parcel));
}

void delivery_add_file(Delivery *delivery, const char *path, GBytes *content, gboolean executable)
{
    add(delivery, (Parcel){g_strdup(path), g_bytes_ref(content), executable, NULL, NULL});
}

gboolean delivery_add_tree(Delivery *delivery, const Tree *tree, GError **error)
{
    g_auto(GStrv) paths = tree_walk(tree);
    for (char **path = paths; *path; path++) {
        gboolean is_file = tree_kind_followed(tree, *path) == TREE_FILE;
        GBytes *content = is_file ? tree_read(tree, *path, error) : NULL;
        if (is_file && !content)
            return FALSE;
        add(delivery, (Parcel){g_strdup(*path), content, tree_is_executable(tree, *path),
                               tree_link_target(tree, *path), tree_resolve(tree, *path)});
    }
    return TRUE;
}

static char *kilobytes(const Delivery *delivery, gboolean has_links)
{
    size_t total = SPARE_KB;
    EACH (const Parcel, parcel, delivery->parcels) {
        if (parcel->content && !(parcel->target && has_links))
            total += g_bytes_get_size(parcel->content) / 1024 + (has_links ? 4 : BLOCK_KB);
    }
    return g_strdup_printf("%zu", total);
}

char *delivery_choose_top(const Delivery *delivery, Remote *remote, const char *name,
                          GError **error)
{
    g_autofree char *with_links = kilobytes(delivery, TRUE), *without = kilobytes(delivery, FALSE);
    RemoteCall call = {"choose.sh", WORDS(name, with_links, without, remote_place(remote)),
                       .seconds = REMOTE_BRIEF};
    g_auto(GStrv) lines = remote_ask_lines(remote, call, error);
    if (lines && (!*lines || **lines != '/'))
        return FAIL_NULL(error, ERROR_MACHINE, "%s named no folder", remote_name(remote));
    return lines ? g_strdup(*lines) : NULL;
}

/* By path, "SHA256 MODE" of what is in FOLDER and matters. */
static GHashTable *take_inventory(const Delivery *delivery, Remote *remote, const char *folder,
                                  Others others, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, folder, others == OTHERS_GO ? "." : NULL, NULL);
    EACH (const Parcel, parcel, delivery->parcels) {
        g_autofree char *path = g_strconcat("./", parcel->path, NULL);
        if (others == OTHERS_STAY)
            g_strv_builder_add(builder, path);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    RemoteCall call = {"inventory.sh", (const char *const *)arguments, .seconds = 0};
    g_auto(GStrv) lines = remote_ask_lines(remote, call, error);
    if (!lines)
        return NULL;
    GHashTable *present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (char **line = lines; *line; line++) {
        const char *path = strstr(*line, " ./");
        if (path && !tar_points_outside(path + 3))
            g_hash_table_insert(present, g_strdup(path + 3),
                                g_strndup(*line, (size_t)(path - *line)));
    }
    return present;
}

static gboolean is_there(const Parcel *parcel, const char *found)
{
    if (!found || !parcel->content)
        return FALSE;
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, parcel->content);
    return g_str_has_prefix(found, sum) && (!parcel->executable || g_str_has_suffix(found, " x"));
}

/* Appends a line for device/arrange.sh. The first word after VERB is a path. */
static void append_call(GString *script, const char *verb, const char *const *words)
{
    g_string_append_printf(script, "%s ./", verb);
    for (; *words; words++) {
        g_autofree char *quoted = g_shell_quote(*words);
        g_string_append_printf(script, "%s%c", quoted, words[1] ? ' ' : '\n');
    }
}

static gboolean arrange(Remote *remote, const char *folder, const GString *script, GError **error)
{
    RemoteCall call = {"arrange.sh", WORDS(folder), .text = script->str};
    g_autoptr(GBytes) answer = script->len ? remote_ask(remote, call, error) : NULL;
    return answer || !script->len;
}

/* The tar has no folders, whose modes could not be set on a FAT card. */
static gboolean send_files(Remote *remote, const char *folder, const GPtrArray *files,
                           GError **error)
{
    g_autofree char *path = g_build_filename(remote_scratch(remote), "delivery.tar", NULL);
    g_autoptr(TarWriter) tar = tar_writer_for_path(path, error);
    double total = 0;
    EACH (const Parcel, parcel, files) {
        size_t size = g_bytes_get_size(parcel->content);
        TarMember member = {parcel->path, S_IFREG | (parcel->executable ? 0755 : 0644),
                            .size = (gint64)size};
        total += (double)size;
        if (!tar || !tar_add_header(tar, &member, error) ||
            !tar_add_block(bytes_text(parcel->content), size, tar, error))
            return FALSE;
    }
    if (!tar_finish(tar, error))
        return FALSE;
    g_autofree char *size = text_size(total), *shown = text_printable(folder);
    fprintf(stderr, "Sending %u file%s, %s, to %s on %s\n", files->len, files->len == 1 ? "" : "s",
            size, shown, remote_name(remote));
    g_autoptr(GBytes) answer =
        remote_ask(remote, (RemoteCall){"unpack.sh", WORDS(folder), .input = path}, error);
    return answer != NULL;
}

gboolean delivery_send(const Delivery *delivery, Remote *remote, const char *folder, Others others,
                       GError **error)
{
    if (!delivery->parcels->len)
        return TRUE;
    g_autoptr(GHashTable) present = take_inventory(delivery, remote, folder, others, error);
    if (!present)
        return FALSE;
    g_autoptr(GString) removals = g_string_new(NULL), links = g_string_new(NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    EACH (Parcel, parcel, delivery->parcels) {
        gboolean is_current = is_there(parcel, g_hash_table_lookup(present, parcel->path));
        if (g_hash_table_remove(present, parcel->path) && !is_current)
            append_call(removals, "remove", WORDS(parcel->path));
        g_autofree char *original =
            g_strconcat(parcel->original ? "." : "", parcel->original, NULL);
        if (!is_current && parcel->target)
            append_call(links, "link", WORDS(parcel->path, parcel->target, original));
        else if (!is_current)
            g_ptr_array_add(files, parcel);
    }
    g_autofree const char **rest = (const char **)g_hash_table_get_keys_as_array(present, NULL);
    for (const char **path = rest; *path && others == OTHERS_GO; path++)
        append_call(removals, "remove", WORDS(*path));
    return arrange(remote, folder, removals, error) &&
           (!files->len || send_files(remote, folder, files, error)) &&
           arrange(remote, folder, links, error);
}
