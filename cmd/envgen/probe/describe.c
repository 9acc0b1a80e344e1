#include "probe/describe.h"

#include "base/each.h"
#include "base/error.h"
#include "base/text.h"

static void add_facts(const System *system, const char *obstacle, Description *description)
{
    if (system) {
        g_autofree char *machine = elf_machine_name(system->machine);
        description_fact(description, "machine", json_string(machine));
        description_fact(description, "libc", json_string(system->libc));
        description_fact(description, "libc-version", json_pack("s?", system->version));
    }
    description_fact(description, "usable", json_boolean(!obstacle));
    if (obstacle)
        description_note(description, "It cannot be used: %s.", obstacle);
}

static void describe_compiler(const Sdk *sdk, Description *description)
{
    if (sdk->setup) {
        description_set(description, "toolchain.setup", json_string(sdk->setup),
                        "It names the compiler, %s, and the sysroot, %s.", sdk->compiler,
                        sdk->sysroot);
        return;
    }
    description_set(description, "toolchain.compiler", json_string(sdk->compiler),
                    "Found in the SDK. The C++ compiler and binutils are beside it.");
    description_set(description, "toolchain.sysroot", json_string(sdk->sysroot),
                    "It holds the C library, %s.", sdk->system->path);
}

static void describe_toolchain(const Sdk *sdk, const char *path, Description *description)
{
    description_set(description, "toolchain.kind", json_string("sdk"),
                    "The vendor's own compiler.");
    description_set(description, "toolchain.path", json_string(path),
                    "From the command line. The paths below start at its top.");
    describe_compiler(sdk, description);
    if (sdk->library_path)
        description_set(description, "toolchain.library-path", json_pack("[s]", sdk->library_path),
                        "The compilers of this family start only with these libraries.");
    if (sdk->link_flags) {
        json_t *flags = json_array();
        for (const char *const *flag = sdk->link_flags; *flag; flag++)
            json_array_append_new(flags, json_string(*flag));
        description_set(description, "toolchain.link-flags", flags,
                        "This family's links need them.");
    }
    if (sdk->i386_program)
        description_set(description, "toolchain.packages",
                        json_pack("[sss]", "libc6-i386", "lib32z1", "lib32stdc++6"),
                        "%s is a 32-bit x86 program.", sdk->i386_program);
    description_set(description, "toolchain.redistribute", json_false(),
                    "Keeps the SDK out of sealed contexts. Write true if its licence lets you "
                    "hand it on.");
}

void describe_sdk(const Sdk *sdk, const char *path, Description *description)
{
    g_autofree char *summary = sdk->system ? system_summary(sdk->system) : NULL;
    description_fact(description, "family", json_string(sdk->family));
    description_note(description, "This is %s, since it has %s.", sdk->title, sdk->mark);
    if (summary)
        description_note(description, "%s builds for %s.", sdk_name(sdk), summary);
    else if (sdk->compiler)
        description_note(description, "Its compiler is %s.", sdk->compiler);
    if (sdk->remark)
        description_note(description, "%s", sdk->remark);
    add_facts(sdk->system, sdk->obstacle, description);
    if (sdk->system && !sdk->obstacle)
        describe_toolchain(sdk, path, description);
}

void describe_rootfs(const System *system, Description *description)
{
    g_autofree char *summary = system_summary(system);
    g_autofree char *obstacle = system_obstacle(system);
    description_note(description, "The root filesystem is for %s.", summary);
    if (!system_has_usual_libc(system))
        description_note(description, "Programs for it need 'link: static' or 'bundle: all'.");
    add_facts(system, obstacle, description);
}

static void describe_float_abi(const Evidence *evidence, Description *description)
{
    const System *sysroot = evidence->sdk ? evidence->sdk->system : NULL;
    gboolean board_says = evidence->rootfs && (evidence->rootfs->float_abi || !sysroot);
    const System *system = board_says ? evidence->rootfs : sysroot;
    json_t *abi = json_string(system->float_abi == FLOAT_ABI_HARD ? "hard" : "softfp");
    if (system->float_abi)
        description_set(description, "board.float-abi", abi, "From the %s's %s.",
                        board_says ? "board" : "sysroot", system->path);
    else
        description_set(description, "board.float-abi", abi,
                        "A guess: %s does not say. Write hard if the board has "
                        "/lib/ld-linux-armhf.so.3.",
                        system->path);
}

gboolean describe_board(const Evidence *evidence, const char *rootfs_path, Description *description,
                        GError **error)
{
    const System *system = evidence->rootfs ? evidence->rootfs : evidence->sdk->system;
    if (!processor_describe(evidence, description, error))
        return FALSE;
    if (system->machine.bits == 32)
        describe_float_abi(evidence, description);
    if (system_has_usual_libc(system))
        description_set(description, "board.libc", json_string(system->libc), "From the %s's %s.",
                        evidence->rootfs ? "board" : "sysroot", system->path);
    if (evidence->kernel)
        description_set(description, "board.kernel", json_string(evidence->kernel),
                        "From the device.");
    if (evidence->page_size)
        description_set(description, "board.page-size", json_integer(evidence->page_size),
                        "From the device.");
    if (rootfs_path)
        description_set(description, "board.rootfs",
                        json_pack("{ss ss* sb}", "path", rootfs_path, "partition",
                                  evidence->partition, "redistribute", FALSE),
                        "%s. The result is checked against it, and run on it. "
                        "It stays out of sealed contexts until you write 'redistribute: true'.",
                        evidence->kernel ? "A copy of the device's libraries"
                                         : "From the command line");
    else
        description_set(description, "board.rootfs", json_string("toolchain"),
                        "The SDK's own libraries: the weakest claim, since the board may have "
                        "others. Better is {path: FOLDER-OR-TARBALL}, copied from the board.");
    return TRUE;
}

gboolean fail_listing_sdks(const GPtrArray *sdks, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *heading = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *first_line = text_printable(heading);
    g_autoptr(GString) message = g_string_new(first_line);
    EACH (const Sdk, sdk, sdks) {
        g_autofree char *what =
            sdk->obstacle ? g_strdup(sdk->obstacle) : system_summary(sdk->system);
        g_autofree char *line = g_strdup_printf("%s (%s): %s", sdk_name(sdk), sdk->title, what);
        g_autofree char *shown = text_printable(line);
        g_string_append_printf(message, "\n  %s", shown);
    }
    return FAIL(error, ERROR_INPUT, "%s", message->str);
}
