#include "planner/requirements.h"

#include "spec/options.h"

static void check_requirement(const Component *component, const Node *requirement,
                              const Profile *profile, Diagnostics *diagnostics)
{
    const Board *board = &profile->board;
    const Node *when = node_get(requirement, "when");
    const Node *cause = condition_holds(when, component->choices);
    if (!cause)
        return;

    g_autofree char *asked = when ? condition_describe(when) : NULL;
    g_autofree char *subject = g_strjoin(" with ", component->recipe->name, asked, NULL);
    const Node *option = node_get(requirement, "option");
    const char *feature = node_text(requirement, "board", NULL);
    gboolean lacks_neon = feature && board->cpu && !board_has_neon(board) &&
                          (cpu_is_arm(board->cpu) || g_str_equal(feature, "neon"));
    if (option && !condition_holds(option, component->choices)) {
        g_autofree char *wanted = condition_describe(option);
        diagnose(diagnostics, cause->at, "%s does not work alone; also set %s", subject, wanted);
    } else if (lacks_neon && !cpu_is_arm(board->cpu)) {
        diagnose(diagnostics, cause->at, "%s needs NEON, which no %s has; remove it", subject,
                 board->cpu->name);
    } else if (lacks_neon) {
        diagnose(
            diagnostics, cause->at,
            "%s needs NEON, but the board's FPU is %s; remove it, or correct the board's 'fpu'",
            subject, board->fpu);
    } else if (node_get(requirement, "link") && profile->is_static) {
        diagnose(diagnostics, cause->at,
                 "%s needs shared libraries; remove 'link: static', and write 'bundle: all' if the "
                 "board's C library cannot serve",
                 subject);
    } else if (node_get(requirement, "toolchain") && profile->over_musl) {
        diagnose(diagnostics, cause->at,
                 "%s needs C++, which the distro toolchain lacks for musl; write "
                 "'toolchain: {kind: zig}', use the board's SDK, or write 'bundle: all'",
                 subject);
    }
}

gboolean requirements_check(const Component *component, const Profile *profile,
                            Diagnostics *diagnostics)
{
    const Board *board = &profile->board;
    unsigned before = diagnostics_count(diagnostics);
    const Recipe *recipe = component->recipe;
    if (!recipe_has_file(recipe, component->release->key, "build.sh"))
        diagnose(diagnostics, component->options->at,
                 "%s is only a tool for the host; remove it here, and let a recipe need "
                 "'{tool: %s}'",
                 recipe->name, recipe->name);
    const Node *systems = node_get(recipe->root, "systems");
    if (systems && board->cpu && !node_find_item(systems, board->os->name))
        diagnose(diagnostics, component->options->at,
                 "%s does not support %s; remove it, or choose another board", recipe->name,
                 board->os->name);
    EACH (const Node, requirement, node_children(recipe->root, "requires"))
        check_requirement(component, requirement, profile, diagnostics);
    return diagnostics_count(diagnostics) == before;
}
