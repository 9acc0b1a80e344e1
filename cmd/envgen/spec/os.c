#include "spec/os.h"

#include "base/text.h"

#define ARCHITECTURES(...) ((const Architecture *const[]){__VA_ARGS__, NULL})

const Os operating_systems[] = {
    {
        .name = "linux",
        .title = "Linux",
        .script = "systems/linux.sh",
        .architectures = ARCHITECTURES(&architecture_arm, &architecture_aarch64,
                                       &architecture_riscv64, &architecture_x86_64),
        .toolchains = WORDS("distro", "llvm", "sdk", "zig"),
        .libraries = "lib/*.so*",
        .has_rootfs = TRUE,
        .emulator = "QEMU",
        .limits = "QEMU shows nothing about a GPU, the board's kernel or speed.",
    },
    {
        .name = "windows",
        .title = "Windows",
        .script = "systems/windows.sh",
        .architectures = ARCHITECTURES(&architecture_x86_64),
        .toolchains = WORDS("mingw"),
        .libraries = "bin/*.dll",
        .output = "zip",
        .emulator = "Wine",
        .emulator_packages = "wine wine64",
        .limits = "Wine is not Windows, and runs on the CPU of the machine that builds.",
    },
    {
        .name = "android",
        .title = "Android",
        .script = "systems/android.sh",
        .architectures = ARCHITECTURES(&architecture_arm, &architecture_aarch64),
        .toolchains = WORDS("ndk"),
        .libraries = "lib/*.so*",
        .emulator = "",
        .limits = "Nothing has been run: push the folder to a device, and run 'sh bin/selftest'.",
    },
    {0},
};

gboolean os_runs_on(const Os *os, const Cpu *cpu)
{
    const Architecture *const *architecture = os->architectures;
    while (*architecture && *architecture != cpu->architecture)
        architecture++;
    return *architecture != NULL;
}
