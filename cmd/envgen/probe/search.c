#include "probe/search.h"

#include "base/each.h"
#include "base/text.h"
#include "probe/family.h"

enum { DEEPEST_SEARCH = 8 }; /* board support packages bury their toolchains */

/* A way to lay out an SDK. The paths that it finds start at the SDK's own top. */
typedef struct {
    const char *name;
    const char *title;
    const char *const *marks; /* patterns, of which one must match */
    void (*find)(const Tree *top, GPtrArray *sdks);
} Family;

/* The first that finds anything in a folder names what is there. */
static const Family families[] = {
    {"yocto", "a Yocto SDK", WORDS("environment-setup-*"), find_yocto},
    {"yocto-shaped", "a Yocto-shaped SDK with no setup file", WORDS("sysroots/*/usr/bin/*/*-gcc"),
     find_yocto_shaped},
    {"android-ndk", "an Android NDK", WORDS("source.properties"), find_ndk},
    {"buildroot", "a Buildroot SDK",
     WORDS("relocate-sdk.sh", "share/buildroot/sdk-location", "bin/*.br_real"), find_buildroot},
    {"openwrt", "an OpenWrt or Tina toolchain", WORDS("bin/.*-gcc.bin", "bin/*-openwrt-*gcc"),
     find_openwrt},
    {"conda", "a conda environment", WORDS("conda-meta"), find_gnu},
    {"crosstool-ng", "a crosstool-NG toolchain",
     WORDS("bin/*-ct-ng.config", "share/*-ct-ng.config.bz2"), find_gnu},
    {"xuantie", "a T-Head Xuantie toolchain", WORDS("sysroot/lib*xthead*"), find_gnu},
    {"arm-gnu", "an Arm GNU or Linaro toolchain", WORDS("*-linux-*/libc"), find_gnu},
    {"gnu", "a GNU toolchain", WORDS("bin/*-gcc"), find_gnu},
};

static void check_float_abi(Sdk *sdk)
{
    const char *flags = sdk->flags ? sdk->flags : "";
    g_autofree char *flag = text_find_group(".*-mfloat-abi=([a-z]+)", flags, strlen(flags));
    FloatAbi abi = sdk->system->float_abi;
    if (flag && abi && g_str_equal(flag, "hard") != (abi == FLOAT_ABI_HARD))
        sdk_refuse(sdk, "its flags say -mfloat-abi=%s, but its %s has the %s float ABI", flag,
                   sdk->system->path, float_abi_name(abi));
}

static void read_system(Sdk *sdk, const Tree *top)
{
    g_autoptr(Tree) sysroot = sdk->sysroot ? tree_enter(top, sdk->sysroot) : NULL;
    sdk->systems = sysroot ? systems_read(sysroot) : g_ptr_array_new();
    EACH (const System, system, sdk->systems) {
        if (!sdk->system || (!system_is_usable(sdk->system) && system_is_usable(system)))
            sdk->system = system;
    }
    EACH (const System, system, sdk->systems) {
        if (sdk->library_folder && strstr(system->path, sdk->library_folder))
            sdk->system = system;
    }

    if (sdk->system) {
        sdk->obstacle = system_obstacle(sdk->system);
        if (!sdk->obstacle && !system_has_usual_libc(sdk->system))
            sdk->obstacle = g_strdup_printf(
                "it has %s, and envgen takes an SDK only with glibc or musl; leave it out, and "
                "write 'link: static'",
                sdk->system->libc);
        check_float_abi(sdk);
    } else if (text_matches("-(eabi|eabihf|elf)-gcc$", sdk->compiler)) {
        sdk_refuse(sdk, "it is for bare metal, with no Linux C library; ask the vendor for the "
                        "Linux toolchain");
    } else {
        sdk_refuse(sdk, "it has no sysroot with a shared C library that can be read");
    }
}

/* The compiler's name is often that of a wrapper, which says nothing of the programs behind it. */
static char *find_i386_program(const Tree *top, const char *compiler)
{
    g_autofree char *folder = g_path_get_dirname(compiler);
    g_autofree char *name = g_path_get_basename(compiler);
    g_autofree char *buildroot = g_strconcat(compiler, ".br_real", NULL);
    g_autofree char *openwrt = g_strdup_printf("%s/.%s.bin", folder, name);
    g_autofree char *proper =
        look_for(top, WORDS("libexec/gcc/*/*/cc1", "opt/ext-toolchain/libexec/gcc/*/*/cc1"));
    for (const char *const *path = WORDS(compiler, buildroot, openwrt, proper); *path; path++) {
        g_autoptr(ElfFacts) program = look_at_elf(top, *path);
        if (program && program->machine.number == EM_386 && !elf_is_static(program))
            return g_strdup(*path);
    }
    return NULL;
}

/* Makes the paths start at the top of the whole tree, as a profile wants them. */
static void place(Sdk *sdk, const char *folder)
{
    char **paths[] = {&sdk->mark,         &sdk->setup,        &sdk->compiler,    &sdk->sysroot,
                      &sdk->library_path, &sdk->i386_program, &sdk->flags_source};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *inner = g_steal_pointer(paths[i]);
        if (!inner)
            continue;
        g_autofree char *joined = g_strconcat(".", folder, "/", inner, NULL);
        g_autofree char *whole = g_canonicalize_filename(joined, "/");
        *paths[i] = g_strdup(whole[1] ? whole + 1 : ".");
    }
}

static void recognise(const Tree *top, const char *folder, GPtrArray *sdks)
{
    unsigned before = sdks->len;
    for (size_t i = 0; i < G_N_ELEMENTS(families) && sdks->len == before; i++) {
        g_autofree char *mark = look_for(top, families[i].marks);
        if (mark)
            families[i].find(top, sdks);
        for (unsigned j = before; j < sdks->len; j++) {
            Sdk *sdk = sdks->pdata[j];
            sdk->family = families[i].name;
            sdk->title = families[i].title;
            sdk->mark = g_strdup(mark);
            if (!sdk->obstacle) {
                read_system(sdk, top);
                sdk->i386_program = find_i386_program(top, sdk->compiler);
            }
            place(sdk, folder);
        }
    }
}

static gboolean any_described(const GPtrArray *sdks, unsigned first)
{
    while (first < sdks->len && ((const Sdk *)sdks->pdata[first])->refused)
        first++;
    return first < sdks->len;
}

/* It follows no link, and enters no SDK: the compilers in there are parts of that one. */
static void search(const Tree *tree, const char *folder, unsigned depth, GPtrArray *sdks)
{
    unsigned before = sdks->len;
    recognise(tree, folder, sdks);
    if (depth == DEEPEST_SEARCH || any_described(sdks, before))
        return;
    g_auto(GStrv) names = tree_list(tree, "/");
    for (char **name = names; *name; name++) {
        g_autoptr(Tree) inner =
            tree_kind(tree, *name) == TREE_FOLDER ? tree_enter(tree, *name) : NULL;
        g_autofree char *path = g_strjoin("/", folder, *name, NULL);
        if (inner)
            search(inner, path, depth + 1, sdks);
    }
}

GPtrArray *sdks_find(const Tree *tree)
{
    GPtrArray *sdks = sdks_new();
    search(tree, "", 0, sdks);
    return sdks;
}

gboolean sdk_is_at_top(const Tree *tree)
{
    g_autoptr(GPtrArray) sdks = sdks_new();
    recognise(tree, "", sdks);
    return any_described(sdks, 0);
}
