#include "spec/board.h"

#include "base/files.h"
#include "spec/cpuinfo.h"
#include "spec/filesystem.h"
#include "spec/origin.h"

static const Schema kernel_schema = {
    .what = "a kernel's version, such as 4.9",
    .pattern = "[0-9]{1,3}(\\.[0-9]{1,3}){1,2}",
};

static const Field emulator_fields[] = {
    ORIGIN_FIELDS,
    {"program", &schema_inner_path, FALSE},
    {"cpu", &emulated_cpu_schema, FALSE},
    {"packages", LIST_OF(&schema_package), FALSE},
    {0},
};

static const Schema emulator_schema = {
    .what = "{path: FILE-OR-FOLDER} or {url: ..., sha256: ...}",
    .fields = emulator_fields,
};

static const Field board_fields[] = {
    {"format", &schema_format, FALSE},
    {"name", &schema_line, FALSE},
    {"os", &schema_line, FALSE},
    {"libc", ONE_OF("glibc", "musl"), FALSE},
    {"arch", &schema_word, FALSE},
    {"cpu", &cpu_schema, TRUE},
    {"features", LIST_OF(&schema_word), FALSE},
    {"fpu", &schema_line, FALSE},
    {"float-abi", ONE_OF("softfp", "hard"), FALSE},
    {"page-size", ONE_OF("4096", "16384", "65536"), FALSE},
    {"kernel", &kernel_schema, FALSE},
    {"rootfs", &rootfs_schema, FALSE},
    {"sysroot", &sysroot_schema, FALSE},
    {"emulator", &emulator_schema, FALSE},
    {0},
};

const Schema board_schema = {
    .what = "a board's name, a path or a mapping",
    .fields = board_fields,
};

void board_make_way(Node *base, const Node *layer)
{
    origin_make_way(node_get(base, "rootfs"), node_get(layer, "rootfs"));
    origin_make_way(node_get(base, "sysroot"), node_get(layer, "sysroot"));
    origin_make_way(node_get(base, "emulator"), node_get(layer, "emulator"));
}

static void merge_board(Node *base, Node *layer, G_GNUC_UNUSED Diagnostics *diagnostics)
{
    board_make_way(base, layer);
    node_merge(base, layer);
}

const FileKind board_files = {"board", SHIPPED "/sysroots", merge_board};

/* A float ABI on a 64-bit core means that its system has 32 bits. */
static const Cpu *find_cpu(const Node *board, Diagnostics *diagnostics)
{
    const Node *given = node_get(board, "cpu");
    g_autoptr(GError) error = NULL;
    const Cpu *cpu =
        given->text ? cpu_of_text(given->text, &error) : cpu_of_row(given, diagnostics);
    if (error)
        diagnose(diagnostics, given->at, "%s", error->message);
    return cpu && cpu->narrow && node_get(board, "float-abi") ? cpu->narrow : cpu;
}

