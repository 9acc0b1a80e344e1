/* `time64`: whether two 32-bit files that call each other agree on the size of time_t. */
#include "audit/checks.h"

/* Functions that take or give a time_t, and what glibc and musl rename them to when it is wide. */
static const struct {
    const char *narrow;
    const char *glibc;
    const char *musl;
} functions[] = {
    {"time", "__time64", "__time64"},
    {"clock_gettime", "__clock_gettime64", "__clock_gettime64"},
    {"gettimeofday", "__gettimeofday64", "__gettimeofday_time64"},
    {"nanosleep", "__nanosleep64", "__nanosleep_time64"},
    {"gmtime", "__gmtime64", "__gmtime64"},
    {"gmtime_r", "__gmtime64_r", "__gmtime64_r"},
    {"localtime", "__localtime64", "__localtime64"},
    {"localtime_r", "__localtime64_r", "__localtime64_r"},
    {"mktime", "__mktime64", "__mktime64"},
    {"difftime", "__difftime64", "__difftime64"},
    {"select", "__select64", "__select_time64"},
    {"pthread_cond_timedwait", "__pthread_cond_timedwait64", "__pthread_cond_timedwait_time64"},
};

typedef struct {
    unsigned bits; /* 0 if it calls none of them, or some of each size */
    const char *evidence;
} TimeSize;

static TimeSize time_size_of(const File *file)
{
    const char *narrow = NULL;
    const char *wide = NULL;
    EACH_VALUE (const ElfSymbol, symbol, file->facts->symbols) {
        for (size_t i = 0; !symbol->defined && i < G_N_ELEMENTS(functions); i++) {
            if (g_str_equal(symbol->name, functions[i].narrow))
                narrow = symbol->name;
            else if (g_str_equal(symbol->name, functions[i].glibc) ||
                     g_str_equal(symbol->name, functions[i].musl))
                wide = symbol->name;
        }
    }
    if (!narrow == !wide)
        return (TimeSize){0};
    return wide ? (TimeSize){64, wide} : (TimeSize){32, narrow};
}

static void compare_with_needs(const Inspection *at, const Loaded *loaded)
{
    TimeSize own = time_size_of(loaded->file);
    EACH (const char, name, loaded->file->facts->needed) {
        const File *library = link_map_library(at->map, name);
        /* The C library and the compiler's serve both sizes. */
        if (!own.bits || !library || is_part_of_libc(name) || is_compiler_runtime(name))
            continue;
        TimeSize other = time_size_of(library);
        if (!other.bits || other.bits == own.bits)
            continue;
        const char *fix =
            "build both with -D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64, or both without; "
            "a Yocto SDK keeps those flags inside $CC";
        complain(at, (Complaint){SEVERITY_WARNING, library->name, fix, loaded},
                 "has a %u-bit time_t (it calls %s), but %s has a %u-bit one (it calls %s)",
                 own.bits, own.evidence, library->name, other.bits, other.evidence);
    }
}

void check_time64(Inspection *at)
{
    if (at->facts->machine.bits != 32)
        return;
    EACH (const Loaded, loaded, at->map->loaded) {
        if (loaded->file->audited && !loaded->file->time_compared)
            compare_with_needs(at, loaded);
        loaded->file->time_compared = TRUE;
    }
}
