#pragma once

#include "graph/plan.h"
#include "spec/lock.h"

/* Takes PROFILE, and chooses its components. Returns NULL if there is any mistake among
 * DIAGNOSTICS. OUTPUTS may be NULL. */
Stack *stack_new(Profile *profile, const char *const *outputs, Diagnostics *diagnostics);

/* Takes PROFILE too, and chooses none: that is enough for plan_board(). */
Stack *stack_new_empty(Profile *profile, const char *const *outputs);

void stack_free(Stack *stack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stack, stack_free)

/* With nothing set, this asks for the whole build, to which envgen will give its downloads. */
typedef struct {
    const Lock *lock;     /* the steps download by themselves, and keep to what holds of this */
    const Node *branches; /* with a lock: for steps that it does not pin, as locking.h says */
    const char *shell;    /* the plan ends with this step, whose script only opens a shell */
    const char *terminal; /* that shell's TERM */
} PlanRequest;

Plan *plan_build(const Stack *stack, PlanRequest request);

/* Plans what workbench.h describes, for the user who works in FOLDER, a real path. */
Plan *plan_workbench(const Stack *stack, const char *folder);

typedef enum {
    GOAL_ROOTFS,
    GOAL_SYSROOT,
    GOAL_RETEST, /* see retest.h for these three */
    GOAL_RUN,
    GOAL_DEBUG,
} BoardGoal;

typedef struct {
    BoardGoal goal;
    const char *tarball;      /* to retest, run or debug */
    const char *const *words; /* the script of it that a retest runs, and its arguments */
    const char *occasion;     /* an engine retests anew for each value */
    const char *symbols;      /* the debug tarball, or NULL */
} BoardRequest;

/* Plans some files of the stack's board. The last step leaves them as STEP.tar. */
Plan *plan_board(const Stack *stack, BoardRequest request);
