#pragma once

#include <glib.h>

/* Loops over a GPtrArray: `EACH (const Step, step, plan->steps) ...`. Elements are never NULL. */
#define EACH(Type, name, array)                                                                    \
    for (Type **name##_at = (Type **)(array)->pdata,                                               \
              **name##_end = name##_at ? name##_at + (array)->len : NULL, *name = NULL;            \
         name##_at != name##_end && (name = *name##_at); name##_at++)

/* Loops over a GArray, as EACH does over a GPtrArray. */
#define EACH_VALUE(Type, name, array)                                                              \
    for (Type *name = (Type *)(array)->data, *name##_end = name ? name + (array)->len : NULL;      \
         name != name##_end; name++)
