#include "cli/flags.h"

#include <errno.h>

enum { EVERY_COMMAND = 0, MOST_JOBS = 4096 };

typedef struct {
    unsigned taken_with;
    const char *name;
    char letter;
    GOptionArg kind;
    glong field;
    const char *help;
    const char *value;
} Flag;

#define FIELD(name) G_STRUCT_OFFSET(Invocation, name)

/* All text is read as file names, which GLib leaves as the bytes that they are. */
static const Flag flags[] = {
    {EVERY_COMMAND, G_OPTION_REMAINING, 0, G_OPTION_ARG_FILENAME_ARRAY, FIELD(arguments), NULL,
     NULL},
    {ANY_PROFILES | BOARD | AUDITING, "set", 0, G_OPTION_ARG_FILENAME_ARRAY, FIELD(settings),
     "Override a value of the profile", "KEY.PATH=VALUE"},
    {ANY_PROFILES, "variant", 0, G_OPTION_ARG_FILENAME_ARRAY, FIELD(variants),
     "Take only the builds whose name or label matches", "PATTERN"},
    {EACH_PROFILE | FLEET, "shard", 0, G_OPTION_ARG_FILENAME, FIELD(shard),
     "Take only part I of N of the builds", "I/N"},
    {OUTPUT, "output", 'o', G_OPTION_ARG_FILENAME, FIELD(output), "The file or folder to write to",
     "PATH"},
    {ENGINE, "engine", 0, G_OPTION_ARG_FILENAME, FIELD(engine),
     "Use docker, podman or buildah (default: the first that works)", "NAME"},
    {NETWORK, "network", 0, G_OPTION_ARG_FILENAME, FIELD(network),
     "The engine's network for apt to use while locking, such as host", "NAME"},
    {LOCK, "lock", 0, G_OPTION_ARG_FILENAME, FIELD(lock), "Use this lock file", "FILE"},
    {LOCKED, "locked", 0, G_OPTION_ARG_NONE, FIELD(locked), "Fail if the lock is missing or stale",
     NULL},
    {UPDATE, "update", 0, G_OPTION_ARG_NONE, FIELD(update),
     "Move to today's packages, branches and base image", NULL},
    {OFFLINE, "offline", 0, G_OPTION_ARG_NONE, FIELD(offline),
     "Use no network, and name whatever is missing", NULL},
    {INPUTS, "input", 0, G_OPTION_ARG_FILENAME_ARRAY, FIELD(inputs),
     "Where a local input is, such as toolchain=/opt/sdk", "NAME=PATH"},
    {FROM, "from", 0, G_OPTION_ARG_FILENAME_ARRAY, FIELD(from),
     "Read this sealed context; fetch also takes a single download", "FILE"},
    {SIGN, "sign", 0, G_OPTION_ARG_FILENAME, FIELD(sign),
     "Sign the provenance with this private key (PEM)", "KEY"},
    {KEY, "key", 0, G_OPTION_ARG_FILENAME, FIELD(key),
     "Require a signature by this public key (PEM)", "PUB"},
    {SMOKE, "smoke", 0, G_OPTION_ARG_NONE, FIELD(smoke), "Run the smoke test again", NULL},
    {DEVICE, "on", 0, G_OPTION_ARG_FILENAME, FIELD(on),
     "A running device: ssh://[USER@]HOST[:PORT], adb://[SERIAL] or local", "TARGET"},
    {GDB, "gdb", 0, G_OPTION_ARG_NONE, FIELD(gdb), "Stop the program in gdb", NULL},
    {MAX_SIZE, "max-size", 0, G_OPTION_ARG_FILENAME, FIELD(max_size),
     "Prune down to this size, such as 10G (default: 0)", "SIZE"},
    {BUILDING, "jobs", 'j', G_OPTION_ARG_INT, FIELD(jobs),
     "Compilers to run at once (default: what the cores and memory allow)", "N"},
    {CACHE, "cache-from", 0, G_OPTION_ARG_FILENAME, FIELD(cache_from),
     "Take finished steps from this repository of a registry", "REPOSITORY"},
    {CACHE, "cache-to", 0, G_OPTION_ARG_FILENAME, FIELD(cache_to),
     "Put finished steps into this repository of a registry", "REPOSITORY"},
    {NIGHTLY, "keep-going", 'k', G_OPTION_ARG_NONE, FIELD(keep_going),
     "Go on with the other builds when one fails", NULL},
    {BASELINE, "baseline", 0, G_OPTION_ARG_FILENAME, FIELD(baseline),
     "Say what changed since a build's output folder, or a test's summary", "PATH"},
    {BASELINE, "fail-on", 0, G_OPTION_ARG_FILENAME, FIELD(fail_on),
     "Changes for the worse that fail a build (requirement,symbol,result) or a test (time)",
     "KINDS"},
    {REPORTS, "summary", 0, G_OPTION_ARG_FILENAME, FIELD(reports.summary),
     "Write how each build or test went, as JSON", "FILE"},
    {REPORTS, "junit", 0, G_OPTION_ARG_FILENAME, FIELD(reports.junit),
     "Write how each build or test went, as JUnit XML", "FILE"},
    {REPORTS, "html", 0, G_OPTION_ARG_FILENAME, FIELD(reports.html),
     "Write how each build or test went, as one web page", "FILE"},
    {GRAPH, "graph", 0, G_OPTION_ARG_NONE, FIELD(graph), "Draw which step needs which", NULL},
    {STARTING, "model", 0, G_OPTION_ARG_FILENAME, FIELD(model),
     "A model to choose a runtime for, and to check", "FILE"},
    {STARTING, "sdk", 0, G_OPTION_ARG_FILENAME, FIELD(sdk),
     "The vendor's SDK: a folder, an archive or a Yocto installer", "PATH"},
    {ROOTFS, "rootfs", 0, G_OPTION_ARG_FILENAME, FIELD(rootfs),
     "The board's root filesystem: a folder, an archive or a firmware image", "PATH"},
    {PARTITION, "partition", 0, G_OPTION_ARG_FILENAME, FIELD(partition),
     "Which of an image's root filesystems to take, by its number or its name", "NAME"},
    {ROOTFS, "cpu", 0, G_OPTION_ARG_FILENAME, FIELD(cpu),
     "The board's CPU, such as cortex-a53, or a copy of its /proc/cpuinfo", "CPU"},
    {AUDITING, "board", 0, G_OPTION_ARG_FILENAME, FIELD(board), "A shipped board's name, or a path",
     "BOARD"},
    {AUDITING, "page-size", 0, G_OPTION_ARG_INT, FIELD(page_size),
     "The board's page size in bytes (default: 4096)", "N"},
    {AUDITING, "kernel", 0, G_OPTION_ARG_FILENAME, FIELD(kernel), "The board's kernel, such as 4.9",
     "VERSION"},
    {AUDITING, "library-path", 0, G_OPTION_ARG_FILENAME_ARRAY, FIELD(library_path),
     "Folders that the app's launcher puts in LD_LIBRARY_PATH", "DIR[:DIR]"},
    {JSON, "json", 0, G_OPTION_ARG_NONE, FIELD(json), "Print JSON", NULL},
};

