#include "probe/processor.h"

#include "base/error.h"
#include "base/text.h"

/* Values of Arm's Tag_FP_arch and Tag_Advanced_SIMD_arch. */
enum { FP_VFPV4 = 5, SIMD_FUSED = 2 };

/* What a CPU must have to run the vendor's files. */
typedef struct {
    const Architecture *architecture;
    gboolean armv8_2;
    gboolean armv7;
    gboolean hard_armv6; /* nobody builds so but for an Armv6 */
    gboolean divides;
    gboolean vfpv4;
    gboolean neon;
    gboolean thead;
    gboolean vector_1_0;
} Needs;

/* The value of the last -mNAME= flag, or an empty string. */
static char *flag_value(const Sdk *sdk, const char *name)
{
    const char *flags = sdk && sdk->flags ? sdk->flags : "";
    g_autofree char *pattern = g_strdup_printf("(?s).*\\s-m%s=(\\S+)", name);
    char *value = text_find_group(pattern, flags, strlen(flags));
    return value ? value : g_strdup("");
}

static void add_attributes(Needs *needs, const System *system)
{
    const ElfAttributes *attributes = &system->attributes;
    needs->armv7 |= attributes->cpu_arch >= ARM_ARCH_V7;
    needs->hard_armv6 |= system->witness && system->float_abi == FLOAT_ABI_HARD &&
                         attributes->cpu_arch < ARM_ARCH_V7;
    needs->thead |= system->is_thead;
    needs->vector_1_0 |= system->has_vector_1_0;
    needs->neon |= attributes->simd_arch != 0;
    needs->vfpv4 |= attributes->fp_arch >= FP_VFPV4 || attributes->simd_arch >= SIMD_FUSED;
    needs->divides |= attributes->divides || attributes->cpu_arch >= ARM_ARCH_V8;
}

static Needs needs_of(const Evidence *evidence)
{
    g_autofree char *arch = flag_value(evidence->sdk, "arch");
    g_autofree char *cpu = flag_value(evidence->sdk, "cpu");
    g_autofree char *fpu = flag_value(evidence->sdk, "fpu");
    const System *system = evidence->rootfs ? evidence->rootfs : evidence->sdk->system;
    Needs needs = {
        .architecture = architecture_of(system->machine),
        .armv8_2 = text_matches("^armv(8\\.[1-9]|9)", arch) ||
                   text_matches(cpu_safest_for("armv8.2")->peers, cpu),
        .divides = text_matches("^armv(7ve|8|9)", arch) ||
                   text_matches(cpu_safest_for("armv7ve")->peers, cpu),
        .vfpv4 = text_matches("vfpv4|armv8", fpu),
        .neon = text_matches("neon", fpu),
    };
    if (evidence->sdk)
        add_attributes(&needs, evidence->sdk->system);
    if (evidence->rootfs)
        add_attributes(&needs, evidence->rootfs);
    needs.armv7 |= needs.divides || needs.vfpv4 || needs.neon;
    needs.hard_armv6 &= !needs.armv7;
    return needs;
}

/* The smallest of the CPU's units that will do, or NULL. */
static const char *smallest_fpu(const Cpu *cpu, const Needs *needs)
{
    const char *smallest = NULL;
    for (const char *const *fpu = cpu->fpus; *fpu; fpu++) {
        if ((!needs->neon || strstr(*fpu, "neon")) &&
            (!needs->vfpv4 || text_matches("vfpv4|armv8", *fpu)))
            smallest = *fpu;
    }
    return smallest;
}

/* CPU, which may be NULL, in the form that runs such files; or NULL. */
static const Cpu *fitting(const Cpu *cpu, const Needs *needs)
{
    cpu = cpu_running(cpu, needs->architecture->machine);
    if (!cpu || !cpu_is_arm(cpu))
        return cpu && (!needs->vector_1_0 || cpu_has(cpu, "v")) ? cpu : NULL;
    if (!cpu->fpus)
        return !needs->armv8_2 || cpu_arm_version(cpu) >= 82 ? cpu : NULL;
    gboolean fits = (!needs->armv7 || cpu_arm_version(cpu) >= 70) &&
                    (!needs->divides || cpu_has(cpu, "idiv")) && smallest_fpu(cpu, needs);
    return fits ? cpu : NULL;
}

/* A kind of code: its name in the table's `safest-for`, and for people. */
typedef struct {
    const char *key;
    const char *title;
} Kind;

static Kind kind_of(const Needs *needs)
{
    if (needs->architecture == &architecture_x86_64)
        return (Kind){"x86-64", "x86-64"};
    if (needs->architecture == &architecture_riscv64)
        return needs->vector_1_0 ? (Kind){"riscv-vector", "64-bit RISC-V with vector 1.0"}
               : needs->thead    ? (Kind){"riscv-thead", "T-Head's 64-bit RISC-V"}
                                 : (Kind){"riscv", "64-bit RISC-V"};
    if (needs->architecture == &architecture_aarch64)
        return needs->armv8_2 ? (Kind){"armv8.2", "64-bit Armv8.2"}
                              : (Kind){"armv8", "64-bit Armv8"};
    return needs->divides || needs->vfpv4 ? (Kind){"armv7ve", "32-bit Armv7 with division or VFPv4"}
           : needs->hard_armv6            ? (Kind){"armv6", "Armv6 with hard float"}
                                          : (Kind){"armv7", "32-bit Armv7"};
}

/* Of a pair, written BIG.LITTLE+EXTENSION, code must also suit the second, smaller core. */
static const Cpu *cpu_in_flag(const char *value)
{
    g_autofree char *name = text_find_group("^(?:[^.+]*\\.)?([^+]*)", value, strlen(value));
    return name ? cpu_find(name, NULL) : NULL;
}

