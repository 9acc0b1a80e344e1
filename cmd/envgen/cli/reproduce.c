#include "workflow/reproduce.h"

#include "cli/verbs.h"
#include "compare/diff.h"

gboolean verb_reproduce(const Invocation *invocation, GError **error)
{
    if (!invocation->arguments || invocation->arguments[1])
        return FAIL(error, ERROR_INPUT, "reproduce takes one tarball: envgen reproduce ARTIFACT");
    Reproduction request = {
        .inputs = invocation->paths,
        .folder = invocation->output ? invocation->output : "reproduced",
        .provision = provision_settings(invocation),
        .jobs = invocation->jobs,
    };
    g_autoptr(Artifact) original = artifact_open(invocation->arguments[0], error);
    g_autoptr(Artifact) again = original ? reproduce(original, &request, error) : NULL;
    json_auto_t *difference = again ? artifact_diff(original, again, error) : NULL;
    if (!difference)
        return FALSE;

    gboolean same = g_str_equal(original->sha256, again->sha256);
    if (same && !reproduce_check_outputs(original, again, error))
        return FALSE;
    g_autofree char *text = same ? g_strdup_printf("Reproduced, with sha256 %s\n", again->sha256)
                                 : artifact_diff_text(difference);
    if (invocation->json)
        print_json(difference);
    else
        fputs(text, stdout);
    return same ||
           FAIL(error, ERROR_FAILED, "the steps gave other bytes than %s has; they are in %s",
                original->path, again->path);
}
