#include "probe/probe.h"
#include "cli/verbs.h"
#include "workflow/device-copy.h"

static void print_as_json(const GPtrArray *descriptions)
{
    json_t *candidates = json_array();
    EACH (const Description, description, descriptions)
        json_array_append_new(candidates, description_json(description));
    json_auto_t *result = json_pack("{so}", "candidates", candidates);
    print_json(result);
}

static void print_as_yaml(const GPtrArray *descriptions)
{
    for (unsigned i = 0; i < descriptions->len; i++) {
        if (descriptions->len > 1)
            printf("%s--- # Candidate %u of %u\n", i ? "\n" : "", i + 1, descriptions->len);
        g_autofree char *yaml = description_yaml(descriptions->pdata[i]);
        fputs(yaml, stdout);
    }
}

gboolean verb_probe(const Invocation *invocation, GError **error)
{
    if (!invocation->arguments || invocation->arguments[1])
        return FAIL(error, ERROR_INPUT,
                    invocation->on
                        ? "probe keeps a copy of the device's libraries; name a file for "
                          "it: envgen probe --on TARGET rootfs.tar"
                        : "probe takes one SDK or root filesystem: envgen probe PATH");
    const char *path = *invocation->arguments;
    Evidence known = {.partition = invocation->partition};
    g_autoptr(DeviceFacts) facts = invocation->on ? device_copy(invocation->on, path, error) : NULL;
    if (invocation->on && !facts)
        return FALSE;
    if (facts)
        known =
            (Evidence){.cpu = facts->cpu, .kernel = facts->kernel, .page_size = facts->page_size};
    g_autoptr(GPtrArray) descriptions = probe_path(path, known, error);
    if (descriptions)
        (invocation->json ? print_as_json : print_as_yaml)(descriptions);
    return descriptions != NULL;
}
