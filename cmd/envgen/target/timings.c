#include "target/timings.h"

#include "artifact/values.h"
#include "base/each.h"
#include "base/text.h"

/* The columns of a line, and of what a runner says after "timing:". Times are in microseconds. */
enum { NAME, THREADS, STATUS, KILOHERTZ, GOVERNOR, SAID, COLUMNS };
enum { LOAD, FIRST, KILOBYTES };

#define LINE "^\\S+ \\d{1,6} \\d{1,3} \\d{1,9} \\S+ "
#define FIGURES "^timing:(?: \\d{1,12}+){4,}+$"

typedef struct {
    json_t *result;
    GArray *loads, *firsts, *runs; /* of double, in milliseconds */
} Series;

static void series_free(gpointer data)
{
    Series *series = data;
    g_array_unref(series->loads);
    g_array_unref(series->firsts);
    g_array_unref(series->runs);
    g_free(series);
}

static GArray *numbers_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(double));
}

static int ascending(gconstpointer left, gconstpointer right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* By the nearest rank. It sorts the NUMBERS. */
static json_t *percentile(GArray *numbers, unsigned percent)
{
    g_array_sort(numbers, ascending);
    return json_real(g_array_index(numbers, double, (numbers->len * percent + 99) / 100 - 1));
}

static void add_figures(Series *series, char **columns)
{
    g_auto(GStrv) words = g_strsplit(strchr(columns[SAID], ' ') + 1, " ", 0);
    g_autoptr(GArray) runs = numbers_new();
    for (unsigned i = 0; words[i]; i++) {
        double milliseconds = g_ascii_strtod(words[i], NULL) / 1000;
        if (i != KILOBYTES)
            g_array_append_val(i == LOAD    ? series->loads
                               : i == FIRST ? series->firsts
                                            : runs,
                               milliseconds);
    }
    g_array_append_vals(series->runs, runs->data, runs->len);

    json_t *result = series->result;
    json_array_append_new(json_object_get(result, "medians"), percentile(runs, 50));
    double peak = MAX(1024 * g_ascii_strtod(words[KILOBYTES], NULL), member_number(result, "peak"));
    json_object_set_new(result, "peak", json_integer((json_int_t)peak));
    json_int_t megahertz = g_ascii_strtoll(columns[KILOHERTZ], NULL, 10) / 1000;
    if (megahertz)
        json_object_set_new(result, "megahertz", json_integer(megahertz));
    if (!g_str_equal(columns[GOVERNOR], "-"))
        values_set(result, columns[GOVERNOR], "governor");
}

static void add_start(Series *series, char **columns)
{
    json_t *result = series->result;
    if (!g_str_equal(columns[STATUS], "0")) {
        g_autofree char *detail =
            g_str_equal(columns[STATUS], "124")
                ? g_strdup("ran out of time")
                : g_strdup_printf("exit status %s: %.500s", columns[STATUS], columns[SAID]);
        values_set(result, "failed", "status");
        values_set(result, detail, "detail");
    } else if (text_matches(FIGURES, columns[SAID])) {
        add_figures(series, columns);
    }
}

static void conclude(Series *series)
{
    json_t *result = series->result;
    if (json_object_get(result, "status"))
        return;
    json_object_update_new(
        result,
        series->runs->len
            ? json_pack("{ss si so so so so}", "status", "passed", "runs", series->runs->len,
                        "load", percentile(series->loads, 50), "first",
                        percentile(series->firsts, 50), "median", percentile(series->runs, 50),
                        "p95", percentile(series->runs, 95))
            : json_pack("{ss ss}", "status", "not tested", "detail", "its runner prints no times"));
}

json_t *timings_read(const char *const *lines)
{
    json_t *results = json_array();
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(series_free);
    for (; *lines; lines++) {
        if (!text_matches(LINE, *lines))
            continue;
        g_auto(GStrv) columns = g_strsplit(*lines, " ", COLUMNS);
        g_autofree char *key = g_strjoin(" ", columns[NAME], columns[THREADS], NULL);
        Series *series = g_hash_table_lookup(by_key, key);
        if (!series) {
            json_t *result = json_pack("{so si s[]}", "name", value_text(columns[NAME]), "threads",
                                       (int)g_ascii_strtoll(columns[THREADS], NULL, 10), "medians");
            json_array_append_new(results, result);
            series = g_new(Series, 1);
            *series = (Series){result, numbers_new(), numbers_new(), numbers_new()};
            g_ptr_array_add(all, series);
            g_hash_table_insert(by_key, g_steal_pointer(&key), series);
        }
        add_start(series, columns);
    }
    EACH (Series, series, all)
        conclude(series);
    return results;
}
