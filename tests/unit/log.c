/* The lines here have the forms that Docker's legacy builder, BuildKit and buildah print. */
#include "engine/log.h"

#include "base/text.h"

static void assert_explained(const char *const *lines, const char *expected)
{
    g_autoptr(BuildLog) log = build_log_new();
    for (; *lines; lines++)
        build_log_read(log, *lines);
    g_autofree char *explanation = build_log_explain(log);
    g_assert_cmpstr(explanation, ==, expected);
}

static void test_first_real_error(void)
{
    assert_explained(WORDS("Step 4/9 : RUN printf 'error: in the script itself'",
                           "==> early started: Build", "error: that was survived",
                           "==> early done in 1 s", "==> app started: Build",
                           "[1/2] Building error.cpp", "g++ -Werror -c a.cpp",
                           "\033[91ma.cpp:1:2: error: first", "a.cpp:3:4: error: second",
                           "\033[0m\033[91m==> app failed", "The command returned 1"),
                     "the step app failed:\n  a.cpp:1:2: error: first");
}

static void test_steps_side_by_side(void)
{
    assert_explained(WORDS("#7 0.1 ==> one started: Build", "#8 0.1 ==> two started: Build",
                           "#7 1.5 error: of the other step", "#8 2.0 E: Unable to locate",
                           "#8 2.1 ==> two failed", "#7 CANCELED"),
                     "the step two failed:\n  E: Unable to locate");
}

static void test_failures_without_an_error(void)
{
    assert_explained(WORDS("==> app started: Build", "last words \xff", ""),
                     "the step app failed:\n  last words \uFFFD");
    assert_explained(WORDS("Step 1/9 : FROM base", "no space left on device"),
                     "the engine failed:\n  no space left on device");
}

static void test_progress(void)
{
    g_autoptr(BuildLog) log = build_log_new();
    g_assert_cmpint(build_log_read(log, "[2/9] STEP 1/3: FROM env").kind, ==, EVENT_NONE);
    g_assert_cmpstr(build_log_read(log, "#7 0.1 ==> app started: Build it").text, ==, "Build it");
    Event event = build_log_read(log, "#7 3.2 [12/345] Building a.cpp");
    g_assert_cmpstr(event.step, ==, "app");
    g_assert_cmpuint(event.done, ==, 12);
    g_assert_cmpuint(event.total, ==, 345);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/log/names-the-first-real-error", test_first_real_error);
    g_test_add_func("/log/tells-steps-side-by-side-apart", test_steps_side_by_side);
    g_test_add_func("/log/falls-back-on-the-last-line", test_failures_without_an_error);
    g_test_add_func("/log/reads-progress", test_progress);
    return g_test_run();
}
