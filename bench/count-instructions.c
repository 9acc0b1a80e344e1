// A plugin for QEMU 7.2 that prints how many instructions a program of one thread has executed. If
// PROFILE names a file, that gets the process's memory map, and then the count of each block.

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

// Debian ships no header for plugins. This is what we use of version 1 of the interface.
struct block;
struct instruction;
enum operation { ADD };
size_t qemu_plugin_tb_n_insns(const struct block *block);
struct instruction *qemu_plugin_tb_get_insn(const struct block *block, size_t index);
void *qemu_plugin_insn_haddr(const struct instruction *instruction);
void qemu_plugin_register_vcpu_insn_exec_inline(struct instruction *instruction,
                                                enum operation operation, void *counter,
                                                uint64_t amount);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*call)(uint64_t, struct block *));
void qemu_plugin_register_atexit_cb(uint64_t id, void (*call)(uint64_t, void *), void *data);
int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv);

const int qemu_plugin_version = 1;

static struct counter {
    struct counter *next;
    void *address;
    uint64_t executed;
} * counters;

static void instrument(uint64_t id, struct block *block)
{
    (void)id;
    struct counter *counter = malloc(sizeof *counter);
    if (!counter)
        abort();
    *counter =
        (struct counter){counters, qemu_plugin_insn_haddr(qemu_plugin_tb_get_insn(block, 0)), 0};
    counters = counter;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct instruction *instruction = qemu_plugin_tb_get_insn(block, i);
        qemu_plugin_register_vcpu_insn_exec_inline(instruction, ADD, &counter->executed, 1);
    }
}

static void write_profile(const char *path)
{
    FILE *map = fopen("/proc/self/maps", "r");
    FILE *profile = fopen(path, "w");
    if (!map || !profile)
        abort();
    for (int byte; (byte = getc(map)) != EOF;)
        putc(byte, profile);
    for (const struct counter *counter = counters; counter; counter = counter->next)
        fprintf(profile, "%p %" PRIu64 "\n", counter->address, counter->executed);
    fclose(map);
    fclose(profile);
}

static void report(uint64_t id, void *data)
{
    (void)id, (void)data;
    uint64_t executed = 0;
    for (const struct counter *counter = counters; counter; counter = counter->next)
        executed += counter->executed;
    fprintf(stderr, "instructions: %" PRIu64 "\n", executed);
    const char *path = getenv("PROFILE");
    if (path)
        write_profile(path);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, instrument);
    qemu_plugin_register_atexit_cb(id, report, NULL);
    return 0;
}
