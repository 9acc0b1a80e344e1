#pragma once

#include <glib.h>

/* Appends the RUN instructions that write FILES (path -> GBytes) under FOLDER byte for byte, and
 * then run COMMAND, which may be NULL. They use nothing that Docker's legacy builder lacks. */
void render_run_instructions(GString *dockerfile, GTree *files, const char *folder,
                             const char *command);