static gboolean check_values(const Invocation *to, GError **error)
{
    if (to->jobs < 0 || to->jobs > MOST_JOBS)
        return FAIL(error, ERROR_INPUT, "--jobs takes a number from 1 to %d", MOST_JOBS);
    if (to->output && !*to->output)
        return FAIL(error, ERROR_INPUT, "-o names nothing");
    if (to->update && (to->locked || to->offline))
        return FAIL(error, ERROR_INPUT, "--update cannot go with --%s; leave one out",
                    to->locked ? "locked" : "offline");
    if (to->graph && to->json)
        return FAIL(error, ERROR_INPUT,
                    "--graph cannot go with --json, which has each step's needs");
    if (to->fail_on && !to->baseline)
        return FAIL(error, ERROR_INPUT,
                    "--fail-on needs something to compare with; add --baseline PATH");
    return TRUE;
}

static gboolean check_repository(const char *repository, GError **error)
{
    return !repository ||
           g_regex_match_simple("^([\\w.-]+(:\\d+)?/)?[a-z0-9][a-z0-9._/-]*$", repository,
                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0) ||
           FAIL(error, ERROR_INPUT,
                "a cache is a repository without a tag, such as HOST:5000/cache");
}

static gboolean check_arguments(const Command *command, const char *usage, const Invocation *to,
                                GError **error)
{
    unsigned count = to->arguments ? g_strv_length(to->arguments) : 0;
    gboolean takes_many = (command->takes & (EACH_PROFILE | FLEET)) != 0;
    gboolean fits =
        count ? takes_many || count <= (command->takes & STEP ? 2 : 1) : to->from != NULL;
    return fits || !(command->takes & (ANY_PROFILES | BOARD)) ||
           FAIL(error, ERROR_INPUT, "%s takes one %s%s: envgen %s", command->name,
                command->takes & BOARD ? "board" : "profile", takes_many ? " or more" : "", usage);
}

