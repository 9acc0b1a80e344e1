#pragma once

#include "base/error.h"
#include "base/files.h"
#include "nightly/reports.h"
#include "planner/fleet.h"
#include "provision/build.h"

#include <jansson.h>

/* What the command line asked for. A command sees only the flags that its row in commands.c admits.
 */
typedef struct {
    GStrv arguments;
    GStrv command; /* what follows --, for a shell */
    GStrv settings;
    GStrv variants;
    char *shard;
    char *output;
    char *engine;
    char *network;
    char *sdk;
    char *model;
    char *rootfs;
    char *partition;
    char *cpu;
    char *board;
    char *kernel;
    GStrv library_path;
    char *lock;
    GStrv inputs; /* each NAME=PATH */
    GStrv from;
    char *sign;
    char *key;
    char *max_size;
    char *cache_from;
    char *cache_to;
    char *baseline;
    char *fail_on;
    char *on;
    Reports reports;
    int page_size;
    int jobs;
    gboolean json;
    gboolean locked;
    gboolean update;
    gboolean offline;
    gboolean smoke;
    gboolean keep_going;
    gboolean graph;
    gboolean gdb;
    GPtrArray *fleet; /* of FleetMember; only with --keep-going can one lack its plan */
    Node *paths;      /* those of --input, which are absolute and exist, by name */
    const Plan *plan; /* of the PROFILE or BOARD that was named, for the commands that take one */
} Invocation;

gboolean verb_audit(const Invocation *invocation, GError **error);
gboolean verb_bake(const Invocation *invocation, GError **error);
gboolean verb_base(const Invocation *invocation, GError **error);
gboolean verb_build(const Invocation *invocation, GError **error);
gboolean verb_cache(const Invocation *invocation, GError **error);
gboolean verb_check(const Invocation *invocation, GError **error);
gboolean verb_context(const Invocation *invocation, GError **error);
gboolean verb_diff(const Invocation *invocation, GError **error);
gboolean verb_dockerfile(const Invocation *invocation, GError **error);
gboolean verb_doctor(const Invocation *invocation, GError **error);
gboolean verb_fetch(const Invocation *invocation, GError **error);
gboolean verb_init(const Invocation *invocation, GError **error);
gboolean verb_list(const Invocation *invocation, GError **error);
gboolean verb_lock(const Invocation *invocation, GError **error);
gboolean verb_pipe(const Invocation *invocation, GError **error); /* envgen PROFILE */
gboolean verb_probe(const Invocation *invocation, GError **error);
gboolean verb_report(const Invocation *invocation, GError **error);
gboolean verb_reproduce(const Invocation *invocation, GError **error);
gboolean verb_run(const Invocation *invocation, GError **error);
gboolean verb_schema(const Invocation *invocation, GError **error);
gboolean verb_scripts(const Invocation *invocation, GError **error);
gboolean verb_shell(const Invocation *invocation, GError **error);
gboolean verb_show(const Invocation *invocation, GError **error);
gboolean verb_sysroot(const Invocation *invocation, GError **error);
gboolean verb_test(const Invocation *invocation, GError **error);
gboolean verb_verify(const Invocation *invocation, GError **error);

static inline const char *output_folder(const Invocation *invocation)
{
    return invocation->output ? invocation->output : "dist";
}

static inline ProvisionSettings provision_settings(const Invocation *invocation)
{
    return (ProvisionSettings){
        .engine = invocation->engine,
        .network = invocation->network,
        .lock = invocation->lock,
        .locked = invocation->locked,
        .offline = invocation->offline,
        .update = invocation->update,
    };
}

static inline BuildSettings build_settings(const Invocation *invocation)
{
    return (BuildSettings){
        .jobs = invocation->jobs,
        .cache_from = invocation->cache_from,
        .cache_to = invocation->cache_to,
    };
}

/* Prints JSON on stdout. Errors in writing show when main() closes it. */
static inline void print_json(const json_t *json)
{
    json_dumpf(json, stdout, JSON_INDENT(2));
    putchar('\n');
}
