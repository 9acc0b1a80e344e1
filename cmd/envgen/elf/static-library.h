#pragma once

#include <glib.h>

/* A file inside a static library. It need not be ELF: it may be a compiler's bitcode. */
typedef struct {
    char *name;
    GBytes *bytes;
} LibraryMember;

/* Whether the bytes start as an ar archive does that holds its members, as a thin one does not. */
gboolean static_library_has_magic(GBytes *bytes);

/* The LibraryMembers in order, or NULL with ERROR_INPUT if it is damaged. The caller frees them. */
GPtrArray *static_library_members(GBytes *bytes, GError **error);
