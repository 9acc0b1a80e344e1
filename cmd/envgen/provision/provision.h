#pragma once

#include "engine/engine.h"
#include "graph/plan.h"
#include "spec/lock.h"
#include "spec/site.h"

typedef struct {
    const char *engine;  /* NULL for the first that works */
    const char *network; /* in which apt solves; NULL for the engine's default */
    const char *lock;    /* its path; NULL for the one beside the profile */
    gboolean locked;     /* that lock must be there, and hold */
    gboolean offline;
    gboolean update;     /* take today's base image, packages and branches */
    gboolean may_recall; /* an answer that apt gave a moment ago will do */
    gboolean adds_tools; /* which no lock of a build has, so that it is not called stale */
} ProvisionSettings;

/* What this machine and its site bring to a plan. */
typedef struct {
    const Plan *plan;
    ProvisionSettings settings;
    Site *site;
    Lock *lock;
    char *lock_path;      /* of the user's lock that it was read from, or NULL */
    gboolean refreshed;   /* it has changed since it was read */
    const Engine *engine; /* NULL, like the rest, until provision_base() */
    char *base;           /* a local image */
    char *base_id;
    GStrv facts; /* the lines of solver/describe.sh */
} Provision;

/* Makes locks use their part for the platform of the engine NAME, if that works. It may run on
 * another machine, or emulate one. This comes before any lock is read. */
void provision_follow_engine(const char *name);

/* Takes LOCK. From here on a signal stops the engine; see process_catch_signals(). */
Provision *provision_new(const Plan *plan, Lock *lock, ProvisionSettings settings, GError **error);
void provision_free(Provision *provision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Provision, provision_free)

/* Finds an engine, gives it the base image, and learns what is in that. It does so only once. */
gboolean provision_base(Provision *provision, GError **error);

/* Likewise if an engine works and has that image, and otherwise succeeds without it. */
gboolean provision_base_if_local(Provision *provision, GError **error);

/* Finds an engine, and only sees to it that the name of the base is an image, as the pipe needs. */
gboolean provision_name_base(Provision *provision, GError **error);

/* The rest of the base image's first fact that starts with PREFIX, or NULL. */
const char *provision_fact(const Provision *provision, const char *prefix);

/* Runs SCRIPT in a container of the base image, in a folder of FILES, and returns its output. */
char *provision_ask(const Provision *provision, GTree *files, const char *script,
                    const char *network, GError **error);
