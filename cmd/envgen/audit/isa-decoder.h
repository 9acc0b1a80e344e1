/* Reads one instruction: whether the CPU has it, and where the code goes on. */
#pragma once

#include "audit/isa-llvm.h"
#include "audit/isa.h"

typedef struct {
    const char *described;
    Excess excess;
    const char *features; /* on Arm, LLVM's names for it */
    unsigned since;       /* the first release of LLVM with those, if not all have them */
    gboolean optional;    /* some chips with that CPU have it */
} Extension;

typedef enum {
    FLOW_ON,
    FLOW_CALL,
    FLOW_JUMP,
    FLOW_LEAVE, /* a return, a system call, or whatever else cannot be followed */
    FLOW_TRAP,
} Flow;

/* What a 32-bit Arm instruction shows of the return address. */
typedef enum {
    LINK_UNSEEN,
    LINK_FRESH, /* it is saved, or returned to without having been: no call came before */
    LINK_RESTORED,
} Link;

enum { NO_REGISTER = -1, REGISTER_COUNT = 32 };

/* The sum of two registers and an offset, or the word at that address. */
typedef struct {
    gboolean known;
    int base;
    int index;
    guint64 offset;
    gboolean loads;
} Operand;

typedef struct {
    size_t size;            /* 0 if the bytes are no instruction */
    const Extension *lacks; /* or NULL, if the CPU has it */
    char text[LLVM_TEXT_SIZE];

    Flow flow;
    gboolean conditional;
    Link link;
    int written;     /* the register that gets the operand; 0 is a function's first argument */
    Operand operand; /* that value, or the target of a call or a jump */
} Instruction;

typedef struct Decoder Decoder;

/* For the CPU's own machine and, on AArch64, for 32-bit Arm. FPU may be NULL. LLVM is loaded. */
Decoder *decoder_new(const Cpu *cpu, const char *fpu);
void decoder_free(Decoder *decoder);

/* Its own copy of aarch64_extensions, which says what is optional for its CPU. */
const Extension *decoder_aarch64_extensions(const Decoder *decoder);

/* Sets the size, the text and what the CPU lacks. On 32-bit Arm, an odd ADDRESS means Thumb. */
void decoder_identify(Decoder *decoder, unsigned machine, const guint8 *bytes, size_t size,
                      guint64 address, Instruction *instruction);

/* Sets the other members too. */
void decoder_read(Decoder *decoder, unsigned machine, const guint8 *bytes, size_t size,
                  guint64 address, Instruction *instruction);

/* The machines' parts of those. */

/* Each list ends with an empty entry. */
enum { MOST_EXTENSIONS = 63 };
extern const Extension aarch64_extensions[], arm_extensions[], unknown_extension;

void arm_interpret(unsigned machine, const guint8 *bytes, guint64 address,
                   Instruction *instruction);

typedef struct X86Levels X86Levels;
X86Levels *x86_levels_new(const Cpu *cpu);
void x86_levels_free(X86Levels *levels);
const Extension *x86_lacks(X86Levels *levels, const guint8 *bytes, const Instruction *instruction);
void x86_interpret(guint64 address, Instruction *instruction);
