#include "workflow/cache.h"

#include "base/each.h"
#include "base/files.h"
#include "engine/find.h"
#include "engine/images.h"
#include "fetch/store.h"
#include "firmware/firmware.h"

#include <sys/stat.h>

typedef enum { DOWNLOAD, KEPT, PARTIAL, OTHER, IMAGE, ANY_KIND } Kind;

static const char *const kind_names[] = {"downloads", "kept", "partial", "other", "images"};

/* A file or an image. */
typedef struct {
    Kind kind;
    char *path;
    Image *image;
    guint64 size; /* of an image: what it adds to its parent */
    gint64 last_used;
    gboolean removed;
} Holding;

struct Cache {
    const Engine *engine; /* NULL if none works */
    GPtrArray *images;
    GArray *holdings; /* in the order in which to part with them */
    guint64 first_size;
    gboolean pruned;
};

typedef struct {
    json_int_t count;
    json_int_t size;
} Tally;

static gboolean is_gone(const Holding *holding)
{
    return holding->image ? holding->image->removed : holding->removed;
}

static Tally tally(const Cache *cache, Kind kind)
{
    Tally sum = {0};
    EACH_VALUE (const Holding, holding, cache->holdings) {
        if (!is_gone(holding) && (kind == ANY_KIND || holding->kind == kind))
            sum = (Tally){sum.count + 1, sum.size + (json_int_t)holding->size};
    }
    return sum;
}

/* An unpacked firmware image is a folder. */
static guint64 size_of_folder(const char *path)
{
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    guint64 size = 0;
    g_file_measure_disk_usage(folder, G_FILE_MEASURE_NONE, NULL, NULL, NULL, &size, NULL, NULL,
                              NULL);
    return size;
}

static void add_files(Cache *cache, const char *subfolder)
{
    g_autofree char *folder = file_in_cache(subfolder, "");
    g_auto(GStrv) names = file_list(folder, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = file_in_cache(subfolder, *name);
        struct stat status;
        gboolean is_firmware = g_str_equal(subfolder, FIRMWARE_CACHE);
        if (lstat(path, &status) != 0 || !(is_firmware || S_ISREG(status.st_mode)))
            continue;
        guint64 size = is_firmware ? size_of_folder(path) : (guint64)status.st_size;
        Holding file = {OTHER, g_steal_pointer(&path), .size = size};
        if (g_str_has_suffix(*name, PARTIAL_SUFFIX))
            file.kind = PARTIAL;
        else if (g_str_equal(subfolder, "store"))
            file.kind = store_is_downloadable(*name) ? DOWNLOAD : KEPT;
        if (file.kind != PARTIAL)
            file.last_used =
                status.st_mtim.tv_sec * G_TIME_SPAN_SECOND + status.st_mtim.tv_nsec / 1000;
        g_array_append_val(cache->holdings, file);
    }
}

/* An image is in use for as long as one that is built on it, and so comes after that one. */
static void add_images(Cache *cache)
{
    EACH (Image, image, cache->images) {
        for (Image *child = image; child->parent; child = child->parent)
            child->parent->last_used = MAX(child->parent->last_used, child->last_used + 1);
    }
    EACH (Image, image, cache->images) {
        guint64 inherited = image->parent ? MIN(image->parent->size, image->size) : 0;
        Holding holding = {IMAGE, NULL, image, image->size - inherited, image->last_used, FALSE};
        if (image->own)
            g_array_append_val(cache->holdings, holding);
    }
}

static int compare_ages(gconstpointer left, gconstpointer right)
{
    const Holding *first = left, *second = right;
    return (first->last_used > second->last_used) - (first->last_used < second->last_used);
}

Cache *cache_open(const char *engine, GError **error)
{
    g_autoptr(Cache) cache = g_new0(Cache, 1);
    cache->holdings = g_array_new(FALSE, FALSE, sizeof(Holding));
    cache->engine = engine_find(engine, engine ? error : NULL);
    if (!cache->engine && engine)
        return NULL;
    cache->images = cache->engine ? images_list(cache->engine, error) : g_ptr_array_new();
    if (!cache->images)
        return NULL;
    for (const char *const *folder = WORDS("store", "answers", "hashes", FIRMWARE_CACHE); *folder;
         folder++)
        add_files(cache, *folder);
    add_images(cache);
    g_array_sort(cache->holdings, compare_ages);
    cache->first_size = (guint64)tally(cache, ANY_KIND).size;
    return g_steal_pointer(&cache);
}

