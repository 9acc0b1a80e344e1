#include "workflow/device-copy.h"

#include "base/error.h"
#include "device/libraries.h"

DeviceFacts *device_copy(const char *target, const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return FAIL_NULL(error, ERROR_INPUT,
                         "%s exists; remove it, to copy the device's libraries anew", path);
    g_autoptr(Remote) remote = remote_new(target, error);
    g_autoptr(DeviceFacts) facts =
        remote && remote_connect(remote, error) ? device_facts_take(remote, error) : NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!facts || !file_make_folder(folder, error))
        return NULL;
    fprintf(stderr, "Copying the libraries of %s to %s\n", remote_name(remote), path);
    return libraries_copy_all(remote, path, error) ? g_steal_pointer(&facts) : NULL;
}
