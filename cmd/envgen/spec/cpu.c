#include "spec/cpu.h"

#include "base/error.h"

const Schema emulated_cpu_schema = {
    .what = "what the emulator takes after -cpu, such as c906fdv",
    .pattern = "[A-Za-z0-9][A-Za-z0-9_.,=+-]{0,999}",
};

static const Schema flags_schema = {
    .what = "flags that start with -m, such as -mthumb",
    .pattern = "-m[A-Za-z0-9_.=+-]+( -m[A-Za-z0-9_.=+-]+){0,19}",
};

static const Schema spellings_schema = {
    .what = "a mapping of recipes to their names for the CPU",
    .keys = &schema_name,
    .values = &schema_word,
};

#define ROW_FIELDS                                                                                 \
    {"like", &schema_word, FALSE}, {"summary", &schema_line, FALSE},                               \
        {"architecture", ONE_OF("arm", "aarch64", "riscv64", "x86_64"), FALSE},                    \
        {"arch", &schema_word, FALSE}, {"processor", &schema_word, FALSE},                         \
        {"march", &schema_word, FALSE}, {"tune", &schema_word, FALSE},                             \
        {"flags", &flags_schema, FALSE}, {"features", LIST_OF(&schema_word), FALSE},               \
        {"optional", LIST_OF(&schema_word), FALSE}, {"fpus", SOME_OF(&schema_word), FALSE},        \
        {"extensions", &schema_word, FALSE}, {"qemu", &emulated_cpu_schema, FALSE},                \
        {"llvm", &schema_word, FALSE},                                                             \
    {                                                                                              \
        "spellings", &spellings_schema, FALSE                                                      \
    }

const Schema cpu_schema = {
    .what = "a name from 'envgen list cpus', or a mapping such as {name: mine, like: cortex-a55}",
    .pattern = "[\\s\\S]+",
    .fields = FIELDS({"name", &schema_name, TRUE}, ROW_FIELDS),
};

static const Schema table_schema = {
    .keys = &schema_name,
    .values = MAPPING_OF(
        ROW_FIELDS,
        {"as-32-bit", &(const Schema){.boolean = TRUE, .fields = FIELDS(ROW_FIELDS)}, FALSE},
        {"id", &schema_line, FALSE}, {"safest-for", &schema_word, FALSE},
        {"peers", &schema_line, FALSE}, {"qemu-adds", LIST_OF(&schema_word), FALSE}),
};

static gpointer keep(gpointer memory)
{
    static GSList *kept;
    kept = g_slist_prepend(kept, memory);
    return memory;
}

/* Its form for 32-bit systems has no more than it has itself. */
static void follow_in_narrow(Cpu *cpu)
{
    Cpu narrow = *cpu->narrow;
    narrow.name = cpu->name;
    narrow.tune = cpu->tune;
    narrow.is_listed = cpu->is_listed;
    if (cpu_arm_version(cpu) < cpu_arm_version(&narrow))
        narrow.base = cpu->base;
    EACH_VALUE (const CpuFeature, feature, features_of(narrow.architecture)) {
        const CpuFeature *wide = feature_find(cpu->architecture, feature->name);
        if (wide && !(cpu->features & wide->bit))
            narrow.features &= ~feature->bit;
        if (wide && !((cpu->features | cpu->optional) & wide->bit))
            narrow.optional &= ~feature->bit;
    }
    cpu->narrow = cpu_keep(narrow);
}

const Cpu *cpu_keep(Cpu cpu)
{
    if (cpu.narrow)
        follow_in_narrow(&cpu);
    return keep(g_memdup2(&cpu, sizeof cpu));
}

/* A row can be like those before it, so it is looked up while it grows. */
static const GPtrArray *table(void)
{
    static GPtrArray *cpus;
    if (cpus)
        return cpus;
    cpus = g_ptr_array_new();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    if (schema_check(&table_schema, cpus_file("cpus"), "cpus", diagnostics)) {
        EACH (const Node, row, cpus_file("cpus")->children)
            g_ptr_array_add(cpus, (gpointer)cpu_of_row(row, diagnostics));
    }
    if (diagnostics_count(diagnostics))
        g_error("%s", diagnostics_format(diagnostics));
    return cpus;
}

