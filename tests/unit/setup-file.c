#include "probe/setup-file.h"

static void assert_value(const char *script, const char *expected)
{
    g_autoptr(GHashTable) variables = setup_file_read(script, strlen(script));
    g_assert_cmpstr(g_hash_table_lookup(variables, "A"), ==, expected);
}

static void test_words(void)
{
    assert_value("export A=plain#text # comment", "plain#text");
    assert_value("A=\"one \\\"two\\\" \\x\"'$B \"'\\ end", "one \"two\" \\x$B \" end");
    assert_value("export A=\"first \\\n second\nthird\"", "first  second\nthird");
    assert_value("\uFEFFexport B=1 \\\r\n A=\"crlf\"\r\n", "crlf");
    assert_value("if true; then export A=branch; fi", "branch");
    assert_value("A=\"unclosed", "unclosed");
}

static void test_expansion(void)
{
    assert_value("B=/sdk\nA=$B/a:${B}b:$UNSET:${UNSET:-c}:${B:-d}:$", "/sdk/a:/sdkb::c:/sdk:$");
    assert_value("A=1; A=\"$A 2\"", "1 2");
    assert_value("A=$(cd $(dirname \"$0\"); pwd)`pwd`/sysroots", "/sysroots");
}

static void test_other_lines(void)
{
    assert_value("# it's A=1; A=2\necho A=3 \"you'd need\nA=4\"", NULL);
}

static void test_doubling(void)
{
    g_autoptr(GString) script = g_string_new("A=x\n");
    for (int i = 0; i < 64; i++)
        g_string_append(script, "A=$A$A\n");
    g_string_append(script, "A=end");
    assert_value(script->str, "end");
}

/* With -m thorough it runs much longer, from the seed that --seed gives. */
static void test_random_scripts(void)
{
    static const char *const pieces[] = {
        "export ", "A=", "B=", "$A", "${B", ":-", "}", "$(", "(", ")",    "`",  "\"",
        "'",       "\\", "\n", "\r", " ",   ";",  "#", "$",  "=", "\xff", "工", "&&",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 1);
    for (int round = g_test_thorough() ? 1000000 : 10000; round; round--) {
        g_autoptr(GString) script = g_string_new("FIRST=kept\n");
        for (int count = g_rand_int_range(random, 0, 40); count; count--) {
            g_string_append(script, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
            if (g_rand_int(random) % 20 == 0)
                g_string_append_c(script, (char)g_rand_int(random));
        }
        g_autofree char *unterminated = g_memdup2(script->str, script->len);
        g_autoptr(GHashTable) variables = setup_file_read(unterminated, script->len);
        g_assert_cmpstr(g_hash_table_lookup(variables, "FIRST"), ==, "kept");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/setup-file/reads-words-as-a-shell-does", test_words);
    g_test_add_func("/setup-file/expands-variables-and-runs-nothing", test_expansion);
    g_test_add_func("/setup-file/ignores-comments-and-arguments", test_other_lines);
    g_test_add_func("/setup-file/stops-a-value-from-doubling-for-ever", test_doubling);
    g_test_add_func("/setup-file/survives-random-scripts", test_random_scripts);
    return g_test_run();
}
