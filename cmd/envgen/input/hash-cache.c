/* The stored file has a line "STAMP HASH" for each file, after a line with the checksum of those.
 */
#include "input/hash-cache.h"

#include "base/files.h"
#include "fs/sha256.h"
#include "input/selection.h"

#include <stdint.h>
#include <stdlib.h>

/* How far a file's date may lag behind the clock: a few kernel ticks, or FAT's two seconds. */
#define FINE_TICK (50 * G_TIME_SPAN_MILLISECOND)
#define COARSE_TICK (2 * G_TIME_SPAN_SECOND + FINE_TICK)

struct HashCache {
    char *path;
    gint64 now;
    GHashTable *stored; /* stamp -> hash, as loaded */
    GHashTable *used;   /* the same, to be saved */
    gboolean learned;
};

static char *checksum(const char *text)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

/* Each selection of files has its own cache, so two profiles never evict each other's hashes. */
static char *cache_path(const Input *input)
{
    g_autofree char *real = realpath(input->path, NULL);
    g_autofree char *excludes = input->excludes ? g_strjoinv("\n", input->excludes) : NULL;
    g_autofree char *includes = input->includes ? g_strjoinv("\n", input->includes) : NULL;
    g_autofree char *identity =
        g_strdup_printf("%s\n\n%s\n\n%s\n\n%d%s%s", real ? real : input->path,
                        excludes ? excludes : "", includes ? includes : "", input->filter,
                        input->filter == FILTER_ROOTFS ? file_template(ROOTFS_RULES) : "",
                        input->partition ? input->partition : "");
    g_autofree char *name = checksum(identity);
    return file_in_cache("hashes", name);
}

/* Ends TEXT at the first SEPARATOR, and returns what follows that, or NULL if there is none. */
static char *cut(char *text, char separator)
{
    char *found = strchr(text, separator);
    if (found)
        *found++ = '\0';
    return found;
}

static void read_stored(HashCache *cache)
{
    g_autofree char *text = NULL;
    char *line = g_file_get_contents(cache->path, &text, NULL, NULL) ? cut(text, '\n') : NULL;
    g_autofree char *expected = line ? checksum(line) : NULL;
    if (!line || !g_str_equal(text, expected))
        return;
    for (char *next = NULL; (next = cut(line, '\n')); line = next) {
        const char *hash = cut(line, ' ');
        g_hash_table_insert(cache->stored, g_strdup(line), g_strdup(hash));
    }
}

HashCache *hash_cache_load(const Input *input, gint64 now)
{
    HashCache *cache = g_new0(HashCache, 1);
    cache->path = cache_path(input);
    cache->now = now;
    cache->stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    cache->used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    read_stored(cache);
    return cache;
}

void hash_cache_free(HashCache *cache)
{
    g_free(cache->path);
    g_hash_table_unref(cache->stored);
    g_hash_table_unref(cache->used);
    g_free(cache);
}

/* Any edit moves ctime, and unlike mtime it cannot be put back. */
static char *stamp_of(const struct stat *status)
{
    return g_strdup_printf("%jx,%jx,%jd,%jd.%09ld,%jd.%09ld", (uintmax_t)status->st_dev,
                           (uintmax_t)status->st_ino, (intmax_t)status->st_size,
                           (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                           (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
}

/* A file that changed in this tick of its filesystem's clock can change again and keep its stamp.
 */
static gboolean is_settled(const HashCache *cache, const struct stat *status)
{
    gint64 changed = status->st_ctim.tv_sec * G_TIME_SPAN_SECOND + status->st_ctim.tv_nsec / 1000;
    return changed + (status->st_ctim.tv_nsec ? FINE_TICK : COARSE_TICK) < cache->now;
}

static gboolean add_block(const void *block, size_t size, gpointer sum,
                          G_GNUC_UNUSED GError **error)
{
    sha256_add(sum, block, size);
    return TRUE;
}

static char *hash_content(const Member *file, GError **error)
{
    g_autoptr(Sha256) sum = sha256_new();
    return member_read(file, add_block, sum, error) ? sha256_finish(sum) : NULL;
}

const char *hash_cache_recall(const HashCache *cache, const struct stat *status)
{
    g_autofree char *stamp = stamp_of(status);
    const char *known = g_hash_table_lookup(cache->stored, stamp);
    return known ? known : g_hash_table_lookup(cache->used, stamp); /* by another hard link */
}

void hash_cache_keep(HashCache *cache, const struct stat *status, const char *hash)
{
    if (!is_settled(cache, status))
        return;
    cache->learned |= !hash_cache_recall(cache, status);
    g_hash_table_insert(cache->used, stamp_of(status), g_strdup(hash));
}

char *hash_cache_get(HashCache *cache, const Member *file, GError **error)
{
    if (file->content)
        return sha256_of_bytes(file->content);
    const char *known = hash_cache_recall(cache, &file->status);
    char *hash = known ? g_strdup(known) : hash_content(file, error);
    if (hash)
        hash_cache_keep(cache, &file->status, hash);
    return hash;
}

static void append_line(gpointer stamp, gpointer hash, gpointer lines)
{
    g_string_append_printf(lines, "%s %s\n", (char *)stamp, (char *)hash);
}

void hash_cache_save(const HashCache *cache)
{
    if (!cache->learned)
        return;
    g_autoptr(GString) lines = g_string_new(NULL);
    g_hash_table_foreach(cache->used, append_line, lines);
    g_autofree char *first_line = checksum(lines->str);
    g_string_prepend(g_string_prepend_c(lines, '\n'), first_line);
    file_write(cache->path, lines->str, lines->len, 0600, NULL);
}
