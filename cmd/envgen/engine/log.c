#include "engine/log.h"

#include "base/each.h"
#include "base/text.h"
#include "engine/causes.h"

#define SILENCE "it said nothing"

enum { LONGEST_QUOTE = 400, MOST_DETAILS = 20 /* as many as the self-test quotes */ };

/* One step's share of the log. */
typedef struct {
    char *step;
    GPtrArray *first_error; /* its line; and if it is envgen's own, the indented ones below */
    gboolean in_own_error;  /* which may yet go on */
    char *last_line;
    Cause *cause;
    gboolean cause_came_first;
} Strand;

struct BuildLog {
    GRegex *decoration; /* colours, and BuildKit's number and time */
    GRegex *marker;
    GRegex *progress;
    GRegex *error;
    GHashTable *strands; /* BuildKit's number, or "" -> Strand, while its step runs */
    Strand *closed;      /* the strand that ended last */
    gboolean failed;     /* and did so by failing */
    char *engine_line;   /* the last that the engine itself said */
    char *container;
    char *event_text;
};

static void strand_free(gpointer pointer)
{
    Strand *strand = pointer;
    g_free(strand->step);
    g_ptr_array_unref(strand->first_error);
    g_free(strand->last_line);
    g_clear_pointer(&strand->cause, cause_free);
    g_free(strand);
}

BuildLog *build_log_new(void)
{
    BuildLog *log = g_new0(BuildLog, 1);
    log->decoration = g_regex_new("^#[0-9]+ [0-9]+\\.[0-9]+ |\\e\\[[0-9;]*[A-Za-z]", 0, 0, NULL);
    log->marker = g_regex_new("^==> (\\S+) (started|done|failed):? ?(.*)", 0, 0, NULL);
    log->progress = g_regex_new("^\\[([0-9]{1,7})/([0-9]{1,7})\\] (?!STEP )", 0, 0, NULL);
    log->error = g_regex_new("^(?!.* do not compile as one)(.*\\s)?(error|Error|ERROR): |^E: "
                             "|^tar: |^W: Failed to fetch|^not ok [0-9]|CMake Error|"
                             "undefined reference|: not found$|scons: \\*\\*\\*|Killed",
                             0, 0, NULL);
    log->strands = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, strand_free);
    return log;
}

void build_log_free(BuildLog *log)
{
    g_regex_unref(log->decoration);
    g_regex_unref(log->marker);
    g_regex_unref(log->progress);
    g_regex_unref(log->error);
    g_hash_table_unref(log->strands);
    g_clear_pointer(&log->closed, strand_free);
    g_free(log->engine_line);
    g_free(log->container);
    g_free(log->event_text);
    g_free(log);
}

static void replace(char **text, char *new_text)
{
    g_free(*text);
    *text = new_text;
}

static unsigned fetch_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return (unsigned)g_ascii_strtoull(digits, NULL, 10);
}

static Event read_marker(BuildLog *log, const char *number, const GMatchInfo *match)
{
    g_autofree char *verb = g_match_info_fetch(match, 2);
    replace(&log->event_text, g_match_info_fetch(match, 3));
    if (g_str_equal(verb, "started")) {
        Strand *strand = g_new0(Strand, 1);
        strand->step = g_match_info_fetch(match, 1);
        strand->first_error = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(log->strands, g_strdup(number), strand);
        return (Event){EVENT_STARTED, strand->step, log->event_text, 0, 0};
    }

    g_autofree gpointer key = NULL;
    gpointer strand = NULL;
    if (!g_hash_table_steal_extended(log->strands, number, &key, &strand))
        return (Event){0};
    g_clear_pointer(&log->closed, strand_free);
    log->closed = strand;
    log->failed = g_str_equal(verb, "failed");
    return (Event){log->failed ? EVENT_NONE : EVENT_DONE, log->closed->step, log->event_text, 0, 0};
}

static void note_error(const BuildLog *log, Strand *strand, const char *text)
{
    GPtrArray *lines = strand->first_error;
    gboolean is_indented = g_str_has_prefix(text + (*text == '#'), "  "); /* TAP's begin with # */
    if (!lines->len && g_regex_match(log->error, text, 0, NULL)) {
        g_ptr_array_add(lines, g_strdup(text));
        strand->in_own_error =
            g_str_has_prefix(text, "error: ") || g_str_has_prefix(text, "not ok ");
    } else if (strand->in_own_error && is_indented && lines->len <= MOST_DETAILS) {
        g_ptr_array_add(lines, g_strdup(text));
    } else {
        strand->in_own_error = FALSE;
    }
}

