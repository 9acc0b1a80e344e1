#pragma once

#include <glib.h>

/* A format that its own tool unpacks. */
typedef struct {
    const char *types;       /* a pattern for Layout.type */
    const char *install;     /* the command that installs the tool */
    const char *command[10]; /* empty for the one format that ext.h reads */
    const char *complaint; /* a pattern for a line that tells of lost files, whatever the status */
    const char *modes; /* what the files need added, as chmod takes it; NULL if they are images */
} Format;

/* NULL if envgen cannot unpack TYPE, which may be NULL. */
const Format *format_find(const char *type);

/* Unpacks the file FOLDER/image into the new folder FOLDER/files. */
gboolean format_unpack(const Format *format, const char *folder, GError **error);
