#include "firmware/formats.h"

#include "base/files.h"
#include "base/process.h"
#include "firmware/copy.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* An ordinary user can make no device node and give no file away, and neither matters. */
static const Format formats[] = {
    {"^ext[234]$", .modes = "u+rwX"},
    {"^squashfs3?$",
     "apt install squashfs-tools",
     {"unsquashfs", "-quiet", "-no-progress", "-no-xattrs", "-no-exit-code", "-force", "-dest",
      "files", "image"},
     "(?i)failed to (read|write)",
     "u+rwX"},
    {"^erofs$",
     "apt install erofs-utils",
     {"fsck.erofs", "--extract=files", "--no-preserve-owner", "image"},
     "^<E>",
     "u+rwX"},
    {"^jffs2$",
     "pipx install jefferson",
     {"jefferson", "--force", "--dest", "files", "image"},
     "^OS error\\((?!1\\))|does not match|error on inode|not implemented",
     "u+rwX"},
    /* Only as root does its tool keep the modes. */
    {"^ubifs$",
     "pipx install ubi_reader",
     {"ubireader_extract_files", "--output-dir", "files", "image"},
     " (Error|Fatal): | Warn: (?!DEV Fail)",
     "u+rwx"},
    {"^ubi$",
     "pipx install ubi_reader",
     {"ubireader_extract_images", "--output-dir", "files", "image"},
     " (Error|Fatal): ",
     NULL},
    {"^android-sparse$",
     "apt install android-sdk-libsparse-utils",
     {"simg2img", "image", "files/image"},
     "Failed|Cannot",
     NULL},
};

const Format *format_find(const char *type)
{
    for (size_t i = 0; type && i < G_N_ELEMENTS(formats); i++) {
        if (text_matches(formats[i].types, type))
            return &formats[i];
    }
    return NULL;
}

/* Debian leaves /usr/sbin out of an ordinary user's PATH. */
static char *find_tool(const Format *format, GError **error)
{
    const char *name = format->command[0];
    g_autofree char *for_root = g_build_filename("/usr/sbin", name, NULL);
    g_autofree char *found = g_find_program_in_path(name);
    if (!found && !(found = g_find_program_in_path(for_root)))
        return FAIL_NULL(error, ERROR_MACHINE, "needs %s to be unpacked; run '%s'", name,
                         format->install);
    return g_canonicalize_filename(found, NULL);
}

typedef struct {
    const Format *format;
    gboolean complained;
    char *reason; /* the first complaint, or else the last line */
} Listening;

static void listen_to(const char *line, gpointer data)
{
    Listening *listening = data;
    if (listening->complained || !*line)
        return;
    g_free(listening->reason);
    listening->reason = text_printable(line);
    listening->complained = text_matches(listening->format->complaint, listening->reason);
}

typedef struct {
    const char *folder;
    gint is_over;
    gboolean is_full;
} Watch;

/* No tool says beforehand how much it will write. */
static gpointer watch_room(gpointer data)
{
    enum { PAUSE = 10000 }; /* microseconds */
    Watch *watch = data;
    int descriptor = open(watch->folder, O_RDONLY | O_CLOEXEC);
    for (gboolean is_last = FALSE; !is_last; g_usleep(PAUSE)) {
        is_last = g_atomic_int_get(&watch->is_over);
        if (copy_lacks_room(descriptor)) {
            watch->is_full = TRUE;
            process_kill();
        }
    }
    close(descriptor);
    return NULL;
}

/* Leaves only files, folders and links, which their owner can read and remove. */
static gboolean tidy(const Format *format, const char *files, GError **error)
{
    g_autofree char *modes = g_strconcat("a-s,", format->modes ? format->modes : "u+rwX", NULL);
    return process_run(WORDS("chmod", "-R", modes, files), error) &&
           process_run(WORDS("find", files, "!", "-type", "f,d,l", "-delete"), error);
}

gboolean format_unpack(const Format *format, const char *folder, GError **error)
{
    g_autofree char *tool = find_tool(format, error);
    g_autofree char *files = g_build_filename(folder, "files", NULL);
    if (!tool || !file_make_folder(files, error))
        return FALSE;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "env", "-C", folder, "LC_ALL=C.UTF-8", tool, NULL);
    g_strv_builder_addv(builder, (const char **)format->command + 1);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    Listening listening = {format, FALSE, g_strdup("no message")};
    Watch watch = {.folder = folder};
    GThread *watcher = g_thread_new("room", watch_room, &watch);
    gboolean ended_well =
        process_stream((const char *const *)command, NULL, listen_to, &listening, NULL);
    g_atomic_int_set(&watch.is_over, TRUE);
    g_thread_join(watcher);
    g_autofree char *reason = listening.reason;
    if (!tidy(format, files, error))
        return FALSE;
    if (watch.is_full || strstr(reason, "No space left"))
        return copy_fail(ENOSPC, error);
    return (ended_well && !listening.complained) ||
           FAIL(error, ERROR_INPUT, "is cut short or damaged (%s: %s); copy or download it again",
                format->command[0], reason);
}
