#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): glibc wants it for memmem() */
#include "device/remote.h"

#include "base/process.h"

#include <glib/gstdio.h>

enum { RAN_OUT_OF_TIME = 124, LONGEST_COMPLAINT = 2000 };

/* A server's exit status cannot tell a lost connection from a failure, and a login may print a
 * greeting. So the output stands between two marks, and the status and stderr follow the second. */
#define FRAMED                                                                                     \
    "echo \"$0\"\n"                                                                                \
    "{ said=$(watched \"$@\" 2>&1 >&3); status=$?; } 3>&1\n"                                       \
    "printf '%s %s %s\\n' \"$0\" \"$status\" \"$said\"\n"

typedef struct {
    const char *prefix;
    /* Takes what follows that, up to a slash. Returns whether it is well formed. */
    gboolean (*address)(Remote *remote, const char *address);
    gboolean (*connect)(Remote *remote, GError **error); /* may be NULL */
    const char *const *shell;                            /* the words before a command line */
} Transport;

struct Remote {
    const Transport *transport;
    char *name;
    char *place;
    GPtrArray *words; /* of the program, before the transport's `shell`; ends with NULL */
    char *host;       /* for ssh, which wants it after those */
    char *mark;
    ScratchFolder *scratch;
    ScratchFolder *sockets; /* whose path must be short */
};

static void add_words(Remote *remote, const char *const *words)
{
    for (; *words; words++)
        g_ptr_array_insert(remote->words, (int)remote->words->len - 1, g_strdup(*words));
}

static const char **command_of(const Remote *remote, const char *const *options, const char *line)
{
    return words_join((const char *const *)remote->words->pdata, options,
                      remote->host ? WORDS("--", remote->host, line) : WORDS(line), NULL);
}

static gboolean ssh_address(Remote *remote, const char *address)
{
    g_autofree char *uri = g_strconcat("ssh://", address, NULL);
    g_autofree char *user = NULL;
    int port = -1;
    if (!g_uri_split(uri, G_URI_FLAGS_NONE, NULL, &user, &remote->host, &port, NULL, NULL, NULL,
                     NULL) ||
        strpbrk(address, "?#") ||
        !text_matches("^\\w[-\\w.]*$|^[[:xdigit:]:.]+(%\\w+)?$",
                      remote->host ? remote->host : "") ||
        (user && !text_matches("^\\w[-\\w.@]*$", user)))
        return FALSE;
    g_autofree char *number = g_strdup_printf("%d", port);
    add_words(remote, WORDS("ssh", "-T", "-a", "-x", "-oRemoteCommand=none",
                            "-oClearAllForwardings=yes", "-oServerAliveInterval=10"));
    add_words(remote, user ? WORDS("-l", user) : WORDS(NULL));
    add_words(remote, port >= 0 ? WORDS("-p", number) : WORDS(NULL));
    return TRUE;
}

/* All commands share one connection, which ends with envgen. */
static gboolean ssh_connect(Remote *remote, GError **error)
{
    if (!(remote->sockets = scratch_folder_new(g_get_tmp_dir(), error)))
        return FALSE;
    g_autofree char *socket = g_build_filename(remote->sockets, "ssh", NULL);
    g_autoptr(GString) escaped = g_string_new(socket);
    g_string_replace(escaped, "%", "%%", 0);
    add_words(remote, WORDS("-S", escaped->str));

    g_autofree const char **argv =
        command_of(remote, WORDS("-N", "-oControlMaster=yes", "-oControlPersist=no"), NULL);
    if (process_start_companion(argv, socket, error))
        return TRUE;
    g_prefix_error(error, "cannot reach %s: ", remote->name);
    return FALSE;
}

static gboolean adb_address(Remote *remote, const char *serial)
{
    add_words(remote, WORDS("adb", *serial ? "-s" : NULL, serial));
    return text_matches("^[!-~]*$", serial);
}

static gboolean adb_connect(Remote *remote, GError **error)
{
    g_autofree const char **argv = command_of(remote, WORDS("features"), NULL);
    g_autoptr(GError) failure = NULL;
    g_autofree char *features = process_output(argv, &failure);
    if (!features)
        return FAIL(error, ERROR_MACHINE, "cannot reach %s: %s", remote->name, failure->message);
    return strstr(features, "shell_v2") ||
           FAIL(error, ERROR_MACHINE,
                "the adbd of %s is older than Android 7's, and garbles files; use ssh",
                remote->name);
}

static gboolean local_address(Remote *remote, const char *address)
{
    add_words(remote, WORDS("sh"));
    return !*address;
}

/* Without that proxy, ssh would hide the loss of the shared connection by making another. */
static const Transport transports[] = {
    {"ssh://", ssh_address, ssh_connect, WORDS("-oControlMaster=no", "-oProxyCommand=false")},
    {"adb://", adb_address, adb_connect, WORDS("shell", "-T")},
    {"local", local_address, NULL, WORDS("-c")},
};

Remote *remote_new(const char *target, GError **error)
{
    g_autoptr(Remote) remote = g_new0(Remote, 1);
    remote->words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(remote->words, NULL);
    for (const Transport *at = transports; at < transports + G_N_ELEMENTS(transports); at++) {
        if (!g_str_has_prefix(target, at->prefix))
            continue;
        const char *rest = target + strlen(at->prefix), *place = strchr(rest, '/');
        g_autofree char *address = g_strndup(rest, strcspn(rest, "/"));
        g_autofree char *name = g_strconcat(at->prefix, address, NULL);
        remote->transport = at;
        remote->name = text_printable(name);
        remote->place = place && place[1] ? g_strdup(place) : NULL;
        if (!strchr(target, '\n') && at->address(remote, address))
            return g_steal_pointer(&remote);
    }
    /* It is not repeated, since it may hold a password. */
    return FAIL_NULL(error, ERROR_INPUT,
                     "--on takes ssh://[USER@]HOST[:PORT], adb://[SERIAL] or local, with no "
                     "password");
}

