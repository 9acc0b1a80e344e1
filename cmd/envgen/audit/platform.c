#include "audit/platform.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"

enum { SMALLEST_PAGE = 4096 };

static gboolean is_given(const char *setting)
{
    return setting && *setting;
}

static gboolean is_linked(const File *file)
{
    return file && file->facts && file->facts->segments->len && elf_family(file->facts->machine);
}

/* The paths of the root filesystem that match any of PATTERNS and lead to linked ELF files. */
static GStrv find_linked(Volume *rootfs, const char *const *patterns)
{
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    for (; *patterns; patterns++) {
        g_auto(GStrv) paths = tree_glob(rootfs->tree, *patterns);
        for (char **path = paths; *path; path++) {
            if (is_linked(volume_file(rootfs, *path)))
                g_strv_builder_add(found, *path);
        }
    }
    return g_strv_builder_end(found);
}

static Loader *board_loader_new(const Platform *platform, File *file, const char *path)
{
    Loader *loader = loader_new(platform->inventory, file, path);
    EACH (const Folder, folder, platform->library_path)
        g_ptr_array_add(loader->library_path, folder_new(folder->volume, folder->path));
    return loader;
}

static gboolean settle_library_path(Platform *platform, const char *const *lists, GError **error)
{
    for (; lists && *lists; lists++) {
        g_auto(GStrv) paths = g_strsplit_set(*lists, ":;", 0);
        for (char **path = paths; *path; path++) {
            g_autofree char *shown = text_printable(*path);
            if (**path &&
                !inventory_add_named_folder(platform->inventory, *path, platform->library_path))
                return FAIL(error, ERROR_INPUT,
                            "the library path has %s, which is no folder of the audited files or "
                            "of the board",
                            shown);
        }
    }
    return TRUE;
}

static void find_loaders(Platform *platform)
{
    Volume *rootfs = platform->inventory->rootfs;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) paths = find_linked(rootfs, WORDS("/lib*/ld*.so.*", "/usr/lib*/ld*.so.*",
                                                    "/lib/*/ld*.so.*", "/usr/lib/*/ld*.so.*"));
    for (char **path = paths; *path; path++) {
        File *file = volume_file(rootfs, *path);
        if (g_hash_table_add(seen, file))
            g_ptr_array_add(platform->loaders, board_loader_new(platform, file, *path));
    }
}

/* Of a board with several ABIs, its shell tells the main one; failing that, the widest does. */
static const ElfFacts *find_reference(const Platform *platform)
{
    Volume *rootfs = platform->inventory->rootfs;
    g_auto(GStrv) shells = find_linked(rootfs, WORDS("/bin/sh", "/usr/bin/sh", "/bin/busybox"));
    const ElfFacts *shell = *shells ? volume_file(rootfs, *shells)->facts : NULL;
    const ElfFacts *widest = NULL;
    EACH (const Loader, loader, platform->loaders) {
        if (shell && loader_suits(loader, shell))
            return loader->file->facts;
        if (!widest || loader->machine.bits > widest->machine.bits)
            widest = loader->file->facts;
    }
    if (widest)
        return widest;

    g_auto(GStrv) libcs = find_linked(rootfs, WORDS("/lib*/libc.so*", "/usr/lib*/libc.so*",
                                                    "/lib/*/libc.so*", "/usr/lib/*/libc.so*"));
    return *libcs ? volume_file(rootfs, *libcs)->facts : shell;
}

static gboolean settle_machine(Platform *platform, GError **error)
{
    const Cpu *cpu = platform->cpu;
    const ElfFacts *reference = platform->reference;
    if (!cpu && !reference)
        return FAIL(error, ERROR_INPUT,
                    "the root filesystem has no loader, C library or shell to tell its machine by; "
                    "name the folder that holds the board's lib/, or give the CPU");
    if (!cpu) {
        platform->machine = reference->machine;
        return TRUE;
    }

    ElfMachine native = cpu->architecture->machine;
    platform->machine = reference ? reference->machine : native;
    if (platform->machine.number == native.number ||
        (!cpu_is_arm(cpu) && platform->machine.number == elf_family(native)->also_runs))
        return TRUE;
    platform->cpu = cpu_running(cpu, platform->machine);
    if (platform->cpu)
        return TRUE;
    g_autofree char *name = elf_machine_name(platform->machine);
    return FAIL(error, ERROR_INPUT, "the root filesystem is for %s, which a %s cannot run", name,
                cpu->name);
}

static gboolean settle_float_abi(Platform *platform, const char *declared, GError **error)
{
    platform->float_abi = platform->reference ? platform->reference->float_abi : FLOAT_ABI_ANY;
    if (!is_given(declared))
        return TRUE;

    FloatAbi abi = g_str_equal(declared, "hard") ? FLOAT_ABI_HARD : FLOAT_ABI_SOFT;
    gboolean served = float_abis_agree(abi, platform->float_abi);
    EACH (const Loader, loader, platform->loaders)
        served |= loader->float_abi == abi;
    if (!served)
        return FAIL(error, ERROR_INPUT,
                    "the board says 'float-abi: %s', but its root filesystem is %s-float; "
                    "correct one of them",
                    declared, float_abi_name(platform->float_abi));
    platform->float_abi = abi;
    return TRUE;
}

