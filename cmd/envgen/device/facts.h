#pragma once

#include "device/remote.h"
#include "spec/cpu.h"

#include <jansson.h>

/* What a running machine says of itself. */
typedef struct {
    char *cpuinfo;
    const Cpu *cpu;      /* NULL if envgen builds for no such CPU */
    char *kernel;        /* such as 6.1.21, or NULL */
    unsigned page_size;  /* 0 if it does not say */
    const char *machine; /* "hardware", "virtual" or "qemu" */
} DeviceFacts;

DeviceFacts *device_facts_take(Remote *remote, GError **error);

/* From what device/survey.sh has printed, which may be any text. */
DeviceFacts *device_facts_read(const char *text);

void device_facts_free(DeviceFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviceFacts, device_facts_free)

/* As a summary has it under "device". */
json_t *device_facts_json(const DeviceFacts *facts, const Remote *remote);
