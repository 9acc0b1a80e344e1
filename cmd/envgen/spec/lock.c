#include "spec/lock.h"

#include "spec/origin.h"
#include "yaml/yaml.h"

#include <sys/utsname.h>

static const Schema date = {
    .what = "a time in UTC, such as 2026-01-31T12:00:00Z",
    .pattern = "[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}Z",
};
static const Schema package = {
    .what = "NAME ARCH VERSION SHA256 ARCHIVE PATH",
    .pattern = "[a-z0-9][a-z0-9+.-]+ [a-z0-9-]+ [0-9][A-Za-z0-9.+~:-]*"
               "( [0-9a-f]{64} (distribution|security|https?://[^/@\\s]+(/[!-~]*)?) [!-~]+)?",
};
const Schema lock_wheel_schema = {
    .what = "ARCH SHA256 FILE",
    .pattern = "[a-z0-9]+ [0-9a-f]{64} \\w+(-[\\w.]+){4}\\.whl",
};
static const Schema python_file = {
    .what = "SHA256 FILE",
    .pattern = "[0-9a-f]{64} (build/|run/)?\\w[\\w.+!-]*",
};

static const Field entry_fields[] = {
    {"wants", &(const Schema){.what = "one line of text", .pattern = "[^\\p{Cc}]+"}, TRUE},
    {"date", &date, FALSE},
    {"digest", &(const Schema){.what = "sha256:HEX", .pattern = "sha256:[0-9a-f]{64}"}, FALSE},
    {"packages", LIST_OF(&package), FALSE},
    {"wheels", SOME_OF(&lock_wheel_schema), FALSE},
    {"files", SOME_OF(&python_file), FALSE},
    {"commit", &schema_commit, FALSE},
    {"sha256", &schema_sha256, FALSE},
    {0},
};

static const Schema entries = {
    .what = "a mapping of steps to what they download",
    .keys = &schema_step,
    .values = &(const Schema){.what = "{wants: ..., packages: ...}", .fields = entry_fields},
};
static const Schema inputs = {
    .what = "a mapping of local inputs to their digests",
    .keys = &origin_input_schema,
    .values = &schema_sha256,
};
static const Schema platforms = {
    .what = "a mapping of architectures to what is locked for them",
    .keys = &schema_name,
    .values = MAPPING_OF({"date", &date, TRUE}, {"steps", &entries, TRUE},
                         {"inputs", &inputs, FALSE}, {"filtered", &schema_boolean, FALSE}),
};
static const Schema *const lock_schema =
    MAPPING_OF({"format", &schema_format, TRUE}, {"platforms", &platforms, TRUE});

Lock *lock_new(void)
{
    Lock *lock = g_new0(Lock, 1);
    lock->root = node_new(NODE_MAPPING, (Location){"<lock>", 1, 1});
    node_set_text(lock->root, "format", "1")->literal = TRUE;
    node_set(lock->root, "platforms", node_new(NODE_MAPPING, lock->root->at));
    return lock;
}

Lock *lock_load(const char *path, GError **error)
{
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Location start = {g_intern_string(path), 1, 1};
    g_autoptr(Node) root = yaml_read_mapping(path, start, diagnostics);
    if (root)
        schema_check(lock_schema, root, "the lock", diagnostics);
    if (!diagnostics_pass(diagnostics, "the lock cannot be used; mend it, or remove it", error))
        return NULL;

    Lock *lock = g_new0(Lock, 1);
    lock->root = g_steal_pointer(&root);
    lock->platform = node_get(node_get(lock->root, "platforms"), lock_platform_name());
    node_get(lock->root, "format")->literal = TRUE;
    return lock;
}

gboolean lock_check(const Lock *lock, GError **error)
{
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    schema_check(lock_schema, lock->root, "the lock", diagnostics);
    return diagnostics_pass(diagnostics, "a lock cannot hold what apt has chosen", error);
}

void lock_free(Lock *lock)
{
    node_free(lock->root);
    g_free(lock);
}

const char *lock_platform_called(const char *name)
{
    static const char *const others[][2] = {
        {"x86_64", "amd64"}, {"aarch64", "arm64"}, {"386", "i386"}, {"i686", "i386"}};
    const char *start = g_str_has_prefix(name, "linux/") ? name + strlen("linux/") : name;
    g_autofree char *architecture = g_strndup(start, strcspn(start, "/"));
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (g_str_equal(architecture, others[i][0]))
            return others[i][1];
    }
    return g_intern_string(architecture);
}

static const char *platform_in_use;

void lock_use_platform(const char *name)
{
    platform_in_use = name;
}

const char *lock_platform_name(void)
{
    if (platform_in_use)
        return platform_in_use;
    const char *chosen = g_getenv(LOCK_PLATFORM_VARIABLE);
    struct utsname system;
    uname(&system);
    return lock_platform_called(chosen && *chosen ? chosen : system.machine);
}

void lock_set_platform(Lock *lock, Node *platform)
{
    node_set(node_get(lock->root, "platforms"), lock_platform_name(), platform);
    lock->platform = platform;
}

const Node *lock_entry(const Lock *lock, const char *step)
{
    return node_get(node_get(lock->platform, "steps"), step);
}

const char *lock_input(const Lock *lock, const char *name)
{
    return node_text(node_get(lock->platform, "inputs"), name, NULL);
}

char *lock_snapshot_id(const Lock *lock, const Node *entry)
{
    const char *solved = node_text(entry, "date", node_text(lock->platform, "date", ""));
    g_auto(GStrv) parts = g_strsplit_set(solved, "-:", -1);
    return g_strjoinv("", parts);
}

char *lock_format(const Lock *lock)
{
    g_autofree char *yaml = yaml_format_in_lines(lock->root);
    return g_strconcat("# Written by envgen; 'envgen lock --update' renews it.\n"
                       "# A package is NAME ARCH VERSION SHA256 ARCHIVE PATH.\n",
                       yaml, NULL);
}

LockedPackage locked_package_read(const char *line)
{
    GStrv words = g_strsplit(line, " ", -1);
    LockedPackage read = {.words = words, .name = words[0], .arch = words[1], .version = words[2]};
    if (words[3]) {
        read.sha256 = words[3];
        read.archive = words[4];
        read.path = words[5];
    }
    return read;
}

void locked_package_clear(LockedPackage *locked)
{
    g_strfreev(locked->words);
}
