#include "planner/output-steps.h"

#include "base/text.h"
#include "input/output-formats.h"
#include "planner/apt-steps.h"
#include "spec/origin.h"
#include "spec/package.h"

static GPtrArray *chosen_formats(const Profile *profile)
{
    GPtrArray *formats = g_ptr_array_new();
    const Node *asked = node_get(profile->root, "outputs");
    for (const char *const *name = output_format_names; *name; name++) {
        if ((asked && node_find_item(asked, *name)) ||
            g_strcmp0(profile->board.os->output, *name) == 0)
            g_ptr_array_add(formats, (gpointer)output_format(*name));
    }
    return formats;
}

const Step *outputs_add_system(Plan *plan, const Step *otherwise)
{
    g_autoptr(GPtrArray) formats = chosen_formats(plan->profile);
    g_autoptr(GString) packages = g_string_new(NULL);
    EACH (const OutputFormat, format, formats) {
        if (format->packages)
            g_string_append_printf(packages, "%s%s", packages->len ? " " : "", format->packages);
    }
    return packages->len ? plan_add_packages(plan, "tools-package", plan_find(plan, "", "env"),
                                             packages->str, packages->str)
                         : otherwise;
}

static void describe_package(const Plan *plan, Step *step)
{
    const Profile *profile = plan->profile;
    const Node *package = node_get(profile->root, "package");
    g_autofree char *name = package_name(profile->root);
    g_autofree char *summary = g_strconcat("software for a ", plan->cpu, NULL);
    step_export(step, "PACKAGE_NAME", name);
    step_export(step, "PACKAGE_VERSION", node_text(package, "version", "0"));
    step_export(step, "PACKAGE_MAINTAINER",
                node_text(package, "maintainer", "Unnamed <unnamed@example.org>"));
    step_export(step, "PACKAGE_SUMMARY", node_text(package, "summary", summary));
    step_export(step, "DEBIAN_ARCH", profile->board.debian_arch);

    const Node *supplier =
        board_runs_on_toolchain(&profile->board) ? profile->toolchain : profile->board.rootfs;
    step_export(step, "BOARD_WITHHELD", origin_is_withheld(supplier) ? "true" : "false");
    const Step *debs = plan_find(plan, "debs-", "rootfs");
    if (debs)
        step_need(step, debs);
    step_set(step, "ROOTFS_DEBS", debs ? debs->name : "");
}

void outputs_give(const Plan *plan, Step *package)
{
    g_autoptr(GPtrArray) formats = chosen_formats(plan->profile);
    if (!formats->len)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    gboolean is_installed = FALSE;
    EACH (const OutputFormat, format, formats) {
        g_autofree char *script = g_strdup_printf("outputs/%s.py", format->name);
        files_add_template(package->files, script);
        g_string_append_printf(names, "%s%s", names->len ? " " : "", format->name);
        is_installed |= format->is_installed;
    }
    step_add_feature(package, "outputs/outputs.sh");
    step_set(package, "OUTPUTS", names->str);
    step_set(package, "READS_BOARD", is_installed ? "true" : "false");
    if (is_installed)
        describe_package(plan, package);
}
