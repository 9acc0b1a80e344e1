/* x86-64's levels, and where its instructions lead. LLVM decodes all instructions for any CPU, so
 * their encodings and names tell the level. The levels are closed sets: what is new is in none. */
#include "audit/isa-decoder.h"

#include "base/text.h"

/* Patterns are for "ENCODING MNEMONIC ", then "ymm " and "ptr " if it has such operands. */
static const struct {
    const char *feature; /* of a Cpu, or NULL if none can have it */
    const char *name;
    const char *pattern;
} sets[] = {
    {"avx512", "AVX-512, of x86-64-v4", "^evex |^vex k"},
    {NULL, "AMX", "^vex (t|(ld|st)tilecfg)"},
    {NULL, "AVX-VNNI and its kin", "^vex (vpdp|vpmadd52|vcvtne|vbcstne|cmp\\w+xadd)"},
    {NULL, "the SHA, GFNI or VAES instructions",
     " v?(sha[125]|sm[34]|gf2p8)|^vex v(aes|pclmul)\\w+ ymm"},
    {NULL, "the ADX or RDSEED instructions", " (adcx|adox|rdseed) "},
    {NULL, "AMD's own extensions",
     "^xop |^vex (vfn?m(add|sub)+[ps][sd]|vpermil2p.) | (extrq|insertq|movnts[sd]) "},
    {NULL, "an extension that is newer than the CPU",
     "^rex2 | (clflushopt|clwb|movdiri|movdir64b|rdpid|serialize|tpause|umonitor|umwait) "},
    {"fma", "FMA, of x86-64-v3", "^vex vfn?m"},
    {"f16c", "F16C, of x86-64-v3", "^vex vcvtp(h2ps|s2ph) "},
    {"bmi2", "BMI, of x86-64-v3", "^vex [^v]"},
    {"movbe", "LZCNT, MOVBE or RDRAND", " (lzcnt|movbe|rdrand) "},
    {"avx2", "AVX2, of x86-64-v3",
     "^vex v(p?gather|pbroadcast|\\w+i128 |pblendd |pmaskmov|ps(ll|rl|ra)v|"
     "(p(?!ermil|erm2f|test)\\w+|mpsadbw|movntdqa) ymm|broadcasts. (?!(ymm )?ptr))"},
    {"avx", "AVX", "^vex "},
    {"aes", "the AES or PCLMUL instructions", " (aes|pclmul)"},
    {"sse4", "SSE4, of x86-64-v2",
     " (p?blend|dpp[sd]|(extract|insert)ps|movntdqa|mpsadbw|packusdw|pcmp(eqq|gtq|[ei]str)|"
     "p(extr|insr)[bdq]|phminposuw|p(max|min)(sb|sd|ud|uw)|pmov[sz]x|pmul(dq|ld)|ptest|round[ps]|"
     "crc32)"},
    {"sse4", "SSSE3, of x86-64-v2", " p(abs|alignr|hadd|hsub|maddubsw|mulhrsw|shufb|sign)"},
    {"sse4", "SSE3, of x86-64-v2", " (addsubp|h(add|sub)p|lddqu|mov(d|sh|sl)dup|fisttp)"},
    {"sse4", "POPCNT or CMPXCHG16B, of x86-64-v2", " (popcnt|cmpxchg16b) "},
};

struct X86Levels {
    const Cpu *cpu;
    GRegex *patterns[G_N_ELEMENTS(sets)];
    Extension extensions[G_N_ELEMENTS(sets)];
    GHashTable *verdicts; /* by the text that the patterns are for */
};

X86Levels *x86_levels_new(const Cpu *cpu)
{
    X86Levels *levels = g_new0(X86Levels, 1);
    levels->cpu = cpu;
    levels->verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        levels->patterns[i] = g_regex_new(sets[i].pattern, G_REGEX_RAW, 0, NULL);
        /* With AVX or later allowed, a compiler leaves hardly a function without them. */
        gboolean spreads = sets[i].feature && strstr(sets[i].pattern, "vex ");
        levels->extensions[i] =
            (Extension){sets[i].name, .excess = spreads ? EXCESS_BASELINE : EXCESS_KERNELS};
    }
    return levels;
}

void x86_levels_free(X86Levels *levels)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        g_regex_unref(levels->patterns[i]);
    g_hash_table_unref(levels->verdicts);
    g_free(levels);
}

