/* Names for what Arm has added to its architectures. LLVM knows which instructions each has. A
 * disassembler gains them from the top down, so an extension comes after those that it implies. */
#include "audit/isa-decoder.h"

#define NEWER "an extension that is newer than the CPU"

const Extension unknown_extension = {NEWER, .excess = EXCESS_KERNELS};

const Extension aarch64_extensions[] = {
    {"the AES instructions", EXCESS_KERNELS, .features = "+aes"},
    {"the SHA-1 and SHA-256 instructions", EXCESS_KERNELS, .features = "+sha2"},
    {"the atomic instructions of ARMv8.1", EXCESS_BASELINE, .features = "+lse"},
    {"the rounding multiplications of ARMv8.1", EXCESS_KERNELS, .features = "+rdm"},
    {"the limited ordering regions of ARMv8.1", EXCESS_KERNELS, .features = "+lor"},
    {"half-precision arithmetic", EXCESS_KERNELS, .features = "+fullfp16"},
    {"widening half-precision arithmetic", EXCESS_KERNELS, .features = "+fp16fml"},
    {"dot-product instructions", EXCESS_KERNELS, .features = "+dotprod"},
    {"the SHA-3 and SHA-512 instructions", EXCESS_KERNELS, .features = "+sha3"},
    {"the SM3 and SM4 instructions", EXCESS_KERNELS, .features = "+sm4"},
    {"cache cleaning for persistent memory", EXCESS_KERNELS, .features = "+ccpp,+ccdp"},
    {"the RCpc loads of ARMv8.3", EXCESS_BASELINE, .features = "+rcpc"},
    {"the pointer authentication of ARMv8.3", EXCESS_BASELINE, .features = "+pauth"},
    {"the JavaScript conversion of ARMv8.3", EXCESS_KERNELS, .features = "+jsconv"},
    {"the complex arithmetic of ARMv8.3", EXCESS_KERNELS, .features = "+complxnum"},
    {"the RCpc loads and stores of ARMv8.4", EXCESS_BASELINE, .features = "+rcpc-immo"},
    {"the flag instructions of ARMv8.4 and 8.5", EXCESS_KERNELS, .features = "+flagm,+altnzcv"},
    {"the data-independent timing of ARMv8.4", EXCESS_KERNELS, .features = "+dit"},
    {"the rounding instructions of ARMv8.5", EXCESS_KERNELS, .features = "+fptoint"},
    {"the speculation controls of ARMv8.5", EXCESS_KERNELS, .features = "+sb,+ssbs,+predres"},
    {"the random numbers of ARMv8.5", EXCESS_KERNELS, .features = "+rand"},
    {"memory tagging", EXCESS_IN_UNWINDER, .features = "+mte"},
    {"bfloat16 arithmetic", EXCESS_KERNELS, .features = "+bf16"},
    {"8-bit matrix instructions", EXCESS_KERNELS, .features = "+i8mm"},
    {"the instructions of ARMv8.7", EXCESS_KERNELS, .features = "+ls64,+wfxt,+xs"},
    {"the hinted branches of ARMv8.8", EXCESS_BASELINE, .features = "+hbc"},
    {"the memory copying of ARMv8.8", EXCESS_IN_LIBC, .features = "+mops"},
    {"the short sequences of ARMv8.9", EXCESS_BASELINE, .features = "+cssc", .since = 16},
    {"the RCpc loads and stores of ARMv8.9", EXCESS_BASELINE, .features = "+rcpc3", .since = 16},
    {"128-bit atomic instructions", EXCESS_BASELINE, .features = "+lse128", .since = 16},
    {"SVE", EXCESS_IN_LIBC, .features = "+sve,+f32mm,+f64mm"},
    {"SVE2", EXCESS_KERNELS, .features = "+sve2"},
    {"SME", EXCESS_IN_LIBGCC, .features = "+sme"},
    {NEWER, EXCESS_IN_LIBGCC, .features = "+all", .since = 15},
    {0},
};

const Extension arm_extensions[] = {
    {"ARMv7", EXCESS_BASELINE, .features = "+v7,+db"},
    {"the divide instructions of ARMv7VE", EXCESS_BASELINE, .features = "+hwdiv,+hwdiv-arm"},
    {"VFPv3 with 32 registers", EXCESS_BASELINE, .features = "+vfp3"},
    {"NEON", EXCESS_BASELINE, .features = "+neon"},
    {"half-precision conversions", EXCESS_BASELINE, .features = "+fp16"},
    {"VFPv4", EXCESS_BASELINE, .features = "+vfp4"},
    {"ARMv8", EXCESS_BASELINE, .features = "+v8,+fp-armv8,+crc"},
    {"the AES and SHA instructions", EXCESS_KERNELS, .features = "+aes,+sha2"},
    {"the rounding multiplications of ARMv8.1", EXCESS_KERNELS, .features = "+v8.1a"},
    {"half-precision arithmetic", EXCESS_KERNELS, .features = "+fullfp16,+fp16fml"},
    {"dot-product instructions", EXCESS_KERNELS, .features = "+dotprod"},
    {"bfloat16 arithmetic", EXCESS_KERNELS, .features = "+bf16"},
    {"8-bit matrix instructions", EXCESS_KERNELS, .features = "+i8mm"},
    {NEWER, EXCESS_KERNELS, .features = "+v8.7a"},
    {0},
};

G_STATIC_ASSERT(G_N_ELEMENTS(aarch64_extensions) <= MOST_EXTENSIONS + 1);
G_STATIC_ASSERT(G_N_ELEMENTS(arm_extensions) <= MOST_EXTENSIONS + 1);
