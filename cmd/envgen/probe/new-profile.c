#include "probe/new-profile.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "probe/describe.h"

/* What clang needs from a sysroot, in the places where Debian, Alpine and Yocto keep it. */
static const struct {
    const char *name;
    const char *const *patterns;
} development_files[] = {
    {"C headers", WORDS("usr/include/stdio.h")},
    {"crt1.o", WORDS("usr/lib*/crt1.o", "usr/lib/*/crt1.o", "lib*/crt1.o")},
    {"C++ headers", WORDS("usr/include/c++/*/vector")},
    {"crtbegin.o", WORDS("usr/lib*/gcc/*/*/crtbegin*.o", "usr/lib*/*/*/crtbegin*.o")},
    {"libstdc++ to link against",
     WORDS("usr/lib*/gcc/*/*/libstdc++.so", "usr/lib*/libstdc++.so", "usr/lib/*/libstdc++.so")},
};

static const char *missing_development_file(const Tree *rootfs)
{
    for (size_t i = 0; i < G_N_ELEMENTS(development_files); i++) {
        g_autofree char *found = look_for(rootfs, development_files[i].patterns);
        if (!found)
            return development_files[i].name;
    }
    return NULL;
}

#define OLDEST_FOR_ZIG "2.17"

typedef enum { LINK_AS_USUAL, LINK_FOREIGN, LINK_ZIG } Linking;

static void describe_zig(const System *system, Description *profile)
{
    gboolean is_musl = g_str_equal(system->libc, "musl");
    gboolean links =
        is_musl || (system->version && elf_compare_versions(system->version, OLDEST_FOR_ZIG) >= 0);
    g_autofree char *libc = g_strjoin(" ", system->libc, system->version, NULL);
    description_set(profile, "toolchain.kind", json_string("zig"),
                    "The board has %s and no headers. Zig's compiler needs none, and links the C++ "
                    "library in.",
                    libc);
    if (links && !is_musl)
        description_set(profile, "toolchain.glibc", json_string(system->version),
                        "From the board's %s.", system->path);
    if (!links)
        description_set(profile, "link", json_string("static"),
                        "Programs bring their own C library, since Zig links only against musl and "
                        "against glibc from " OLDEST_FOR_ZIG " on.");
}

/* Whether what the base image's compiler links against the base's glibc runs on SYSTEM. */
static gboolean is_as_new(const System *system, const json_t *base)
{
    return system->version &&
           elf_compare_versions(system->version, member_text(base, "glibc")) >= 0;
}

static Linking describe_own_toolchain(const Choice *choice, const NewProfile *wanted,
                                      const json_t *base, Description *profile)
{
    const System *system = choice->evidence.rootfs;
    const char *missing = missing_development_file(choice->rootfs);
    if (!missing && system_has_usual_libc(system)) {
        description_set(profile, "toolchain.kind", json_string("llvm"),
                        "clang against the root filesystem, which has the headers and start-up "
                        "files for C and C++.");
        return LINK_AS_USUAL;
    }
    if (processor_is_hard_armv6(&choice->evidence) ||
        (wanted->is_portable && !is_as_new(system, base))) {
        describe_zig(system, profile);
        return LINK_ZIG;
    }
    description_set(profile, "toolchain.kind", json_string("distro"),
                    "The base image's cross compiler, since the root filesystem has no %s. "
                    "With the development files for C and C++ there, llvm would do.",
                    missing ? missing : "glibc or musl");
    return is_as_new(system, base) ? LINK_AS_USUAL : LINK_FOREIGN;
}

static gboolean is_armv6(const Cpu *cpu)
{
    return cpu && cpu->fpus && cpu_arm_version(cpu) < 70;
}

