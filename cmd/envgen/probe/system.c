#include "probe/system.h"

#include "base/text.h"
#include "spec/architecture.h"

/* The nested ones are Debian's multiarch folders and RISC-V's multilib ones. */
static const char *const library_folders[] = {
    "lib64", "lib",           "usr/lib64",         "usr/lib",
    "lib32", "lib/*-linux-*", "usr/lib/*-linux-*", "lib*/*lp*",
};

static void system_free(gpointer data)
{
    System *system = data;
    g_free(system->path);
    g_free(system->version);
    g_free(system->witness);
    g_free(system);
}

/* glibc itself is the last choice: it holds NEON code that it runs only where there is NEON. */
static void read_attributes(System *system, const Tree *tree)
{
    g_autofree char *folder = g_path_get_dirname(system->path);
    g_autofree char *start = g_build_filename(folder, "crt1.o", NULL);
    g_autofree char *usr_start = g_build_filename("/usr", start, NULL);
    g_autofree char *maths = g_build_filename(folder, "libm.so.6", NULL);
    for (const char *const *path = WORDS(start, usr_start, maths, system->path); *path; path++) {
        g_autoptr(ElfFacts) file = look_at_elf(tree, *path);
        if (file && elf_same_machine(file->machine, system->machine) && !file->has_ifuncs &&
            file->attributes.cpu_arch) {
            system->witness = g_strdup(*path);
            system->attributes = file->attributes;
            system->attributes.cpu_name = system->attributes.riscv_arch = NULL;
            return;
        }
    }
}

/* T-Head's toolchains name their folders, their loaders and their extensions after themselves. */
static void read_riscv_marks(System *system, const Tree *tree, const ElfFacts *library)
{
    const char *arch = library->attributes.riscv_arch ? library->attributes.riscv_arch : "";
    g_autofree char *loader = look_for(tree, WORDS("lib*/ld-*xthead*"));
    system->is_thead = loader || strstr(system->path, "xthead") || strstr(arch, "_xthead");
    system->has_vector_1_0 = strstr(arch, "_v1p0") != NULL;
}

static gboolean agrees(gconstpointer left, gconstpointer right)
{
    return systems_agree(left, right);
}

static void add_system(GPtrArray *systems, const Tree *tree, const char *path, const char *libc)
{
    g_autoptr(ElfFacts) library = look_at_elf(tree, path);
    /* Android's C library is libc.so too, but has symbol versions. */
    if (!library || (g_str_equal(libc, "musl") && library->versions_defined->len) ||
        (g_str_equal(libc, NO_LIBC) && !elf_is_static(library)))
        return;
    System found = {.libc = libc, .machine = library->machine, .float_abi = library->float_abi};
    if (g_ptr_array_find_with_equal_func(systems, &found, agrees, NULL))
        return;
    found.path = g_strdup(path);
    found.version = g_str_equal(libc, "glibc") ? elf_glibc_version(library) : NULL;
    read_attributes(&found, tree);
    if (found.machine.number == EM_RISCV)
        read_riscv_marks(&found, tree, library);
    g_ptr_array_add(systems, g_memdup2(&found, sizeof found));
}

static void add_systems(GPtrArray *systems, const Tree *tree, const char *name, const char *libc)
{
    for (size_t i = 0; i < G_N_ELEMENTS(library_folders); i++) {
        g_autofree char *pattern = g_strjoin("/", library_folders[i], name, NULL);
        g_auto(GStrv) paths = tree_glob(tree, pattern);
        for (char **path = paths; *path; path++)
            add_system(systems, tree, *path, libc);
    }
}

static gboolean runs(gconstpointer candidate, gconstpointer program)
{
    const System *system = candidate;
    const ElfFacts *facts = program;
    gboolean wants_musl = facts->interpreter && strstr(facts->interpreter, "ld-musl");
    return elf_same_machine(system->machine, facts->machine) &&
           system->float_abi == facts->float_abi && wants_musl == g_str_equal(system->libc, "musl");
}

GPtrArray *systems_read(const Tree *tree)
{
    GPtrArray *systems = g_ptr_array_new_with_free_func(system_free);
    add_systems(systems, tree, "libc.so.6", "glibc");
    add_systems(systems, tree, "ld-musl-*.so.1", "musl");
    add_systems(systems, tree, "libuClibc-*.so", "uClibc");
    if (!systems->len) /* in a toolchain, musl's loader is often missing or a dangling link */
        add_systems(systems, tree, "libc.so", "musl");
    for (const char *const *program = WORDS("/bin/sh", "/bin/busybox", "/usr/bin/busybox");
         !systems->len && *program; program++)
        add_system(systems, tree, *program, NO_LIBC);

    g_autoptr(ElfFacts) shell = look_at_elf(tree, "/bin/sh");
    unsigned native = 0;
    if (shell && g_ptr_array_find_with_equal_func(systems, shell, runs, &native))
        g_ptr_array_insert(systems, 0, g_ptr_array_steal_index(systems, native));
    return systems;
}

gboolean systems_agree(const System *left, const System *right)
{
    return elf_same_machine(left->machine, right->machine) &&
           g_str_equal(left->libc, right->libc) &&
           float_abis_agree(left->float_abi, right->float_abi);
}

char *system_summary(const System *system)
{
    g_autofree char *machine = elf_machine_name(system->machine);
    GString *summary = g_string_new(machine);
    if (system->float_abi)
        g_string_append_printf(summary, ", %s float ABI", float_abi_name(system->float_abi));
    g_string_append_printf(summary, ", %s", system->libc);
    if (system->version)
        g_string_append_printf(summary, " %s", system->version);
    return g_string_free(summary, FALSE);
}

char *system_obstacle(const System *system)
{
    ElfMachine machine = system->machine;
    g_autofree char *name = elf_machine_name(machine);
    gboolean is_riscv = machine.number == EM_RISCV && machine.bits == 64;
    if (!architecture_of((ElfMachine){machine.number, machine.bits, FALSE}))
        return g_strdup_printf(
            "it is for %s, and envgen writes a board only for Arm, 64-bit RISC-V and x86-64", name);
    if (machine.big_endian)
        return g_strdup("it is big-endian, and envgen builds only for little-endian systems");
    if (is_riscv && system->float_abi != FLOAT_ABI_HARD)
        return g_strdup("its ABI is not lp64d, the only one of RISC-V that envgen builds for");
    return NULL;
}

gboolean system_has_usual_libc(const System *system)
{
    return g_strv_contains(WORDS("glibc", "musl"), system->libc);
}

gboolean system_is_usable(const System *system)
{
    g_autofree char *obstacle = system_obstacle(system);
    return !obstacle;
}
