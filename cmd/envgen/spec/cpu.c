#include "spec/cpu.h"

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
