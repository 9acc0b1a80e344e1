#include "planner/locking.h"

#include "base/text.h"

Download locking_download(const Plan *plan, const char *name)
{
    const Step *step = plan_find(plan, "", name);
    return step && step->download
               ? *step->download
               : (Download){.kind = DOWNLOAD_PACKAGES, .wants = (char *)plan->base};
}

const char **locking_names(const Plan *plan)
{
    GPtrArray *names = g_ptr_array_new();
    g_ptr_array_add(names, LOCK_BASE);
    EACH (const Step, step, plan->steps) {
        if (step->download && step->download->wants)
            g_ptr_array_add(names, step->name);
    }
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

static gboolean is_whole(const Node *entry, DownloadKind kind)
{
    if (kind == DOWNLOAD_GIT)
        return node_get(entry, "commit") && node_get(entry, "sha256");
    if (kind == DOWNLOAD_PYTHON)
        return node_get(entry, "files") != NULL;
    return node_get(entry, kind == DOWNLOAD_WHEELS ? "wheels" : "packages") != NULL;
}

const Node *locking_entry(const Plan *plan, const Lock *lock, const char *name)
{
    const Node *entry = lock_entry(lock, name);
    Download download = locking_download(plan, name);
    gboolean holds =
        download.wants && is_whole(entry, download.kind) &&
        g_strcmp0(node_text(entry, "wants", NULL), download.wants) == 0 &&
        (!download.packages.after || locking_entry(plan, lock, download.packages.after));
    return holds ? entry : NULL;
}

gboolean locking_installs_on_base(const Download *download)
{
    return download->packages.install && g_strcmp0(download->packages.after, LOCK_BASE) == 0;
}

/* Is the package that LINE is about, in whichever version, among LINES? */
static gboolean has_package(const GPtrArray *lines, const char *line)
{
    size_t name_and_arch = (size_t)(strchr(strchr(line, ' ') + 1, ' ') - line) + 1;
    EACH (const char, other, lines) {
        if (strncmp(other, line, name_and_arch) == 0)
            return TRUE;
    }
    return FALSE;
}

GPtrArray *locking_packages(const Step *step, const Lock *lock)
{
    GPtrArray *lines = g_ptr_array_new();
    EACH (const Node, package, node_children(lock_entry(lock, step->name), "packages"))
        g_ptr_array_add(lines, package->text);
    if (!locking_installs_on_base(step->download))
        return lines;

    EACH (const Node, package, node_children(lock_entry(lock, LOCK_BASE), "packages")) {
        if (!has_package(lines, package->text))
            g_ptr_array_add(lines, package->text);
    }
    return lines;
}

char *locking_base(const Plan *plan, const Lock *lock)
{
    const char *digest = node_text(locking_entry(plan, lock, LOCK_BASE), "digest", NULL);
    return digest && !strchr(plan->base, '@') ? g_strconcat(plan->base, "@", digest, NULL)
                                              : g_strdup(plan->base);
}

static void assign(GString *script, const char *name, const char *value)
{
    g_autofree char *word = text_shell_word(value);
    g_string_append_printf(script, "%s=%s\n", name, word);
}

static void assign_packages(GString *script, Step *step, const Lock *lock)
{
    g_autoptr(GPtrArray) lines = locking_packages(step, lock);
    g_ptr_array_add(lines, NULL);
    g_autofree char *packages = g_strjoinv("\n", (char **)lines->pdata);
    assign(script, "ACTION", "steps/fetch/locked.sh");
    assign(script, "PLATFORM", lock_platform_name());
    assign(script, "TO_INSTALL", step->download->packages.install ? "true" : "false");
    assign(script, "LOCKED", packages);
    files_add_template(step->lock_files, "steps/fetch/locked.sh");
}

static void pin_step(Step *step, const Lock *lock, const Node *entry)
{
    GString *script = g_string_new("# shellcheck shell=sh disable=SC2034\n");
    g_autofree char *date = lock_snapshot_id(lock, entry);
    g_autofree char *wheels = node_join(node_get(entry, "wheels"), "\n");
    g_autofree char *files = node_join(node_get(entry, "files"), "\n");
    if (node_get(entry, "occasion"))
        assign(script, "OCCASION", node_text(entry, "occasion", ""));
    else if (step->download->kind == DOWNLOAD_GIT)
        assign(script, "REVISION", node_text(entry, "commit", ""));
    else if (step->download->kind == DOWNLOAD_WHEELS)
        assign(script, "WHEELS", wheels);
    else if (step->download->kind == DOWNLOAD_PYTHON)
        assign(script, "LOCKED", files);
    else
        assign(script, "SNAPSHOT", date);
    if (node_get(entry, "packages"))
        assign_packages(script, step, lock);

    g_autofree char *path = g_strdup_printf("locks/%s.sh", step->name);
    g_autoptr(GBytes) content = g_string_free_to_bytes(script);
    files_add(step->lock_files, path, content);
}

void locking_apply(Plan *plan, const Lock *lock, const Node *branches)
{
    plan->pinned_base = locking_base(plan, lock);
    EACH (Step, step, plan->steps) {
        if (!step->download)
            continue;
        const Node *entry = locking_entry(plan, lock, step->name);
        if (!entry)
            entry = node_get(branches, step->name);
        gboolean undated = step->download->file.debian && !step->download->file.snapshot;
        if (entry || (undated && lock->platform))
            pin_step(step, lock, entry);
    }
}
