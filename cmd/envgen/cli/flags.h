#pragma once

#include "cli/verbs.h"

/* What a command takes. */
enum {
    PROFILE = 1 << 0, /* one argument, whose plan the command gets, and --set */
    OUTPUT = 1 << 1,
    ENGINE = 1 << 2,
    BUILDING = 1 << 3,
    JSON = 1 << 4,
    ROOTFS = 1 << 5,
    AUDITING = 1 << 6,
    STARTING = 1 << 7,
    BOARD = 1 << 8, /* one argument, the plan of whose sysroot the command gets, and --set */
    NETWORK = 1 << 9,
    LOCK = 1 << 10,
    LOCKED = 1 << 11,
    UPDATE = 1 << 12,
    OFFLINE = 1 << 13,
    INPUTS = 1 << 14,
    FROM = 1 << 15, /* with which the PROFILE may be left out */
    SIGN = 1 << 16,
    KEY = 1 << 17,
    SMOKE = 1 << 18,
    MAX_SIZE = 1 << 19,
    EACH_PROFILE = 1 << 20, /* any number, and the command runs with the plan of each in turn */
    FLEET = 1 << 21,        /* any number, and the command gets them all at once */
    STEP = 1 << 22,         /* a second argument or, after --, a command, if the user likes */
    CACHE = 1 << 23,
    NIGHTLY = 1 << 24,
    REPORTS = 1 << 25,
    GRAPH = 1 << 26,
    PARTITION = 1 << 27,
    BASELINE = 1 << 28,
    DEVICE = 1 << 29,
    GDB = 1 << 30,
    ANY_PROFILES = PROFILE | EACH_PROFILE | FLEET,
    RENDERING = LOCK | LOCKED | OFFLINE,           /* its steps download by themselves */
    PROVIDING = ENGINE | NETWORK | LOCK | OFFLINE, /* it locks and fetches what it lacks */
};

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    const char *example; /* one or more lines */
    unsigned takes;
    gboolean (*run)(const Invocation *invocation, GError **error);
} Command;

/* Reads those flags of WORDS that the command takes, and its arguments. */
gboolean flags_parse(const Command *command, GStrv *words, Invocation *to, GError **error);

void invocation_clear(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)
