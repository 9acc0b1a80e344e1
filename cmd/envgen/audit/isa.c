#include "audit/isa.h"

#include "base/text.h"

/* An Arm floating-point unit. */
typedef struct {
    unsigned version;
    gboolean all_registers; /* 32 and not 16 */
    gboolean neon;
} Unit;

/* From GCC's name for it. */
static Unit unit_named(const char *name)
{
    if (!name)
        return (Unit){8, TRUE, TRUE};
    gboolean neon = strstr(name, "neon") != NULL;
    unsigned version = strstr(name, "armv8")           ? 8
                       : strstr(name, "vfpv4")         ? 4
                       : neon || strstr(name, "vfpv3") ? 3
                                                       : 2;
    return (Unit){version, version > 2 && !strstr(name, "-d16"), neon};
}

static Unit unit_needed(const ElfAttributes *attributes)
{
    static const Unit by_fp_arch[] = {{0},
                                      {1, FALSE, FALSE},
                                      {2, FALSE, FALSE},
                                      {3, TRUE, FALSE},
                                      {3, FALSE, FALSE},
                                      {4, TRUE, FALSE},
                                      {4, FALSE, FALSE},
                                      {8, TRUE, FALSE},
                                      {8, FALSE, FALSE}};
    static const unsigned by_simd_arch[] = {0, 3, 4, 8};
    Unit unit = by_fp_arch[MIN(attributes->fp_arch, G_N_ELEMENTS(by_fp_arch) - 1)];
    unsigned for_neon = by_simd_arch[MIN(attributes->simd_arch, G_N_ELEMENTS(by_simd_arch) - 1)];
    unit.version = MAX(unit.version, for_neon);
    unit.neon = for_neon > 0;
    return unit;
}

/* In tenths, as cpu_arm_version() gives it. Thumb-2, new in v6T2, is taken to need ARMv7. */
static unsigned version_needed(const ElfAttributes *attributes)
{
    static const unsigned by_cpu_arch[] = {40, 40, 40, 50, 50, 50, 60, 60, 70, 60, 70, 60,
                                           60, 70, 80, 80, 80, 80, 81, 82, 83, 81, 90};
    return by_cpu_arch[MIN(attributes->cpu_arch, G_N_ELEMENTS(by_cpu_arch) - 1)];
}

Shortfall isa_arm(const ElfAttributes *attributes, const Cpu *cpu, const char *fpu)
{
    if (version_needed(attributes) > cpu_arm_version(cpu)) {
        const char *name = elf_arm_arch_name(attributes);
        return (Shortfall){g_strconcat("ARM", name ? name : " after v9", NULL), EXCESS_BASELINE};
    }
    if (attributes->divides && cpu_arm_version(cpu) < 80 && !cpu_has(cpu, "idiv"))
        return (Shortfall){g_strdup("the divide instructions of ARMv7VE"), EXCESS_BASELINE};

    Unit needed = unit_needed(attributes);
    Unit present = unit_named(fpu);
    if (needed.version <= present.version && needed.all_registers <= present.all_registers &&
        needed.neon <= present.neon)
        return (Shortfall){0};
    const char *unit = elf_arm_fpu_name(attributes);
    const char *simd = elf_arm_simd_name(attributes);
    return (Shortfall){g_strconcat(unit ? unit : "an FPU", simd ? " and " : NULL, simd, NULL),
                       needed.version <= 3 ? EXCESS_IN_LIBC : EXCESS_BASELINE};
}

gboolean isa_has_own_ifuncs(const ElfFacts *facts)
{
    return facts->has_ifuncs && !elf_is_static(facts);
}

#define OLD_VECTOR "xtheadvector"

/* The name under which PART of an arch string, such as zba1p0, counts; or NULL if it adds nothing.
 */
static char *riscv_extension(const char *part, gboolean has_old_vector)
{
    /* Hints, parts of what rv64gc always had, and lengths that every vector unit reaches. */
    const char *const *implied =
        WORDS("zaamo", "zalrsc", "zca", "zcd", "zcf", "zicbop", "zicntr", "zicsr", "zifencei",
              "zihintntl", "zihintpause", "zihpm", "zmmul", "zvl32b", "zvl64b", "zvl128b");
    g_auto(GStrv) pieces = g_regex_split_simple("[0-9]+p[0-9]+$", part, G_REGEX_RAW, 0);
    const char *name = *pieces;
    if (!name || !*name || g_strv_contains(implied, name))
        return NULL;
    if (g_str_equal(name, "v") && !g_str_has_suffix(part, "0p7"))
        return g_strdup(name);
    if (g_str_equal(name, "v") || g_str_equal(name, "xtheadzvamo") ||
        (g_str_has_prefix(name, "zv") && has_old_vector))
        return g_strdup(OLD_VECTOR);
    return g_strdup(g_str_has_prefix(name, "zve") ? "v" : name);
}

static GPtrArray *riscv_extensions(const char *arch)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    gboolean has_old_vector = strstr(arch, "_v0p7") || strstr(arch, OLD_VECTOR);
    g_auto(GStrv) parts = g_regex_split_simple("^rv[0-9]+|_", arch, G_REGEX_RAW, 0);
    for (char **part = parts; *part; part++) {
        g_autofree char *name = riscv_extension(*part, has_old_vector);
        if (name && !texts_contain(names, name))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return names;
}

static const char *riscv_described(const char *name)
{
    return g_str_equal(name, "v")          ? "vector 1.0"
           : g_str_equal(name, OLD_VECTOR) ? "vector 0.7"
                                           : name;
}

Shortfall isa_riscv(const char *arch, const char *baseline)
{
    g_autoptr(GPtrArray) needed = riscv_extensions(arch);
    g_autoptr(GPtrArray) present = riscv_extensions(baseline);
    g_autoptr(GString) extra = g_string_new(NULL);
    EACH (const char, name, needed) {
        if (!texts_contain(present, name))
            g_string_append_printf(extra, "%s%s", extra->len ? ", " : "", riscv_described(name));
    }
    return (Shortfall){extra->len ? g_strconcat("the extensions ", extra->str, NULL) : NULL,
                       EXCESS_KERNELS};
}

const char *isa_riscv_vector(const char *arch)
{
    g_autoptr(GPtrArray) names = riscv_extensions(arch);
    for (const char *const *name = WORDS("v", OLD_VECTOR); *name; name++) {
        if (texts_contain(names, *name))
            return riscv_described(*name);
    }
    return NULL;
}