void remote_free(Remote *remote)
{
    process_stop_companion();
    g_clear_pointer(&remote->sockets, scratch_folder_free);
    g_clear_pointer(&remote->scratch, scratch_folder_free);
    g_ptr_array_unref(remote->words);
    g_free(remote->mark);
    g_free(remote->host);
    g_free(remote->place);
    g_free(remote->name);
    g_free(remote);
}

const char *remote_name(const Remote *remote)
{
    return remote->name;
}

const char *remote_place(const Remote *remote)
{
    return remote->place;
}

const char *remote_scratch(const Remote *remote)
{
    return remote->scratch;
}

gboolean remote_connect(Remote *remote, GError **error)
{
    process_catch_signals();
    remote->mark = g_uuid_string_random();
    remote->scratch = scratch_folder_for_large_files(error);
    return remote->scratch &&
           (!remote->transport->connect || remote->transport->connect(remote, error));
}

/* The login shell makes way, so that the parent which `watched` looks at is the server. */
static char *command_line(const Remote *remote, RemoteCall call, const char *ending)
{
    g_autofree char *path = g_strconcat("device/", call.script, NULL);
    const char *script = call.script ? file_template(path) : "";
    g_autofree char *driver = g_strconcat(file_template("device/watch.sh"), ending, NULL);
    g_autofree char *seconds = g_strdup_printf("%u", call.seconds);
    g_autofree const char **words =
        words_join(WORDS(driver, remote->mark, seconds, "sh", "-c", script, call.script),
                   call.arguments ? call.arguments : WORDS(NULL), NULL);
    GString *line = g_string_new("exec sh -c");
    for (const char **word = words; *word; word++) {
        g_autofree char *quoted = text_shell_word(*word);
        g_string_append_printf(line, " %s", quoted);
    }
    return g_string_free(line, FALSE);
}

/* Its first lines, each safe to show. */
static char *shown_complaint(const char *text)
{
    g_autofree char *start = g_strstrip(g_strndup(text, LONGEST_COMPLAINT));
    return text_printable_lines(start);
}

static GBytes *unframe(const Remote *remote, RemoteCall call, GBytes *all, const GError *failure,
                       GError **error)
{
    const char *text = bytes_text(all), *end = text + g_bytes_get_size(all);
    size_t size = strlen(remote->mark);
    const char *first = memmem(text, (size_t)(end - text), remote->mark, size);
    const char *start = first ? MIN(first + size + 1, end) : end;
    const char *second = memmem(start, (size_t)(end - start), remote->mark, size);
    if (!second || end[-1] != '\n') {
        const char *colon = failure ? strchr(failure->message, ':') : NULL;
        g_autofree char *reason = shown_complaint(colon ? colon + 1 : "");
        return FAIL_NULL(error, ERROR_MACHINE, "lost the connection to %s%s%s", remote->name,
                         *reason ? ": " : "", reason);
    }

    g_autofree char *trailer = g_strndup(second + size, (size_t)(end - second) - size);
    char *said = NULL;
    int status = (int)g_ascii_strtoull(trailer, &said, 10);
    g_autofree char *complaint = shown_complaint(said);
    if (status == RAN_OUT_OF_TIME)
        return FAIL_NULL(error, ERROR_MACHINE, "%s hung, and was stopped after %u seconds",
                         remote->name, call.seconds);
    if (status && !call.status)
        return FAIL_NULL(error, ERROR_MACHINE, "on %s: %s", remote->name,
                         *complaint ? complaint : "a script failed, and did not say why");
    if (call.status)
        *call.status = status;
    return g_bytes_new_from_bytes(all, (size_t)(start - text), (size_t)(second - start));
}

GBytes *remote_ask(Remote *remote, RemoteCall call, GError **error)
{
    g_autofree char *input = g_build_filename(remote->scratch, "input", NULL);
    g_autofree char *output = g_build_filename(remote->scratch, "output", NULL);
    if (call.text && !file_write(input, call.text, strlen(call.text), 0600, error))
        return NULL;
    g_autofree char *line = command_line(remote, call, FRAMED);
    g_autofree const char **argv = command_of(remote, remote->transport->shell, line);
    g_autoptr(GError) failure = NULL;
    process_save(argv, call.text ? input : call.input, output, &failure);
    if (failure && !g_error_matches(failure, ENVGEN_ERROR, ERROR_FAILED)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    g_autoptr(GBytes) all = file_map(output, error);
    g_unlink(output); /* so that the next answer does not overwrite this one */
    return all ? unframe(remote, call, all, failure, error) : NULL;
}

GStrv remote_ask_lines(Remote *remote, RemoteCall call, GError **error)
{
    g_autoptr(GBytes) answer = remote_ask(remote, call, error);
    g_autofree char *text = answer ? bytes_start(answer, G_MAXINT) : NULL;
    if (text && g_str_has_suffix(text, "\n"))
        text[strlen(text) - 1] = '\0';
    return text ? g_strsplit(text, "\n", 0) : NULL;
}

gboolean remote_attach(Remote *remote, RemoteCall call, GError **error)
{
    g_autofree char *line = command_line(remote, call, "watched \"$@\"\n");
    g_autofree const char **argv = command_of(remote, remote->transport->shell, line);
    g_autoptr(GError) failure = NULL;
    process_attach(argv, &failure);

    /* Its status may be that of a client which has lost its server. */
    g_autoptr(GBytes) sign_of_life = remote_ask(remote, (RemoteCall){0}, error);
    if (sign_of_life && failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return sign_of_life && !*error;
}