void cache_free(Cache *cache)
{
    EACH_VALUE (Holding, holding, cache->holdings)
        g_free(holding->path);
    g_array_unref(cache->holdings);
    g_clear_pointer(&cache->images, g_ptr_array_unref);
    g_free(cache);
}

static const char *name_of(const Holding *file)
{
    return strrchr(file->path, '/') + 1;
}

static gboolean remove_file(Holding *file, GError **error)
{
    if (file->kind == OTHER)
        file_remove_tree(file->path);
    file->removed =
        file->kind == OTHER ? file_remove(file->path, error) : store_remove(name_of(file), error);
    return file->removed;
}

/* What is in use stays, and that is no error. */
static gboolean part_with(const Cache *cache, Holding *holding, GError **error)
{
    g_autoptr(GError) problem = NULL;
    Image *image = holding->image;
    if (image) {
        if (!image->removed && !image->children && !image_remove(cache->engine, image, &problem))
            fprintf(stderr, "Keeping %s: %s\n", image->names[0] ? image->names[0] : image->id,
                    problem->message);
    } else if (holding->kind != KEPT && !remove_file(holding, &problem)) {
        if (!g_error_matches(problem, G_FILE_ERROR, G_FILE_ERROR_AGAIN))
            return FAIL(error, ERROR_FAILED, "%s", problem->message);
        fprintf(stderr, "Keeping %s: another envgen is writing it\n", holding->path);
    }
    return !process_caught_signal() || FAIL(error, ERROR_FAILED, "pruning was interrupted");
}

/* A limit of 0 also takes what has no size of its own. */
gboolean cache_prune(Cache *cache, guint64 limit, GError **error)
{
    process_catch_signals();
    cache->pruned = TRUE;
    Tally kept = tally(cache, KEPT);
    if (kept.count)
        fprintf(stderr,
                "Kept files stay, since they may be the only copies; 'envgen cache prune kept' "
                "removes all %d\n",
                (int)kept.count);
    EACH_VALUE (Holding, holding, cache->holdings) {
        if (limit && (guint64)(tally(cache, ANY_KIND).size - kept.size) <= limit)
            break;
        if (!part_with(cache, holding, error))
            return FALSE;
    }
    return TRUE;
}

gboolean cache_remove(Cache *cache, char **names, GError **error)
{
    cache->pruned = TRUE;
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (; *names; names++) {
        gboolean all_kept = g_str_equal(*names, kind_names[KEPT]);
        unsigned before = named->len;
        EACH_VALUE (Holding, file, cache->holdings) {
            if (all_kept ? file->kind == KEPT : file->path && g_str_equal(name_of(file), *names))
                g_ptr_array_add(named, file);
        }
        if (!all_kept && named->len == before)
            return FAIL(error, ERROR_INPUT,
                        "the store has no '%s'; name a file by its sha256, or say 'kept'", *names);
    }
    EACH (Holding, file, named) {
        if (!remove_file(file, error))
            return FALSE;
    }
    return TRUE;
}

static json_t *describe_images(const Cache *cache)
{
    json_t *list = json_array();
    EACH (const Image, image, cache->images) {
        if (!image->own || image->removed)
            continue;
        json_t *names = json_array();
        for (char **name = image->names; *name; name++)
            json_array_append_new(names, json_string(*name));
        json_array_append_new(list, json_pack("{ss so sI}", "id", image->id, "names", names, "size",
                                              (json_int_t)image->size));
    }
    Tally all = tally(cache, IMAGE);
    return json_pack("{sI sI ss so}", "count", all.count, "size", all.size, "engine",
                     cache->engine->name, "list", list);
}

json_t *cache_describe(const Cache *cache)
{
    g_autofree char *path = file_in_cache("", ""), *folder = text_printable(path);
    json_t *json = json_pack("{ss}", "folder", folder);
    for (Kind kind = 0; kind < IMAGE; kind++) {
        Tally files = tally(cache, kind);
        json_object_set_new(json, kind_names[kind],
                            json_pack("{sI sI}", "count", files.count, "size", files.size));
    }
    json_object_set_new(json, kind_names[IMAGE],
                        cache->engine ? describe_images(cache) : json_null());
    json_int_t size = tally(cache, ANY_KIND).size;
    json_object_set_new(json, "size", json_integer(size));
    if (cache->pruned)
        json_object_set_new(json, "freed", json_integer((json_int_t)cache->first_size - size));
    return json;
}
