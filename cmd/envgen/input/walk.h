#pragma once

#include "input/member.h"

/* The member lasts for the call. */
typedef gboolean (*MemberHandler)(const Member *member, gpointer data, GError **error);

/* Fails with ERROR_INPUT unless the input is a file or a folder that can be read. */
gboolean walk_can_start(const Input *input, GError **error);

/* Whether the input is an archive of which a build sees the members. */
gboolean walk_unpacks(const Input *input);

/* The input's path, or for a firmware image that of its unpacked files. The caller frees it. */
char *walk_origin(const Input *input, GError **error);

/* Hands over all that a build sees of an input: each folder, then its members in bytewise order.
 * That leaves out what is excluded or filtered, devices, sockets and FIFOs; and, with a warning on
 * stderr, what may not be read and what no image can hold. In a source, those two are an error. */
gboolean walk_input(const Input *input, MemberHandler handle, gpointer data, GError **error);

/* The paths that the filter has left out. A folder stands for all that is in it. */
typedef struct {
    GPtrArray *ignored; /* by its rules */
    GPtrArray *outputs; /* as envgen's own */
} LeftOut;

void left_out_clear(LeftOut *left_out);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LeftOut, left_out_clear)

/* As walk_input(), and fills LEFT_OUT, which starts as zeroes. HANDLE may be NULL. */
gboolean walk_survey(const Input *input, MemberHandler handle, gpointer data, LeftOut *left_out,
                     GError **error);
