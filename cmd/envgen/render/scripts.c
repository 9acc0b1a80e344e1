#include "render/scripts.h"

#include "base/files.h"
#include "render/step-script.h"

GTree *render_scripts(const Plan *plan)
{
    GTree *files = files_new();
    const char *build_all = file_template("stages/build-all.sh");
    g_autoptr(GBytes) content = g_bytes_new_static(build_all, strlen(build_all));
    files_add(files, "build-all.sh", content);

    /* Equal widths, so that the order of names is the order of steps. */
    int width = MAX(2, g_snprintf(NULL, 0, "%u", plan->steps->len));
    unsigned number = 0;
    EACH (const Step, step, plan->steps) {
        g_autofree char *name = g_strdup_printf("%0*u-%s.sh", width, ++number, step->name);
        g_autoptr(GBytes) script = render_step_script(step);
        files_add(files, name, script);
        EACH_FILE (file, step->files)
            files_add(files, g_tree_node_key(file), g_tree_node_value(file));
    }
    return files;
}
