#include "base/text.h"
#include "device/facts.h"
#include "target/timings.h"

/* With -m thorough it runs much longer, from the seed that --seed gives. */
static char *random_text(GRand *random, const char *const *pieces)
{
    GString *text = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 0, 20); count; count--)
        g_string_append(text, pieces[g_rand_int(random) % g_strv_length((char **)pieces)]);
    return g_string_free(text, FALSE);
}

static void test_random_answers(void)
{
    const char *const *pieces =
        WORDS("\na 1 0 900 - timing: 1 2 3 4", "\n\xff 2 0 0 \xfe timing: 7", "\na 1 9 0 - ", " 5",
              " 999999999999", " ", "\n", "\r", "\nkernel 6.1", "\npage 16 kB", "\nmachine qemu",
              "\ncpuinfo\n", "\nFeatures: asimd", "ssh://", "adb://", "local", "@", ":", "/", "%");
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 1);
    unsigned timed = 0, known = 0, reachable = 0;
    for (int round = g_test_thorough() ? 200000 : 1000; round; round--) {
        g_autofree char *text = random_text(random, pieces);
        g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
        json_auto_t *timings = timings_read((const char *const *)lines);
        EACH_JSON (timing, timings) {
            g_assert_cmpstr(member_text(timing, "status"), !=, "");
            g_assert_cmpfloat(member_number(timing, "median"), <=, member_number(timing, "p95"));
            timed += member_number(timing, "runs") > 0;
        }
        g_autoptr(DeviceFacts) facts = device_facts_read(text);
        known += facts->kernel != NULL;
        g_autoptr(GError) error = NULL;
        g_autoptr(Remote) remote = remote_new(*lines ? *lines : "", &error);
        g_assert_true(!remote != !error);
        reachable += remote != NULL;
    }
    g_assert_cmpuint(MIN(MIN(timed, known), reachable), >, 10);
}

static void test_figures(void)
{
    json_auto_t *timings = timings_read(
        WORDS("m 4 0 600000 ondemand timing: 9000 7000 10 3000 1000 2000", "a greeting",
              "m 4 0 600000 ondemand timing: 1000 8000 30 4000 5000 20000",
              "m 4 0 1500000 ondemand timing: 2000 9000 20 6000 6000 6000"));
    json_auto_t *expected = json_pack(
        "[{ss si ss si sf sf sf sf s[fff] si si ss}]", "name", "m", "threads", 4, "status",
        "passed", "runs", 9, "load", 2.0, "first", 8.0, "median", 5.0, "p95", 20.0, "medians", 2.0,
        5.0, 6.0, "peak", 30 * 1024, "megahertz", 1500, "governor", "ondemand");
    g_assert_true(json_equal(timings, expected));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/device/any-answer-and-any-target-can-be-read", test_random_answers);
    g_test_add_func("/device/starts-are-pooled-into-medians-and-percentiles", test_figures);
    return g_test_run();
}