static gboolean check_settings(const AuditTarget *target, GError **error)
{
    int page = target->page_size;
    if (page && (page < SMALLEST_PAGE || page & (page - 1)))
        return FAIL(error, ERROR_INPUT, "a page size is a power of two from %d up, such as 16384",
                    SMALLEST_PAGE);
    if (target->kernel && !text_matches("^[0-9]+\\.[0-9]", target->kernel))
        return FAIL(error, ERROR_INPUT,
                    "a kernel's version is what 'uname -r' prints, such as 4.9");
    return TRUE;
}

/* Its programs elsewhere than in libexec/ are started in the ordinary way. */
static gboolean adopt_private_loader(Platform *platform, const Folder *top)
{
    Loader *loader = loader_new_private(platform->inventory, top);
    if (!loader)
        return FALSE;
    g_ptr_array_add(platform->private_loaders, loader);

    g_autofree char *all = g_strconcat(top->path, top->path[1] ? "/" : "", NULL);
    g_autofree char *programs = g_strconcat(all, "libexec/", NULL);
    EACH (File, file, platform->inventory->files) {
        gboolean is_program = file->facts && file->facts->role == ELF_PROGRAM;
        if (file->volume == top->volume &&
            g_str_has_prefix(file->path, is_program ? programs : all))
            file->private_loader = loader;
    }
    return TRUE;
}

static void find_private_loaders(Platform *platform)
{
    EACH (const Folder, top, platform->inventory->tops) {
        g_auto(GStrv) names = tree_list(top->volume->tree, top->path);
        if (adopt_private_loader(platform, top) || g_strv_length(names) != 1)
            continue;
        g_autofree char *path = g_build_path("/", top->path, *names, NULL);
        adopt_private_loader(platform, &(Folder){top->volume, path});
    }
}

static void assume_loader(Platform *platform, const char *api)
{
    Loader *loader = board_loader_new(platform, NULL, "");
    loader->machine = platform->machine;
    loader->float_abi = platform->float_abi;
    if (platform->system == SYSTEM_ANDROID) {
        loader->kind = LOADER_ANDROID;
        g_free(loader->version);
        loader->version = g_strdup(api);
    }
    g_ptr_array_add(platform->loaders, loader);
}

Platform *platform_new(const AuditTarget *target, const Inventory *inventory, GError **error)
{
    g_autoptr(Platform) platform = g_new(Platform, 1);
    *platform = (Platform){
        .inventory = inventory,
        .system = target->system,
        .cpu = target->cpu,
        .page_size = target->page_size ? target->page_size : SMALLEST_PAGE,
        .kernel = target->kernel,
        .dlopened = target->dlopened,
        .library_path = g_ptr_array_new_with_free_func(folder_free),
        .loaders = g_ptr_array_new_with_free_func((GDestroyNotify)loader_free),
        .interpreters =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)loader_free),
        .private_loaders = g_ptr_array_new_with_free_func((GDestroyNotify)loader_free),
    };
    if (!settle_library_path(platform, target->library_path, error))
        return NULL;
    find_loaders(platform);
    platform->reference = find_reference(platform);
    if (!check_settings(target, error) || !settle_machine(platform, error) ||
        !settle_float_abi(platform, target->float_abi, error))
        return NULL;
    if (platform->cpu && platform->cpu->fpus)
        platform->fpu = is_given(target->fpu) ? target->fpu : *platform->cpu->fpus;

    if (!platform->loaders->len && platform->system != SYSTEM_WINDOWS)
        assume_loader(platform, target->api);
    find_private_loaders(platform);
    return g_steal_pointer(&platform);
}

void platform_free(Platform *platform)
{
    g_ptr_array_unref(platform->loaders);
    g_ptr_array_unref(platform->library_path);
    g_hash_table_unref(platform->interpreters);
    g_ptr_array_unref(platform->private_loaders);
    g_free(platform);
}

static gboolean is_for_musl(const ElfFacts *facts)
{
    EACH (const char, name, facts->needed) {
        if (g_str_equal(name, "libc.so") || g_str_has_prefix(name, "libc.musl-"))
            return TRUE;
    }
    return FALSE;
}

const Loader *platform_suitable_loader(const Platform *platform, const File *file)
{
    if (file->private_loader && file->private_loader->file)
        return loader_suits(file->private_loader, file->facts) ? file->private_loader : NULL;

    const Loader *chosen = NULL;
    gboolean musl = is_for_musl(file->facts);
    EACH (const Loader, loader, platform->loaders) {
        if (loader_suits(loader, file->facts) &&
            (!chosen ||
             ((chosen->kind == LOADER_MUSL) != musl && (loader->kind == LOADER_MUSL) == musl)))
            chosen = loader;
    }
    return chosen;
}

static const Loader *interpreter_at(const Platform *platform, const char *path)
{
    Loader *loader = g_hash_table_lookup(platform->interpreters, path);
    if (!loader) {
        File *file = *path == '/' ? inventory_board_file(platform->inventory, path) : NULL;
        loader = board_loader_new(platform, file, path);
        g_hash_table_insert(platform->interpreters, loader->path, loader);
    }
    return loader;
}

const Loader *platform_loader_of(const Platform *platform, const File *file)
{
    const ElfFacts *facts = file->facts;
    const Loader *loader = file->private_loader;
    if (facts->role != ELF_LIBRARY && !facts->interpreter)
        return NULL;
    if (!loader && (facts->role == ELF_LIBRARY || platform->system == SYSTEM_ANDROID))
        return platform_suitable_loader(platform, file);
    if (!loader)
        loader = interpreter_at(platform, facts->interpreter);
    return loader->file && loader_suits(loader, facts) ? loader : NULL;
}