static const Os *find_os(const Node *name, Diagnostics *diagnostics)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Os *os = operating_systems; os->name; os++) {
        if (!name || g_str_equal(os->name, name->text))
            return os;
        g_strv_builder_add(builder, os->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    diagnose_unknown(diagnostics, name->at, "os", name->text, (const char *const *)names);
    return NULL;
}

static const char *evident_fpu(const Cpu *cpu)
{
    return !cpu->fpus ? "" : cpu->is_listed || !cpu->fpus[1] ? cpu->fpus[0] : NULL;
}

/* As a rule neither follows from a 32-bit CPU's name, and a wrong guess would show only on the
 * board. */
static void check_floating_point(const Cpu *cpu, const Node *node, Diagnostics *diagnostics)
{
    const Node *fpu = node_get(node, "fpu");
    const Node *abi = node_get(node, "float-abi");
    if (!cpu->fpus) {
        if (fpu || abi)
            diagnose(diagnostics, (fpu ? fpu : abi)->key_at,
                     "a 64-bit %s has one FPU and one ABI; remove 'fpu' and 'float-abi'%s",
                     cpu->name,
                     cpu->narrow ? ", or give only 'float-abi' for a 32-bit system" : "");
        return;
    }

    g_autofree char *units = g_strjoinv(", ", (char **)cpu->fpus);
    if (!fpu && !evident_fpu(cpu))
        diagnose(diagnostics, node->at, "the board has no 'fpu'; add it, as one of: %s", units);
    else if (fpu && !g_strv_contains(cpu->fpus, fpu->text))
        diagnose(diagnostics, fpu->at, "a %s has no FPU '%s'; use one of: %s", cpu->name, fpu->text,
                 units);
    if (!abi)
        diagnose(diagnostics, node->at,
                 "the board has no 'float-abi'; add it, as hard if the board has "
                 "/lib/ld-linux-armhf.so.3 and otherwise as softfp");
}

static const char *debian_arch(const Board *board)
{
    return g_str_equal(board->float_abi, "hard") ? "armhf" : board->cpu->architecture->debian;
}

/* An optional key that, where given, must repeat what follows from the others. */
static void check_agrees(const Node *given, const char *expected, const char *reason,
                         Diagnostics *diagnostics)
{
    if (given && !g_str_equal(given->text, expected))
        diagnose(diagnostics, given->at, "%s does not go with the board's %s; write %s",
                 given->text, reason, expected);
}

static void check_filesystem(const Board *board, const Node *filesystem, Diagnostics *diagnostics)
{
    filesystem_check(filesystem, diagnostics);
    check_agrees(node_get(node_get(filesystem, "debian"), "arch"), board->debian_arch,
                 "CPU and float ABI", diagnostics);
}

static gboolean suits_os(const Os *os, const Cpu *cpu, const Node *node, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    if (!os_runs_on(os, cpu))
        diagnose(diagnostics, node_get(node, "cpu")->at,
                 "envgen builds for no %s with %s; correct the board's 'os' or 'cpu'", cpu->name,
                 os->title);
    for (const char *const *key = WORDS("rootfs", "sysroot", "libc", "kernel", "emulator"); *key;
         key++) {
        if (!os->has_rootfs && node_get(node, *key))
            diagnose(diagnostics, node_get(node, *key)->key_at,
                     "a board with %s has no '%s'; remove it", os->title, *key);
    }
    return diagnostics_count(diagnostics) == before;
}

gboolean board_read(Board *board, Node *node, gboolean is_static, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    gboolean sound = schema_check(&board_schema, node, "the board", diagnostics);
    const Cpu *cpu = sound || node_text(node, "cpu", NULL) ? find_cpu(node, diagnostics) : NULL;
    if (cpu && sound && node_get(node, "features"))
        cpu = cpu_with_features(cpu, node_get(node, "features"), diagnostics);
    const Os *os = sound ? find_os(node_get(node, "os"), diagnostics) : NULL;
    if (!os || !cpu || !suits_os(os, cpu, node, diagnostics))
        return FALSE;
    if (os->has_rootfs && !is_static && !node_get(node, "rootfs"))
        diagnose(diagnostics, node->at, "the board has no 'rootfs'; add it, as %s",
                 rootfs_schema.what);

    *board = (Board){
        .name = node_text(node, "name", cpu->name),
        .os = os,
        .cpu = cpu,
        .fpu = node_text(node, "fpu", evident_fpu(cpu) ? evident_fpu(cpu) : ""),
        .float_abi = node_text(node, "float-abi", ""),
        .libc = node_text(node, "libc", "glibc"),
        .page_size = (unsigned)g_ascii_strtoull(node_text(node, "page-size", "4096"), NULL, 10),
        .kernel = node_text(node, "kernel", NULL),
        .rootfs = node_get(node, "rootfs"),
        .sysroot = node_get(node, "sysroot"),
        .emulator = node_get(node, "emulator"),
    };
    board->debian_arch = debian_arch(board);
    check_floating_point(cpu, node, diagnostics);
    check_agrees(node_get(node, "arch"), cpu->arch, "CPU", diagnostics);
    check_filesystem(board, board->rootfs, diagnostics);
    check_filesystem(board, board->sysroot, diagnostics);
    if (board->emulator)
        origin_check(board->emulator, "the emulator", WORDS("path", "url"), diagnostics);
    if (is_static && board_runs_on_toolchain(board))
        board->rootfs = NULL;
    return diagnostics_count(diagnostics) == before;
}

gboolean board_runs_on_toolchain(const Board *board)
{
    return board->rootfs && board->rootfs->text;
}

gboolean board_has_neon(const Board *board)
{
    return board->cpu->architecture == &architecture_aarch64 ||
           g_str_has_prefix(board->fpu, "neon");
}