static const char *encoding_of(const guint8 *bytes, size_t size)
{
    static const guint8 prefixes[] = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x67};
    for (; size > 1 && memchr(prefixes, *bytes, sizeof prefixes); size--)
        bytes++;
    return *bytes == 0x62                                  ? "evex"
           : *bytes == 0xc4 || *bytes == 0xc5              ? "vex"
           : *bytes == 0xd5                                ? "rex2"
           : *bytes == 0x8f && size > 1 && bytes[1] & 0x18 ? "xop"
                                                           : "plain";
}

/* The text from the mnemonic on. LLVM puts two tabs after a prefix, and one after "{vex}". */
static const char *skip_prefixes(const char *text)
{
    for (const char *end; (end = strstr(text, "\t\t")) || (end = strstr(text, "}\t"));)
        text = end + 1;
    return text + strspn(text, "\t ");
}

const Extension *x86_lacks(X86Levels *levels, const guint8 *bytes, const Instruction *instruction)
{
    const char *text = skip_prefixes(instruction->text);
    size_t length = strcspn(text, "\t ");
    char form[2 * LLVM_TEXT_SIZE];
    char *end = g_stpcpy(g_stpcpy(form, encoding_of(bytes, instruction->size)), " ");
    memcpy(end, text, length);
    end = g_stpcpy(end + length, strstr(text, "ymm") ? " ymm " : " ");
    g_stpcpy(end, strchr(text, '[') ? "ptr " : "");

    gpointer lacks = NULL;
    if (g_hash_table_lookup_extended(levels->verdicts, form, NULL, &lacks))
        return lacks;
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        if (g_regex_match(levels->patterns[i], form, 0, NULL)) {
            gboolean has = sets[i].feature && cpu_has(levels->cpu, sets[i].feature);
            lacks = has ? NULL : &levels->extensions[i];
            break;
        }
    }
    g_hash_table_insert(levels->verdicts, g_strdup(form), lacks);
    return lacks;
}

/* A number, which counts from ORIGIN, or an address that counts from NEXT. */
static Operand operand_of(const char *text, guint64 origin, guint64 next)
{
    Operand operand = {TRUE, NO_REGISTER, NO_REGISTER, 0, strstr(text, "ptr") != NULL};
    const char *relative = strstr(text, "[rip ");
    if (relative) {
        const char *sign = relative + strlen("[rip ");
        guint64 distance = g_ascii_strtoull(sign + 1, NULL, 10);
        operand.offset = *sign == '-' ? next - distance : next + distance;
    } else if (g_ascii_isdigit(*text) || *text == '-') {
        operand.offset = origin + g_ascii_strtoll(text, NULL, 10);
    } else {
        operand.known = FALSE;
    }
    return operand;
}

/* Of the registers it follows only the first argument, which leads to main(). */
void x86_interpret(guint64 address, Instruction *instruction)
{
    const char *text = skip_prefixes(instruction->text);
    size_t length = strcspn(text, "\t ");
    const char *operands = text + length + strspn(text + length, "\t ");
    g_autofree char *mnemonic = g_strndup(text, length);
    guint64 next = address + instruction->size;

    if (*mnemonic == 'j' || g_str_has_prefix(mnemonic, "loop") || g_str_equal(mnemonic, "call")) {
        instruction->flow = *mnemonic == 'c' ? FLOW_CALL : FLOW_JUMP;
        instruction->conditional = *mnemonic != 'c' && !g_str_equal(mnemonic, "jmp");
        instruction->operand = operand_of(operands, next, next);
    } else if (g_strv_contains(WORDS("hlt", "int3", "ud2"), mnemonic)) {
        instruction->flow = FLOW_TRAP;
    } else if (strstr(mnemonic, "ret") ||
               g_strv_contains(WORDS("int", "ljmp", "syscall", "xbegin"), mnemonic)) {
        instruction->flow = FLOW_LEAVE;
    } else if (g_str_has_prefix(operands, "rdi, ") || g_str_has_prefix(operands, "edi, ")) {
        instruction->written = 0;
        if (g_strv_contains(WORDS("lea", "mov"), mnemonic))
            instruction->operand = operand_of(operands + strlen("rdi, "), 0, next);
    }
}
