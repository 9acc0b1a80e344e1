/* Encodings are from the Arm Architecture Reference Manual, "A64 instruction set encoding". */
#include "audit/isa-scan.h"

#include "base/each.h"

/* Hand-written code keeps tables among its instructions. About half of all words are no
 * instruction, so a run of this many on each side of a word tells code from such data. */
enum { SURROUNDINGS = 16 };

/* Outside the system instructions, the low bits of a word name registers and never an extension.
 * So the rest of it, its form, is disassembled only once. */
enum { REGISTER_BITS = 10, CLASS_SHIFT = 22, CLASS_COUNT = 1 << (32 - CLASS_SHIFT) };

typedef enum { UNSEEN, PRESENT, FIRST_EXTENSION, NO_INSTRUCTION = 0xff } Verdict;

/* Likewise for x86-64, where the forms that came last are kept. */
enum { X86_FORM_BITS = 16, LONGEST_X86 = 15 };

typedef struct {
    guint64 form;
    const Extension *lacks;
    size_t size;
} X86Form;

struct Scanner {
    Decoder *decoder;
    bool is_plain[CLASS_COUNT];
    guint8 *verdicts; /* by form */
    X86Form *forms;
};

/* Classes that ARMv8.0 filled, and whose long constants would make too many forms. */
static const struct {
    guint32 mask;
    guint32 value;
} plain_classes[] = {
    {0x7c000000, 0x14000000}, /* B and BL */
    {0x7c000000, 0x34000000}, /* CBZ, TBZ and their kin */
    {0x1f000000, 0x10000000}, /* ADR and ADRP */
    {0x1f800000, 0x11000000}, /* ADD and SUB with a constant */
    {0x1f000000, 0x12000000}, /* logic with a constant, and MOVZ and its kin */
    {0x3b000000, 0x39000000}, /* loads and stores with an unsigned offset */
    {0xfa000000, 0xa8000000}, /* those of 64-bit and 128-bit pairs */
};

Scanner *scanner_new(Decoder *decoder)
{
    Scanner *scanner = g_new0(Scanner, 1);
    scanner->decoder = decoder;
    scanner->verdicts = g_malloc0(1U << (32 - REGISTER_BITS));
    scanner->forms = g_new0(X86Form, 1U << X86_FORM_BITS);
    for (guint32 top = 0; top < CLASS_COUNT; top++) {
        for (size_t i = 0; i < G_N_ELEMENTS(plain_classes); i++)
            scanner->is_plain[top] |=
                (top << CLASS_SHIFT & plain_classes[i].mask) == plain_classes[i].value;
    }
    return scanner;
}

void scanner_free(Scanner *scanner)
{
    g_free(scanner->forms);
    g_free(scanner->verdicts);
    g_free(scanner);
}

Sighting sighting_of(const Instruction *instruction, guint64 address)
{
    Sighting sighting = {.extension = instruction->lacks, .address = address};
    g_strlcpy(sighting.text, instruction->text, sizeof sighting.text);
    g_strstrip(g_strdelimit(sighting.text, "\t", ' '));
    return sighting;
}

static unsigned gravity(const Extension *extension)
{
    static const unsigned by_excess[] = {[EXCESS_BASELINE] = 6,
                                         [EXCESS_KERNELS] = 5,
                                         [EXCESS_IN_LIBC] = 4,
                                         [EXCESS_IN_UNWINDER] = 3,
                                         [EXCESS_IN_LIBGCC] = 2};
    return !extension ? 0 : extension->optional ? 1 : by_excess[extension->excess];
}

/* Instructions are little-endian on every AArch64 system. */
static guint32 word_at(const guint8 *code, size_t index)
{
    guint32 word;
    memcpy(&word, code + index * sizeof word, sizeof word);
    return GUINT32_FROM_LE(word);
}

static Verdict disassemble_word(Scanner *scanner, guint32 word, Instruction *instruction)
{
    guint32 bytes = GUINT32_TO_LE(word);
    decoder_identify(scanner->decoder, EM_AARCH64, (guint8 *)&bytes, sizeof bytes, 0, instruction);
    return instruction->lacks  ? FIRST_EXTENSION + (instruction->lacks -
                                                   decoder_aarch64_extensions(scanner->decoder))
           : instruction->size ? PRESENT
                               : NO_INSTRUCTION;
}

