#include "verdict/integrity.h"

#include "artifact/values.h"
#include "base/each.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "input/output-formats.h"

#define MANIFEST ARTIFACT_SHARE "manifest.json"

enum { LARGEST_CHECKSUM_FILE = 4096, DIGEST_LENGTH = 64 };

/* The name in LISTING is not compared, since both files may have been renamed. */
static gboolean check_listed(const char *listing, const char *path, const char *digest,
                             GError **error)
{
    g_autoptr(GBytes) content = artifact_read_companion(listing, LARGEST_CHECKSUM_FILE, error);
    if (!content)
        return FALSE;
    /* sha256sum starts the line with a backslash if it has escaped the name. */
    const char *line = bytes_text(content) + (*bytes_text(content) == '\\');
    if (strspn(line, G_CSET_DIGITS "abcdefABCDEF") != DIGEST_LENGTH)
        return FAIL(error, ERROR_FAILED, "%s starts with no sha256", listing);
    if (!digest)
        return FAIL(error, ERROR_FAILED, "%s cannot be read", path);
    return g_ascii_strncasecmp(line, digest, DIGEST_LENGTH) == 0 ||
           FAIL(error, ERROR_FAILED, "%s has sha256 %s, but %s says %.*s", path, digest, listing,
                DIGEST_LENGTH, line);
}

void integrity_check_checksum(const Artifact *artifact, Verdict *verdict)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(artifact->path));
    g_auto(GStrv) endings = output_formats_endings(FALSE);
    for (char **ending = endings; *ending; ending++)
        g_ptr_array_add(paths, artifact_beside(artifact, *ending));

    g_autoptr(GString) listings = g_string_new(NULL);
    EACH (const char, path, paths) {
        g_autofree char *listing = g_strconcat(path, ".sha256", NULL);
        if (!file_exists(path) || !file_exists(listing))
            continue;
        g_autofree char *digest =
            path == paths->pdata[0] ? g_strdup(artifact->sha256) : artifact_digest_companion(path);
        g_autoptr(GError) error = NULL;
        if (!check_listed(listing, path, digest, &error)) {
            verdict_set(verdict, VERIFY_CHECKSUM, OUTCOME_FAILED, "%s", error->message);
            return;
        }
        g_string_append_printf(listings, "%s%s", listings->len ? ", " : "", listing);
    }
    g_autofree char *own = g_strconcat(artifact->path, ".sha256", NULL);
    if (file_exists(own))
        verdict_set(verdict, VERIFY_CHECKSUM, OUTCOME_PASSED, "as in %s", listings->str);
    else
        verdict_set(verdict, VERIFY_CHECKSUM, OUTCOME_NOT_DONE, "there is no %s", own);
}

/* An item of the manifest in the form of values_of_files(), or NULL if it is malformed. */
static json_t *read_entry(json_t *entry)
{
    const char *text = NULL;
    json_int_t size = 0;
    int executable = 0;
    if (json_unpack(entry, "{ss}", "link", &text) == 0)
        return json_pack("{ss}", "link", text);
    if (json_unpack(entry, "{ss sI sb}", "sha256", &text, "size", &size, "executable", &executable))
        return NULL;
    return json_pack("{ss sI sb}", "sha256", text, "size", size, "executable", executable);
}

static gboolean read_manifest(const Artifact *artifact, json_t *listed, GError **error)
{
    json_auto_t *manifest = artifact_read_json(artifact, MANIFEST, error);
    if (!manifest)
        return FALSE;
    const json_t *entries = json_object_get(manifest, "files");
    if (json_integer_value(json_object_get(manifest, "format")) != 1 || !json_is_array(entries))
        return FAIL(error, ERROR_INPUT, MANIFEST " is not in format 1, which this envgen reads");
    if (!g_str_equal(member_text(manifest, "name"), artifact->name))
        return FAIL(error, ERROR_INPUT, "the top folder is %s, but the manifest is that of %s",
                    artifact->name, member_text(manifest, "name"));

    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        const char *path = member_text(entry, "path");
        json_auto_t *file = read_entry(entry);
        if (!*path || !file || json_object_get(listed, path))
            return FAIL(error, ERROR_INPUT, "item %zu of " MANIFEST " is malformed or repeated",
                        i + 1);
        json_object_set(listed, path, file);
    }
    return TRUE;
}

