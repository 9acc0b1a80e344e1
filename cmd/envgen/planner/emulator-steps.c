#include "planner/emulator-steps.h"

#include "base/text.h"
#include "planner/apt-steps.h"
#include "planner/filesystem-steps.h"
#include "planner/origin-steps.h"

static Step *add_own_qemu(Plan *plan, const Node *emulator)
{
    g_autofree char *packages = node_join(node_get(emulator, "packages"), " ");
    const Step *system = plan_find(plan, "", "host");
    if (*packages)
        system = plan_add_packages(plan, "tools-qemu", system, packages, packages);
    Step *step = origin_add_step(plan, "qemu", "steps/board/own-qemu.sh", system, emulator, NULL,
                                 "the board's own emulator");
    step_set(step, "PROGRAM", node_text(emulator, "program", ""));
    return step;
}

static Step *add_debian_qemu(Plan *plan, const char *name, const char *arch)
{
    g_autofree char *wants = g_strconcat("the static QEMU of ", plan->base, NULL);
    const Step *download = plan_find(plan, "debs-", "qemu");
    if (!download)
        download = plan_add_download(plan, "qemu", "steps/fetch/qemu.sh", NULL, "QEMU", wants);
    Step *step = plan_add(plan, "", name, "steps/board/qemu.sh", NULL, "Unpack QEMU for %s", arch);
    plan_use_download(step, download);
    return step;
}

static const Step *add_qemu(Plan *plan)
{
    const Board *board = &plan->profile->board;
    const char *arch = board->cpu->architecture->name;
    Step *step =
        board->emulator ? add_own_qemu(plan, board->emulator) : add_debian_qemu(plan, "qemu", arch);
    step_set(step, "QEMU_ARCH", arch);
    return step;
}

const Step *emulator_of_host(Plan *plan)
{
    const Step *step = plan_find(plan, "", "host-qemu");
    return step ? step : add_debian_qemu(plan, "host-qemu", "the host's own architecture");
}

const Step *emulator_system(Plan *plan)
{
    const Os *os = plan->profile->board.os;
    const Step *host = plan_find(plan, "", "host");
    if (!os->emulator_packages)
        return host;
    const Step *step = plan_find(plan, "", "emulator");
    return step ? step
                : plan_add_packages(plan, "emulator", host, os->emulator_packages, os->emulator);
}

const Step *emulator_add(Plan *plan)
{
    return plan->profile->board.os->has_rootfs ? add_qemu(plan) : emulator_system(plan);
}

/* Appends the value of QEMU's -cpu that comes nearest to CPU, and returns the features of that. */
static Features emulate(const Cpu *cpu, GString *value)
{
    const GArray *features = features_of(cpu->architecture);
    Features possible = 0;
    EACH_VALUE (const CpuFeature, feature, features)
        possible |= feature->emulated ? feature->bit : 0;
    gboolean widens = (cpu->features & possible & ~cpu->emulated_features) != 0;
    Features has = widens ? possible : cpu->emulated_features;

    g_string_append(value, widens ? cpu->architecture->widest : cpu->emulated);
    EACH_VALUE (const CpuFeature, feature, features) {
        gboolean wanted = (cpu->features & feature->bit) != 0;
        gboolean switches = feature->switches && (widens || (has & feature->bit && !wanted));
        for (const char *const *name = feature->switches; switches && *name; name++)
            g_string_append_printf(value, ",%s=%s", *name, wanted ? "on" : "off");
        if ((switches && !wanted) || feature->needs & ~has)
            has &= ~feature->bit;
    }
    return has;
}

char *emulator_cpu(const Board *board)
{
    const Cpu *cpu = board->cpu;
    if (node_get(board->emulator, "cpu") || !board->os->has_rootfs)
        return g_strdup(node_text(board->emulator, "cpu", cpu->name));
    GString *value = g_string_new(NULL);
    emulate(cpu, value);
    if (cpu->fpus && cpu_arm_version(cpu) == 70 && !board_has_neon(board))
        g_string_append(value, ",neon=off,vfp-d32=off");
    return g_string_free(value, FALSE);
}

static void add_limit(GString *limits, const Cpu *cpu, Features features, const char *before,
                      const char *after)
{
    g_auto(GStrv) names = features_names(cpu->architecture, features);
    g_autofree char *list = g_strjoinv(", ", names);
    if (features)
        g_string_append_printf(limits, " %s %s, %s.", before, list, after);
}

static char *describe_limits(const Board *board)
{
    const Cpu *cpu = board->cpu;
    GString *limits = g_string_new(board->os->limits);
    if (board->os->has_rootfs && !board->emulator) {
        g_autoptr(GString) ignored = g_string_new(NULL);
        Features has = emulate(cpu, ignored);
        add_limit(limits, cpu, has & ~cpu->features, "Its CPU also has",
                  "which the board may lack");
        add_limit(limits, cpu, cpu->features & ~has, "It cannot run",
                  "so no such kernel was tested");
    }
    return g_string_free(limits, FALSE);
}

GStrv emulator_options(const Board *board)
{
    g_autofree char *cpu = emulator_cpu(board);
    return g_strdupv((char **)WORDS("-cpu", cpu, board->kernel ? "-r" : NULL, board->kernel));
}

void emulator_give_system(const Plan *plan, Step *step)
{
    const Os *os = plan->profile->board.os;
    files_add_template(step->files, os->script);
    step_set(step, "SYSTEM", os->script);
}

void emulator_give_board(const Plan *plan, Step *step, const Step *emulator)
{
    step_need(step, plan_find(plan, "", "rootfs"));
    step_need(step, emulator);
    g_auto(GStrv) options = emulator_options(&plan->profile->board);
    g_autofree char *line = g_strjoinv(" ", options);
    step_set(step, "QEMU_OPTIONS", line);
    emulator_give_system(plan, step);
}

void emulator_give_report(const Plan *plan, Step *step, const char *name)
{
    const Board *board = &plan->profile->board;
    g_autofree char *cpu = emulator_cpu(board);
    g_autofree char *rootfs = filesystem_describe_rootfs(plan->profile);
    g_autofree char *limits = describe_limits(board);
    step_export(step, "ARTIFACT", name);
    step_export(step, "EMULATOR", board->os->emulator);
    step_export(step, "QEMU_CPU", cpu);
    step_export(step, "ROOTFS", rootfs);
    step_export(step, "LIMITS", limits);
}
