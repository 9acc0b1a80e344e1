/* `symbol-version` and `undefined-symbol`: whether the libraries have what is asked of them. */
#include "audit/checks.h"

enum { MOST_SYMBOLS_NAMED = 3 };

/* Such as "a, b, c and 4 more". */
static char *list_symbols(GPtrArray *symbols)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(symbols->len, MOST_SYMBOLS_NAMED); i++) {
        const ElfSymbol *symbol = symbols->pdata[i];
        g_string_append_printf(list, "%s%s", i ? ", " : "", symbol->name);
        if (symbol->version)
            g_string_append_printf(list, "@%s", symbol->version->name);
    }
    if (symbols->len > MOST_SYMBOLS_NAMED)
        g_string_append_printf(list, " and %u more", symbols->len - MOST_SYMBOLS_NAMED);
    return g_string_free(list, FALSE);
}

/* Whether the board's library lacks this version, which `symbol-version` then reports. */
static gboolean version_is_missing(const LinkMap *map, const ElfVersion *version)
{
    const File *library = version->library ? link_map_library(map, version->library) : NULL;
    if (!library || version->weak || map->loader->is_musl)
        return FALSE;
    EACH (const ElfVersion, defined, library->facts->versions_defined) {
        if (g_str_equal(defined->name, version->name))
            return FALSE;
    }
    return TRUE;
}

static int newest_first(gconstpointer left, gconstpointer right)
{
    return elf_compare_versions((*(ElfSymbol *const *)right)->version->name,
                                (*(ElfSymbol *const *)left)->version->name);
}

/* Reports all that LOADED needs in vain of the library from which it needs VERSION. */
static void report_versions(const Inspection *at, const Loaded *loaded, const ElfVersion *version)
{
    const char *name = version->library;
    const File *library = link_map_library(at->map, name);
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    EACH_VALUE (ElfSymbol, symbol, loaded->file->facts->symbols) {
        if (symbol->version && g_strcmp0(symbol->version->library, name) == 0 &&
            version_is_missing(at->map, symbol->version))
            g_ptr_array_add(symbols, symbol);
    }
    g_ptr_array_sort(symbols, newest_first);
    if (symbols->len)
        version = ((const ElfSymbol *)symbols->pdata[0])->version;

    g_autofree char *wanted = symbols->len ? list_symbols(symbols) : g_strdup(version->name);
    g_autofree char *family = g_strndup(version->name, strcspn(version->name, G_CSET_DIGITS));
    g_autofree char *fix = fix_for_library(name, TRUE);
    const char *newest = elf_newest_version(library->facts, family);
    gboolean has_versions = library->facts->versions_defined->len > 0;
    Complaint complaint = {error_if(has_versions), library->name, fix, loaded};
    if (newest && elf_compare_versions(newest, version->name) < 0)
        complain(at, complaint, "needs %s, but %s has nothing newer than %s", wanted, library->name,
                 newest);
    else
        complain(at, complaint, "needs %s, but %s has no %s", wanted, library->name,
                 has_versions ? "such version" : "versions at all");
}

void check_symbol_version(Inspection *at)
{
    EACH (const Loaded, loaded, at->map->loaded) {
        const char *reported = NULL;
        EACH (const ElfVersion, version, loaded->file->facts->versions_needed) {
            if (version->library != reported && version_is_missing(at->map, version)) {
                report_versions(at, loaded, version);
                reported = version->library;
            }
        }
    }
}

static File *find_supplier(const LinkMap *map, GPtrArray *candidates, const ElfSymbol *reference)
{
    EACH (File, file, candidates) {
        if (link_map_binds(map, file, reference))
            return file;
    }
    return NULL;
}

/* Most libraries are in many maps, and find their symbols in the same few files each time. */
static gboolean was_supplied(const Inspection *at, const File *file)
{
    GPtrArray *suppliers = g_hash_table_lookup(at->suppliers, file);
    if (!suppliers)
        return FALSE;
    EACH (const File, supplier, suppliers) {
        if (!g_hash_table_contains(at->map->by_file, supplier))
            return FALSE;
    }
    return TRUE;
}

/* The symbols of FILE that the loader looks for in SCOPE and does not find. */
static GPtrArray *find_unbound(const Inspection *at, File *file, GPtrArray *scope)
{
    GPtrArray *unbound = g_ptr_array_new();
    if (was_supplied(at, file))
        return unbound;

    g_autoptr(GPtrArray) suppliers = g_ptr_array_new();
    EACH_VALUE (ElfSymbol, symbol, file->facts->symbols) {
        if ((symbol->defined && !symbol->copied) || symbol->weak ||
            symbol->lookup == LOOKUP_NEVER || find_supplier(at->map, suppliers, symbol))
            continue;
        File *supplier = find_supplier(at->map, scope, symbol);
        g_ptr_array_add(supplier ? suppliers : unbound, supplier ? (gpointer)supplier : symbol);
    }
    if (!unbound->len)
        g_hash_table_insert(at->suppliers, file, g_steal_pointer(&suppliers));
    return unbound;
}

