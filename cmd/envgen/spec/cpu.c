#include "spec/cpu.h"

#include "base/error.h"
#include "base/text.h"

static const char *const vfpv3_units[] = {"neon", "vfpv3-d16", NULL};
static const char *const vfpv4_units[] = {"neon-vfpv4", "neon", "vfpv4-d16", "vfpv3-d16", NULL};

const Cpu cpus[] = {
    {"cortex-a7", "armv7-a", "armv7ve", 32, vfpv4_units},
    {"cortex-a8", "armv7-a", "armv7-a", 32, vfpv3_units},
    {"cortex-a9", "armv7-a", "armv7-a", 32, vfpv3_units},
    {"cortex-a15", "armv7-a", "armv7ve", 32, vfpv4_units},
    {"cortex-a35", "armv8-a", "armv8-a+crc", 64, NULL},
    {"cortex-a53", "armv8-a", "armv8-a+crc", 64, NULL},
    {"cortex-a57", "armv8-a", "armv8-a+crc", 64, NULL},
    {"cortex-a72", "armv8-a", "armv8-a+crc", 64, NULL},
    {"cortex-a55", "armv8.2-a", "armv8.2-a+fp16+dotprod", 64, NULL},
    {"cortex-a76", "armv8.2-a", "armv8.2-a+fp16+dotprod", 64, NULL},
    {0},
};

const Cpu *cpu_find(const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Cpu *cpu = cpus; cpu->name; cpu++) {
        if (g_str_equal(cpu->name, name))
            return cpu;
        g_strv_builder_add(builder, cpu->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *shown = text_printable(name);
    g_autofree char *advice = text_suggest(name, (const char *const *)names);
    g_set_error(error, ENVGEN_ERROR, ERROR_INPUT, "unknown CPU '%s'; %s", shown, advice);
    return NULL;
}

unsigned cpu_arm_version(const Cpu *cpu)
{
    const char *number = cpu->arch + strlen("armv");
    return 10 * (number[0] - '0') + (number[1] == '.' ? number[2] - '0' : 0);
}

gboolean cpu_adds(const Cpu *cpu, const char *extension)
{
    g_auto(GStrv) parts = g_strsplit(cpu->march, "+", 0);
    return g_strv_contains((const char *const *)parts, extension);
}
