#include "render/scripts.h"

/* They are the record that the tarball gets, and what a lock adds to it. */
GTree *render_scripts(const Plan *plan)
{
    GTree *files = files_new();
    files_add_all(files, plan_find(plan, "", "package")->files);
    EACH (const Step, step, plan->steps)
        files_add_all(files, step->lock_files);
    return files;
}
