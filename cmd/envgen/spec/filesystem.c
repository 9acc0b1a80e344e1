#include "spec/filesystem.h"

#include "base/files.h"
#include "spec/origin.h"

enum { LARGEST_KEY = 1024 * 1024 };

static const Schema suite_schema = {
    .what = "a suite or a component, such as bookworm or main",
    .pattern = "[A-Za-z0-9./][A-Za-z0-9._/+-]*",
};

static const Schema archive_schema = {
    .what = "an archive's http or https address, with no password or ?query in it",
    .pattern = "https?://[^/@\\s#?]+(/[^\\s#?]*)?",
};

static const Field repository_fields[] = {
    {"url", &archive_schema, TRUE},
    {"suite", &suite_schema, TRUE},
    {"components", SOME_OF(&suite_schema), FALSE},
    {"key", &schema_line, FALSE},
    {0},
};

static const Field debian_fields[] = {
    {"url", &archive_schema, FALSE},
    {"suite", &suite_schema, TRUE},
    {"components", SOME_OF(&suite_schema), FALSE},
    {"key", &schema_line, FALSE},
    {"arch", ONE_OF("amd64", "arm64", "armel", "armhf", "riscv64"), FALSE},
    {"packages", LIST_OF(&schema_package), FALSE},
    {"repositories", LIST_OF_MAPPINGS("{url: ..., suite: ..., key: FILE}", repository_fields),
     FALSE},
    {0},
};

static const Field filesystem_fields[] = {
    {"debian", &(const Schema){.what = "{suite: trixie}", .fields = debian_fields}, FALSE},
    ORIGIN_FIELDS,
    {"partition", &schema_line, FALSE},
    {0},
};

const Schema rootfs_schema = {
    .what = "toolchain, {path: FOLDER-OR-TARBALL} or {debian: {suite: trixie}}",
    .choices = WORDS("toolchain"),
    .fields = filesystem_fields,
};

const Schema sysroot_schema = {
    .what = "toolchain, rootfs, {path: FOLDER-OR-TARBALL} or {debian: {suite: trixie}}",
    .choices = WORDS("toolchain", "rootfs"),
    .fields = filesystem_fields,
};

GPtrArray *filesystem_repositories(const Node *debian)
{
    GPtrArray *repositories = g_ptr_array_new();
    if (debian)
        g_ptr_array_add(repositories, (gpointer)debian);
    EACH (Node, repository, node_children(debian, "repositories"))
        g_ptr_array_add(repositories, repository);
    return repositories;
}

GBytes *filesystem_read_key(const Node *key, GError **error)
{
    g_autofree char *path = file_resolve(key->at.file, key->text);
    return file_read(path, LARGEST_KEY, error);
}

void filesystem_check(const Node *filesystem, Diagnostics *diagnostics)
{
    if (!filesystem || filesystem->text)
        return;
    origin_check(filesystem, filesystem->key, WORDS("path", "url", "debian"), diagnostics);
    const Node *partition = node_get(filesystem, "partition");
    if (partition && !node_get(filesystem, "path"))
        diagnose(diagnostics, partition->key_at,
                 "only an image at a 'path' has a 'partition'; download it, and name the file");

    g_autoptr(GPtrArray) repositories = filesystem_repositories(node_get(filesystem, "debian"));
    EACH (const Node, repository, repositories) {
        const Node *key = node_get(repository, "key");
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) content = key ? filesystem_read_key(key, &error) : NULL;
        if (key && !content)
            diagnose(diagnostics, key->at, "%s; name the file with the archive's public key",
                     error->message);
    }
}