const char *const *cpu_names(void)
{
    static const char **names;
    if (!names)
        names = node_words(cpus_file("cpus"));
    return names;
}

const Cpu *cpu_find(const char *name, GError **error)
{
    EACH (const Cpu, cpu, table()) {
        if (cpu && g_ascii_strcasecmp(cpu->name, name) == 0)
            return cpu;
    }
    g_autofree char *shown = text_printable(name);
    g_autofree char *advice = text_suggest(name, cpu_names());
    return FAIL_NULL(error, ERROR_INPUT, "unknown CPU '%.80s'; %s", shown, advice);
}

const Cpu *cpu_safest_for(const char *kind)
{
    EACH (const Cpu, cpu, table()) {
        if (g_strcmp0(cpu->safest_for, kind) == 0)
            return cpu;
    }
    g_error("templates/cpus.yaml has no CPU that is safest for %s", kind);
}

static gboolean change_features(Cpu *cpu, const Node *list, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    const Architecture *architecture = cpu->architecture;
    Features fixed = features_in_march(architecture, cpu->base);
    cpu->features = features_change(architecture, cpu->features | fixed, list, diagnostics);
    cpu->optional =
        features_change(architecture, cpu->optional, list, diagnostics) & ~cpu->features;
    if (!list || diagnostics_count(diagnostics) > before)
        return !list;
    EACH_VALUE (const CpuFeature, feature, features_of(architecture)) {
        g_auto(GStrv) needed = features_names(architecture, feature->needs & ~cpu->features);
        if (fixed & ~cpu->features & feature->bit)
            diagnose(diagnostics, list->at, "every CPU with %s has %s; choose an older 'cpu'",
                     cpu->base, feature->name);
        else if (cpu->features & feature->bit && *needed)
            diagnose(diagnostics, list->at, "no CPU has %s without %s; name both, or neither",
                     feature->name, *needed);
    }
    return diagnostics_count(diagnostics) == before;
}

const Cpu *cpu_with_features(const Cpu *cpu, const Node *list, Diagnostics *diagnostics)
{
    Cpu changed = *cpu;
    return change_features(&changed, list, diagnostics) ? cpu_keep(changed) : NULL;
}

static const Node *merge_spellings(const Node *inherited, const Node *own)
{
    if (!inherited || !own)
        return own ? own : inherited;
    Node *merged = keep(node_copy(inherited));
    node_merge(merged, own);
    return merged;
}

static void read_texts(Cpu *cpu, const Node *row)
{
    cpu->name = node_text(row, "name", row->key);
    cpu->summary = node_text(row, "summary", cpu->summary);
    cpu->arch = node_text(row, "arch", cpu->arch);
    cpu->processor = node_text(row, "processor", cpu->processor);
    cpu->base = node_text(row, "march", cpu->base);
    cpu->tune = node_text(row, "tune", node_get(row, "name") ? cpu->tune : cpu->name);
    cpu->flags = node_text(row, "flags", cpu->flags);
    cpu->llvm = node_text(row, "llvm", cpu->llvm);
    cpu->emulated = node_text(row, "qemu", cpu->emulated);
    cpu->extensions = node_text(row, "extensions", cpu->extensions);
    cpu->id = node_text(row, "id", NULL);
    cpu->safest_for = node_text(row, "safest-for", NULL);
    cpu->peers = node_text(row, "peers", NULL);
    cpu->spellings = merge_spellings(cpu->spellings, node_get(row, "spellings"));
    if (node_get(row, "fpus"))
        cpu->fpus = keep(node_words(node_get(row, "fpus")));
}