static inline Verdict judge(Scanner *scanner, guint32 word)
{
    enum { NOP = 0xd503201f };
    if (scanner->is_plain[word >> CLASS_SHIFT] || word == NOP ||
        (word & 0xff000010) == 0x54000000 /* B.cond */)
        return PRESENT;
    guint8 *known = &scanner->verdicts[word >> REGISTER_BITS];
    if (*known && word >> 24 != 0x54)
        return *known;
    if (word <= G_MAXUINT16) /* padding, or else a small number */
        return word ? NO_INSTRUCTION : PRESENT;
    if ((word & 0xfffff01f) == NOP) /* Hints do nothing where they are unknown. */
        return PRESENT;

    Instruction instruction;
    Verdict verdict = disassemble_word(scanner, word, &instruction);
    if (verdict != NO_INSTRUCTION && word >> 24 != 0xd5)
        *known = verdict;
    return verdict;
}

static gboolean is_among_code(Scanner *scanner, const guint8 *code, size_t count, size_t index)
{
    for (size_t i = index - MIN(index, SURROUNDINGS); i < MIN(count, index + SURROUNDINGS); i++) {
        if (judge(scanner, word_at(code, i)) == NO_INSTRUCTION)
            return FALSE;
    }
    return TRUE;
}

/* What compilers link into any file, and run only where the CPU has it: out-of-line atomics, which
 * skip the new instruction with CBZ W16, and the unwinder's CNTD. */
static gboolean is_compilers_own(const guint8 *code, size_t index)
{
    return (index > 0 && (word_at(code, index - 1) & 0xff00001f) == 0x34000010) ||
           (word_at(code, index) & ~0x1fU) == 0x04e0e3e0;
}

/* A flag for each word that LDR loads as a constant. Older compilers put those after a function. */
static bool *find_constants(const guint8 *code, size_t count)
{
    bool *constants = g_new0(bool, count);
    for (size_t i = 0; i < count; i++) {
        guint32 word = word_at(code, i);
        if ((word & 0x3b000000) != 0x18000000)
            continue;
        size_t first = i + (word >> 5 & 0x3ffff) - (word >> 5 & 0x40000);
        size_t length = (size_t)1 << (word >> 30);
        for (size_t at = first; at < count && at - first < length; at++)
            constants[at] = TRUE;
    }
    return constants;
}

static void scan_aarch64(Scanner *scanner, const guint8 *code, const ElfSpan *section, Scan *scan)
{
    size_t count = section->size / sizeof(guint32);
    g_autofree bool *constants = NULL;
    for (size_t i = 0; i < count; i++) {
        guint32 word = word_at(code, i);
        scan->asks |= (word & 0xfffffc00) == 0xd5380400; /* MRS from ID_AA64* */
        Verdict verdict = judge(scanner, word);
        if (verdict == PRESENT || is_compilers_own(code, i))
            continue;
        scan->suspect = TRUE;
        if (verdict == NO_INSTRUCTION ||
            gravity(&decoder_aarch64_extensions(scanner->decoder)[verdict - FIRST_EXTENSION]) <=
                gravity(scan->gravest.extension) ||
            !is_among_code(scanner, code, count, i))
            continue;
        if (!constants)
            constants = find_constants(code, count);
        Instruction instruction;
        if (!constants[i] && disassemble_word(scanner, word, &instruction) == verdict)
            scan->gravest = sighting_of(&instruction, section->address + i * sizeof word);
    }
}

/* The bytes that settle an instruction's kind and length: its prefixes, its opcode, the byte after
 * that, and whether one more would ask for a displacement. 0 if they are too many for a number. */