static char *explain(const json_t *listed, const json_t *found)
{
    if (json_is_null(listed) || json_is_null(found))
        return g_strdup(json_is_null(listed) ? "added" : "removed");
    const char *listed_link = json_string_value(json_object_get(listed, "link"));
    const char *found_link = json_string_value(json_object_get(found, "link"));
    if (listed_link || found_link)
        return g_strdup_printf("changed: it is a %s%s, and should be a %s%s",
                               found_link ? "link to " : "file", found_link ? found_link : "",
                               listed_link ? "link to " : "file", listed_link ? listed_link : "");
    if (!json_equal(json_object_get(listed, "sha256"), json_object_get(found, "sha256")))
        return g_strdup_printf("changed: its sha256 is %s, and should be %s",
                               member_text(found, "sha256"), member_text(listed, "sha256"));
    if (!json_equal(json_object_get(listed, "size"), json_object_get(found, "size")))
        return g_strdup("changed: its size is not the one listed");
    return g_strdup(json_is_true(json_object_get(found, "executable"))
                        ? "changed: it is executable, and should not be"
                        : "changed: it is not executable, and should be");
}

/* Links on the way are followed; if they lead out themselves, they are reported in their turn. A ..
 * after what is missing counts as leading out, since nothing shows where it would lead. */
static gboolean leads_out(const Tree *tree, const char *path, const char *target)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GString) way = g_string_new(folder);
    g_auto(GStrv) names = g_strsplit(target, "/", 0);
    for (char **name = names; *name; name++) {
        if (g_str_equal(*name, "..")) {
            g_autofree char *place = tree_resolve(tree, way->str);
            if (!place || g_str_equal(place, "/"))
                return TRUE;
            g_string_assign(way, place);
        }
        g_string_append_printf(way, "/%s", *name);
    }
    return *target == '/';
}

static void check_links(const Tree *tree, json_t *found, Verdict *verdict)
{
    for (void *at = json_object_iter(found); at; at = json_object_iter_next(found, at)) {
        const char *path = json_object_iter_key(at);
        const char *target = member_text(json_object_iter_value(at), "link");
        if (*target && leads_out(tree, path, target)) {
            g_autofree char *problem = g_strconcat("points outside its folder, to ", target, NULL);
            verdict_add_problem(verdict, VERIFY_FILES, path, problem);
        }
    }
}

static gboolean compare_files(const Artifact *artifact, Verdict *verdict, GError **error)
{
    json_auto_t *listed = json_object();
    json_auto_t *found =
        read_manifest(artifact, listed, error) ? values_of_files(artifact->tree, error) : NULL;
    if (!found)
        return FALSE;
    check_links(artifact->tree, found, verdict);
    json_object_del(found, MANIFEST);
    json_auto_t *changes = values_compare(listed, found);
    EACH_JSON (change, changes) {
        g_autofree char *problem =
            explain(json_object_get(change, "a"), json_object_get(change, "b"));
        verdict_add_problem(verdict, VERIFY_FILES, member_text(change, "name"), problem);
    }

    if (verdict_problem_count(verdict, VERIFY_FILES))
        verdict_set(verdict, VERIFY_FILES, OUTCOME_FAILED, "these are not as they should be");
    else
        verdict_set(verdict, VERIFY_FILES, OUTCOME_PASSED, "all %zu are as the manifest lists them",
                    json_object_size(found));
    return TRUE;
}

gboolean integrity_check_files(Artifact *artifact, Verdict *verdict, GError **error)
{
    g_autoptr(GError) fault = NULL;
    if (artifact_unpack(artifact, &fault) && compare_files(artifact, verdict, &fault))
        return TRUE;
    if (!g_error_matches(fault, ENVGEN_ERROR, ERROR_INPUT)) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    verdict_set(verdict, VERIFY_FILES, OUTCOME_FAILED, "%s", fault->message);
    return TRUE;
}