/* What the row starts from: the CPU that it is like, or else an empty one of its architecture. */
static gboolean start_row(Cpu *cpu, const Node *row, Diagnostics *diagnostics)
{
    const Node *like = node_get(row, "like");
    const Cpu *model = like ? cpu_find(like->text, NULL) : NULL;
    const Architecture *architecture = architecture_named(node_text(row, "architecture", ""));
    if (like && !model) {
        diagnose_unknown(diagnostics, like->at, "CPU", like->text, cpu_names());
    } else if (model && architecture) {
        diagnose(diagnostics, like->at, "'like' gives the architecture; remove one of the two");
    } else if (model) {
        *cpu = *model;
        cpu->features &= ~features_in_march(model->architecture, model->base);
        return TRUE;
    } else if (architecture && node_get(row, "arch") && node_get(row, "march") &&
               node_get(row, "qemu") &&
               (architecture == &architecture_arm) == (node_get(row, "fpus") != NULL)) {
        *cpu = (Cpu){.summary = "",
                     .architecture = architecture,
                     .tune = "generic",
                     .flags = "",
                     .processor = architecture->processor,
                     .llvm = "",
                     .extensions = "rv64i_m_a_f_d_c"};
        return TRUE;
    } else {
        diagnose(diagnostics, row->at,
                 "the CPU needs 'like'; or else 'architecture', 'arch', 'march', 'qemu' and, only "
                 "on 32-bit Arm, 'fpus'");
    }
    return FALSE;
}

const Cpu *cpu_of_row(const Node *written, Diagnostics *diagnostics)
{
    Cpu cpu;
    if (!start_row(&cpu, written, diagnostics))
        return NULL;
    const Node *row = node_get(written, "name") ? keep(node_copy(written)) : written;
    read_texts(&cpu, row);
    if (cpu_is_arm(&cpu) && !text_matches("^armv[6-9]", cpu.base)) {
        diagnose(diagnostics, node_get(row, "march")->at, "an Arm CPU's 'march' is armv6 or later");
        return NULL;
    }
    cpu.optional =
        features_change(cpu.architecture, cpu.optional, node_get(row, "optional"), diagnostics);
    if (!change_features(&cpu, node_get(row, "features"), diagnostics))
        return NULL;
    if (node_get(row, "qemu"))
        cpu.emulated_features = features_change(cpu.architecture, cpu.features | cpu.optional,
                                                node_get(row, "qemu-adds"), diagnostics);
    const Node *narrow = node_get(row, "as-32-bit");
    if (narrow)
        cpu.narrow = narrow->text ? NULL : cpu_of_row(narrow, diagnostics);
    return cpu_keep(cpu);
}

const Cpu *cpu_running(const Cpu *cpu, ElfMachine machine)
{
    while (cpu && !elf_same_machine(cpu->architecture->machine, machine))
        cpu = cpu->narrow;
    return cpu;
}

gboolean cpu_has(const Cpu *cpu, const char *name)
{
    const CpuFeature *feature = feature_find(cpu->architecture, name);
    return feature && cpu->features & feature->bit;
}

gboolean cpu_is_arm(const Cpu *cpu)
{
    return cpu->architecture == &architecture_arm || cpu->architecture == &architecture_aarch64;
}

unsigned cpu_arm_version(const Cpu *cpu)
{
    const char *number = cpu->base + strlen("armv");
    return 10 * (number[0] - '0') + (number[1] == '.' ? number[2] - '0' : 0);
}

char *cpu_march(const Cpu *cpu)
{
    GString *march = g_string_new(cpu->base);
    Features added = cpu->features & ~features_in_march(cpu->architecture, cpu->base);
    EACH_VALUE (const CpuFeature, feature, features_of(cpu->architecture)) {
        if (added & feature->bit && feature->flag)
            g_string_append_printf(march, "%s%s", *feature->flag == '-' ? " " : "", feature->flag);
    }
    return g_string_free(march, FALSE);
}

char *cpu_extensions(const Cpu *cpu)
{
    g_auto(GStrv) names = features_names(cpu->architecture, cpu->features);
    g_autofree char *added = g_strjoinv("_", names);
    return g_strjoin("_", cpu->extensions, *added ? added : NULL, NULL);
}

GStrv cpu_changes(const Cpu *cpu)
{
    const Cpu *listed = cpu_running(cpu_find(cpu->name, NULL), cpu->architecture->machine);
    g_autoptr(GStrvBuilder) changes = g_strv_builder_new();
    EACH_VALUE (const CpuFeature, feature, features_of(cpu->architecture)) {
        g_autofree char *removal = g_strconcat("no-", feature->name, NULL);
        if (cpu->features & ~listed->features & feature->bit)
            g_strv_builder_add(changes, feature->name);
        else if ((listed->features | listed->optional) & ~(cpu->features | cpu->optional) &
                 feature->bit)
            g_strv_builder_add(changes, removal);
    }
    return g_strv_builder_end(changes);
}
