/* `isa`: whether the CPU has the instructions, and whether the file would ever execute them. */
#include "audit/checks.h"

#define HARMLESS "; that is harmless if such code is run only where the CPU has it"

/* Whether anything but the file itself may keep its code from a CPU that it does not suit. A member
 * of a static library is linked only if it is called for, perhaps by a dispatcher. */
static gboolean is_picked_by_others(const Inspection *at)
{
    return at->file->is_member ||
           (file_role(at->file) == ELF_LIBRARY &&
            (strstr(at->file->path, "glibc-hwcaps/") || survey_has_picker(at->survey, at->file)));
}

/* Where no CPU is named, the board's own C library stands in for one. */
static void check_riscv_by_libc(const Inspection *at)
{
    const ElfFacts *reference = at->platform->reference;
    const char *arch = at->facts->attributes.riscv_arch;
    if (!arch || !reference || !reference->attributes.riscv_arch)
        return;
    g_autofree char *needs = isa_riscv(arch, reference->attributes.riscv_arch).needs;
    if (!needs || survey_asks(at->survey, at->file))
        return;
    const char *fix = "make sure that the CPU has them, in the same versions; or build it with the "
                      "board's -march";
    complain(at, (Complaint){.severity = SEVERITY_WARNING, .cause = needs, .fix = fix},
             "needs %s, which the board's C library (%s) does without", needs,
             reference->attributes.riscv_arch);
}

static void check_riscv(const Inspection *at)
{
    const Cpu *cpu = at->platform->cpu;
    const char *arch = at->facts->attributes.riscv_arch;
    g_autofree char *extensions = cpu_extensions(cpu);
    g_autofree char *march = cpu_march(cpu);
    g_autofree char *needs = arch ? isa_riscv(arch, extensions).needs : NULL;
    if (!needs)
        return;

    gboolean certain = !survey_asks(at->survey, at->file) && !is_picked_by_others(at);
    const char *unit = isa_riscv_vector(extensions);
    const char *wanted = isa_riscv_vector(arch);
    g_autofree char *vector =
        wanted && g_strcmp0(wanted, unit) != 0
            ? g_strconcat("; it has ", unit ? unit : "no vector unit",
                          unit ? ", whose instructions are encoded differently" : NULL, NULL)
            : g_strdup("");
    g_autofree char *fix =
        g_strdup_printf("build it, and all that is linked into it, with -march=%s; or waive this "
                        "if it picks its routines at run time",
                        march);
    complain(at, (Complaint){.severity = error_if(certain), .cause = needs, .fix = fix},
             "needs %s, which a %s lacks%s%s", needs, cpu->name, vector, certain ? "" : HARMLESS);
}

/* WHERE follows the name of what is needed. */
static void complain_of(const Inspection *at, const Extension *needed, const char *where,
                        gboolean certain)
{
    const Cpu *cpu = at->platform->cpu;
    const char *fpu = at->platform->fpu;
    g_autofree char *march = cpu_march(cpu);
    g_autofree char *fix =
        g_strdup_printf("build it, and all that is linked into it, with -march=%s%s%s; or %s if %s",
                        march, fpu ? " -mfpu=" : "", fpu ? fpu : "",
                        needed->optional ? "name them in the board's 'features'" : "waive this",
                        needed->optional ? "the board's chip has them"
                                         : "it runs such code only where the CPU has it");
    Complaint complaint = {
        .severity = error_if(certain && !needed->optional), .cause = needed->described, .fix = fix};
    if (needed->optional)
        complain(at, complaint, "needs %s%s, which only some chips with a %s have",
                 needed->described, where, cpu->name);
    else if (cpu_is_arm(cpu))
        complain(at, complaint, "needs %s%s, but a %s is %s%s%s%s", needed->described, where,
                 cpu->name, march, fpu ? " with " : "", fpu ? fpu : "", certain ? "" : HARMLESS);
    else
        complain(at, complaint, "needs %s%s, which the CPU %s lacks%s", needed->described, where,
                 cpu->name, certain ? "" : HARMLESS);
}

static char *describe(const Inspection *at, const Sighting *sighting)
{
    guint64 thumb_bit = file_machine(at->file).number == EM_ARM;
    return g_strdup_printf("'%s' at 0x%" G_GINT64_MODIFIER "x", sighting->text,
                           sighting->address & ~thumb_bit);
}

static void report_reached(const Inspection *at, const Evidence *evidence)
{
    gboolean own = evidence->starter == at->file;
    g_autofree char *instruction = describe(at, &evidence->reached);
    g_autofree char *where =
        g_strdup_printf(" (%s%s%s always reaches %s)", evidence->start, own ? "" : " of ",
                        own ? "" : evidence->starter->name, instruction);
    complain_of(at, evidence->reached.extension, where, !strstr(at->file->path, "glibc-hwcaps/"));
}

/* Whether such routines may have come with the toolchain. libgcc asks under a name of its own. */
static gboolean is_toolchains_own(const Inspection *at, Excess excess)
{
    if (excess == EXCESS_IN_LIBGCC && file_imports(at->file, "__getauxval"))
        return TRUE;
    if (excess == EXCESS_IN_UNWINDER && file_mentions(at->file, "libunwind: "))
        return TRUE;
    return excess != EXCESS_BASELINE && excess != EXCESS_KERNELS && elf_is_static(at->facts);
}

/* An instruction that is there, with nothing to show that it is ever reached. */
static void report_held(const Inspection *at, const Sighting *sighting)
{
    const Extension *needed = sighting->extension;
    gboolean asks = survey_asks(at->survey, at->file) || is_toolchains_own(at, needed->excess);
    gboolean only_routines = needed->excess != EXCESS_BASELINE;
    if ((at->facts && isa_has_own_ifuncs(at->facts)) ||
        (only_routines && (asks || at->file->is_member)))
        return;
    /* A library of such routines may leave the choice to whoever loads it. */
    gboolean certain = !asks && (file_role(at->file) == ELF_PROGRAM ||
                                 (!only_routines && !is_picked_by_others(at)));
    g_autofree char *instruction = describe(at, sighting);
    g_autofree char *where = g_strdup_printf(" (%s)", instruction);
    complain_of(at, needed, where, certain);
}

/* Attributes say what the compiler was allowed to use. */
static void check_attributes(const Inspection *at)
{
    Shortfall shortfall = isa_arm(&at->facts->attributes, at->platform->cpu, at->platform->fpu);
    g_autofree char *needs = shortfall.needs;
    if (needs)
        complain_of(at, &(Extension){.described = needs}, "",
                    !survey_asks(at->survey, at->file) &&
                        !is_toolchains_own(at, shortfall.excess) && !is_picked_by_others(at));
}

static void check_code(const Inspection *at)
{
    const Evidence *evidence = survey_evidence(at->survey, at->file);
    const Extension *reached = evidence->reached.extension;
    const Extension *held = evidence->scan.gravest.extension;
    if (reached)
        report_reached(at, evidence);
    if (reached && !reached->optional)
        return;
    if (at->facts && at->facts->machine.number == EM_ARM && cpu_is_arm(at->platform->cpu))
        check_attributes(at);
    else if (held && !(reached && held->optional))
        report_held(at, &evidence->scan.gravest);
}

void check_isa(Inspection *at)
{
    const Cpu *cpu = at->platform->cpu;
    if (at->facts && at->facts->machine.number == EM_RISCV)
        (cpu && cpu->architecture == &architecture_riscv64 ? check_riscv : check_riscv_by_libc)(at);
    else if (cpu)
        check_code(at);
}
