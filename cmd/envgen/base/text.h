#pragma once

#include <glib.h>

/* A list of words written in place: process_output(WORDS("docker", "info"), error). */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* strcmp(), in the form that GTree takes. */
int text_compare(gconstpointer left, gconstpointer right, gpointer unused);

/* Likewise, for sorting an array of strings. */
int text_compare_pointed(gconstpointer left, gconstpointer right, gpointer unused);

/* The functions below return a new string, which the caller frees. */

/* TEXT as one word of a shell script, in quotes only where it needs them. */
char *text_shell_word(const char *text);

/* TEXT as one line of UTF-8 that is safe to show, with control characters escaped. */
char *text_printable(const char *text);

/* Such as "45 s", "2 min 05 s" or "1 h 30 min". */
char *text_duration(double seconds);

/* Such as "12.3 MB". */
char *text_size(double bytes);

/* What to do about WORD not being in CHOICES: the nearest spelling, or else all of them. */
char *text_suggest(const char *word, const char *const *choices);

/* FRAGMENT with each @NAME@ replaced. VALUES holds names and values in turn, and ends with NULL. */
char *text_fill(const char *fragment, const char *const *values, GError **error);
