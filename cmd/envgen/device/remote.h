#pragma once

#include "base/files.h"

/* The way to a running machine's shell: the user's own ssh or adb, or none for this machine.
 * Whatever is started there ends when the connection does. */
typedef struct Remote Remote;

/* Reads ssh://[USER@]HOST[:PORT], adb://[SERIAL] or local, which a /FOLDER may follow. It starts
 * nothing, and fails with ERROR_INPUT. */
Remote *remote_new(const char *target, GError **error);
void remote_free(Remote *remote);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remote, remote_free)

/* The target without its folder, safe to show. */
const char *remote_name(const Remote *remote);

/* The folder that the user named, or NULL. */
const char *remote_place(const Remote *remote);

/* A folder of this machine that lasts as long as REMOTE, once that is connected. */
const char *remote_scratch(const Remote *remote);

/* One can be connected at a time. Only here can ssh ask for a password, or about a new host's key.
 * From here on a signal stops what runs; see process_catch_signals(). */
gboolean remote_connect(Remote *remote, GError **error);

typedef struct {
    const char *script;           /* the name of one in templates/device/, or NULL for none */
    const char *const *arguments; /* may be NULL, like the next three */
    const char *input;            /* a file of this machine */
    const char *text;             /* the input, if that is no file */
    int *status;                  /* gets the exit status; without it, any but 0 is an error */
    unsigned seconds;             /* after which it is stopped; 0 for no limit */
} RemoteCall;

enum { REMOTE_BRIEF = 600 }; /* seconds for a script that only looks around */

/* Runs a script there, and returns its stdout, which no NUL follows. Fails with ERROR_MACHINE,
 * also if the connection is lost. */
GBytes *remote_ask(Remote *remote, RemoteCall call, GError **error);

/* Likewise as lines. The caller frees them. */
GStrv remote_ask_lines(Remote *remote, RemoteCall call, GError **error);

/* Runs the call's script with its arguments on envgen's own streams. Fails as process_attach()
 * does, unless the connection is lost. */
gboolean remote_attach(Remote *remote, RemoteCall call, GError **error);
