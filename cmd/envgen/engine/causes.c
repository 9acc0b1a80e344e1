#include "engine/causes.h"

/* No message is longer, but command lines are, and matching takes more than linear time. */
enum { LONGEST_MATCHED = 1000 };

/* Where a word may start. Without it, a pattern is tried at each letter of a long command line. */
#define START "(?<![^\\s'`])"
#define PATH "[^\\s'`:]+"

/* A program of a toolchain, with any prefix and suffix, as against one that was built with it. */
#define TOOL_NAME                                                                                  \
    "(?:[^\\s'`:]*[/-])?\\.?(?:gcc|g\\+\\+|c\\+\\+|cc|cpp|cc1|cc1plus|collect2|lto1|clang|"        \
    "clang\\+\\+|as|ld|lld|ar|nm|ranlib|objcopy|readelf|strip)"                                    \
    "(?:-[0-9.]+)?(?:\\.(?:bfd|gold|lld|bin|real|br_real))?"
#define TOOL START "(?<tool>" TOOL_NAME ")"

#define CANNOT_LOAD TOOL ": error while loading shared libraries: "
#define CANNOT_START "(?:not found|cannot execute: required file not found)"
#define LIBC_HEADER                                                                                \
    "(?<file>(?:assert|errno|features|limits|math|pthread|stdint|stdio|stdlib|string|unistd|"      \
    "(?:bits|gnu|asm)/[\\w-]+|sys/(?:cdefs|types))\\.h|atomic|cstddef|cstdint|cstdio|cstdlib|"     \
    "iostream|memory|string|vector|bits/c\\+\\+config\\.h)"

#define FIX_32_BIT "set toolchain.packages to [libc6-i386, lib32z1, lib32stdc++6]"
#define FIX_CRLF "convert it to LF, with dos2unix or a patch in the recipe"
#define FIX_FLAG "correct the board's cpu or fpu, or the flag; or use a toolchain that knows it"
#define FIX_DOWNLOAD                                                                               \
    "give that source a recipe of its own, list it under needs, and turn the download off"

/* In a reason, \g<NAME> is what the pattern's group of that name matched. One failure sets off
 * others, as when a killed compiler leaves its assembler half a file, so earlier rows win. */
