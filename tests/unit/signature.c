#include "artifact/signature.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "workspace.h"

#include <jansson.h>

#define TYPE "application/example"

static const char *const algorithms[] = {
    "ed25519",
    "EC -pkeyopt ec_paramgen_curve:P-256",
    "EC -pkeyopt ec_paramgen_curve:P-384",
};

/* Writes NAME.pem and NAME.pub. */
static void make_keys(const char *name, const char *algorithm)
{
    g_autofree char *script = g_strdup_printf("openssl genpkey -quiet -algorithm %s -out %s.pem; "
                                              "openssl pkey -in %s.pem -pubout -out %s.pub",
                                              algorithm, name, name, name);
    shell(script);
}

static json_t *seal(const char *key_path, GBytes *payload)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SigningKey) key = signing_key_load_private(key_path, &error);
    g_assert_no_error(error);
    g_autofree char *text = signature_seal(key, TYPE, payload, &error);
    g_assert_no_error(error);
    return json_loads(text, 0, NULL);
}

/* With no PAYLOAD, the envelope must be refused. */
static void assert_opens(const char *key_path, const char *type, const json_t *envelope,
                         GBytes *payload)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SigningKey) key = signing_key_load_public(key_path, &error);
    g_assert_no_error(error);
    g_autofree char *text = json_dumps(envelope, JSON_ENCODE_ANY);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GBytes) opened = signature_open(key, type, bytes, &error);
    if (payload) {
        g_assert_no_error(error);
        g_assert_true(g_bytes_equal(opened, payload));
    } else {
        g_assert_error(error, ENVGEN_ERROR, ERROR_FAILED);
        g_assert_null(opened);
    }
}

static void test_only_the_signers_key_opens(void)
{
    g_autoptr(GBytes) payload = g_bytes_new_static("a\0\xff\xfe\n", 5);
    for (size_t i = 0; i < G_N_ELEMENTS(algorithms); i++) {
        make_keys("signer", algorithms[i]);
        json_auto_t *envelope = seal("signer.pem", payload);
        assert_opens("signer.pub", TYPE, envelope, payload);
        for (size_t j = 0; j < G_N_ELEMENTS(algorithms); j++) {
            make_keys("other", algorithms[j]);
            assert_opens("other.pub", TYPE, envelope, NULL);
        }
    }
}

static void test_changes_are_refused(void)
{
    make_keys("key", "ed25519");
    g_autoptr(GBytes) payload = g_bytes_new_static("abc", 3);
    json_auto_t *envelope = seal("key.pem", payload);
    assert_opens("key.pub", "application/other", envelope, NULL);

    const char *const changes[] = {
        "{\"payload\": \"YWJk\"}",
        "{\"payload\": \"YW*Jj\"}",
        "{\"payload\": \"\"}",
        "{\"payload\": \"=\"}",
        "{\"payload\": 1}",
        "{\"payloadType\": null}",
        "{\"signatures\": []}",
        "{\"signatures\": [1, {}, {\"sig\": \"\"}, {\"sig\": \"A\"}, {\"sig\": \"AAAA\"}]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        json_auto_t *changed = json_deep_copy(envelope);
        json_auto_t *change = json_loads(changes[i], 0, NULL);
        g_assert_cmpint(json_object_update(changed, change), ==, 0);
        assert_opens("key.pub", TYPE, changed, NULL);
    }
    assert_opens("key.pub", TYPE, json_null(), NULL);
    json_object_set_new(envelope, "payloadType", json_string("application/other"));
    assert_opens("key.pub", "application/other", envelope, NULL);
}

static void test_other_signers_envelopes_open(void)
{
    make_keys("first", "ed25519");
    make_keys("second", algorithms[1]);
    g_autoptr(GBytes) payload = g_bytes_new_static("\xfb\xff", 2);
    json_auto_t *envelope = seal("first.pem", payload);
    json_auto_t *second = seal("second.pem", payload);
    json_t *signatures = json_object_get(envelope, "signatures");
    json_array_extend(signatures, json_object_get(second, "signatures"));
    json_object_del(json_array_get(signatures, 1), "keyid");
    json_object_set_new(envelope, "payload", json_string("-_8"));
    assert_opens("first.pub", TYPE, envelope, payload);
    assert_opens("second.pub", TYPE, envelope, payload);
}

static void test_id_is_that_of_the_public_key(void)
{
    make_keys("key", algorithms[1]);
    g_autoptr(SigningKey) key = signing_key_load_private("key.pem", NULL);
    g_autofree char *id = signing_key_id(key);
    assert_prints("openssl pkey -pubin -in key.pub -outform DER | sha256sum | head -c 64", id);
}

static void assert_refused(SigningKey *(*load)(const char *, GError **), const char *path,
                           const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(load(path, &error));
    g_assert_error(error, ENVGEN_ERROR, ERROR_INPUT);
    g_assert_nonnull(strstr(error->message, path));
    g_assert_nonnull(strstr(error->message, message));
}

static void test_unfit_keys_are_bad_input(void)
{
    make_keys("key", "ed25519");
    make_keys("rsa", "RSA -pkeyopt rsa_keygen_bits:1024");
    shell("openssl pkey -in key.pem -aes256 -passout pass:secret -out locked.pem; : >empty");
    g_assert_nonnull(freopen("/dev/null", "r", stdin));
    assert_refused(signing_key_load_private, "locked.pem", "no terminal");
    assert_refused(signing_key_load_private, "rsa.pem", "type RSA");
    assert_refused(signing_key_load_public, "rsa.pub", "type RSA");
    assert_refused(signing_key_load_private, "key.pub", "no private key");
    assert_refused(signing_key_load_public, "key.pem", "no public key");
    assert_refused(signing_key_load_public, "locked.pem", "no public key");
    assert_refused(signing_key_load_private, "empty", "no private key");
    assert_refused(signing_key_load_private, "missing", "No such file");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_workspace_test("/signature/only-the-signers-key-opens", test_only_the_signers_key_opens);
    add_workspace_test("/signature/changes-are-refused", test_changes_are_refused);
    add_workspace_test("/signature/other-signers-envelopes-open",
                       test_other_signers_envelopes_open);
    add_workspace_test("/signature/id-is-that-of-the-public-key",
                       test_id_is_that_of_the_public_key);
    add_workspace_test("/signature/unfit-keys-are-bad-input", test_unfit_keys_are_bad_input);
    return g_test_run();
}
