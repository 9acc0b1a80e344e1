#include "spec/cpuinfo.h"

#include "base/error.h"
#include "base/files.h"

enum { LARGEST_COPY = 4 << 20 };

typedef struct {
    GPtrArray *ids; /* of each core */
    GStrv words;    /* the features of the first core; Linux lists only those that all have */
    gboolean is_too_old;
} Listing;

static void listing_clear(Listing *listing)
{
    g_ptr_array_unref(listing->ids);
    g_strfreev(listing->words);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

static Listing read_listing(const char *text)
{
    Listing listing = {g_ptr_array_new_with_free_func(g_free), NULL, FALSE};
    g_auto(GStrv) lines = g_strsplit_set(text_after_bom(text), "\r\n", -1);
    const char *implementer = "";
    for (char **line = lines; *line; line++) {
        char *value = strchr(*line, ':');
        if (!value)
            continue;
        *value++ = '\0';
        const char *key = g_strstrip(*line);
        g_strstrip(value);
        if (g_str_equal(key, "CPU implementer"))
            implementer = value;
        else if (g_str_equal(key, "CPU part"))
            g_ptr_array_add(listing.ids, g_strjoin(" ", implementer, value, NULL));
        else if (g_str_equal(key, "CPU architecture"))
            listing.is_too_old = *value < '6';
        else if (!listing.words && g_strv_contains(WORDS("Features", "flags", "isa"), key))
            listing.words = g_strsplit_set(value, *key == 'i' ? "_" : " \t", -1);
    }
    return listing;
}

static gboolean lists(const Listing *listing, const char *word)
{
    return listing->words && g_strv_contains((const char *const *)listing->words, word);
}

static const Architecture *listed_architecture(const Listing *listing)
{
    if (listing->words && *listing->words && g_str_has_prefix(*listing->words, "rv64imafdc"))
        return &architecture_riscv64;
    return lists(listing, "asimd") ? &architecture_aarch64
           : lists(listing, "vfp") ? &architecture_arm
           : lists(listing, "lm")  ? &architecture_x86_64
                                   : NULL;
}

static Features listed_features(const Listing *listing, const Architecture *architecture)
{
    Features listed = 0;
    EACH_VALUE (const CpuFeature, feature, features_of(architecture)) {
        if (lists(listing, feature->listed_as) && !(feature->needs & ~listed))
            listed |= feature->bit;
    }
    return listed;
}

/* The rest of the CPU's units, from the first whose name has only words that are listed. */
static const char *const *listed_fpus(const Listing *listing, const Cpu *cpu)
{
    const char *const *fpu = cpu->fpus;
    for (; *fpu; fpu++) {
        g_auto(GStrv) parts = g_strsplit(*fpu, "-", -1);
        char **part = parts;
        while (*part && (lists(listing, *part) || !text_matches("^(neon|vfp)", *part)))
            part++;
        if (!*part)
            break;
    }
    return fpu;
}

static const Cpu *cpu_with_id(const char *id)
{
    for (const char *const *name = cpu_names(); *name; name++) {
        const Cpu *cpu = cpu_find(*name, NULL);
        if (g_strcmp0(cpu->id, id) == 0)
            return cpu;
    }
    return NULL;
}

/* Code must suit the smallest of the cores, which Linux lists first as a rule. */
static const Cpu *by_id(const Listing *listing)
{
    const Cpu *smallest = NULL;
    EACH (const char, id, listing->ids) {
        const Cpu *cpu = cpu_with_id(id);
        if (!cpu)
            return NULL;
        if (!smallest || cpu_arm_version(cpu) < cpu_arm_version(smallest))
            smallest = cpu;
    }
    return smallest;
}

/* The table lists the CPUs that are safest for some code from the poorest to the richest. */
static const Cpu *by_features(const Listing *listing, const Architecture *architecture)
{
    const Cpu *richest = NULL;
    for (const char *const *name = cpu_names(); *name; name++) {
        const Cpu *cpu = cpu_find(*name, NULL);
        if (cpu->safest_for && cpu->architecture == architecture &&
            !(cpu->features & ~listed_features(listing, architecture)) &&
            (cpu->fpus ? *listed_fpus(listing, cpu) != NULL
                       : !richest || cpu->features != (cpu->features & richest->features)))
            richest = cpu;
    }
    return richest;
}

static const Cpu *cpu_of_listing(const Listing *listing, const Architecture *architecture)
{
    const Cpu *known = by_id(listing);
    if (known)
        known = cpu_running(known, architecture->machine);
    if (!known)
        known = by_features(listing, architecture);
    if (!known || (known->fpus && !*listed_fpus(listing, known)))
        return NULL;

    Cpu cpu = *known;
    cpu.features =
        listed_features(listing, architecture) | features_in_march(architecture, cpu.base);
    cpu.optional = 0;
    cpu.fpus = cpu.fpus ? listed_fpus(listing, known) : NULL;
    cpu.is_listed = TRUE;
    return cpu_keep(cpu);
}

const Cpu *cpu_of_text(const char *text, GError **error)
{
    if (!strchr(text, ':'))
        return cpu_find(text, error);
    g_auto(Listing) listing = read_listing(text);
    if (!listing.words)
        return FAIL_NULL(error, ERROR_INPUT,
                         "this /proc/cpuinfo has no line of 'Features', 'flags' or 'isa'; copy all "
                         "of it");
    const Architecture *architecture = listed_architecture(&listing);
    const Cpu *cpu =
        architecture && !listing.is_too_old ? cpu_of_listing(&listing, architecture) : NULL;
    return cpu ? cpu
               : FAIL_NULL(error, ERROR_INPUT,
                           "this /proc/cpuinfo is of no CPU that envgen builds for; those are Arm "
                           "from v6 with an FPU, 64-bit RISC-V and x86-64");
}

const Cpu *cpu_of_argument(const char *argument, GError **error)
{
    if (cpu_find(argument, NULL) || !file_exists(argument))
        return cpu_of_text(argument, error);
    g_autoptr(GBytes) copy = file_read(argument, LARGEST_COPY, error);
    if (copy && !strchr(bytes_text(copy), ':'))
        return FAIL_NULL(error, ERROR_INPUT, "%s is no copy of /proc/cpuinfo in ASCII or UTF-8",
                         argument);
    return copy ? cpu_of_text(bytes_text(copy), error) : NULL;
}
