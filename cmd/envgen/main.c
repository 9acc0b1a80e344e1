#include "base/process.h"
#include "base/text.h"
#include "verbs/verbs.h"

#include <errno.h>
#include <signal.h>

enum { MOST_JOBS = 4096 };

/* What a command takes. */
enum {
    PROFILE = 1 << 0, /* one argument, whose plan the command gets, and --set */
    OUTPUT = 1 << 1,
    ENGINE = 1 << 2,
    BUILDING = 1 << 3,
    JSON = 1 << 4,
    ROOTFS = 1 << 5,
    AUDITING = 1 << 6,
    SDK = 1 << 7,
    BOARD = 1 << 8, /* one argument, the plan of whose sysroot the command gets, and --set */
    NETWORK = 1 << 9,
    LOCK = 1 << 10,
    LOCKED = 1 << 11,
    UPDATE = 1 << 12,
    OFFLINE = 1 << 13,
    INPUTS = 1 << 14,
    FROM = 1 << 15, /* with which the PROFILE may be left out */
    SIGN = 1 << 16,
    KEY = 1 << 17,
    SMOKE = 1 << 18,
    MAX_SIZE = 1 << 19,
    PROVIDING = ENGINE | NETWORK | LOCK | OFFLINE, /* it locks and fetches what it lacks */
};

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    unsigned takes;
    gboolean (*run)(const Invocation *invocation, GError **error);
} Command;

static const Command commands[] = {
    {"dockerfile", "PROFILE", "Print the Dockerfile", PROFILE | LOCK | LOCKED, verb_dockerfile},
    {"scripts", "PROFILE -o DIR", "Write the build as numbered shell scripts",
     PROFILE | OUTPUT | LOCK | LOCKED, verb_scripts},
    {"context", "PROFILE [-o FILE]", "Write a build context that needs no image and no network",
     PROFILE | OUTPUT | PROVIDING | LOCKED | FROM | INPUTS, verb_context},
    {"check", "PROFILE", "Check the profile, its board and its recipes", PROFILE | JSON,
     verb_check},
    {"show", "PROFILE", "Print the resolved profile and its steps", PROFILE | JSON, verb_show},
    {"list", "[KIND]", "List the shipped profiles, boards or recipes", JSON, verb_list},
    {"probe", "PATH", "Describe an SDK or a root filesystem as YAML", JSON, verb_probe},
    {"init", "[FILE]", "Start a profile from an SDK and a root filesystem", ROOTFS | SDK,
     verb_init},
    {"base", "PROFILE", "Pull the base image, or make it if there is no registry", PROFILE | ENGINE,
     verb_base},
    {"lock", "PROFILE", "Pin the packages, branches and local inputs, in PROFILE.lock",
     PROFILE | ENGINE | NETWORK | LOCK | LOCKED | UPDATE | JSON, verb_lock},
    {"fetch", "PROFILE", "Download all that the build needs into the store",
     PROFILE | OUTPUT | PROVIDING | LOCKED | UPDATE | FROM, verb_fetch},
    {"sysroot", "BOARD -o DIR", "Write out the board's filesystem, ready to link against",
     BOARD | OUTPUT | PROVIDING, verb_sysroot},
    {"build", "PROFILE [-o DIR]", "Build, audit and smoke-test the tarball, into dist/",
     PROFILE | OUTPUT | PROVIDING | LOCKED | UPDATE | BUILDING | SIGN | JSON, verb_build},
    {"audit", "PATH...", "Say whether these files will run on a board",
     ROOTFS | AUDITING | PROVIDING | JSON, verb_audit},
    {"verify", "ARTIFACT", "Check a tarball's files, signature and fit for its board",
     PROVIDING | INPUTS | KEY | SMOKE | JSON, verb_verify},
    {"reproduce", "ARTIFACT", "Build a tarball again from the steps that it holds, and compare",
     OUTPUT | PROVIDING | INPUTS | BUILDING | JSON, verb_reproduce},
    {"diff", "A B", "Explain how two tarballs differ", JSON, verb_diff},
    {"cache", "[prune]", "Show or prune the downloads and envgen's images",
     ENGINE | MAX_SIZE | JSON, verb_cache},
    {0},
};

/* What a profile's path in place of a command means. */
static const Command bare_command = {"dockerfile", "PROFILE", "Write what 'docker build -' needs",
                                     PROFILE | LOCK | LOCKED, verb_pipe};