static const struct {
    const char *pattern;
    const char *reason;
    const char *fix;
} signs[] = {
    {"[Nn]o space left on device|Disk quota exceeded", "the disk is full",
     "make room where the engine keeps its images; 'docker system df' shows what they take"},
    {"Killed signal terminated program|Killed \\(program |unable to execute command: Killed|"
     "terminated with signal 9|virtual memory exhausted|out of memory allocating|^Killed$",
     "out of memory", "run fewer compilers at once with --jobs, or give the engine more memory"},

    /* A toolchain that cannot start. Every base image has the 64-bit libz and libstdc++. */
    {CANNOT_LOAD "(?:libz\\.so\\.1|libstdc\\+\\+\\.so\\.6|\\S+: wrong ELF class)",
     "\\g<tool> is a 32-bit x86 program, and the image lacks its libraries", FIX_32_BIT},
    {CANNOT_LOAD "(?<library>[^\\s:]+)", "\\g<tool> cannot start without \\g<library>",
     "if the SDK has that file, add its folder to toolchain.library-path; if not, add the package "
     "that has it to toolchain.packages"},
    {TOOL ": \\S+: version `(?<version>(?:GLIBC|GLIBCXX|CXXABI)_[\\w.]+)' not found",
     "\\g<tool> needs \\g<version>, and was made for a newer system than the one it runs on",
     "choose a newer base; if the library named is the SDK's, take its folder out of "
     "toolchain.library-path"},
    {TOOL ": (?:cannot execute binary file: )?Exec format error",
     "\\g<tool> was made for another kind of machine than this one",
     "use the SDK for this machine's CPU, or build on the kind that the SDK is for"},
    {": (?=/)" TOOL ": " CANNOT_START "|cannot execute '(?=/)" TOOL "': \\w+: No such file",
     "\\g<tool> is missing, or its loader is, as for a 32-bit x86 program",
     "check the path; for a 32-bit SDK, " FIX_32_BIT},

    /* Sources. A line has lost the CR at its end by now. */
    {START "(?<file>" PATH "): (?:line )?[0-9]+: .*(?:\\r:|\\\\r'|Illegal option -$)",
     "\\g<file> has Windows line endings (CRLF)", FIX_CRLF},
    {"^patching file (?<file>.+)\\n.*\\(different line endings\\)",
     "either \\g<file> or its patch has Windows line endings (CRLF)",
     "give both the same line endings"},
    {"env: '(?<tool>\\S+)\\\\r': No such file",
     "a script for \\g<tool> has Windows line endings (CRLF)", FIX_CRLF},
    {START "(?<file>" PATH ") has sha256 \\w+, but the recipe says|"
           "^ +(?<file>\\S+)\\n +does not match expected value",
     "\\g<file> is not the archive that was pinned: its server made it anew, or it was altered",
     "add a mirror that has the original; change the hash only after comparing the contents"},
    {"(?:error: downloading|fatal: unable to access|Failed to clone repository:)\\s+'(?<url>\\S+)'",
     "undeclared download of \\g<url>", FIX_DOWNLOAD},
    {"could not find git for clone of (?<name>\\S+)", "undeclared download of \\g<name>, with git",
     FIX_DOWNLOAD},
    {"error.*(?:version of (?<tool>protoc)|(?<tool>Protobuf) C\\+\\+ gencode is built with an|"
     "Non-compatible (?<tool>flatbuffers) version)",
     "the code was generated by another version of \\g<tool> than that of the target's library",
     "generate it in the build, with the host tool of the same recipe as the library"},

    /* Flags. */
    {"gnu/stubs-(?:soft|hard)\\.h(?:: No such file|' file not found)|uses VFP register arguments|"
     "incompatible Tag_ABI_VFP_args",
     "the float ABI of the board differs from that of the toolchain, or of a prebuilt file",
     "make the board's float-abi agree with the toolchain; 'envgen probe' shows an SDK's"},
    {"Error: (?:unknown (?:mnemonic|pseudo-op:|cpu|architecture|architectural extension)|"
     "bad instruction|unrecognized opcode) (?<name>`[^']+')|"
     "(?:Error:|[/-]as:|^as:) unrecognized option (?<name>\\S+)",
     "the assembler does not know \\g<name>: it is too old, or for another CPU",
     "use a newer toolchain, or turn off the option that needs this"},
    {"Error: selected processor does not support (?<name>`[^']+')",
     "the assembler does not allow \\g<name> on the board's CPU",
     "check the board's cpu and fpu, or turn off the option that needs this"},
    {TOOL ": (?:error: )?(?:unrecognized (?:command.line |argument in )?option|unknown argument:?|"
          "unsupported option|the clang compiler does not support|invalid feature modifier \\S+ in|"
          "invalid value \\S+ in) '(?<flag>-[^']+)'",
     "\\g<tool> rejects the flag \\g<flag>", FIX_FLAG},
    {TOOL ": error: (?:unrecognized (?<flag>-m\\w+) target: (?<value>\\S+)|"
          "(?:unknown value|bad value|unsupported argument) '(?<value>[^']+)' (?:for|to option) "
          "'(?<flag>-[\\w-]+))",
     "\\g<tool> rejects the flag \\g<flag>=\\g<value>", FIX_FLAG},
    {TOOL ": error: '(?<value>[^']+)' does not support feature '(?<feature>[^']+)'",
     "\\g<tool> rejects the +\\g<feature> of \\g<value>", FIX_FLAG},

    /* The sysroot, and links. */
    {"cannot (?:find|open) (?<file>S?crt[1in]\\.o)|"
     "(?:error: '?|no include path in which to search for )" LIBC_HEADER
     "(?:: No such file|' file not found|$)",
     "the compiler has no sysroot, or one without \\g<file>",
     "set toolchain.sysroot, or the board's sysroot, to a tree with the C and C++ libraries' "
     "development files"},
    {START "(?<file>" PATH "): (?:Relocations in generic ELF|incompatible target|"
           "(?:error adding symbols|file not recognized): file (?:in wrong format|format not))|"
           "lld: error: (?<file>\\S+) is incompatible with ",
     "\\g<file> is not for the board's CPU: a file of the host reached the target's link",
     "build it in a recipe that this one needs, and remove host folders from the link's flags"},
    {"Exec format error: '(?<file>[^']+)'|" START "(?<file>" PATH
     "): (?:cannot execute binary file: )?Exec format error",
     "\\g<file> was built for the board, and the build ran it on the host",
     "list its host tool under the recipe's needs, as {tool: NAME}, and point the build at that"},
    {"undefined (?:reference to (?:symbol )?.|symbol: )(?<name>__atomic_\\w+)",
     "\\g<name> is in libatomic, which this toolchain does not link by itself",
     "add -latomic to toolchain.link-flags"},
    {"undefined (?:reference to (?:symbol )?.|symbol: )(?<name>pthread_\\w+)",
     "\\g<name> is in libpthread, which this toolchain does not link by itself",
     "add -pthread to toolchain.link-flags"},

    /* A shell says the same of a script that is there, if its first line ends in a CR. */
    {": (?<file>\\S*/(?:configure|\\S+\\.(?:sh|py|pl))): " CANNOT_START,
     "\\g<file> is missing, or has Windows line endings (CRLF), or lacks its interpreter",
     "check its first line; if it has CRLF, " FIX_CRLF},
};

/* Compiled on first use, and kept for the life of the program. */
static const GRegex *regex_of(size_t rank)
{
    static GRegex *regexes[G_N_ELEMENTS(signs)];
    if (!regexes[rank])
        regexes[rank] = g_regex_new(
            signs[rank].pattern,
            G_REGEX_OPTIMIZE | G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF | G_REGEX_DUPNAMES, 0, NULL);
    return regexes[rank];
}

Cause *cause_find(const char *previous, const char *line, const Cause *known)
{
    g_autofree char *shortened = g_strdup_printf("%.*s\n%.*s", LONGEST_MATCHED,
                                                 previous ? previous : "", LONGEST_MATCHED, line);
    g_autofree char *lines = g_utf8_make_valid(shortened, -1);
    for (size_t rank = 0; rank < (known ? known->rank : G_N_ELEMENTS(signs)); rank++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex_of(rank), lines, 0, &match))
            continue;
        Cause *cause = g_new(Cause, 1);
        *cause = (Cause){rank, g_strdup(line),
                         g_match_info_expand_references(match, signs[rank].reason, NULL),
                         signs[rank].fix};
        return cause;
    }
    return NULL;
}

void cause_free(Cause *cause)
{
    g_free(cause->line);
    g_free(cause->reason);
    g_free(cause);
}
