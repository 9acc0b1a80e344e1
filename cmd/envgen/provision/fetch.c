#include "provision/fetch.h"

#include "base/error.h"
#include "fetch/download.h"
#include "fetch/store.h"
#include "provision/git.h"
#include "provision/python-index.h"
#include "provision/wheels.h"

#define TAKE_IT_IN "take it in from a sealed context or a copy, with 'envgen fetch --from FILE'"

enum { MOST_NAMED = 5 };

/* A parcel that the store lacks. */
typedef struct {
    const Step *step;
    const Parcel *parcel;
} Lack;

static void remote_file_free(gpointer pointer)
{
    RemoteFile *download = pointer;
    g_ptr_array_unref(download->addresses);
    g_free(download);
}

static void add_address(RemoteFile *download, const char *top, const char *path, const char *date)
{
    if (!top)
        return;
    GString *address = g_string_new(top);
    g_string_replace(address, "@SNAPSHOTID@", date, 0);
    g_string_append_printf(address, "/%s", path);
    g_ptr_array_add(download->addresses, g_string_free(address, FALSE));
}

/* The service gives the last import before a time, and a package can be hours newer than that. */
static void add_snapshots(RemoteFile *download, const char *top, const char *path, const char *date)
{
    add_address(download, top, path, date);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(date, NULL);
    g_autoptr(GDateTime) later = time ? g_date_time_add_days(time, 1) : NULL;
    g_autofree char *later_date = later ? g_date_time_format(later, "%Y%m%dT%H%M%SZ") : NULL;
    if (later_date)
        add_address(download, top, path, later_date);
}

/* A mirror of Debian has its security archive beside it, and a mirror of Ubuntu within. */
static void add_near_mirrors(RemoteFile *download, GStrv mirrors, const char *path,
                             const char *date)
{
    for (; *mirrors; mirrors++) {
        g_autofree char *beside = g_strconcat(*mirrors, "-security", NULL);
        add_address(download, beside, path, date);
        add_address(download, *mirrors, path, date);
    }
}

/* As lib/archives.sh finds them: the site's mirrors or else apt's, and then the snapshots. */
static void add_archive(RemoteFile *download, const Provision *provision, const Lack *lack)
{
    const char *archive = lack->parcel->archive, *path = lack->parcel->path;
    gboolean is_main = g_str_equal(archive, "distribution");
    if (!is_main && !g_str_equal(archive, "security")) {
        add_address(download, archive, path, "");
        return;
    }

    const Site *site = provision->site;
    g_autofree char *address = g_strdup_printf("address %s ", archive);
    g_autofree char *snapshot = g_strdup_printf("snapshot %s ", archive);
    g_autofree char *solved =
        lock_snapshot_id(provision->lock, lock_entry(provision->lock, lack->step->name));
    const char *date =
        lack->step->download->file.snapshot ? lack->step->download->file.snapshot : solved;
    GStrv mirrors = is_main ? site->mirrors : site->security_mirrors;
    for (char **mirror = mirrors; *mirror; mirror++)
        add_address(download, *mirror, path, date);
    if (!*mirrors) {
        add_near_mirrors(download, site->mirrors, path, date);
        add_address(download, provision_fact(provision, address), path, date);
    }
    const char *past = is_main ? site->snapshot : site->security_snapshot;
    add_snapshots(download, past ? past : provision_fact(provision, snapshot), path, date);
}

static RemoteFile *download_for(const Provision *provision, const Lack *lack)
{
    gboolean locked = lack->step->download->wants != NULL;
    RemoteFile *download = g_new(RemoteFile, 1);
    *download = (RemoteFile){
        .name = lack->parcel->name,
        .sha256 = lack->parcel->sha256,
        .addresses = g_ptr_array_new_with_free_func(g_free),
        .way_out = locked ? TAKE_IT_IN
                       "; or move on to today's packages with 'envgen lock --update'"
                          : TAKE_IT_IN,
    };
    if (lack->parcel->archive)
        add_archive(download, provision, lack);
    for (char **url = lack->step->download->file.urls; url && *url; url++)
        g_ptr_array_add(download->addresses, g_strdup(*url));
    return download;
}

