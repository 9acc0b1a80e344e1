#include "spec/architecture.h"

const Architecture architecture_arm = {"arm", "armv7l", "armel", "max", {EM_ARM, 32, FALSE}};
const Architecture architecture_aarch64 = {
    "aarch64", "aarch64", "arm64", "max", {EM_AARCH64, 64, FALSE}};
const Architecture architecture_riscv64 = {
    "riscv64", "riscv64", "riscv64", "rv64,vext_spec=v1.0", {EM_RISCV, 64, FALSE}};
const Architecture architecture_x86_64 = {
    "x86_64", "x86_64", "amd64", "Nehalem,check=off", {EM_X86_64, 64, FALSE}};

static const Architecture *const architectures[] = {
    &architecture_arm, &architecture_aarch64, &architecture_riscv64, &architecture_x86_64, NULL};

const Architecture *architecture_named(const char *name)
{
    const Architecture *const *found = architectures;
    while (*found && !g_str_equal((*found)->name, name))
        found++;
    return *found;
}

const Architecture *architecture_of(ElfMachine machine)
{
    const Architecture *const *found = architectures;
    while (*found && !elf_same_machine((*found)->machine, machine))
        found++;
    return *found;
}
