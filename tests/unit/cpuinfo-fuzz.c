#include "spec/cpuinfo.h"

/* With -m thorough it runs much longer, from the seed that --seed gives. */
static void test_random_texts(void)
{
    static const char *const pieces[] = {
        "\nFeatures\t:",
        "\nflags :",
        "\nisa:rv64imafdc",
        "\nCPU implementer: 0x41\nCPU part:",
        " 0xd08\n",
        " 0xb76\n",
        " 0xc05\n",
        " 0xd01\n",
        " asimd",
        " vfp",
        " vfpv4",
        " neon",
        " idivt",
        " lm",
        " avx",
        " avx2",
        " sse4_2",
        " crc32",
        " sve2",
        "_zve64d",
        ":",
        "\r",
        "\xff",
        "工",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 1);
    unsigned found = 0;
    for (int round = g_test_thorough() ? 200000 : 2000; round; round--) {
        g_autoptr(GString) text = g_string_new(":");
        for (int count = g_rand_int_range(random, 0, 20); count; count--)
            g_string_append(text, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
        g_autoptr(GError) error = NULL;
        const Cpu *cpu = cpu_of_text(text->str, &error);
        g_assert_true(!cpu != !error);
        if (!cpu)
            continue;
        found++;
        g_assert_true(!cpu->fpus || *cpu->fpus);
        g_auto(GStrv) changes = cpu_changes(cpu);
        g_assert_nonnull(changes);
    }
    g_assert_cmpuint(found, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cpuinfo/gives-a-cpu-or-an-error-for-random-texts", test_random_texts);
    return g_test_run();
}
