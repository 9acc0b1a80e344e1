#pragma once

#include <glib.h>

typedef enum {
    DOWNLOAD_PACKAGES, /* which apt chooses */
    DOWNLOAD_FILE,
    DOWNLOAD_GIT,
    DOWNLOAD_WHEELS, /* for this machine, which envgen itself names */
    DOWNLOAD_PYTHON, /* for the board, which are chosen when they are locked */
} DownloadKind;

/* What a step downloads. It owns its texts, and those of the other kinds are NULL. */
typedef struct {
    DownloadKind kind;
    char *wants; /* what its entry in a lock must have been made for; a file needs no entry */
    struct {
        char *after;        /* the entry whose packages these are chosen over, or NULL */
        gboolean install;   /* as opposed to being unpacked */
        GStrv repositories; /* the addresses besides the base image's archive; may be NULL */
    } packages;
    struct {
        char *sha256;
        char *debian;   /* its path in the distribution's archive, or NULL */
        char *snapshot; /* when the archive had it, or NULL */
        GStrv urls;     /* may be NULL, and may hold secrets */
        char *withheld; /* the name by which a sealed context asks for it; NULL if it travels */
    } file;
    struct {
        char *url;
        char *revision; /* a commit, or refs/heads/BRANCH */
        gboolean submodules;
    } git;
    GStrv wheels;  /* lines, as a lock has them */
    char *request; /* for features/python/gather.py */
} Download;

Download *download_new(DownloadKind kind, const char *wants);
void download_free(Download *download);

/* DOWNLOAD may be NULL, as it is in most steps. */
gboolean download_is(const Download *download, DownloadKind kind);
