#include "audit/volume.h"

static void file_free(gpointer data)
{
    File *file = data;
    g_clear_pointer(&file->definitions, g_hash_table_unref);
    g_clear_pointer(&file->facts, elf_facts_free);
    g_bytes_unref(file->bytes);
    g_free(file->path);
    g_free(file->name);
    g_free(file->damage);
    g_free(file);
}

Volume *volume_new(Tree *tree, const char *host_path, const char *label)
{
    Volume *volume = g_new(Volume, 1);
    *volume = (Volume){
        .tree = tree,
        .host_path = g_strdup(g_strcmp0(host_path, "/") == 0 ? "" : host_path),
        .label = g_strdup(label),
        .by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .files = g_ptr_array_new_with_free_func(file_free),
    };
    return volume;
}

void volume_free(Volume *volume)
{
    g_hash_table_unref(volume->by_path);
    g_ptr_array_unref(volume->files);
    tree_free(volume->tree);
    g_free(volume->host_path);
    g_free(volume->label);
    g_free(volume);
}

const char *volume_path_of(const Volume *volume, const char *host_path)
{
    if (!volume->host_path || !g_str_has_prefix(host_path, volume->host_path))
        return NULL;
    const char *rest = host_path + strlen(volume->host_path);
    return *rest == '/' || !*rest ? rest : NULL;
}

char *volume_name(const Volume *volume, const char *path)
{
    if (*volume->label)
        return g_build_path("/", volume->label, path, NULL);
    return g_strdup(volume->is_archive && path[1] ? path + 1 : path);
}

/* Takes over NAME and BYTES. */
static File *add_file(Volume *volume, const char *path, char *name, GBytes *bytes)
{
    File *file = g_new(File, 1);
    *file = (File){.volume = volume, .path = g_strdup(path), .name = name, .bytes = bytes};
    g_ptr_array_add(volume->files, file);

    g_autoptr(GError) error = NULL;
    if (elf_has_magic(bytes) && !(file->facts = elf_facts_read(bytes, &error)))
        file->damage = g_strdup(error->message);
    return file;
}

static File *read_file(Volume *volume, const char *path)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = tree_read(volume->tree, path, &error);
    File *file =
        add_file(volume, path, volume_name(volume, path), bytes ? bytes : g_bytes_new(NULL, 0));
    if (!bytes)
        file->damage = g_strdup(error->message);
    return file;
}

File *volume_file(Volume *volume, const char *path)
{
    gpointer file = NULL;
    if (g_hash_table_lookup_extended(volume->by_path, path, NULL, &file))
        return file;

    g_autofree char *real = tree_resolve(volume->tree, path);
    if (real && !g_str_equal(real, path))
        file = volume_file(volume, real);
    else if (real && tree_kind(volume->tree, real) == TREE_FILE)
        file = read_file(volume, real);
    g_hash_table_insert(volume->by_path, g_strdup(path), file);
    return file;
}

File *volume_member(const File *holder, const char *name, GBytes *bytes)
{
    File *member = add_file(holder->volume, holder->path,
                            g_strdup_printf("%s(%s)", holder->name, name), g_bytes_ref(bytes));
    member->is_member = TRUE;
    return member;
}

static GHashTable *index_definitions(const GArray *symbols)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_slist_free);
    EACH_VALUE (ElfSymbol, symbol, symbols) {
        if (!symbol->defined)
            continue;
        GSList *others = g_hash_table_lookup(index, symbol->name);
        if (others)
            others->next = g_slist_prepend(others->next, symbol);
        else
            g_hash_table_insert(index, (char *)symbol->name, g_slist_prepend(NULL, symbol));
    }
    return index;
}

const GSList *file_definitions(File *file, const char *name)
{
    if (!file->definitions)
        file->definitions = index_definitions(file->facts->symbols);
    return g_hash_table_lookup(file->definitions, name);
}

gboolean file_imports(const File *file, const char *name)
{
    EACH_VALUE (const ElfSymbol, symbol, file->facts->symbols) {
        if (!symbol->defined && g_str_equal(symbol->name, name))
            return TRUE;
    }
    return FALSE;
}

gboolean file_mentions(const File *file, const char *text)
{
    size_t size;
    const char *start = g_bytes_get_data(file->bytes, &size);
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= size; at++) {
        if (start[at] == *text && memcmp(start + at, text, length) == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean is_path_character(char character)
{
    return g_ascii_isalnum(character) || (character && strchr("/._+-~@", character));
}
