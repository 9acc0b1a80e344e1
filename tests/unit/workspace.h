/* For tests that work on files. Each runs in an empty folder, with the user's cache in ./cache. */
#pragma once

#include "base/process.h"

#include <glib/gstdio.h>

/* Runs a script that must succeed, and compares what it prints. */
static inline void assert_prints(const char *script, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *output = process_output(WORDS("env", "LC_ALL=C", "sh", "-ec", script), &error);
    g_assert_no_error(error);
    g_assert_cmpstr(output, ==, expected);
}

static inline void shell(const char *script)
{
    assert_prints(script, "");
}

static inline void run_in_workspace(gconstpointer test)
{
    g_autofree char *folder = g_dir_make_tmp("envgen-test-XXXXXX", NULL);
    g_autofree char *before = g_get_current_dir();
    g_assert_no_errno(g_chdir(folder));
    g_setenv("XDG_CACHE_HOME", "/proc/self/cwd/cache", TRUE); /* GLib reads it only once */
    ((GTestFunc)test)();
    g_assert_no_errno(g_chdir(before));
    g_assert_true(process_run(WORDS("rm", "-rf", folder), NULL));
}

static inline void add_workspace_test(const char *name, GTestFunc test)
{
    g_test_add_data_func(name, test, run_in_workspace);
}
