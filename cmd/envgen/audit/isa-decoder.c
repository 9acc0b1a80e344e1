#include "audit/isa-decoder.h"

#include "base/each.h"

/* Disassemblers for one instruction set: that of the CPU, and then with one more extension each. */
typedef struct {
    const char *triple;
    const char *cpu;
    char *features;
    Extension extensions[MOST_EXTENSIONS + 1];
    gboolean (*is_vague)(const char *text);   /* whether it shows only numbers for an extension */
    Disassembler *rungs[MOST_EXTENSIONS + 1]; /* each is made when first needed */
} Ladder;

struct Decoder {
    Ladder aarch64;
    Ladder arm;
    Ladder thumb;
    Ladder x86;
    X86Levels *levels;
};

/* LLVM gives each core all its options. Taking the first unit away takes those above it too. */
static const char *unit_features(const char *fpu)
{
    static const char *const units[][2] = {
        {"neon-vfpv4", "-vfp2sp,+vfp4,+neon"},
        {"neon", "-vfp2sp,+neon"},
        {"vfpv4-d16", "-vfp2sp,-d32,+vfp4d16"},
        {"vfpv3-d16", "-vfp2sp,-d32,+vfp3d16"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (!g_strcmp0(fpu, units[i][0]))
            return units[i][1];
    }
    return "";
}

static gboolean is_optional(const Extension *extension, const Cpu *cpu)
{
    g_auto(GStrv) names = g_strsplit_set(extension->features, "+,", -1);
    EACH_VALUE (const CpuFeature, feature, features_of(cpu->architecture)) {
        if (cpu->optional & feature->bit && g_strcmp0(feature->llvm, names[1]) == 0)
            return TRUE;
    }
    return FALSE;
}

static void ladder_init(Ladder *ladder, const Cpu *cpu, const char *fpu,
                        const Extension *extensions)
{
    GString *features = g_string_new(unit_features(fpu));
    EACH_VALUE (const CpuFeature, feature, features_of(cpu->architecture)) {
        if (feature->llvm)
            g_string_append_printf(features, "%s%c%s", features->len ? "," : "",
                                   cpu->features & feature->bit ? '+' : '-', feature->llvm);
    }
    ladder->cpu = cpu->llvm;
    ladder->features = g_string_free(features, FALSE);
    for (size_t i = 0; extensions[i].described; i++) {
        ladder->extensions[i] = extensions[i];
        ladder->extensions[i].optional = is_optional(&extensions[i], cpu);
    }
}

/* System instructions always decode. Linux answers for the registers that identify the CPU, which
 * start with S3_0. */
static gboolean is_vague_on_aarch64(const char *text)
{
    return (text[1] == 'm' && (strstr(text, "S0_") || strstr(text, "S3_3_"))) ||
           g_str_has_prefix(text, "\tsys\t#3");
}

/* Newer vector instructions have taken the encodings of the coprocessors 8 to 13. */
static gboolean is_vague_on_arm(const char *text)
{
    const char *first = strstr(text + 1, "\tp");
    guint64 coprocessor = first ? g_ascii_strtoull(first + 2, NULL, 10) : 0;
    return coprocessor >= 8 && coprocessor <= 13;
}

Decoder *decoder_new(const Cpu *cpu, const char *fpu)
{
    Decoder *decoder = g_new0(Decoder, 1);
    if (!cpu_is_arm(cpu)) {
        decoder->x86 = (Ladder){.triple = "x86_64", .cpu = "", .features = g_strdup("")};
        decoder->levels = x86_levels_new(cpu);
        return decoder;
    }
    decoder->aarch64 = (Ladder){.triple = "aarch64", .is_vague = is_vague_on_aarch64};
    decoder->arm = (Ladder){.triple = "armv6", .is_vague = is_vague_on_arm};
    decoder->thumb = (Ladder){.triple = "thumbv6", .is_vague = is_vague_on_arm};
    if (!cpu->fpus)
        ladder_init(&decoder->aarch64, cpu, NULL, aarch64_extensions);
    const Cpu *narrow = cpu_running(cpu, architecture_arm.machine);
    if (!narrow) /* Another check says that such files do not run. */
        narrow = cpu_safest_for("armv8")->narrow;
    ladder_init(&decoder->arm, narrow, fpu, arm_extensions);
    ladder_init(&decoder->thumb, narrow, fpu, arm_extensions);
    return decoder;
}

static void ladder_clear(Ladder *ladder)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ladder->rungs); i++)
        g_clear_pointer(&ladder->rungs[i], disassembler_free);
    g_free(ladder->features);
}

