#include "plan/artifact-steps.h"

#include "base/text.h"
#include "plan/component-steps.h"
#include "spec/options.h"

static void append_word(GString *script, const char *word)
{
    g_autofree char *quoted = text_shell_word(word);
    g_string_append_printf(script, " %s", quoted);
}

static void append_smoke_cases(GString *script, const Component *component)
{
    EACH (const Node, smoke_case, node_children(component->recipe->root, "smoke")) {
        if (!condition_holds(node_get(smoke_case, "when"), component->options))
            continue;
        g_string_append_printf(script, "smoke_case %s/%s", component->recipe->name,
                               node_text(smoke_case, "name", ""));
        append_word(script, node_text(smoke_case, "expect", ""));
        append_word(script, node_text(smoke_case, "hardware", ""));
        EACH (const Node, word, node_children(smoke_case, "run"))
            append_word(script, word->text);
        g_string_append_c(script, '\n');
    }
}

static const Step *add_package(Plan *plan)
{
    g_autoptr(GPtrArray) built = g_ptr_array_new();
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    GString *cases = g_string_new("# shellcheck shell=sh\n# The cases that bin/selftest runs.\n");
    EACH (Component, component, plan->components) {
        const Step *smoke_programs = component_add_smoke_programs(plan, component);
        if (smoke_programs)
            g_ptr_array_add(programs, (gpointer)smoke_programs);
        if (component->request)
            append_smoke_cases(cases, component);
        if (component->for_board)
            g_ptr_array_add(built, component);
    }

    /* The last step of a component has most of the files already, which spares an engine copies. */
    const Step *last = plan->steps->pdata[plan->steps->len - 1];
    Step *step = plan_add(plan, "", "package", "stages/package.sh", last, "Pack the tarball");
    step_need(step, plan_find(plan, "", "env"));
    step_set(step, "ARTIFACT", plan->profile->name);
    step_set_list(step, "BUNDLE", node_get(plan->profile->root, "bundle"), " ");
    step_set_needs(step, "SMOKE_PROGRAMS", programs);
    component_set_shipping(plan, step, built);
    g_autoptr(GBytes) content = g_string_free_to_bytes(cases);
    files_add(step->files, "smoke-cases.sh", content);
    return step;
}

/* Sets DESCRIPTION to what the report says the tarball ran against. */
static const Step *add_rootfs(Plan *plan, char **description)
{
    const Board *board = &plan->profile->board;
    if (!board->debian_rootfs) {
        *description = g_strdup("the toolchain's own libraries, which the board may not have");
        return plan_add(plan, "", "rootfs", "stages/rootfs-toolchain.sh",
                        plan_find(plan, "", "env"),
                        "Make a root filesystem of the toolchain's libraries");
    }

    const char *suite = node_text(board->debian_rootfs, "suite", "");
    g_autofree char *named = node_join(node_get(board->debian_rootfs, "packages"), " ");
    const char *packages = *named ? named : "libc6";
    *description =
        g_strdup_printf("Debian %s for %s, with %s", suite, board->debian_arch, packages);

    Step *download =
        plan_add_download(plan, "rootfs", "stages/download-rootfs.sh", NULL, *description);
    step_set(download, "SUITE", suite);
    step_set(download, "DEBIAN_ARCH", board->debian_arch);
    step_set(download, "PACKAGES", packages);
    Step *step = plan_add(plan, "", "rootfs", "stages/rootfs-debian.sh", download,
                          "Unpack the board's root filesystem");
    plan_use_download(step, download);
    return step;
}

static const Step *add_qemu(Plan *plan)
{
    const char *arch = plan->profile->board.cpu->bits == 64 ? "aarch64" : "arm";
    const Step *download = plan_add_download(plan, "qemu", "stages/download-qemu.sh", NULL, "QEMU");
    Step *step = plan_add(plan, "", "qemu", "stages/qemu.sh", download, "Unpack qemu-%s", arch);
    plan_use_download(step, download);
    step_set(step, "QEMU_ARCH", arch);
    return step;
}

void artifact_add_steps(Plan *plan)
{
    const Board *board = &plan->profile->board;
    const Step *package = add_package(plan);
    g_autofree char *rootfs_description = NULL;
    const Step *rootfs = add_rootfs(plan, &rootfs_description);
    const Step *qemu = add_qemu(plan);

    Step *step = plan_add(plan, "", "smoke", "stages/smoke.sh", plan_find(plan, "", "host"),
                          "Run the tarball under QEMU, as a %s", board->cpu->name);
    step_need(step, rootfs);
    step_need(step, qemu);
    step_need(step, package);
    g_autofree char *cpu =
        g_strconcat(board->cpu->name, board_has_neon(board) ? "" : ",neon=off,vfp-d32=off", NULL);
    step_export(step, "ARTIFACT", plan->profile->name);
    step_export(step, "QEMU_CPU", cpu);
    step_export(step, "ROOTFS", rootfs_description);
}