static void describe_starter(const Cpu *cpu, const json_t *starter, Description *profile)
{
    const json_t *base = json_object_get(starter, "base");
    description_note(profile, "A profile to start from. 'envgen init --sdk PATH --rootfs PATH' "
                              "writes one for your own board.");
    if (!cpu) {
        description_set(profile, "board", json_string(member_text(starter, "board")),
                        "A shipped board; 'envgen list boards' shows the others.");
        return;
    }
    processor_describe_named(cpu, profile);
    if (cpu->fpus) {
        description_set(profile, "board.fpu", json_string(cpu->fpus[0]), "%s.",
                        cpu->is_listed ? "From /proc/cpuinfo"
                                       : "A guess: the fullest unit that this CPU can have");
        description_set(profile, "board.float-abi", json_string("hard"),
                        "A guess. Write softfp if the board has no /lib/ld-linux-armhf.so.3.");
    }
    if (is_armv6(cpu)) {
        description_set(
            profile, "link", json_string("static"),
            "Debian has no C library for this CPU. With --rootfs, programs can use the board's.");
        return;
    }
    description_set(
        profile, "board.rootfs",
        json_pack("{s{ss}}", "debian", "suite", member_text(base, "suite")),
        "A guess: the base image's C library. Better is {path: FOLDER-OR-TARBALL}, copied "
        "from the board.");
}

static void warn_of_newer_sdk(const Evidence *evidence, Description *profile)
{
    const char *linked = evidence->sdk->system->version;
    const char *present = evidence->rootfs->version;
    if (linked && present && elf_compare_versions(linked, present) > 0)
        description_note(profile,
                         "The SDK's glibc %s is newer than the board's %s. If the build finds a "
                         "symbol version missing, write 'bundle: all'.",
                         linked, present);
}

/* FOREIGN is the board's C library, if the compiler links against another. */
static void describe_bundle(const System *foreign, const json_t *base, Description *profile)
{
    const char *linked = member_text(base, "glibc");
    if (foreign)
        description_set(profile, "bundle", json_string("all"),
                        "The compiler links against glibc %s, and the board has %s%s%s, so the "
                        "tarball brings its own C library and loader.",
                        linked, foreign->libc, foreign->version ? " " : "",
                        foreign->version ? foreign->version : "");
    else
        description_set(profile, "bundle", json_string("auto"),
                        "Ships those of the toolchain's libraries that the board lacks.");
}

static void describe_stack(const json_t *starter, Description *profile)
{
    description_set(profile, member_text(starter, "key"),
                    json_incref(json_object_get(starter, "value")), "%s",
                    member_text(starter, "why"));
}

static void describe_model(const NewProfile *wanted, Description *profile)
{
    g_autofree char *key = g_strconcat("stack.", wanted->runtime, NULL);
    description_set(profile, key, wanted->trims ? json_pack("{sb}", "trim", 1) : json_object(),
                    wanted->trims ? "This runtime has every operator of the model. Trimmed, it has "
                                    "only those of the models below."
                                  : "This runtime has every operator of the model.");
    description_set(profile, "smoke", json_pack("[{ss}]", "model", wanted->model),
                    "The build makes up inputs, and compares what the model gives as the board "
                    "with what the official runtime gives.");
}

char *new_profile_text(const Choice *choice, const NewProfile *wanted, GError **error)
{
    const char *sdk = wanted->sdk, *rootfs = wanted->rootfs;
    Evidence known = choice->evidence, *evidence = &known;
    known.wants_neon = wanted->wants_neon;
    json_auto_t *starter = json_loads(file_template("starter.json"), 0, NULL);
    const json_t *base = json_object_get(starter, "base");
    g_autoptr(Description) profile = description_new();
    description_set(profile, "format", json_integer(1), "The version of this file's format.");
    if (wanted->name)
        description_set(profile, "name", json_string(wanted->name),
                        "Names the tarball and its folder.");

    if (sdk)
        describe_sdk(evidence->sdk, sdk, profile);
    if (rootfs)
        describe_rootfs(evidence->rootfs, profile);
    if (sdk && rootfs)
        warn_of_newer_sdk(evidence, profile);
    Linking linking =
        !sdk && rootfs ? describe_own_toolchain(choice, wanted, base, profile) : LINK_AS_USUAL;
    if (!sdk && !rootfs && is_armv6(evidence->cpu))
        linking = LINK_ZIG;
    if (!sdk && !rootfs)
        describe_starter(evidence->cpu, starter, profile);
    else if (!describe_board(evidence, rootfs, profile, error))
        return NULL;

    if (wanted->model)
        describe_model(wanted, profile);
    else
        describe_stack(linking == LINK_ZIG ? json_object_get(starter, "portable") : starter,
                       profile);
    if (linking != LINK_ZIG)
        describe_bundle(linking == LINK_FOREIGN ? evidence->rootfs : NULL, base, profile);
    return description_check(profile, error) ? description_yaml(profile) : NULL;
}
