#include "store/context.h"

#include "base/each.h"
#include "store/tar-writer.h"
#include "store/walk.h"

gboolean context_write(int descriptor, const char *dockerfile, const GPtrArray *inputs,
                       GError **error)
{
    EACH (const Input, input, inputs) {
        if (!walk_can_start(input, error))
            return FALSE;
    }
    g_autoptr(TarWriter) tar = tar_writer_new(descriptor, error);
    if (!tar || !tar_add_text(tar, "Dockerfile", dockerfile, error))
        return FALSE;
    EACH (const Input, input, inputs) {
        if (!tar_add_input(tar, input, error))
            return FALSE;
    }
    return tar_finish(tar, error);
}