static void note_cause(Strand *strand, const char *text)
{
    Cause *surer = cause_find(strand->last_line, text, strand->cause);
    if (!surer)
        return;
    g_clear_pointer(&strand->cause, cause_free);
    strand->cause = surer;
    strand->cause_came_first = !strand->first_error->len;
}

static Event read_step_output(const BuildLog *log, Strand *strand, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(log->progress, text, 0, &match))
        return (Event){EVENT_PROGRESS, strand->step, NULL, fetch_number(match, 1),
                       fetch_number(match, 2)};
    note_cause(strand, text);
    note_error(log, strand, text);
    replace(&strand->last_line, g_strdup(text));
    return (Event){0};
}

Event build_log_read(BuildLog *log, const char *line)
{
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_autofree char *number = g_strndup(valid, valid[0] == '#' ? strcspn(valid, " ") : 0);
    g_autofree char *text =
        g_strchomp(g_regex_replace_literal(log->decoration, valid, -1, 0, "", 0, NULL));
    if (log->failed || !*text)
        return (Event){0};

    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(log->marker, text, 0, &match))
        return read_marker(log, number, match);
    Strand *strand = g_hash_table_lookup(log->strands, number);
    if (!strand)
        strand = g_hash_table_lookup(log->strands, "");
    if (strand)
        return read_step_output(log, strand, text);

    if (g_str_has_prefix(text, " ---> Running in "))
        replace(&log->container, g_strdup(strrchr(text, ' ') + 1));
    replace(&log->engine_line, g_steal_pointer(&text));
    return (Event){0};
}

static void append_line(GString *text, const char *prefix, const char *line)
{
    g_autofree char *shortened = g_strndup(line, LONGEST_QUOTE);
    g_autofree char *shown = text_printable(g_strdelimit(shortened, "\t", ' '));
    g_string_append_printf(text, "\n%s%s", prefix, shown);
}

static char *explain(const char *subject, const GPtrArray *quotes, const Cause *cause)
{
    GString *text = g_string_new(subject);
    g_string_append(text, " failed:");
    EACH (const char, quote, quotes)
        append_line(text, "  ", quote);
    if (cause) {
        append_line(text, "Likely cause: ", cause->reason);
        append_line(text, "Fix: ", cause->fix);
    }
    return g_string_free(text, FALSE);
}

/* The engine also echoes the Dockerfile, so only its last line is searched for a cause. */
static char *explain_engine(char *line)
{
    g_autoptr(GPtrArray) quotes = g_ptr_array_new();
    g_ptr_array_add(quotes, line ? line : SILENCE);
    g_autoptr(Cause) cause = line ? cause_find(NULL, line, NULL) : NULL;
    return explain("the engine", quotes, cause);
}

/* Quotes the first error, or else the last line; and the line that shows the cause, in its turn. */
static char *explain_step(const Strand *strand)
{
    g_autoptr(GPtrArray) quotes = g_ptr_array_new();
    g_ptr_array_extend(quotes, strand->first_error, NULL, NULL);
    if (!quotes->len)
        g_ptr_array_add(quotes, strand->last_line ? strand->last_line : SILENCE);
    const Cause *cause = strand->cause;
    if (cause && !texts_contain(quotes, cause->line))
        g_ptr_array_insert(quotes, strand->cause_came_first ? 0 : -1, cause->line);

    g_autofree char *subject = g_strconcat("the step ", strand->step, NULL);
    return explain(subject, quotes, cause);
}

/* A step that was killed has not announced its end. */
static const Strand *failed_strand(const BuildLog *log)
{
    g_autoptr(GList) running = g_hash_table_get_values(log->strands);
    return log->failed ? log->closed : running ? running->data : NULL;
}

const char *build_log_failed_step(const BuildLog *log)
{
    return failed_strand(log) ? failed_strand(log)->step : NULL;
}

char *build_log_explain(const BuildLog *log)
{
    const Strand *strand = failed_strand(log);
    return strand ? explain_step(strand) : explain_engine(log->engine_line);
}

const char *build_log_container(const BuildLog *log)
{
    return log->container;
}