/* The name of a library that has the symbol, though the file is not linked against it; or NULL. */
static const char *find_owner(const Inspection *at, const ElfSymbol *symbol)
{
    if (g_str_has_prefix(symbol->name, "__atomic_"))
        return "libatomic.so.1";
    for (const char *const *name = WORDS("libm.so.6", "libpthread.so.0", "libdl.so.2", "librt.so.1",
                                         "libgcc_s.so.1", "libstdc++.so.6", "libgomp.so.1");
         *name; name++) {
        File *library = loader_find_library(at->loader, *name);
        if (library && link_map_binds(at->map, library, symbol))
            return *name;
    }
    EACH (File, file, at->platform->inventory->files) {
        if (file->facts && file->facts->soname && link_map_binds(at->map, file, symbol))
            return file->facts->soname;
    }
    return NULL;
}

/* No program can be expected to supply what a linker saw in a named library, nor libatomic. */
static gboolean is_no_programs_to_supply(const ElfSymbol *symbol)
{
    return symbol->version || g_str_has_prefix(symbol->name, "__atomic_");
}

/* Whether the symbol is sure to be missed. A function that nothing calls is not, and one of the
 * board's own libraries, which works for others, is taken not to call it. */
static gboolean is_fatal(const Inspection *at, const File *file, const ElfSymbol *symbol)
{
    if (!file->audited && symbol->lookup == LOOKUP_ON_CALL && !at->loader->is_musl)
        return FALSE;
    return at->facts->role == ELF_PROGRAM || is_no_programs_to_supply(symbol);
}

static void report_unbound(const Inspection *at, const Loaded *loaded, GPtrArray *symbols,
                           gboolean fatal)
{
    if (!symbols->len)
        return;
    const ElfSymbol *first = symbols->pdata[0];
    const char *owner = find_owner(at, first);
    const char *linked = first->version ? first->version->library : NULL;
    g_autofree char *list = list_symbols(symbols);
    g_autofree char *fix = NULL;
    if (owner)
        fix = g_strdup_printf("link it against %s, which has %s", owner, first->name);
    else if (linked)
        fix = fix_for_library(linked, TRUE);
    else
        fix = g_strdup("link it with -Wl,--no-undefined against the libraries that the board has, "
                       "and add what is missing");

    gboolean may_be_plugin = !fatal && at->facts->role == ELF_LIBRARY;
    const char *cause = owner ? owner : linked ? linked : first->name;
    complain(at, (Complaint){error_if(fatal), cause, fix, loaded},
             "uses %s, which nothing loaded with it defines%s", list,
             may_be_plugin ? "; that is harmless if it is a plugin whose program does" : "");
}

static void check_references(const Inspection *at, const Loaded *loaded, GPtrArray *scope)
{
    g_autoptr(GPtrArray) unbound = find_unbound(at, loaded->file, scope);
    g_autoptr(GPtrArray) fatal = g_ptr_array_new();
    g_autoptr(GPtrArray) doubtful = g_ptr_array_new();
    File *host = NULL;
    EACH (ElfSymbol, symbol, unbound) {
        if (symbol->version && version_is_missing(at->map, symbol->version))
            continue;
        if (is_fatal(at, loaded->file, symbol)) {
            g_ptr_array_add(fatal, symbol);
            continue;
        }
        if (at->facts->role == ELF_LIBRARY && !(host && link_map_binds(at->map, host, symbol)))
            host = find_supplier(at->map, at->started, symbol);
        if (!host)
            g_ptr_array_add(doubtful, symbol);
    }
    report_unbound(at, loaded, fatal, TRUE);
    report_unbound(at, loaded, doubtful, FALSE);
}

void check_undefined_symbol(Inspection *at)
{
    /* A library that is not found would have had any number of them. */
    EACH (const Missing, missing, at->map->missing) {
        if (!missing->stray)
            return;
    }
    g_autoptr(GPtrArray) scope = g_ptr_array_new();
    EACH (const Loaded, loaded, at->map->loaded)
        g_ptr_array_add(scope, loaded->file);
    EACH (const Loaded, loaded, at->map->loaded)
        check_references(at, loaded, scope);
}