/* Only the base image's apt knows the addresses that the site does not set. Where a mirror is set,
 * the others are not worth needing an engine, or pulling an image. */
static gboolean learn_addresses(Provision *provision, const GArray *lacks, GError **error)
{
    const Site *site = provision->site;
    gboolean welcome = FALSE;
    EACH_VALUE (const Lack, lack, lacks) {
        gboolean is_main = g_strcmp0(lack->parcel->archive, "distribution") == 0;
        gboolean is_security = g_strcmp0(lack->parcel->archive, "security") == 0;
        if (!*site->mirrors && (is_main || (is_security && !*site->security_mirrors)))
            return provision_base(provision, error);
        welcome |= (is_security && (!site->security_snapshot || !*site->security_mirrors)) ||
                   (is_main && !site->snapshot);
    }
    return !welcome || provision_base_if_local(provision, error);
}

static gboolean fetch_commit(const Provision *provision, const Lack *lack, GError **error)
{
    const char *commit = node_text(lock_entry(provision->lock, lack->step->name), "commit", "");
    g_autoptr(Node) found = node_new(NODE_MAPPING, (Location){0});
    if (!git_fetch(lack->step->download, commit, found, error))
        return FALSE;
    const char *sha256 = node_text(found, "sha256", "");
    return g_str_equal(sha256, lack->parcel->sha256) ||
           FAIL(error, ERROR_FAILED,
                "git's archive of %s has sha256 %s, but the lock says %s; " TAKE_IT_IN, commit,
                sha256, lack->parcel->sha256);
}

static gboolean fail_offline(const GArray *lacks, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(lacks->len, MOST_NAMED); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               g_array_index(lacks, Lack, i).parcel->name);
    if (lacks->len > MOST_NAMED)
        g_string_append_printf(names, " and %u more", lacks->len - MOST_NAMED);
    return FAIL(error, ERROR_MACHINE,
                "the store lacks %s; run 'envgen fetch' without --offline, or with --from and a "
                "sealed context",
                names->str);
}

gboolean fetch_supplies(Provision *provision, const GPtrArray *supplies, GError **error)
{
    g_autoptr(GArray) lacks = g_array_new(FALSE, FALSE, sizeof(Lack));
    EACH (const Supply, supply, supplies) {
        EACH (const Parcel, parcel, supply->parcels) {
            g_autoptr(GBytes) content = store_read(parcel->sha256, NULL);
            if (!content)
                g_array_append_vals(lacks, &(Lack){supply->step, parcel}, 1);
        }
    }
    if (lacks->len && provision->settings.offline)
        return fail_offline(lacks, error);
    if (!learn_addresses(provision, lacks, error))
        return FALSE;

    g_autoptr(GPtrArray) downloads = g_ptr_array_new_with_free_func(remote_file_free);
    g_autoptr(GPtrArray) wheels = g_ptr_array_new(), python = g_ptr_array_new();
    EACH_VALUE (const Lack, lack, lacks) {
        if (lack->step->download->kind == DOWNLOAD_WHEELS)
            g_ptr_array_add(wheels, (gpointer)lack->parcel);
        else if (lack->step->download->kind == DOWNLOAD_PYTHON)
            g_ptr_array_add(python, (gpointer)lack->parcel);
        else if (lack->step->download->kind != DOWNLOAD_GIT)
            g_ptr_array_add(downloads, download_for(provision, lack));
        else if (!fetch_commit(provision, lack, error))
            return FALSE;
    }
    return download_all(downloads, &provision->site->network, error) &&
           wheels_fetch(wheels, error) && python_index_fetch(python, error);
}
