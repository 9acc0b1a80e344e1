#pragma once

#include <glib.h>

/* A list of words written in place: process_output(WORDS("docker", "info"), error). */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The words of each list in turn. The caller frees the array, not the words. */
const char **words_join(const char *const *first, ...) G_GNUC_NULL_TERMINATED;

/* strcmp(), in the form that GTree takes. */
int text_compare(gconstpointer left, gconstpointer right, gpointer unused);

/* Likewise, for sorting an array of strings. */
int text_compare_pointed(gconstpointer left, gconstpointer right, gpointer unused);

/* Sorts an array of strings bytewise. */
void texts_sort(GPtrArray *texts);

gboolean texts_contain(const GPtrArray *texts, const char *text);

/* Whether the regular expression finds anything in TEXT, which need not be UTF-8. */
gboolean text_matches(const char *pattern, const char *text);

/* What follows a byte order mark, or else all of TEXT. */
const char *text_after_bom(const char *text);

/* The words of TEXT, but for the lines that start with #. The caller frees them. */
GStrv text_words(const char *text);

/* The functions below return a new string, which the caller frees. */

/* TEXT as one word of a shell script, in quotes only where it needs them. */
char *text_shell_word(const char *text);

/* TEXT as one line of UTF-8 that is safe to show, with control characters escaped. */
char *text_printable(const char *text);

/* Likewise each of its lines, without the space at their ends. */
char *text_printable_lines(const char *text);

/* The ASCII letters and digits of TEXT in lower case, with one dash for whatever is between them.
 */
char *text_dashed(const char *text);

/* Such as "45 s", "2 min 05 s" or "1 h 30 min". */
char *text_duration(double seconds);

/* Such as "12.3 MB". */
char *text_size(double bytes);

/* Such as "a, b, c and 4 more", of an array of strings, and safe to show. */
char *text_list_some(const GPtrArray *texts);

/* The first group of the first match of a regular expression in any bytes, or NULL. */
char *text_find_group(const char *pattern, const void *bytes, size_t size);

/* What to do about WORD not being in CHOICES: the nearest spelling, or else all of them. */
char *text_suggest(const char *word, const char *const *choices);

/* FRAGMENT with each @NAME@ replaced. VALUES holds names and values in turn, and ends with NULL. */
char *text_fill(const char *fragment, const char *const *values, GError **error);
