#pragma once

#include "plan/stack.h"

/* Checks what the component's recipe requires of the board and of its own options. */
gboolean requirements_check(const Component *component, const Board *board,
                            Diagnostics *diagnostics);