static guint64 x86_form(const guint8 *bytes)
{
    static const bool is_prefix[256] = {
        [0x26] = 1, [0x2e] = 1, [0x36] = 1, [0x3e] = 1, [0x64] = 1, [0x65] = 1,
        [0x66] = 1, [0x67] = 1, [0xf0] = 1, [0xf2] = 1, [0xf3] = 1};
    size_t opcode = 0;
    while (opcode < sizeof(guint64) && (is_prefix[bytes[opcode]] || bytes[opcode] >> 4 == 4))
        opcode++;
    guint8 first = bytes[opcode];
    if (first == 0x0f)
        opcode += bytes[opcode + 1] == 0x38 || bytes[opcode + 1] == 0x3a ? 2 : 1;
    else
        opcode += first == 0x62                    ? 4
                  : first == 0xc4 || first == 0x8f ? 3
                  : first == 0xc5 || first == 0xd5 ? 2
                                                   : 0;
    if (opcode + 2 >= sizeof(guint64))
        return 0;

    /* PUSH, POP and the branches are common, and what follows them settles nothing. */
    gboolean is_bare = first >> 4 == 5 || first >> 4 == 7 || first == 0xe8 || first == 0xe9 ||
                       first == 0xeb ||
                       (first == 0x0f && bytes[opcode] >> 4 == 8 && bytes[opcode - 1] == 0x0f);
    guint64 form =
        2 + (!is_bare && (bytes[opcode + 1] & 0xc7) == 4 && (bytes[opcode + 2] & 7) == 5);
    for (size_t i = 0; i < opcode + 2 - is_bare; i++)
        form = form << 8 | bytes[i];
    return form;
}

static X86Form judge_x86(Scanner *scanner, const guint8 *bytes, size_t size)
{
    guint64 form = size >= LONGEST_X86 ? x86_form(bytes) : 0;
    X86Form *known = &scanner->forms[form * 0x9e3779b97f4a7c15 >> (64 - X86_FORM_BITS)];
    if (!form || known->form != form) {
        Instruction instruction;
        decoder_identify(scanner->decoder, EM_X86_64, bytes, size, 0, &instruction);
        *known = (X86Form){form, instruction.lacks, instruction.size};
    }
    return *known;
}

/* A sighting counts once the instructions after it are whole too. */
static void scan_x86(Scanner *scanner, const guint8 *code, const ElfSpan *section, Scan *scan)
{
    Sighting sighting = scan->gravest;
    size_t valid = SURROUNDINGS; /* in a row */
    size_t wanted = 0;
    X86Form form;
    for (size_t at = 0; at < section->size && !scan->asks; at += MAX(form.size, 1)) {
        form = judge_x86(scanner, code + at, section->size - at);
        scan->suspect |= form.lacks != NULL;
        scan->asks = form.size == 2 && code[at] == 0x0f && code[at + 1] == 0xa2; /* CPUID */
        if (!form.size) {
            valid = wanted = 0;
            sighting = scan->gravest;
        } else if (++valid > SURROUNDINGS && gravity(form.lacks) > gravity(sighting.extension)) {
            Instruction instruction;
            decoder_identify(scanner->decoder, EM_X86_64, code + at, form.size, 0, &instruction);
            sighting = sighting_of(&instruction, section->address + at);
            wanted = valid + SURROUNDINGS;
        } else if (valid == wanted) {
            scan->gravest = sighting;
        }
    }
    /* Code that asks picks among routines of every level. */
    scan->gravest = scan->asks ? (Sighting){0} : sighting;
}

/* Without its symbols, nothing tells 32-bit Arm's code from Thumb's or from data. */
Scan scanner_scan(Scanner *scanner, unsigned machine, GBytes *bytes, const GArray *code)
{
    const guint8 *start = g_bytes_get_data(bytes, NULL);
    Scan scan = {0};
    EACH_VALUE (const ElfSpan, section, code) {
        if (machine == EM_AARCH64)
            scan_aarch64(scanner, start + section->offset, section, &scan);
        else if (machine == EM_X86_64)
            scan_x86(scanner, start + section->offset, section, &scan);
    }
    scan.suspect |= scan.asks || machine == EM_ARM || !code->len;
    return scan;
}

const char *scan_beyond_first_aarch64(const ElfFacts *facts)
{
    Decoder *decoder = decoder_new(cpu_safest_for("armv8"), NULL);
    Scanner *scanner = scanner_new(decoder);
    const Extension *gravest =
        scanner_scan(scanner, EM_AARCH64, facts->bytes, facts->code).gravest.extension;
    const char *described = gravest ? gravest->described : NULL;
    scanner_free(scanner);
    decoder_free(decoder);
    return described;
}
