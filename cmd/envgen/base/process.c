#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): glibc wants it for F_SETSIG */
#include "base/process.h"

#include "base/files.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { LIFELINE_DESCRIPTOR = 10 }; /* beyond those that scripts use */

enum { SECONDS_TO_STOP = 10 };

static volatile sig_atomic_t caught_signal;
static volatile sig_atomic_t running; /* an attached process, or minus the group of any other */

static volatile sig_atomic_t companion;

/* An attached program is not asked, since Docker's client would go on waiting for its container. */
static void stop_running(gboolean insist)
{
    if (!running)
        return;
    kill(running, insist || running > 0 ? SIGKILL : SIGTERM);
    alarm(SECONDS_TO_STOP);
}

void process_kill(void)
{
    pid_t id = running;
    if (id)
        kill(id, SIGKILL);
}

/* Docker 20.10's client can hang as it cancels a BuildKit build. Its death does end the build. */
static void lose_patience(G_GNUC_UNUSED int number)
{
    stop_running(TRUE);
}

/* The first signal asks the program and its children to stop; a second one insists. A reader that
 * has gone sends SIGPIPE with every write, which is no insisting. */
static void forward_signal(int number)
{
    if (caught_signal && number == SIGPIPE)
        return;
    stop_running(caught_signal != 0);
    if (companion)
        kill(companion, SIGTERM);
    caught_signal = number;
}

