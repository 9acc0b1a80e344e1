#include "provision/refresh.h"

#include "base/error.h"
#include "input/digest.h"
#include "planner/locking.h"
#include "provision/git.h"
#include "provision/python-lock.h"
#include "provision/solve.h"
#include "provision/wheels.h"

static Node *digest_inputs(const Plan *plan, GError **error)
{
    g_autoptr(Node) digests = node_new(NODE_MAPPING, (Location){0});
    EACH (const Input, input, plan->inputs) {
        if (input->unlocked)
            continue;
        g_autofree char *digest = input_digest(input, error);
        if (!digest)
            return NULL;
        node_set_text(digests, input->name, digest);
    }
    return g_steal_pointer(&digests);
}

/* A lock that is not marked `filtered` can be from before inputs were. */
static gboolean holds(const Lock *lock, const Input *input, const char *digest)
{
    const char *locked = lock_input(lock, input->name);
    return g_strcmp0(locked, digest) == 0 ||
           (!node_is_true(lock->platform, "filtered") && input_is_among_unfiltered(input, locked));
}

char *refresh_list_stale(const Plan *plan, const Lock *lock, GError **error)
{
    g_autoptr(Node) digests = digest_inputs(plan, error);
    if (!digests)
        return NULL;
    GString *stale = g_string_new(NULL);
    g_autofree const char **names = locking_names(plan);
    for (const char **name = names; *name; name++) {
        if (!locking_entry(plan, lock, *name))
            g_string_append_printf(stale, "%s%s", stale->len ? ", " : "", *name);
    }
    EACH (const Input, input, plan->inputs) {
        if (!input->unlocked && !holds(lock, input, node_text(digests, input->name, "")))
            g_string_append_printf(stale, "%sthe input %s", stale->len ? ", " : "", input->name);
    }
    return g_string_free(stale, FALSE);
}

static char *list_versions(const Node *entry)
{
    GString *versions = g_string_new(NULL);
    EACH (const Node, line, node_children(entry, "packages")) {
        g_auto(LockedPackage) package = locked_package_read(line->text);
        g_string_append_printf(versions, "%s:%s=%s ", package.name, package.arch, package.version);
    }
    return g_string_free(versions, FALSE);
}

/* Not by their lines: one that has left the archive since is still the same package. */
static gboolean same_packages(const Node *entry, const Node *other)
{
    g_autofree char *versions = list_versions(entry);
    g_autofree char *others = list_versions(other);
    return g_str_equal(versions, others);
}

/* apt has solved each step over today's choice for the earlier ones. So a new entry takes with it
 * those earlier ones that differ from today's, and they take all that is installed over them. */
static void spread(GHashTable *renewed, const Provision *provision, const Node *solved,
                   const char *const *names)
{
    const Plan *plan = provision->plan;
    for (const char *const *name = names; *name; name++) {
        if (locking_entry(plan, provision->lock, *name))
            continue;
        for (const char *earlier = *name;
             (earlier = locking_download(plan, earlier).packages.after);) {
            if (!same_packages(lock_entry(provision->lock, earlier),
                               node_get(node_get(solved, "steps"), earlier)))
                g_hash_table_add(renewed, (gpointer)earlier);
        }
    }
    for (const char *const *name = names; *name; name++) {
        const char *earlier = locking_download(plan, *name).packages.after;
        if (earlier && g_hash_table_contains(renewed, earlier))
            g_hash_table_add(renewed, (gpointer)*name);
    }
}

static Node *new_entry(const Provision *provision, const char *name, const Node *solved,
                       const char *date, GError **error)
{
    Download download = locking_download(provision->plan, name);
    if (download.kind == DOWNLOAD_PACKAGES) {
        Node *entry = node_copy(node_get(node_get(solved, "steps"), name));
        if (!g_str_equal(node_text(solved, "date", ""), date))
            node_set_text(entry, "date", node_text(solved, "date", ""));
        return entry;
    }
    g_autoptr(Node) entry = node_new(NODE_MAPPING, provision->lock->root->at);
    node_set_text(entry, "wants", download.wants);
    if (download.kind == DOWNLOAD_WHEELS)
        wheels_lock(&download, entry);
    return download.kind != DOWNLOAD_GIT ||
                   git_fetch(&download, download.git.revision, entry, error)
               ? g_steal_pointer(&entry)
               : NULL;
}

