#pragma once

#include "base/error.h"
#include "base/text.h"

/* A program that is started here is stopped even if envgen is killed. */

typedef void (*LineHandler)(const char *line, gpointer data);

/* Runs a program, and hands over each line of its stdout and stderr as it comes. It reads the
 * file INPUT, which may be NULL. */
gboolean process_stream(const char *const *argv, const char *input, LineHandler handle,
                        gpointer data, GError **error);

/* Runs a program and returns its trimmed stdout, or NULL with its stderr in the error. */
char *process_output(const char *const *argv, GError **error);

/* As process_output(), for a program that reads the file INPUT. */
char *process_filter(const char *const *argv, const char *input, GError **error);

/* Runs a program that says little on stderr, and writes its stdout to the file PATH. It reads the
 * file INPUT, which may be NULL. */
gboolean process_save(const char *const *argv, const char *input, const char *path, GError **error);

/* As process_output(), for a program whose output does not matter. */
gboolean process_run(const char *const *argv, GError **error);

/* Runs a program on envgen's own stdin, stdout and stderr. Unless it exits 0, this fails with
 * PROCESS_EXIT, where death by a signal counts as in a shell. */
gboolean process_attach(const char *const *argv, GError **error);

/* Starts the one program that may run beside the others, and waits until it has made the file
 * READY. It has envgen's stderr and may ask on the terminal. A caught signal stops it too. */
gboolean process_start_companion(const char *const *argv, const char *ready, GError **error);
void process_stop_companion(void);

/* Kills the program that another thread is waiting for, if there is one. */
void process_kill(void);

/* Calls TIDY, whose programs start even after a signal. */
void process_tidy(void (*tidy)(const char *name, gconstpointer data), const char *name,
                  gconstpointer data);

/* From here on SIGINT, SIGTERM, SIGHUP and SIGPIPE stop the running program, and make it and every
 * later one fail, so that errors rise and clean-up happens as after any failure. */
void process_catch_signals(void);

/* The signal that was caught, or 0. */
int process_caught_signal(void);
