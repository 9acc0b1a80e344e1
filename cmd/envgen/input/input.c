#include "input/input.h"

void input_free(Input *input)
{
    g_free(input->name);
    g_free(input->path);
    g_bytes_unref(input->content);
    g_strfreev(input->excludes);
    g_strfreev(input->includes);
    g_strfreev(input->ignores);
    g_strfreev(input->outputs);
    g_free(input->partition);
    g_free(input->shipped_at);
    g_free(input);
}
