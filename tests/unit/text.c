#include "base/text.h"

#include "base/error.h"
#include "base/process.h"

static void test_shell_words(void)
{
    for (const char *const *text = WORDS("", "a b", "it's", "$HOME `id`", "*", "~", "a\nb", "\\");
         *text; text++) {
        g_autofree char *word = text_shell_word(*text);
        g_autofree char *script = g_strconcat("printf '<%s>' ", word, NULL);
        g_autofree char *expected = g_strconcat("<", *text, ">", NULL);
        g_autofree char *printed = process_output(WORDS("sh", "-c", script), NULL);
        g_assert_cmpstr(printed, ==, expected);
    }
}

static void test_fill(void)
{
    g_autofree char *filled = text_fill("@A@, a@b and @B@", WORDS("A", "@B@", "B", "2"), NULL);
    g_assert_cmpstr(filled, ==, "@B@, a@b and 2");

    g_autoptr(GError) error = NULL;
    g_assert_null(text_fill("@C@", WORDS("A", "1"), &error));
    g_assert_error(error, ENVGEN_ERROR, ERROR_FAILED);
}

static void test_suggest(void)
{
    g_autofree char *near = text_suggest("NEON", WORDS("ref", "neon"));
    g_assert_cmpstr(near, ==, "did you mean 'neon'?");
    g_autofree char *far = text_suggest("vulkan", WORDS("ref", "neon"));
    g_assert_cmpstr(far, ==, "use one of: ref, neon");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/a-quoted-word-reaches-the-shell-unchanged", test_shell_words);
    g_test_add_func("/text/fill-replaces-once-and-refuses-unknown-names", test_fill);
    g_test_add_func("/text/suggests-the-nearest-or-lists-all", test_suggest);
    return g_test_run();
}