static gboolean find_inputs(Invocation *to, GError **error)
{
    to->paths = node_new(NODE_MAPPING, (Location){"--input", 1, 1});
    for (char **flag = to->inputs; flag && *flag; flag++) {
        g_auto(GStrv) parts = g_strsplit(*flag, "=", 2);
        if (g_strv_length(parts) < 2 || !*parts[0] || node_get(to->paths, parts[0]))
            return FAIL(error, ERROR_INPUT,
                        "--input takes NAME=PATH, once for each name; '%s' is not that", *flag);
        g_autofree char *path = realpath(parts[1], NULL);
        if (!path)
            return FAIL(error, ERROR_INPUT, "cannot read %s: %s", parts[1], g_strerror(errno));
        node_set_text(to->paths, parts[0], path);
    }
    return TRUE;
}

static char *describe_example(const Command *command)
{
    GString *text = g_string_new("Example:\n");
    g_string_append(text, command->example);
    g_string_replace(text, "\n", "\n  ", 0);
    return g_string_free(text, FALSE);
}

/* GOption would drop the two dashes, which tell a command from the name of a step. */
static void take_command(GStrv words, Invocation *to)
{
    for (char **word = words; *word && !to->command; word++) {
        if (!g_str_equal(*word, "--"))
            continue;
        to->command = g_strdupv(word + 1);
        for (char **taken = word; *taken; taken++)
            g_clear_pointer(taken, g_free);
    }
}

gboolean flags_parse(const Command *command, GStrv *words, Invocation *to, GError **error)
{
    g_autofree char *usage = g_strjoin(" ", command->name, command->arguments, NULL);
    g_autofree char *example = describe_example(command);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS(flags); flag++) {
        GOptionEntry entry = {
            flag->name, flag->letter, 0, flag->kind, G_STRUCT_MEMBER_P(to, flag->field),
            flag->help, flag->value};
        if (flag->taken_with == EVERY_COMMAND || flag->taken_with & command->takes)
            g_option_context_add_main_entries(context, (GOptionEntry[]){entry, {0}}, NULL);
    }

    if (command->takes & STEP)
        take_command(*words, to);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, words, &problem))
        return FAIL(error, ERROR_INPUT, "%s; see 'envgen %s --help'", problem->message,
                    command->name);
    return check_values(to, error) && check_repository(to->cache_from, error) &&
           check_repository(to->cache_to, error) && check_arguments(command, usage, to, error) &&
           find_inputs(to, error);
}

void invocation_clear(Invocation *invocation)
{
    g_strfreev(invocation->command);
    g_clear_pointer(&invocation->paths, node_free);
    g_clear_pointer(&invocation->fleet, g_ptr_array_unref);
    for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS(flags); flag++) {
        if (flag->kind == G_OPTION_ARG_FILENAME)
            g_free(G_STRUCT_MEMBER(char *, invocation, flag->field));
        else if (flag->kind == G_OPTION_ARG_FILENAME_ARRAY)
            g_strfreev(G_STRUCT_MEMBER(GStrv, invocation, flag->field));
    }
}
