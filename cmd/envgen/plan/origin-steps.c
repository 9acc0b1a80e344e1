#include "plan/origin-steps.h"

#include "base/files.h"
#include "spec/origin.h"

const Step *origin_system_with_certificates(Plan *plan)
{
    const Step *step = plan_find(plan, "", "certificates");
    return step ? step
                : plan_add_packages(plan, "certificates", NULL, "ca-certificates",
                                    "TLS certificates");
}

const Step *origin_add_download(Plan *plan, const char *name, const Node *source, const char *what)
{
    const Step *system = node_get(source, "url") ? origin_system_with_certificates(plan) : NULL;
    Step *step =
        plan_add(plan, "src-", name, "stages/download-source.sh", system, "Download %s", what);
    step->downloads = TRUE;
    step_set(step, "DEBIAN_PATH", node_text(source, "debian", ""));
    step_set_list(step, "URLS", node_get(source, "url"), "\n");
    step_set(step, "SHA256", node_text(source, "sha256", ""));
    return step;
}

/* One origin can serve two steps, as a root filesystem that is also the sysroot does. */
static const Input *find_or_add_input(Plan *plan, const Node *origin)
{
    EACH (const Input, input, plan->inputs) {
        if (g_str_equal(input->name, origin->key))
            return input;
    }
    g_autofree const char **excludes = node_words(node_get(origin, "exclude"));
    Input *input = g_new(Input, 1);
    *input = (Input){g_strdup(origin->key), origin_locate(node_get(origin, "path")),
                     g_strdupv((char **)excludes)};
    g_ptr_array_add(plan->inputs, input);
    return input;
}

Step *origin_add_step(Plan *plan, const char *name, const char *action, const Step *from,
                      const Node *origin, const char *folder_at, const char *what)
{
    const Step *download = plan_find(plan, "src-", origin->key);
    if (!download && node_get(origin, "url"))
        download = origin_add_download(plan, origin->key, origin, what);

    Step *step = plan_add(plan, "", name, action, from, "Take in %s", what);
    step_set_list(step, "EXCLUDE", node_get(origin, "exclude"), "\n");
    if (download) {
        step_need(step, download);
        step_set(step, "ARCHIVE", download->name);
        return step;
    }
    step->input = find_or_add_input(plan, origin);
    step->input_at = folder_at && file_is_folder(step->input->path)
                         ? g_strdup(folder_at)
                         : g_strconcat("/inputs/", origin->key, NULL);
    step_set(step, "INPUT", step->input_at);
    return step;
}