static Node *new_platform(const Provision *provision, GHashTable *renewed, const Node *solved,
                          const char *const *names, GError **error)
{
    const Lock *lock = provision->lock;
    gboolean whole = provision->settings.update || !lock->platform;
    const char *date = node_text(whole ? solved : lock->platform, "date", "");
    g_autoptr(Node) platform = node_new(NODE_MAPPING, lock->root->at);
    Node *steps = node_new(NODE_MAPPING, platform->at);
    node_set_text(platform, "date", date);
    node_set(platform, "steps", steps);
    for (const char *const *name = names; *name; name++) {
        Node *entry = g_hash_table_contains(renewed, *name)
                          ? new_entry(provision, *name, solved, date, error)
                          : node_copy(lock_entry(lock, *name));
        if (!entry)
            return NULL;
        node_set(steps, *name, entry);
    }

    g_autoptr(Node) digests = digest_inputs(provision->plan, error);
    if (!digests)
        return NULL;
    if (digests->children->len) {
        node_set(platform, "inputs", g_steal_pointer(&digests));
        node_set_text(platform, "filtered", "true")->literal = TRUE;
    }
    return g_steal_pointer(&platform);
}

/* Python's packages are chosen for what the root filesystem has. */
static gboolean has_new_rootfs(const Provision *provision)
{
    EACH (const Input, input, provision->plan->inputs) {
        g_autofree char *digest =
            g_str_equal(input->name, "rootfs") ? input_digest(input, NULL) : NULL;
        if (digest && !holds(provision->lock, input, digest))
            return TRUE;
    }
    return FALSE;
}

/* These come last, since it takes the rest of the lock to make that root filesystem. */
static gboolean lock_python(const Provision *provision, GHashTable *renewed, GError **error)
{
    EACH (const Step, step, provision->plan->steps) {
        Node *entry = node_get(node_get(provision->lock->platform, "steps"), step->name);
        if (download_is(step->download, DOWNLOAD_PYTHON) &&
            g_hash_table_contains(renewed, step->name) &&
            !python_lock(provision, step, entry, error))
            return FALSE;
    }
    return TRUE;
}

gboolean refresh_lock(Provision *provision, GError **error)
{
    const Plan *plan = provision->plan;
    g_autofree const char **names = locking_names(plan);
    g_autoptr(GHashTable) renewed = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean takes_apt = FALSE;
    for (const char **name = names; *name; name++) {
        DownloadKind kind = locking_download(plan, *name).kind;
        if (!provision->settings.update && locking_entry(plan, provision->lock, *name) &&
            (kind != DOWNLOAD_PYTHON || !has_new_rootfs(provision)))
            continue;
        if (provision->settings.offline && kind != DOWNLOAD_WHEELS)
            return FAIL(error, ERROR_MACHINE,
                        "locking %s takes the network; run 'envgen lock' and 'envgen fetch' "
                        "where there is one",
                        *name);
        g_hash_table_add(renewed, (gpointer)*name);
        takes_apt |= kind == DOWNLOAD_PACKAGES;
    }

    g_autoptr(Node) solved = takes_apt ? solve_packages(provision, error) : NULL;
    if (takes_apt && !solved)
        return FALSE;
    if (solved)
        spread(renewed, provision, solved, names);
    Node *platform = new_platform(provision, renewed, solved, names, error);
    if (!platform)
        return FALSE;
    lock_set_platform(provision->lock, platform);
    provision->refreshed = TRUE;
    return lock_check(provision->lock, error) && lock_python(provision, renewed, error) &&
           lock_check(provision->lock, error);
}