static void print_help(FILE *stream)
{
    fputs("envgen cross-builds an inference stack for a board, and shows that it runs there.\n\n"
          "  envgen PROFILE.yaml | docker build -\n"
          "  envgen COMMAND [--help] ...\n\n",
          stream);
    for (const Command *command = commands; command->name; command++)
        fprintf(stream, "  %-10s %-17s %s\n", command->name, command->arguments, command->summary);
    fputs("\nPROFILE is a YAML file, or - for standard input. After a command it may also be a\n"
          "name from 'envgen list'. --set KEY.PATH=VALUE overrides any of its values.\n",
          stream);
}

static const Command *find_command(const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Command *command = commands; command->name; command++) {
        if (g_str_equal(command->name, name))
            return command;
        g_strv_builder_add(builder, command->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *advice = text_suggest(name, (const char *const *)names);
    g_set_error(error, ENVGEN_ERROR, ERROR_INPUT,
                "'%s' is no command, and no path with a / or .yaml; %s", name, advice);
    return NULL;
}

/* All text is read as file names, which GLib leaves as the bytes that they are. */
static gboolean parse_flags(const Command *command, GStrv *words, Invocation *to, GError **error)
{
    const struct {
        unsigned taken_with;
        GOptionEntry entry;
    } flags[] = {
        {~0U, {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->arguments, NULL, NULL}},
        {PROFILE | BOARD | AUDITING,
         {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->settings,
          "Override a value of the profile", "KEY.PATH=VALUE"}},
        {OUTPUT, {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to->output, "Write there", "PATH"}},
        {ENGINE,
         {"engine", 0, 0, G_OPTION_ARG_FILENAME, &to->engine,
          "docker, podman or buildah (default: the first that works)", "NAME"}},
        {NETWORK,
         {"network", 0, 0, G_OPTION_ARG_FILENAME, &to->network,
          "The engine's network in which apt solves, such as host", "NAME"}},
        {LOCK, {"lock", 0, 0, G_OPTION_ARG_FILENAME, &to->lock, "Use this lock", "FILE"}},
        {LOCKED,
         {"locked", 0, 0, G_OPTION_ARG_NONE, &to->locked, "Fail if the lock is missing or stale",
          NULL}},
        {UPDATE, {"update", 0, 0, G_OPTION_ARG_NONE, &to->update, "Lock today's versions", NULL}},
        {OFFLINE,
         {"offline", 0, 0, G_OPTION_ARG_NONE, &to->offline, "Make no request at all", NULL}},
        {INPUTS,
         {"input", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->inputs,
          "Where a local input is, such as toolchain=/opt/sdk", "NAME=PATH"}},
        {FROM,
         {"from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->from,
          "A sealed context; fetch takes any other file too", "FILE"}},
        {SIGN,
         {"sign", 0, 0, G_OPTION_ARG_FILENAME, &to->sign,
          "Sign the provenance with this private key (PEM)", "KEY"}},
        {KEY,
         {"key", 0, 0, G_OPTION_ARG_FILENAME, &to->key,
          "Require a signature by this public key (PEM)", "PUB"}},
        {SMOKE, {"smoke", 0, 0, G_OPTION_ARG_NONE, &to->smoke, "Run the smoke test again", NULL}},
        {MAX_SIZE,
         {"max-size", 0, 0, G_OPTION_ARG_FILENAME, &to->max_size,
          "Prune down to this size, such as 10G (default: 0)", "SIZE"}},
        {BUILDING,
         {"jobs", 'j', 0, G_OPTION_ARG_INT, &to->jobs,
          "Compilers to run at once (default: what the cores and memory allow)", "N"}},
        {SDK,
         {"sdk", 0, 0, G_OPTION_ARG_FILENAME, &to->sdk,
          "The vendor's SDK: a folder, an archive or a Yocto installer", "PATH"}},
        {ROOTFS,
         {"rootfs", 0, 0, G_OPTION_ARG_FILENAME, &to->rootfs,
          "The board's root filesystem: a folder or a tarball", "PATH"}},
        {ROOTFS,
         {"cpu", 0, 0, G_OPTION_ARG_FILENAME, &to->cpu, "The board's CPU, such as cortex-a53",
          "NAME"}},
        {AUDITING,
         {"board", 0, 0, G_OPTION_ARG_FILENAME, &to->board, "A shipped board's name, or a path",
          "BOARD"}},
        {AUDITING,
         {"page-size", 0, 0, G_OPTION_ARG_INT, &to->page_size,
          "The board's page size in bytes (default: 4096)", "N"}},
        {AUDITING,
         {"kernel", 0, 0, G_OPTION_ARG_FILENAME, &to->kernel, "The board's kernel, such as 4.9",
          "VERSION"}},
        {JSON, {"json", 0, 0, G_OPTION_ARG_NONE, &to->json, "Print JSON", NULL}},
    };

    g_autofree char *usage = g_strjoin(" ", command->name, command->arguments, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, command->summary);
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].taken_with & command->takes)
            g_option_context_add_main_entries(context, (GOptionEntry[]){flags[i].entry, {0}}, NULL);
    }

    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, words, &problem))
        return FAIL(error, ERROR_INPUT, "%s; see 'envgen %s --help'", problem->message,
                    command->name);
    if (to->jobs < 0 || to->jobs > MOST_JOBS)
        return FAIL(error, ERROR_INPUT, "--jobs takes a number from 1 to %d", MOST_JOBS);
    if (to->output && !*to->output)
        return FAIL(error, ERROR_INPUT, "-o names nothing");
    if (to->update && (to->locked || to->offline))
        return FAIL(error, ERROR_INPUT, "--update cannot go with --%s; leave one out",
                    to->locked ? "locked" : "offline");
    if (command->takes & (PROFILE | BOARD) &&
        (to->arguments ? to->arguments[1] != NULL : !to->from))
        return FAIL(error, ERROR_INPUT, "%s takes one %s: envgen %s", command->name,
                    command->takes & BOARD ? "board" : "profile", usage);
    return TRUE;
}

