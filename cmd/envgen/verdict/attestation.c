#include "verdict/attestation.h"

#include "artifact/provenance.h"
#include "artifact/values.h"
#include "base/error.h"
#include "base/files.h"
#include "fs/sha256.h"
#include "input/output-formats.h"

#define STATEMENT_TYPE "https://in-toto.io/Statement/v1"

enum { LARGEST_ENVELOPE = 16 * 1024 * 1024 };

static json_t *open_statement(const char *path, const SigningKey *key, GError **error)
{
    g_autoptr(GBytes) envelope = artifact_read_companion(path, LARGEST_ENVELOPE, error);
    if (!envelope)
        return NULL;
    g_autoptr(GBytes) payload = signature_open(key, PROVENANCE_PAYLOAD_TYPE, envelope, error);
    if (!payload) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    json_auto_t *statement =
        json_loadb(bytes_text(payload), g_bytes_get_size(payload), JSON_REJECT_DUPLICATES, NULL);
    if (g_str_equal(member_text(statement, "_type"), STATEMENT_TYPE))
        return json_incref(statement);
    g_set_error(error, ENVGEN_ERROR, ERROR_FAILED, "%s: what is signed is no in-toto statement",
                path);
    return NULL;
}

static const char *digest_of(const json_t *subject)
{
    return member_text(json_object_get(subject, "digest"), "sha256");
}

/* The signed name, without .tar.gz, since the files may have been renamed. The debug tarball's
 * name is the longer of the two that end so. */
static char *signed_stem(const json_t *subjects)
{
    const char *shortest = NULL;
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        const char *name = member_text(json_array_get(subjects, i), "name");
        if (g_str_has_suffix(name, ".tar.gz") && (!shortest || strlen(name) < strlen(shortest)))
            shortest = name;
    }
    return shortest ? g_strndup(shortest, strlen(shortest) - strlen(".tar.gz")) : g_strdup("");
}

static void check_subject(const json_t *subjects, const char *ending, const char *path,
                          const char *digest, Verdict *verdict)
{
    g_autofree char *stem = signed_stem(subjects);
    g_autofree char *name = g_strconcat(stem, ending, NULL);
    const json_t *subject = NULL;
    for (size_t i = 0; !subject && i < json_array_size(subjects); i++) {
        if (g_str_equal(member_text(json_array_get(subjects, i), "name"), name))
            subject = json_array_get(subjects, i);
    }
    if (g_str_equal(digest_of(subject), digest))
        return;
    g_autofree char *problem =
        subject ? g_strdup_printf("its sha256 is %s, but %s was signed", digest, digest_of(subject))
                : g_strdup("the signature does not cover it");
    verdict_add_problem(verdict, VERIFY_SIGNATURE, path, problem);
}

/* Adds the file to COVERED, if it is there. */
static void check_companion(const Artifact *artifact, const json_t *subjects, const char *ending,
                            GString *covered, Verdict *verdict)
{
    g_autofree char *path = artifact_beside(artifact, ending);
    if (!file_exists(path))
        return;
    g_autofree char *digest = artifact_digest_companion(path);
    if (digest)
        check_subject(subjects, ending, path, digest, verdict);
    else
        verdict_add_problem(verdict, VERIFY_SIGNATURE, path, "it cannot be read");
    g_string_append_printf(covered, ", its %s",
                           g_str_equal(ending, ".debug.tar.gz") ? "debug tarball" : ending);
}

void attestation_check(const Artifact *artifact, GBytes *lock, const SigningKey *key,
                       Verdict *verdict)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = artifact_beside(artifact, ".intoto.jsonl");
    json_auto_t *statement = open_statement(path, key, &error);
    if (!statement) {
        verdict_set(verdict, VERIFY_SIGNATURE, OUTCOME_FAILED, "%s", error->message);
        return;
    }

    const json_t *subjects = json_object_get(statement, "subject");
    check_subject(subjects, ".tar.gz", artifact->path, artifact->sha256, verdict);
    if (lock) {
        g_autofree char *lock_path = artifact_beside(artifact, ".lock");
        g_autofree char *digest = sha256_of_bytes(lock);
        check_subject(subjects, ".lock", lock_path, digest, verdict);
    }
    g_autoptr(GString) covered = g_string_new(lock ? ", its lock" : "");
    check_companion(artifact, subjects, ".debug.tar.gz", covered, verdict);
    g_auto(GStrv) endings = output_formats_endings(FALSE);
    for (char **ending = endings; *ending; ending++)
        check_companion(artifact, subjects, *ending, covered, verdict);

    g_autofree char *id = signing_key_id(key);
    if (verdict_problem_count(verdict, VERIFY_SIGNATURE))
        verdict_set(verdict, VERIFY_SIGNATURE, OUTCOME_FAILED,
                    "the key signed %s, but not these files", path);
    else
        verdict_set(verdict, VERIFY_SIGNATURE, OUTCOME_PASSED, "the key %.16s signed the tarball%s",
                    id, covered->str);
}
