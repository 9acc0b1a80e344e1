#pragma once

#include "store/member.h"

/* The member lasts for the call. */
typedef gboolean (*MemberHandler)(const Member *member, gpointer data, GError **error);

/* Fails with ERROR_INPUT unless the input is a file or a folder that can be read. */
gboolean walk_can_start(const Input *input, GError **error);

/* Hands over all that a build sees of an input: each folder, then its members in bytewise order.
 * That leaves out what is excluded, devices, sockets and FIFOs; and, with a warning on stderr, what
 * may not be read and what no image can hold. */
gboolean walk_input(const Input *input, MemberHandler handle, gpointer data, GError **error);
