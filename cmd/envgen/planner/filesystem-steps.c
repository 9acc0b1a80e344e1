#include "planner/filesystem-steps.h"

#include "base/text.h"
#include "planner/apt-steps.h"
#include "planner/origin-steps.h"
#include "spec/filesystem.h"

static char *debian_packages(const Board *board, const Node *debian)
{
    if (node_children(debian, "packages")->len)
        return node_join(node_get(debian, "packages"), " ");
    return g_strdup(g_str_equal(board->libc, "musl") ? "musl" : "libc6");
}

char *filesystem_describe_rootfs(const Profile *profile)
{
    const Node *rootfs = profile->board.rootfs;
    const Node *debian = node_get(rootfs, "debian");
    if (!rootfs && profile->is_static)
        return g_strdup("an empty root filesystem");
    if (!rootfs)
        return g_strconcat("none of the files of ", profile->board.os->title, NULL);
    if (debian) {
        g_autofree char *packages = debian_packages(&profile->board, debian);
        return g_strdup_printf("%s %s for %s, with %s", node_text(debian, "url", "Debian"),
                               node_text(debian, "suite", ""), profile->board.debian_arch,
                               packages);
    }
    /* Not by its name, which would make the tarball depend on where it lies. */
    if (node_get(rootfs, "path"))
        return g_strdup("the board's own root filesystem");
    if (node_get(rootfs, "url"))
        return g_strconcat("the root filesystem with sha256 ", node_text(rootfs, "sha256", ""),
                           NULL);
    return g_strconcat(g_str_equal(profile->toolchain_kind, "sdk")
                           ? "the SDK's own sysroot"
                           : "the toolchain's own libraries",
                       ", which the board's firmware may not match", NULL);
}

/* Adds the repository's key to the step's files, and returns its path there, or "-". apt tells an
 * armoured key from a binary one by the name's ending. */
static char *add_key(Step *step, const Node *repository)
{
    const Node *key = node_get(repository, "key");
    g_autoptr(GBytes) content = key ? filesystem_read_key(key, NULL) : NULL;
    if (!content)
        return g_strdup("-");
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content);
    gboolean armoured = size && g_strstr_len(data, (gssize)size, "-----BEGIN PGP");
    char *path = g_strdup_printf("keys/%.16s.%s", digest, armoured ? "asc" : "gpg");
    files_add(step->files, path, content);
    return path;
}

/* TARGET_PACKAGES is NULL for a root filesystem. */
static char *describe_wants(const Plan *plan, const Node *debian, const char *target_packages)
{
    g_autofree char *packages = debian_packages(&plan->profile->board, debian);
    GString *wants = g_string_new(NULL);
    g_string_printf(wants, "%s for %s", packages, plan->profile->board.debian_arch);
    if (target_packages)
        g_string_append_printf(wants, ", with %sheaders%s%s,",
                               plan->profile->over_musl ? "musl's " : "",
                               *target_packages ? " and " : "", target_packages);
    g_autoptr(GPtrArray) repositories = filesystem_repositories(debian);
    EACH (const Node, repository, repositories) {
        const char *url = node_text(repository, "url", NULL);
        g_string_append_printf(wants, " %s %s%s: %s", repository == debian ? "from" : "and",
                               url ? "" : "the archive of ", url ? url : plan->base,
                               node_text(repository, "suite", ""));
        EACH (const Node, component, node_children(repository, "components"))
            g_string_append_printf(wants, " %s", component->text);
    }
    return g_string_free(wants, FALSE);
}

static Step *add_debian_download(Plan *plan, const char *name, const Node *debian,
                                 const char *target_packages)
{
    g_autoptr(GPtrArray) repositories = filesystem_repositories(debian);
    const Step *system = NULL;
    EACH (const Node, repository, repositories) {
        if (g_str_has_prefix(node_text(repository, "url", ""), "https:"))
            system = origin_system_with_certificates(plan);
    }

    g_autofree char *what = g_strdup_printf("the packages of the board's %s", name);
    g_autofree char *wants = describe_wants(plan, debian, target_packages);
    Step *step = plan_add_download(plan, name, "steps/fetch/filesystem.sh", system, what, wants);
    g_autoptr(GStrvBuilder) urls = g_strv_builder_new();
    g_autoptr(GString) lines = g_string_new(NULL);
    EACH (const Node, repository, repositories) {
        g_autofree char *key = add_key(step, repository);
        g_autofree char *components = node_join(node_get(repository, "components"), " ");
        const char *url = node_text(repository, "url", NULL);
        g_string_append_printf(lines, "%s%s %s %s %s", lines->len ? "\n" : "", key, url ? url : "-",
                               node_text(repository, "suite", ""), components);
        if (url)
            g_strv_builder_add(urls, url);
    }
    step->download->packages.repositories = g_strv_builder_end(urls);
    g_autofree char *packages = debian_packages(&plan->profile->board, debian);
    step_set(step, "REPOSITORIES", lines->str);
    step_set(step, "DEBIAN_ARCH", plan->profile->board.debian_arch);
    step_set(step, "PACKAGES", packages);
    if (target_packages) {
        step_set(step, "TARGET_PACKAGES", target_packages);
        step_set(step, "LIBC", plan->profile->over_musl ? "musl" : "glibc");
    }
    return step;
}

static Step *add_unpacking(Plan *plan, const char *name, const char *action, const Node *filesystem,
                           const Step *download, const Step *from)
{
    g_autofree char *what = g_strconcat("the board's ", name, NULL);
    if (!download)
        return origin_add_step(plan, name, action, from, filesystem, NULL, what);
    Step *step = plan_add(plan, "", name, action, from, "Unpack %s", what);
    plan_use_download(step, download);
    step_set_list(step, "EXCLUDE", node_get(filesystem, "exclude"), "\n");
    return step;
}

const Step *filesystem_add_rootfs(Plan *plan)
{
    const Node *rootfs = plan->profile->board.rootfs;
    if (!rootfs)
        return plan_add(plan, "", "rootfs", "steps/board/rootfs-none.sh", NULL,
                        "Make an empty root filesystem");
    if (rootfs->text)
        return plan_add(plan, "", "rootfs", "steps/board/rootfs-toolchain.sh",
                        plan_find(plan, "", "env"),
                        "Make a root filesystem of the toolchain's libraries");

    const Node *debian = node_get(rootfs, "debian");
    const Step *download = debian ? add_debian_download(plan, "rootfs", debian, NULL) : NULL;
    return add_unpacking(plan, "rootfs", "steps/board/rootfs.sh", rootfs, download,
                         download ? NULL : plan_find(plan, "", "host"));
}

const Step *filesystem_add_sysroot(Plan *plan, const Node *sysroot)
{
    const Node *debian = node_get(sysroot, "debian");
    g_autofree char *packages = node_join(node_get(plan->profile->root, "target-packages"), " ");
    const Step *download = debian ? add_debian_download(plan, "sysroot", debian, packages) : NULL;
    return add_unpacking(plan, "sysroot", "steps/board/sysroot.sh", sysroot, download,
                         plan_find(plan, "", "host"));
}
