#include "planner/wheel-steps.h"

#include "base/files.h"
#include "planner/apt-steps.h"
#include "spec/model-files.h"
#include "spec/models.h"

static GStrv read_wheels(const char *template)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) lines = g_strsplit(file_template(template), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line && **line != '#')
            g_strv_builder_add(builder, *line);
    }
    return g_strv_builder_end(builder);
}

/* A lock knows the wheels by the step's name and by what it wants. */
const Step *wheels_add(Plan *plan, const char *name, const char *template, const char *what,
                       const char *whose)
{
    if (plan_find(plan, "", name))
        return plan_find(plan, "", name);

    const Step *pip = plan_find(plan, "", "pip");
    if (!pip)
        pip = plan_add_packages(plan, "pip", NULL, "ca-certificates python3-pip", "pip");
    Step *step = plan_add(plan, "", name, "steps/fetch/wheels.sh", pip, "Download %s", what);
    GStrv wheels = read_wheels(template);
    g_autofree char *list = g_strjoinv("\n", wheels);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, list, -1);
    g_autofree char *wants = g_strdup_printf("%s wheels, set %.12s", whose, digest);
    step->download = download_new(DOWNLOAD_WHEELS, wants);
    step->download->wheels = wheels;
    step_set(step, "WHEELS", list);
    return step;
}

const Step *wheels_step(Plan *plan, const char *format)
{
    gboolean converts = g_str_equal(format, models_format());
    g_autofree char *name = g_strjoin("-", "wheels", converts ? NULL : format, NULL);
    g_autofree char *what = g_strdup_printf("the official wheels for .%s models", format);
    return wheels_add(plan, name, model_reference_file(format, "wheels.txt"), what,
                      converts ? "the converter's" : "the reference's");
}
