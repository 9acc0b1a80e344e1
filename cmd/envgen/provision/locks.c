#include "provision/locks.h"

#include "base/error.h"
#include "base/files.h"
#include "planner/locking.h"
#include "planner/planner.h"
#include "provision/changes.h"
#include "provision/git.h"
#include "provision/refresh.h"

char *locks_beside_profile(const Plan *plan)
{
    const char *profile = plan->profile->root->at.file;
    if (*profile == '<') /* shipped, or on standard input */
        return NULL;
    const char *ending = layers_yaml_ending(profile);
    g_autofree char *stem =
        g_strndup(profile, ending ? (size_t)(ending - profile) : strlen(profile));
    return plan->profile->variant ? g_strjoin(".", stem, plan->profile->variant, "lock", NULL)
                                  : g_strconcat(stem, ".lock", NULL);
}

char *locks_path(const Plan *plan, ProvisionSettings settings)
{
    return settings.lock ? g_strdup(settings.lock) : locks_beside_profile(plan);
}

static gboolean follows_branch(const Step *step)
{
    return download_is(step->download, DOWNLOAD_GIT) &&
           g_str_has_prefix(step->download->git.revision, "refs/heads/");
}

/* Makes the entry of each branch stale if that has moved. */
static gboolean follow_branches(const Plan *plan, Lock *lock, GError **error)
{
    EACH (const Step, step, plan->steps) {
        if (!follows_branch(step) || !locking_entry(plan, lock, step->name))
            continue;
        Node *entry = node_get(node_get(lock->platform, "steps"), step->name);
        g_autofree char *commit = git_branch_commit(step->download, error);
        if (!commit)
            return FALSE;
        if (!g_str_equal(commit, node_text(entry, "commit", "")))
            node_remove(entry, "sha256");
    }
    return TRUE;
}

/* A lock as it was found. */
typedef struct {
    char *path; /* NULL if there is none, and the lock is empty */
    gboolean own;
    Lock *lock;
    char *stale;
} Found;

static void found_clear(Found *found)
{
    g_free(found->path);
    g_clear_pointer(&found->lock, lock_free);
    g_free(found->stale);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Found, found_clear)

static gboolean find(const Plan *plan, ProvisionSettings settings, const char *own_path,
                     Found *found, GError **error)
{
    g_autofree char *path = locks_path(plan, settings);
    gboolean named = settings.lock || (path && file_exists(path));
    if (!named && settings.locked)
        return FAIL(error, ERROR_INPUT, "--locked needs %s; write it with 'envgen lock'",
                    path ? path : "a lock, named by --lock");
    found->own = !named && own_path && file_exists(own_path);
    found->path = g_strdup(named ? path : found->own ? own_path : NULL);
    found->lock = found->path ? lock_load(found->path, error) : lock_new();
    if (!found->lock || !found->path)
        return found->lock != NULL;

    /* Nobody asked for the output folder's lock, so it must not hold a branch back. */
    if (found->own && !settings.offline && !settings.update &&
        !follow_branches(plan, found->lock, error))
        return FALSE;
    found->stale = refresh_list_stale(plan, found->lock, error);
    return found->stale && (!*found->stale || !settings.locked ||
                            FAIL(error, ERROR_INPUT, "%s is stale for %s; run 'envgen lock'",
                                 found->path, found->stale));
}

/* An engine's cache knows a step by its text, which the name of a branch leaves the same. A server
 * that this machine cannot reach may still be in reach of the engine. */
static Node *ask_for_branches(const Plan *plan, const Lock *lock)
{
    Node *branches = node_new(NODE_MAPPING, (Location){0});
    EACH (const Step, step, plan->steps) {
        if (!follows_branch(step) || locking_entry(plan, lock, step->name))
            continue;
        Node *entry = node_new(NODE_MAPPING, branches->at);
        node_set(branches, step->name, entry);
        g_autoptr(GError) problem = NULL;
        g_autofree char *commit = git_branch_commit(step->download, &problem);
        g_autofree char *occasion = g_uuid_string_random();
        if (commit && *commit)
            node_set_text(entry, "commit", commit);
        else
            node_set_text(entry, "occasion", occasion);
        if (problem)
            fprintf(stderr, "The build will fetch %s anew; %s\n", step->name, problem->message);
    }
    return branches;
}

