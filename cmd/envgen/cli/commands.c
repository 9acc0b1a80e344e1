#include "cli/commands.h"

#include "base/text.h"

static const Command commands[] = {
    {"build", "PROFILE...", "Build, audit and smoke-test the tarballs, into dist/",
     "envgen build myarm\n"
     "envgen build boards/*.yaml --keep-going --junit junit.xml --html night.html",
     FLEET | OUTPUT | PROVIDING | LOCKED | UPDATE | BUILDING | CACHE | SIGN | NIGHTLY | BASELINE |
         REPORTS | JSON,
     verb_build},
    {"dockerfile", "PROFILE [-o DIR]",
     "Write a build context as a folder, or print it as one Dockerfile",
     "envgen dockerfile myarm -o myarm-build && docker build myarm-build",
     PROFILE | OUTPUT | RENDERING, verb_dockerfile},
    {"scripts", "PROFILE -o DIR", "Write the build as numbered shell scripts",
     "envgen scripts myarm -o scripts", PROFILE | OUTPUT | RENDERING, verb_scripts},
    {"context", "PROFILE [-o FILE]", "Write a build context that needs no image and no network",
     "envgen context myarm -o myarm.context.tar",
     PROFILE | OUTPUT | PROVIDING | LOCKED | FROM | INPUTS, verb_context},
    {"bake", "PROFILE... [-o DIR]", "Write a file for docker buildx bake",
     "envgen bake myarm armhf | docker buildx bake --file -", FLEET | OUTPUT | RENDERING | CACHE,
     verb_bake},
    {"check", "PROFILE...", "Check profiles, their boards and their recipes",
     "envgen check quick --set board=raspberry-pi-4", EACH_PROFILE | JSON, verb_check},
    {"show", "PROFILE", "Print the resolved profile and its steps", "envgen show myarm --graph",
     PROFILE | GRAPH | JSON, verb_show},
    {"list", "[KIND]", "List the shipped profiles, boards, recipes or CPUs", "envgen list boards",
     JSON, verb_list},
    {"schema", "KIND", "Print the JSON Schema of a profile, board, recipe or settings",
     "envgen schema profile >profile.schema.json", 0, verb_schema},
    {"probe", "PATH", "Describe an SDK, a root filesystem or a running device as YAML",
     "envgen probe firmware.img.xz\n"
     "envgen probe --on ssh://root@camera camera.tar",
     DEVICE | PARTITION | JSON, verb_probe},
    {"init", "[FILE]", "Start a profile from a model, an SDK, and a root filesystem or a device",
     "envgen init board.yaml --sdk /opt/sdk --rootfs rootfs.tar.gz",
     ROOTFS | PARTITION | STARTING | DEVICE, verb_init},
    {"doctor", "", "Say what this machine lacks, and how to get it", "envgen doctor", ENGINE | JSON,
     verb_doctor},
    {"base", "PROFILE...", "Pull the base image, or make it if there is no registry",
     "envgen base myarm", EACH_PROFILE | ENGINE | UPDATE, verb_base},
    {"lock", "PROFILE...", "Pin the packages, branches and local inputs, in PROFILE.lock",
     "envgen lock board.yaml --update",
     EACH_PROFILE | ENGINE | NETWORK | LOCK | LOCKED | UPDATE | JSON, verb_lock},
    {"fetch", "PROFILE...", "Download all that the builds need into the store",
     "envgen fetch myarm", EACH_PROFILE | OUTPUT | PROVIDING | LOCKED | UPDATE | FROM, verb_fetch},
    {"sysroot", "BOARD -o DIR", "Write out the board's filesystem, ready to link against",
     "envgen sysroot cortex-a53 -o sysroot", BOARD | OUTPUT | PROVIDING, verb_sysroot},
    {"shell", "PROFILE [STEP]",
     "Open a shell in a step, or run a command with the toolchain and the stack",
     "envgen shell myarm toolchain\n"
     "envgen shell board.yaml -- cmake -B build",
     PROFILE | STEP | OUTPUT | PROVIDING | LOCKED | BUILDING, verb_shell},
    {"audit", "PATH...", "Say whether these files will run on a board",
     "envgen audit my-program --board myarm", ROOTFS | PARTITION | AUDITING | PROVIDING | JSON,
     verb_audit},
    {"verify", "ARTIFACT", "Check a tarball's files, signature and fit for its board",
     "envgen verify dist/myarm.tar.gz --smoke", PROVIDING | INPUTS | KEY | SMOKE | JSON,
     verb_verify},
    {"test", "ARTIFACT", "Test a tarball under QEMU or on a device, where it is also timed",
     "envgen test dist/myarm.tar.gz --on ssh://root@camera",
     DEVICE | PROVIDING | INPUTS | KEY | BASELINE | REPORTS | JSON, verb_test},
    {"run", "ARTIFACT -- PROGRAM",
     "Run a program as the tarball's board, under QEMU or on a device",
     "envgen run dist/myarm.tar.gz -- ./my-app photo.raw", DEVICE | GDB | PROVIDING | INPUTS | KEY,
     verb_run},
    {"reproduce", "ARTIFACT", "Build a tarball again from the steps that it holds, and compare",
     "envgen reproduce dist/myarm.tar.gz", OUTPUT | PROVIDING | INPUTS | BUILDING | JSON,
     verb_reproduce},
    {"diff", "A B", "Explain how two tarballs differ",
     "envgen diff dist/previous/myarm.tar.gz dist/myarm.tar.gz", JSON, verb_diff},
    {"report", "SUMMARY...", "Join what --summary wrote on several machines",
     "envgen report shard-*/summary.json --html night.html", REPORTS | JSON, verb_report},
    {"cache", "[prune [FILE...]]", "Show or prune the downloads and envgen's images",
     "envgen cache prune --max-size 10G", ENGINE | MAX_SIZE | JSON, verb_cache},
    {0},
};

static const Command implied = {
    .name = "dockerfile",
    .arguments = "PROFILE",
    .summary = "Write what 'docker build -' needs",
    .example = "envgen board.yaml | docker build -",
    .takes = PROFILE | RENDERING,
    .run = verb_pipe,
};

gboolean command_is_implied(const char *word)
{
    return layers_is_path(word) || *word == '-';
}

const Command *command_find(const char *word, GError **error)
{
    if (command_is_implied(word))
        return &implied;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Command *command = commands; command->name; command++) {
        if (g_str_equal(command->name, word))
            return command;
        g_strv_builder_add(builder, command->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *advice = text_suggest(word, (const char *const *)names);
    g_set_error(error, ENVGEN_ERROR, ERROR_INPUT,
                "'%s' is no command, and no path with a / or .yaml; %s", word, advice);
    return NULL;
}

void commands_print_help(FILE *stream)
{
    fputs("envgen cross-builds an inference stack for a board, and shows that it runs there.\n\n"
          "Usage:\n"
          "  envgen PROFILE.yaml | docker build -\n"
          "  envgen COMMAND ...\n"
          "  envgen help COMMAND\n"
          "  envgen --version\n\n"
          "Commands:\n",
          stream);
    for (const Command *command = commands; command->name; command++)
        fprintf(stream, "  %-10s %-19s %s\n", command->name, command->arguments, command->summary);
    fputs("\nPROFILE is a YAML file, or - for standard input. After a command it may also be a\n"
          "name from 'envgen list'. --set KEY.PATH=VALUE overrides any of its values.\n",
          stream);
}
