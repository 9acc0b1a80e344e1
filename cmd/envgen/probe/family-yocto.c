/* Yocto's layout: sysroots/HOST holds the compiler, and sysroots/TARGET the libraries. */
#include "probe/family.h"

#include "base/files.h"
#include "base/text.h"
#include "probe/setup-file.h"

static const char *variable(GHashTable *variables, const char *name)
{
    const char *value = g_hash_table_lookup(variables, name);
    return value ? value : "";
}

/* A setup file names the folder where the SDK was installed, which need not be where it is. */
static char *find_sysroot(const Tree *top, GHashTable *variables)
{
    const char *names[] = {"SDKTARGETSYSROOT", "OECORE_TARGET_SYSROOT"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *folder = g_strrstr(variable(variables, names[i]), "/sysroots/");
        if (folder && tree_kind_followed(top, folder) == TREE_FOLDER)
            return g_strdup(folder);
    }
    return NULL;
}

static char *find_compiler(const Tree *top, const char *command)
{
    g_auto(GStrv) words = g_strsplit_set(command, " \t\n", 0);
    for (char **word = words; *word && **word != '-'; word++) {
        g_autofree char *name = g_path_get_basename(*word);
        g_autofree char *pattern = g_strconcat("sysroots/*/usr/bin/*-*/", name, NULL);
        char *compiler = **word ? look_for(top, WORDS(pattern)) : NULL;
        if (compiler)
            return compiler;
    }
    return NULL;
}

static void read_setup(Sdk *sdk, const Tree *top)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = tree_read(top, sdk->setup, &error);
    if (!text) {
        sdk_refuse(sdk, "%s", error->message);
        return;
    }
    g_autoptr(GHashTable) variables = setup_file_read(bytes_text(text), g_bytes_get_size(text));
    const char *command = variable(variables, "CC");
    sdk->compiler = find_compiler(top, command);
    sdk->sysroot = find_sysroot(top, variables);
    sdk->flags = g_strjoin(" ", command, variable(variables, "CFLAGS"), NULL);
    sdk->flags_source = g_strdup(sdk->setup);
    sdk->library_folder = g_strdup_printf("/%s/", variable(variables, "OECORE_BASELIB"));
    if (!*command)
        sdk_refuse(sdk, "it sets no CC, or is not a shell script in UTF-8");
    else if (!sdk->compiler)
        sdk_refuse(sdk, "the compiler that its CC names is in no sysroots/*/usr/bin");
    else if (!sdk->sysroot)
        sdk_refuse(sdk, "its SDKTARGETSYSROOT names no folder in sysroots");
}

void find_yocto(const Tree *top, GPtrArray *sdks)
{
    g_auto(GStrv) setups = tree_glob(top, "environment-setup-*");
    for (char **setup = setups; *setup; setup++) {
        Sdk *sdk = sdk_add(sdks);
        sdk->setup = g_strdup(*setup);
        read_setup(sdk, top);
    }
}

/* COMPILER is /sysroots/HOST/usr/bin/TRIPLET/NAME. Every other sysroot may be its target. */
static void add_targets(const Tree *top, const char *compiler, GPtrArray *sdks)
{
    static const char *const link_flags[] = {"-pthread", "-latomic", NULL};
    g_auto(GStrv) names = g_strsplit(compiler, "/", 0);
    const char *host = names[2];
    g_autofree char *libraries = g_strdup_printf("/sysroots/%s/usr/lib/%s", host, names[5]);
    g_auto(GStrv) targets = tree_list(top, "sysroots");
    for (char **target = targets; *target; target++) {
        g_autofree char *sysroot = g_strconcat("/sysroots/", *target, NULL);
        if (g_str_equal(*target, host) || tree_kind(top, sysroot) != TREE_FOLDER)
            continue;
        Sdk *sdk = sdk_add(sdks);
        sdk->compiler = g_strdup(compiler);
        sdk->sysroot = g_steal_pointer(&sysroot);
        sdk->link_flags = link_flags;
        if (tree_kind_followed(top, libraries) == TREE_FOLDER)
            sdk->library_path = g_strdup(libraries);
    }
}

void find_yocto_shaped(const Tree *top, GPtrArray *sdks)
{
    g_auto(GStrv) compilers = tree_glob(top, "sysroots/*/usr/bin/*/*-gcc");
    for (char **compiler = compilers; *compiler; compiler++) {
        g_autofree char *real = tree_resolve(top, *compiler);
        gboolean alias = real && !g_str_equal(real, *compiler) &&
                         g_strv_contains((const char *const *)compilers, real);
        if (!alias)
            add_targets(top, *compiler, sdks);
    }
}
