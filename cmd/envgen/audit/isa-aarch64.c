/* Encodings are from the Arm Architecture Reference Manual, "A64 instruction set encoding". */
#include "audit/isa.h"

/* Hand-written code keeps tables among its instructions. Three random words in 16 are no
 * instruction, so a run of this many on each side of a word tells code from such data. */
enum { SURROUNDINGS = 32 };

typedef struct {
    const char *name; /* as in GCC's -march */
    const char *described;
    unsigned standard_from; /* the version of the architecture, in tenths; 0 if always optional */
    Excess excess;
    struct {
        guint32 mask;
        guint32 value;
    } encodings[3];
} Extension;

/* The most telling come first. */
static const Extension extensions[] = {
    {"lse",
     "the atomic instructions of ARMv8.1",
     81,
     EXCESS_BASELINE,
     {{0x3f208c00, 0x38200000},   /* LDADD and its kin */
      {0x3f20fc00, 0x38208000},   /* SWP */
      {0x3fa07c00, 0x08a07c00}}}, /* CAS */
    {"dotprod",
     "dot-product instructions",
     84,
     EXCESS_KERNELS,
     {{0x9fe0fc00, 0x0e809400},   /* SDOT and UDOT */
      {0x9fc0f400, 0x0f80e000}}}, /* the same, by element */
    {"fp16",
     "half-precision arithmetic",
     0,
     EXCESS_KERNELS,
     {{0xffe00c00, 0x1ee00800},   /* scalar, two sources */
      {0x9f60c400, 0x0e400400}}}, /* vector, two sources */
    {"i8mm",
     "8-bit matrix instructions",
     86,
     EXCESS_KERNELS,
     {{0xdfe0f400, 0x4e80a400}}}, /* SMMLA, UMMLA and USMMLA */
    {"sve",
     "SVE",
     0,
     EXCESS_IN_LIBC,
     {{0xff20e400, 0x25200400},   /* WHILELO and its kin */
      {0xff3efc10, 0x2518e000}}}, /* PTRUE */
};

/* Instructions are little-endian on every AArch64 system. */
static guint32 word_at(const guint8 *code, size_t index)
{
    guint32 word;
    memcpy(&word, code + index * sizeof word, sizeof word);
    return GUINT32_FROM_LE(word);
}

static gboolean is_among_code(const guint8 *code, size_t count, size_t index)
{
    for (size_t i = index - MIN(index, SURROUNDINGS); i < MIN(count, index + SURROUNDINGS); i++) {
        guint32 word = word_at(code, i);
        unsigned group = word >> 25 & 0xf;
        if (word && (group == 0 || group == 1 || group == 3))
            return FALSE;
    }
    return TRUE;
}

/* The compilers' out-of-line atomics skip the new instruction with CBZ W16 where the CPU lacks it.
 */
static gboolean is_guarded(const guint8 *code, size_t index)
{
    return index > 0 && (word_at(code, index - 1) & 0xff00001f) == 0x34000010;
}

static gboolean holds(const guint8 *code, size_t count, guint32 mask, guint32 value)
{
    for (size_t i = 0; i < count; i++) {
        if ((word_at(code, i) & mask) == value && !is_guarded(code, i) &&
            is_among_code(code, count, i))
            return TRUE;
    }
    return FALSE;
}

static gboolean uses(const ElfFacts *facts, const Extension *extension)
{
    const guint8 *start = g_bytes_get_data(facts->bytes, NULL);
    EACH_VALUE (const ElfSpan, section, facts->code) {
        for (size_t i = 0; i < G_N_ELEMENTS(extension->encodings) && extension->encodings[i].mask;
             i++) {
            if (holds(start + section->offset, section->size / sizeof(guint32),
                      extension->encodings[i].mask, extension->encodings[i].value))
                return TRUE;
        }
    }
    return FALSE;
}

Shortfall isa_aarch64(const ElfFacts *facts, const Cpu *cpu)
{
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        const Extension *extension = &extensions[i];
        gboolean standard =
            extension->standard_from && cpu_arm_version(cpu) >= extension->standard_from;
        if (!standard && !cpu_adds(cpu, extension->name) && uses(facts, extension))
            return (Shortfall){g_strdup(extension->described), extension->excess};
    }
    return (Shortfall){0};
}