void process_catch_signals(void)
{
    struct sigaction action = {.sa_handler = forward_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* nohup has not asked to ignore it */
        sigaction(SIGHUP, &action, NULL);
    action.sa_handler = lose_patience;
    sigaction(SIGALRM, &action, NULL);
}

int process_caught_signal(void)
{
    return caught_signal;
}

static void enter_own_group(G_GNUC_UNUSED gpointer data)
{
    setpgid(0, 0);
}

/* A running program. It gets only pipes, since a confined one, such as a snap, may not use a file
 * of envgen's even by a descriptor. */
typedef struct {
    GSubprocess *process;
    int lifeline[2];
    GBytes *input;
    int feed; /* the pipe to its stdin, which the feeder closes */
    GThread *feeder;
} Child;

/* A program that stops reading says why itself, so SIGPIPE must not pass for an interruption. */
static gpointer feed(gpointer data)
{
    const Child *child = data;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    size_t left = 0;
    const char *next = g_bytes_get_data(child->input, &left);
    for (ssize_t size = 0; left && (size = write(child->feed, next, left)) > 0; next += size)
        left -= (size_t)size;
    close(child->feed);
    return NULL;
}

static gboolean give_input(Child *child, GSubprocessLauncher *launcher, const char *path,
                           GError **error)
{
    int ends[2];
    child->input = file_map(path, error);
    if (!child->input || !g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return FALSE;
    g_subprocess_launcher_take_stdin_fd(launcher, ends[0]);
    child->feed = ends[1];
    child->feeder = g_thread_new("feeder", feed, child);
    return TRUE;
}

/* The program holds one end of a pipe, and envgen alone the other. If envgen is killed, the kernel
 * tells of the closed pipe with the signal that stop_running() would have sent. */
static void tie_lifeline(const Child *child)
{
    fcntl(child->lifeline[0], F_SETOWN, running);
    fcntl(child->lifeline[0], F_SETSIG, running > 0 ? SIGKILL : SIGTERM);
    fcntl(child->lifeline[0], F_SETFL, O_ASYNC);
}

static void child_free(Child *child)
{
    if (child->lifeline[0] >= 0) {
        fcntl(child->lifeline[0], F_SETFL, 0);
        close(child->lifeline[0]);
        close(child->lifeline[1]);
    }
    g_clear_pointer(&child->feeder, g_thread_join);
    g_bytes_unref(child->input);
    g_clear_object(&child->process);
    g_free(child);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)

static Child *start(const char *const *argv, GSubprocessFlags flags, const char *input,
                    GError **error)
{
    g_autofree char *program = g_find_program_in_path(argv[0]);
    if (caught_signal || !program)
        return FAIL_NULL(error, ERROR_MACHINE, "%s %s", argv[0],
                         program ? "was interrupted" : "is not installed");

    g_autoptr(Child) child = g_new0(Child, 1);
    child->lifeline[0] = -1;
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
    if (!g_unix_open_pipe(child->lifeline, FD_CLOEXEC, error) ||
        (input && !give_input(child, launcher, input, error)))
        return NULL;
    g_subprocess_launcher_take_fd(launcher, fcntl(child->lifeline[0], F_DUPFD_CLOEXEC, 0),
                                  LIFELINE_DESCRIPTOR);
    /* Only the group in the foreground may read from a terminal. */
    gboolean in_own_group = !(flags & G_SUBPROCESS_FLAGS_STDIN_INHERIT);
    if (in_own_group)
        g_subprocess_launcher_set_child_setup(launcher, enter_own_group, NULL, NULL);
    child->process = g_subprocess_launcher_spawnv(launcher, argv, error);
    if (!child->process)
        return NULL;
    const char *identifier = g_subprocess_get_identifier(child->process);
    int id = identifier ? (int)g_ascii_strtoll(identifier, NULL, 10) : 0;
    running = in_own_group ? -id : id;
    tie_lifeline(child);
    if (caught_signal)
        stop_running(FALSE);
    return g_steal_pointer(&child);
}

static gboolean finish(const Child *child)
{
    gboolean succeeded = g_subprocess_wait_check(child->process, NULL, NULL);
    running = 0;
    alarm(0);
    return succeeded && !caught_signal;
}

/* Ends the processes that envgen has adopted, and then those that they leave behind. */
static void end_orphans(void)
{
    g_autofree char *path = g_strdup_printf("/proc/self/task/%d/children", getpid());
    for (;;) {
        g_autofree char *children = NULL;
        if (!g_file_get_contents(path, &children, NULL, NULL) || !*children)
            return;
        pid_t child = (pid_t)g_ascii_strtoll(children, NULL, 10);
        if (kill(child, SIGKILL) != 0 || waitpid(child, NULL, 0) != child)
            return;
    }
}

gboolean process_stream(const char *const *argv, const char *input, LineHandler handle,
                        gpointer data, GError **error)
{
    /* Podman dies of a signal and leaves its container running, in a session of its own. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_autoptr(Child) child =
        start(argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, input, error);
    if (!child)
        return FALSE;

    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(child->process));
    for (char *line = NULL; (line = g_data_input_stream_read_line(lines, NULL, NULL, NULL));) {
        handle(line, data);
        g_free(line);
    }
    gboolean succeeded = finish(child);
    if (caught_signal)
        end_orphans();
    return succeeded || FAIL(error, ERROR_FAILED, "%s failed", argv[0]);
}

gboolean process_attach(const char *const *argv, GError **error)
{
    struct termios modes;
    gboolean has_terminal = tcgetattr(STDIN_FILENO, &modes) == 0;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_autoptr(Child) child = start(argv, G_SUBPROCESS_FLAGS_STDIN_INHERIT, NULL, error);
    if (!child)
        return FALSE;
    if (finish(child))
        return TRUE;

    /* A program that is cut short leaves its children running, and the terminal as it had it. */
    if (caught_signal || g_subprocess_get_if_signaled(child->process))
        end_orphans();
    if (caught_signal && has_terminal && tcgetpgrp(STDIN_FILENO) == getpgrp())
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    int status = g_subprocess_get_if_exited(child->process)
                     ? g_subprocess_get_exit_status(child->process)
                     : 128 + g_subprocess_get_term_sig(child->process);
    g_set_error(error, PROCESS_EXIT, status, "%s exited with %d", argv[0], status);
    return FALSE;
}

static void die_with_parent(G_GNUC_UNUSED gpointer data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

gboolean process_start_companion(const char *const *argv, const char *ready, GError **error)
{
    enum { PAUSE = 10000 }; /* microseconds */
    GPid id = 0;
    if (!g_spawn_async(NULL, (char **)argv, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                       die_with_parent, NULL, &id, NULL))
        return FAIL(error, ERROR_MACHINE, "%s is not installed", argv[0]);
    for (companion = id; !file_exists(ready); g_usleep(PAUSE)) {
        if (waitpid(id, NULL, WNOHANG) == id) {
            companion = 0;
            return FAIL(error, ERROR_MACHINE, "%s has given up", argv[0]);
        }
    }
    return TRUE;
}

void process_stop_companion(void)
{
    pid_t id = companion;
    companion = 0;
    if (id && kill(id, SIGTERM) == 0)
        waitpid(id, NULL, 0);
}

static char *trimmed_text(GBytes *bytes)
{
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    return g_strstrip(g_utf8_make_valid(data ? data : "", (gssize)size));
}

/* Waits for the program's end, and returns what it has still printed. */
static char *hear_out(const Child *child, const char *name, GError **error)
{
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) complaints = NULL;
    gboolean heard =
        g_subprocess_communicate(child->process, NULL, NULL, &output, &complaints, NULL);
    if (finish(child) && heard)
        return trimmed_text(output);

    g_autofree char *reason = trimmed_text(complaints);
    return FAIL_NULL(error, ERROR_FAILED, "%s failed: %s", name, reason);
}

char *process_filter(const char *const *argv, const char *input, GError **error)
{
    g_autoptr(Child) child =
        start(argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, input, error);
    return child ? hear_out(child, argv[0], error) : NULL;
}

gboolean process_save(const char *const *argv, const char *input, const char *path, GError **error)
{
    g_autoptr(Child) child =
        start(argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, input, error);
    if (!child)
        return FALSE;
    gboolean saved = file_write_stream(path, g_subprocess_get_stdout_pipe(child->process), error);
    if (!saved)
        stop_running(TRUE);
    g_autofree char *rest = hear_out(child, argv[0], saved ? error : NULL);
    return saved && rest;
}

char *process_output(const char *const *argv, GError **error)
{
    return process_filter(argv, NULL, error);
}

gboolean process_run(const char *const *argv, GError **error)
{
    g_autofree char *output = process_output(argv, error);
    return output != NULL;
}

void process_tidy(void (*tidy)(const char *name, gconstpointer data), const char *name,
                  gconstpointer data)
{
    int pending = caught_signal;
    caught_signal = 0;
    tidy(name, data);
    if (pending)
        caught_signal = pending;
}