static void invocation_clear(Invocation *invocation)
{
    g_clear_pointer(&invocation->plan, plan_free);
    g_strfreev(invocation->arguments);
    g_strfreev(invocation->settings);
    g_free(invocation->output);
    g_free(invocation->engine);
    g_free(invocation->network);
    g_free(invocation->sdk);
    g_free(invocation->rootfs);
    g_free(invocation->cpu);
    g_free(invocation->board);
    g_free(invocation->kernel);
    g_free(invocation->lock);
    g_strfreev(invocation->inputs);
    g_strfreev(invocation->from);
    g_free(invocation->sign);
    g_free(invocation->key);
    g_free(invocation->max_size);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

static gboolean load_plan(const Command *command, Invocation *to, Diagnostics *diagnostics)
{
    const char *const *settings = (const char *const *)to->settings;
    if (command->takes & PROFILE && to->arguments)
        to->plan = plan_load(to->arguments[0], settings, diagnostics);
    else if (command->takes & BOARD)
        to->plan = plan_load_board(to->arguments[0], GOAL_SYSROOT, settings, diagnostics);
    else if (to->board)
        to->plan = plan_load_board(to->board, GOAL_ROOTFS, settings, diagnostics);
    else
        return TRUE;
    return to->plan != NULL;
}

/* Fails with either an error or diagnostics. */
static gboolean run(char **argv, Diagnostics *diagnostics, GError **error)
{
    gboolean bare_profile = layers_is_path(argv[1]) || argv[1][0] == '-';
    const Command *command = bare_profile ? &bare_command : find_command(argv[1], error);
    g_auto(GStrv) words = g_strdupv(bare_profile ? argv : argv + 1);
    g_auto(Invocation) invocation = {0};
    if (!command || !parse_flags(command, &words, &invocation, error))
        return FALSE;

    if (!load_plan(command, &invocation, diagnostics))
        return FALSE;
    if (!command->run(&invocation, error))
        return FALSE;
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           FAIL(error, ERROR_FAILED, "cannot write the output: %s", g_strerror(errno));
}

int main(int argc, char **argv)
{
    g_set_prgname("envgen");
    if (argc < 2 || g_strv_contains(WORDS("--help", "-h", "help"), argv[1])) {
        print_help(argc < 2 ? stderr : stdout);
        return argc < 2 ? ERROR_INPUT : EXIT_SUCCESS;
    }

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GError) error = NULL;
    if (run(argv, diagnostics, &error))
        return EXIT_SUCCESS;

    /* All is cleaned up; dying of the signal tells a calling shell to stop as well. */
    if (process_caught_signal()) {
        fputs("envgen: interrupted\n", stderr);
        signal(process_caught_signal(), SIG_DFL);
        raise(process_caught_signal());
    }
    if (!error) {
        g_autofree char *mistakes = diagnostics_format(diagnostics);
        fputs(mistakes, stderr);
        return ERROR_INPUT;
    }
    fprintf(stderr, "envgen: error: %s\n", error->message);
    return error->domain == ENVGEN_ERROR ? error->code : ERROR_FAILED;
}
