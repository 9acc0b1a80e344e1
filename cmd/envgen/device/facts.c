#include "device/facts.h"

#include "base/text.h"
#include "spec/cpuinfo.h"

enum { LONGEST_ANSWER = 4 << 20 };

DeviceFacts *device_facts_read(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(*text ? text : "\n", "\ncpuinfo\n", 2);
    const char *lines = parts[0];
    size_t size = strlen(lines);
    g_autofree char *page = text_find_group("(?m)^page (4|16|64) kB$", lines, size);
    g_autofree char *machine = text_find_group("(?m)^machine (qemu|virtual)$", lines, size);
    DeviceFacts *facts = g_new(DeviceFacts, 1);
    *facts = (DeviceFacts){
        .cpuinfo = g_strdup(parts[1] ? parts[1] : ""),
        .kernel = text_find_group("(?m)^kernel (\\d{1,3}\\.\\d{1,3}(?:\\.\\d{1,3})?)", lines, size),
        .page_size = page ? 1024 * (unsigned)g_ascii_strtoull(page, NULL, 10) : 0,
        .machine = g_intern_string(machine ? machine : "hardware"),
    };
    facts->cpu = cpu_of_text(facts->cpuinfo, NULL);
    return facts;
}

DeviceFacts *device_facts_take(Remote *remote, GError **error)
{
    g_autoptr(GBytes) answer =
        remote_ask(remote, (RemoteCall){"survey.sh", .seconds = REMOTE_BRIEF}, error);
    g_autofree char *text = answer ? bytes_start(answer, LONGEST_ANSWER) : NULL;
    return text ? device_facts_read(text) : NULL;
}

void device_facts_free(DeviceFacts *facts)
{
    g_free(facts->cpuinfo);
    g_free(facts->kernel);
    g_free(facts);
}

json_t *device_facts_json(const DeviceFacts *facts, const Remote *remote)
{
    return json_pack("{ss ss ss? ss? so?}", "target", remote_name(remote), "machine",
                     facts->machine, "cpu", facts->cpu ? facts->cpu->name : NULL, "kernel",
                     facts->kernel, "page-size",
                     facts->page_size ? json_integer(facts->page_size) : NULL);
}