static const Cpu *describe_cpu(const Sdk *sdk, const Needs *needs, Description *description)
{
    g_autofree char *named = flag_value(sdk, "cpu");
    g_autofree char *tuned = flag_value(sdk, "tune");
    const char *value = *named ? named : tuned;
    g_autofree char *flag =
        *value ? g_strdup_printf("-m%s=%s in %s", *named ? "cpu" : "tune", value, sdk->flags_source)
               : NULL;
    const Cpu *cpu = fitting(cpu_in_flag(value), needs);
    if (cpu) {
        description_set(description, "board.cpu", json_string(cpu->name), "From %s.", flag);
        return cpu;
    }

    cpu = cpu_safest_for(kind_of(needs).key);
    g_autofree char *clue = flag ? g_strdup_printf("envgen has no such CPU as %s", flag)
                                 : g_strdup("no file names the CPU");
    description_set(description, "board.cpu", json_string(cpu->name),
                    "A guess: %s, and this is the safest for %s. Write the board's own here, or "
                    "give it to 'envgen init' with --cpu.",
                    clue, kind_of(needs).title);
    return cpu;
}

/* Names all that the choice was made from. */
static char *fpu_sources(const Evidence *evidence)
{
    const Sdk *sdk = evidence->sdk;
    g_autofree char *flag = flag_value(sdk, "fpu");
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    if (*flag)
        g_ptr_array_add(sources, g_strdup_printf("-mfpu=%s in %s", flag, sdk->flags_source));
    if (sdk && sdk->system->witness)
        g_ptr_array_add(sources, g_strconcat("the sysroot's ", sdk->system->witness, NULL));
    if (evidence->rootfs && evidence->rootfs->witness)
        g_ptr_array_add(sources, g_strconcat("the board's ", evidence->rootfs->witness, NULL));
    g_ptr_array_add(sources, NULL);
    return g_strjoinv(" and ", (char **)sources->pdata);
}

static void describe_fpu(const Evidence *evidence, const Cpu *cpu, const Needs *needs,
                         Description *description)
{
    const System *system = evidence->rootfs ? evidence->rootfs : evidence->sdk->system;
    g_autofree char *sources = fpu_sources(evidence);
    const char *name = smallest_fpu(cpu, needs);
    if (cpu->is_listed || !cpu->fpus[1])
        description_set(description, "board.fpu", json_string(cpu->fpus[0]), "%s.",
                        cpu->is_listed ? "From /proc/cpuinfo" : "The only one that this CPU has");
    else if (evidence->wants_neon && !needs->neon)
        description_set(description, "board.fpu", json_string(cpu->fpus[0]),
                        "A guess: the runtime needs NEON, which nearly all such chips have. Check "
                        "that the board's /proc/cpuinfo lists neon.");
    else if (needs->neon || needs->vfpv4)
        description_set(description, "board.fpu", json_string(name), "From %s.", sources);
    else
        description_set(description, "board.fpu", json_string(name),
                        "A guess: the smallest unit, since %s%s asks for more. Write %s if the "
                        "board's /proc/cpuinfo lists neon.",
                        *sources ? "nothing in " : "no file", sources, cpu->fpus[0]);
    if (system->witness && system->attributes.cpu_arch < ARM_ARCH_V7 && cpu_arm_version(cpu) >= 70)
        description_note(description,
                         "%s is for Arm %s. If the board itself is older than Armv7, or has no "
                         "FPU, what is built for this CPU will not run there.",
                         system->witness, elf_arm_arch_name(&system->attributes));
}

gboolean processor_is_hard_armv6(const Evidence *evidence)
{
    const Cpu *cpu = evidence->cpu;
    return cpu ? cpu->fpus && cpu_arm_version(cpu) < 70 &&
                     evidence->rootfs->float_abi == FLOAT_ABI_HARD
               : needs_of(evidence).hard_armv6;
}

void processor_describe_named(const Cpu *cpu, Description *description)
{
    description_set(description, "board.cpu", json_string(cpu->name), "From %s.",
                    cpu->is_listed ? "/proc/cpuinfo" : "--cpu");
    g_auto(GStrv) changes = cpu_changes(cpu);
    json_auto_t *list = json_array();
    for (char **change = changes; *change; change++)
        json_array_append_new(list, json_string(*change));
    if (*changes)
        description_set(description, "board.features", json_incref(list),
                        "Where /proc/cpuinfo differs from the usual %s.", cpu->name);
}

gboolean processor_describe(const Evidence *evidence, Description *description, GError **error)
{
    Needs needs = needs_of(evidence);
    const Cpu *cpu = fitting(evidence->cpu, &needs);
    if (evidence->cpu && !cpu)
        return FAIL(error, ERROR_INPUT,
                    "the files are for %s, which does not go with --cpu %s; the safest CPU that "
                    "does is %s",
                    kind_of(&needs).title, evidence->cpu->name,
                    cpu_safest_for(kind_of(&needs).key)->name);
    if (cpu)
        processor_describe_named(cpu, description);
    else
        cpu = describe_cpu(evidence->sdk, &needs, description);
    if (cpu->fpus)
        describe_fpu(evidence, cpu, &needs, description);
    if (needs.thead && evidence->sdk)
        description_note(description,
                         "T-Head's toolchains have a loader for each -march, and envgen passes "
                         "-march=%s. If the board lacks that loader, put the firmware's -march in "
                         "toolchain.flags, or write 'bundle: all'.",
                         cpu->base);
    return TRUE;
}
