#include "store/input.h"

#include "store/hash-cache.h"
#include "store/sha256.h"
#include "store/walk.h"

typedef struct {
    Sha256 *sum;
    HashCache *cache;
} Digest;

/* Each field ends in a NUL, which none can hold, so no two trees give the same bytes. */
static void add_field(Sha256 *sum, const char *field)
{
    sha256_add(sum, field, strlen(field) + 1);
}

static gboolean add_member(const Member *member, gpointer data, GError **error)
{
    Digest *digest = data;
    g_autofree char *content = NULL;
    if (S_ISREG(member->mode) && !(content = hash_cache_get(digest->cache, member, error)))
        return FALSE;

    g_autofree char *mode = g_strdup_printf("%o", member->mode);
    add_field(digest->sum, member->path);
    add_field(digest->sum, mode);
    add_field(digest->sum, member->target ? member->target : "");
    add_field(digest->sum, content ? content : "");
    return TRUE;
}

char *input_digest(const Input *input, GError **error)
{
    g_autoptr(Sha256) sum = sha256_new();
    g_autoptr(HashCache) cache = hash_cache_load(input, g_get_real_time());
    if (!walk_input(input, add_member, &(Digest){sum, cache}, error))
        return NULL;
    hash_cache_save(cache);
    return sha256_finish(sum);
}