void decoder_free(Decoder *decoder)
{
    ladder_clear(&decoder->aarch64);
    ladder_clear(&decoder->arm);
    ladder_clear(&decoder->thumb);
    ladder_clear(&decoder->x86);
    g_clear_pointer(&decoder->levels, x86_levels_free);
    g_free(decoder);
}

const Extension *decoder_aarch64_extensions(const Decoder *decoder)
{
    return decoder->aarch64.extensions;
}

static Disassembler *ladder_rung(Ladder *ladder, guint rung)
{
    if (!ladder->rungs[rung]) {
        g_autoptr(GString) features = g_string_new(ladder->features);
        for (guint i = 0; i < rung; i++) {
            if (ladder->extensions[i].since <= llvm_version())
                g_string_append_printf(features, ",%s", ladder->extensions[i].features);
        }
        ladder->rungs[rung] = disassembler_new(ladder->triple, ladder->cpu, features->str);
    }
    return ladder->rungs[rung];
}

static gboolean try_rung(Ladder *ladder, guint rung, const guint8 *bytes, size_t size,
                         Instruction *instruction)
{
    instruction->size = disassemble(ladder_rung(ladder, rung), bytes, size, instruction->text);
    if (instruction->size && ladder->is_vague && ladder->is_vague(instruction->text))
        instruction->size = 0;
    return instruction->size > 0;
}

static void climb(Ladder *ladder, const guint8 *bytes, size_t size, Instruction *instruction)
{
    if (try_rung(ladder, 0, bytes, size, instruction))
        return;
    guint top = 0;
    while (ladder->extensions[top].described)
        top++;
    if (!try_rung(ladder, top, bytes, size, instruction))
        return;
    guint rung = 1;
    while (!try_rung(ladder, rung, bytes, size, instruction) && rung < top)
        rung++;
    instruction->lacks = &ladder->extensions[rung - 1];
}

/* How many instructions the Thumb instruction IT at BYTES makes conditional; 0 for any other. */
static unsigned if_then_count(const guint8 *bytes, size_t size)
{
    unsigned mask = size >= 2 && bytes[1] == 0xbf ? bytes[0] & 0xf : 0;
    return mask ? 4 - g_bit_nth_lsf(mask, -1) : 0;
}

void decoder_identify(Decoder *decoder, unsigned machine, const guint8 *bytes, size_t size,
                      guint64 address, Instruction *instruction)
{
    instruction->lacks = NULL;
    Ladder *ladder = machine == EM_X86_64    ? &decoder->x86
                     : machine == EM_AARCH64 ? &decoder->aarch64
                     : address & 1           ? &decoder->thumb
                                             : &decoder->arm;
    climb(ladder, bytes, size, instruction);
    if (machine == EM_X86_64 && instruction->size)
        instruction->lacks = x86_lacks(decoder->levels, bytes, instruction);
}

static void read_one(Decoder *decoder, unsigned machine, const guint8 *bytes, size_t size,
                     guint64 address, Instruction *instruction)
{
    *instruction = (Instruction){.written = NO_REGISTER};
    if (machine == EM_ARM && address & 1 && if_then_count(bytes, size))
        return;
    decoder_identify(decoder, machine, bytes, size, address, instruction);
    if (instruction->size && machine == EM_X86_64)
        x86_interpret(address, instruction);
    else if (instruction->size)
        arm_interpret(machine, bytes, address, instruction);
}

/* LLVM would remember an IT until it has read the block, so it is never shown one. The block counts
 * as one conditional instruction, its last, since only that may branch. */
void decoder_read(Decoder *decoder, unsigned machine, const guint8 *bytes, size_t size,
                  guint64 address, Instruction *instruction)
{
    unsigned count = machine == EM_ARM && address & 1 ? if_then_count(bytes, size) : 0;
    if (!count) {
        read_one(decoder, machine, bytes, size, address, instruction);
        return;
    }
    size_t at = 2;
    for (; count; count--, at += instruction->size) {
        read_one(decoder, machine, bytes + at, size - at, address + at, instruction);
        if (!instruction->size)
            return;
    }
    instruction->size = at;
    instruction->conditional = TRUE;
}