Plan *locks_plan(const Plan *plan, ProvisionSettings settings, GError **error)
{
    g_auto(Found) found = {0};
    if (!find(plan, settings, NULL, &found, error))
        return NULL;
    if (!found.path)
        fputs("There is no lock, so the build takes the packages of its day; see 'envgen lock'\n",
              stderr);
    else if (*found.stale)
        fprintf(stderr, "%s is stale, and does not pin %s; run 'envgen lock'\n", found.path,
                found.stale);
    g_autoptr(Node) branches = settings.offline ? NULL : ask_for_branches(plan, found.lock);
    return plan_build(plan->stack, (PlanRequest){.lock = found.lock, .branches = branches});
}

static void tell_age(const Found *found)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autoptr(GDateTime) then =
        g_date_time_new_from_iso8601(node_text(found->lock->platform, "date", ""), NULL);
    if (!then)
        return;
    int days = (int)(g_date_time_difference(now, then) / G_TIME_SPAN_DAY);
    fprintf(stderr, "Using %s, which is %d day%s old; --update renews it\n", found->path, days,
            days == 1 ? "" : "s");
}

/* Returns the changes. */
static json_t *refresh(Provision *provision, GError **error)
{
    const Lock *lock = provision->lock;
    g_autoptr(Node) before = lock->platform ? node_copy(lock->platform) : NULL;
    return refresh_lock(provision, error) ? changes_between(before, lock->platform) : NULL;
}

Provision *locks_provide(const Plan *plan, ProvisionSettings settings, const char *own_path,
                         GError **error)
{
    provision_follow_engine(settings.engine);
    g_auto(Found) found = {0};
    if (!find(plan, settings, own_path, &found, error))
        return NULL;
    if (found.own && !settings.update)
        tell_age(&found);

    settings.may_recall = TRUE;
    g_autoptr(Provision) provision =
        provision_new(plan, g_steal_pointer(&found.lock), settings, error);
    if (!provision)
        return NULL;
    provision->lock_path = found.own ? NULL : g_strdup(found.path);
    if (found.path && !*found.stale && !settings.update)
        return g_steal_pointer(&provision);

    if (found.path && *found.stale && !settings.adds_tools)
        fprintf(stderr, "%s is stale for %s%s\n", found.path, found.stale,
                found.own ? "" : "; refreshing that, which 'envgen lock' would keep");
    json_auto_t *changes = refresh(provision, error);
    if (!changes)
        return NULL;
    g_autofree char *text = changes_text(changes);
    if (found.path && !settings.adds_tools)
        fputs(text, stderr);
    return g_steal_pointer(&provision);
}

Provision *locks_provide_held(const Plan *plan, ProvisionSettings settings, const char *own_path)
{
    provision_follow_engine(settings.engine);
    g_auto(Found) found = {0};
    return find(plan, settings, own_path, &found, NULL) && found.path && !*found.stale
               ? provision_new(plan, g_steal_pointer(&found.lock), settings, NULL)
               : NULL;
}

json_t *locks_write(const Plan *plan, ProvisionSettings settings, GError **error)
{
    provision_follow_engine(settings.engine);
    g_auto(Found) found = {0};
    if (settings.locked)
        return find(plan, settings, NULL, &found, error) ? json_array() : NULL;

    g_autofree char *path = locks_path(plan, settings);
    Lock *lock = file_exists(path) ? lock_load(path, error) : lock_new();
    g_autoptr(Provision) provision = lock ? provision_new(plan, lock, settings, error) : NULL;
    json_auto_t *changes = provision ? refresh(provision, error) : NULL;
    g_autofree char *text = json_array_size(changes) ? lock_format(lock) : NULL;
    return !text || file_write(path, text, strlen(text), 0666, error) ? g_steal_pointer(&changes)
                                                                      : NULL;
}
