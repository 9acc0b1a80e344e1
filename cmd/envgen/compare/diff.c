#include "compare/diff.h"

#include "artifact/sizes.h"
#include "compare/diff-inputs.h"
#include "compare/interface.h"

static json_t *describe(const Artifact *artifact)
{
    return json_pack("{so so ss sI}", "path", value_text(artifact->path), "name",
                     value_text(artifact->name), "sha256", artifact->sha256, "size",
                     (json_int_t)g_bytes_get_size(artifact->bytes));
}

static json_t *compare_library(const char *library, json_t *before, json_t *after)
{
    json_auto_t *changes = values_compare(before, after);
    json_t *gained = json_array();
    json_t *lost = json_array();
    EACH_JSON (change, changes) {
        json_array_append(json_is_null(json_object_get(change, "a")) ? gained : lost,
                          json_object_get(change, "name"));
    }
    return json_pack("{ss so so}", "library", library, "gained", gained, "lost", lost);
}

static json_t *compare_exports(json_t *a, json_t *b)
{
    json_auto_t *changes = values_compare(a, b);
    json_t *libraries = json_array();
    EACH_JSON (change, changes) {
        json_array_append_new(libraries, compare_library(member_text(change, "name"),
                                                         json_object_get(change, "a"),
                                                         json_object_get(change, "b")));
    }
    return libraries;
}

json_t *artifact_diff(const Artifact *a, const Artifact *b, GError **error)
{
    json_auto_t *files_of_a = values_of_files(a->tree, error);
    json_auto_t *files_of_b = files_of_a ? values_of_files(b->tree, error) : NULL;
    if (!files_of_b)
        return NULL;

    gboolean identical = g_str_equal(a->sha256, b->sha256);
    json_t *files = values_compare(files_of_a, files_of_b);
    gboolean archive_only = !identical && !json_array_size(files);
    json_t *unread = json_array();
    json_t *inputs = diff_inputs(a, b, unread);
    g_auto(Interface) before = interface_read(a, unread);
    g_auto(Interface) after = interface_read(b, unread);
    json_auto_t *sizes_of_a = sizes_of_libraries(a->tree);
    json_auto_t *sizes_of_b = sizes_of_libraries(b->tree);
    return json_pack("{sb sb so so so so so so so so}", "identical", identical, "archive-only",
                     archive_only, "a", describe(a), "b", describe(b), "inputs", inputs, "files",
                     files, "sizes", values_compare(sizes_of_a, sizes_of_b), "symbols",
                     compare_exports(before.exports, after.exports), "requirements",
                     values_compare(before.requirements, after.requirements), "not-compared",
                     unread);
}
