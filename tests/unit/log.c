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
    assert_explained(
        WORDS("Step 4/9 : RUN printf 'error: in the script itself'", "==> early started: Build",
              "error: that was survived", "==> early done in 1 s", "==> app started: Build",
              "[1/2] Building error.cpp", "g++ -Werror -c a.cpp",
              "core: a.cpp and 1 more do not compile as one, and are split: b.cpp:1:1: error: no",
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
    assert_explained(WORDS("Step 1/9 : RUN echo No space left on device", "connection reset"),
                     "the engine failed:\n  connection reset");
    assert_explained(WORDS("==> app started: Build"), "the step app failed:\n  it said nothing");
}

static void test_own_error_with_details(void)
{
    assert_explained(WORDS("#7 0.1 ==> env started: Check", "#7 0.2 error: two things differ",
                           "#8 0.1   of another step", "#7 0.2   this", "#7 0.2   that",
                           "#7 0.3 later", "#7 0.3   unrelated", "#7 0.4 ==> env failed"),
                     "the step env failed:\n  error: two things differ\n    this\n    that");
    assert_explained(WORDS("==> app started: Build", "a.c:1:2: error: bad", "    1 | int"),
                     "the step app failed:\n  a.c:1:2: error: bad");
    assert_explained(WORDS("==> smoke started: Run", "not ok 1 - a/b: exit status 1",
                           "#   no CUMSUM", "ok 2 - c/d: 4", "==> smoke failed"),
                     "the step smoke failed:\n  not ok 1 - a/b: exit status 1\n  #   no CUMSUM");
    assert_explained(WORDS("==> env started: Check", "error: many", "  1", "  2", "  3", "  4",
                           "  5", "  6", "  7", "  8", "  9", "  10", "  11", "  12", "  13",
                           "  14", "  15", "  16", "  17", "  18", "  19", "  20", "  21"),
                     "the step env failed:\n  error: many\n    1\n    2\n    3\n    4\n    5\n"
                     "    6\n    7\n    8\n    9\n    10\n    11\n    12\n    13\n    14\n    15\n "
                     "   16\n    17\n    18\n    19\n    20");
}

#define NO_LIBATOMIC "a.c:(.text+0x20): undefined reference to `__atomic_load'"
#define LINK_LIBATOMIC                                                                             \
    "\nLikely cause: __atomic_load is in libatomic, which this toolchain does not link by itself"  \
    "\nFix: add -latomic to toolchain.link-flags"

static void test_cause_under_the_quote(void)
{
    assert_explained(WORDS("==> app started: Build", NO_LIBATOMIC, "collect2: error: ld returned"),
                     "the step app failed:\n  " NO_LIBATOMIC LINK_LIBATOMIC);
    assert_explained(WORDS("==> app started: Build", "CMake Error at a:1", "more", NO_LIBATOMIC),
                     "the step app failed:\n  CMake Error at a:1\n  " NO_LIBATOMIC LINK_LIBATOMIC);
    assert_explained(
        WORDS("==> app started: Build", "a.sh: 2: make\r: Permission denied", "error: it failed"),
        "the step app failed:\n  a.sh: 2: make\\u000d: Permission denied\n"
        "  error: it failed\nLikely cause: a.sh has Windows line endings (CRLF)\n"
        "Fix: convert it to LF, with dos2unix or a patch in the recipe");
}

static void test_cause_of_another_step(void)
{
    assert_explained(WORDS("#7 0.1 ==> one started: Build", "#8 0.1 ==> two started: Build",
                           "#7 1.5 Killed", "#8 2.0 error: mine", "#8 2.1 ==> two failed"),
                     "the step two failed:\n  error: mine");
}

static void test_cause_in_the_engine(void)
{
    g_autoptr(BuildLog) log = build_log_new();
    build_log_read(log, "write /var/lib/docker/tmp/layer: no space left on device");
    g_autofree char *explanation = build_log_explain(log);
    g_assert_nonnull(strstr(explanation, "device\nLikely cause: the disk is full\nFix: "));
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
    g_test_add_func("/log/quotes-the-details-of-its-own-error", test_own_error_with_details);
    g_test_add_func("/log/gives-the-cause-under-its-evidence", test_cause_under_the_quote);
    g_test_add_func("/log/takes-no-cause-from-another-step", test_cause_of_another_step);
    g_test_add_func("/log/explains-the-engine-too", test_cause_in_the_engine);
    g_test_add_func("/log/reads-progress", test_progress);
    return g_test_run();
}
