#include "render/write-printf.h"

#include "base/text.h"
#include "graph/step.h"

/* A RUN reaches the shell as one argument, which Linux limits to 128 KiB. */
enum { LONGEST_RUN = 96 * 1024, LONGEST_COMMAND = 48 * 1024, LONGEST_LINE = 2000 };

/* Base64 turns this many bytes into one line of 76 characters. */
enum { BYTES_PER_LINE = 57 };

typedef struct {
    GString *dockerfile;
    size_t run_length; /* of the instruction being written; 0 before the first */
} Writer;

static void append_command(Writer *writer, const char *command)
{
    if (writer->run_length && writer->run_length + strlen(command) <= LONGEST_RUN) {
        g_string_append(writer->dockerfile, " \\\n && ");
    } else {
        g_string_append(writer->dockerfile, writer->run_length ? "\nRUN " : "RUN ");
        writer->run_length = 0;
    }
    g_string_append(writer->dockerfile, command);
    writer->run_length += strlen(command) + strlen(" && ");
}

static gboolean is_whole_lines_of_text(const char *data, size_t size)
{
    size_t line_start = 0;
    gboolean is_ascii = TRUE;
    for (size_t i = 0; i < size; i++) {
        if ((data[i] >= ' ' && data[i] <= '~') || data[i] == '\t')
            continue;
        if (data[i] == '\n' && i - line_start <= LONGEST_LINE)
            line_start = i + 1;
        else if (g_ascii_iscntrl(data[i]))
            return FALSE;
        else
            is_ascii = FALSE;
    }
    return size && line_start == size && (is_ascii || g_utf8_validate_len(data, size, NULL));
}

/* In double quotes where that is safe and spares the reader some '\''. Few lines have a quote, and
 * g_shell_quote() is slow. */
static void append_quoted(GString *command, const char *line)
{
    if (strchr(line, '\'') && strpbrk(line, "$`\\\"")) {
        g_autofree char *quoted = g_shell_quote(line);
        g_string_append(command, quoted);
        return;
    }
    char quote = strchr(line, '\'') ? '"' : '\'';
    g_string_append_c(command, quote);
    g_string_append(command, line);
    g_string_append_c(command, quote);
}

/* Takes one line from DATA, or as many bytes as make one line of Base64, and quotes it. Quoting
 * every line keeps builders from dropping those that are blank or look like comments. */
static size_t take_line(GString *command, const char *data, size_t size, gboolean as_text)
{
    size_t taken = as_text ? (size_t)((const char *)memchr(data, '\n', size) - data) + 1
                           : MIN(size, BYTES_PER_LINE);
    g_autofree char *line =
        as_text ? g_strndup(data, taken - 1) : g_base64_encode((const guchar *)data, taken);
    g_string_append(command, " \\\n\t");
    append_quoted(command, line);
    return taken;
}

static void append_file(Writer *writer, const char *path, GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    gboolean as_text = is_whole_lines_of_text(data, size);
    g_autofree char *target = text_shell_word(path);
    g_autoptr(GString) command = g_string_new(NULL);

    size_t done = 0;
    do {
        const char *redirect = done ? ">>" : ">";
        if (as_text)
            g_string_printf(command, "printf %s%s '%%s\\n'", redirect, target);
        else
            g_string_assign(command, "printf %s");
        while (done < size && command->len < LONGEST_COMMAND)
            done += take_line(command, data + done, size - done, as_text);
        if (!as_text)
            g_string_append_printf(command, " \\\n\t| base64 -d %s%s", redirect, target);
        append_command(writer, command->str);
    } while (done < size);
}

/* One mkdir for all, in lines of about 100 characters. */
static void append_folders(Writer *writer, GTree *files)
{
    g_autoptr(GHashTable) made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) command = g_string_new(NULL);
    size_t line_start = 0;
    EACH_FILE (file, files) {
        g_autofree char *path = g_strconcat("/", g_tree_node_key(file), NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        char *word = text_shell_word(folder);
        if (!g_hash_table_add(made, word))
            continue;
        if (command->len > LONGEST_COMMAND) {
            append_command(writer, command->str);
            g_string_truncate(command, line_start = 0);
        }
        if (!command->len) {
            g_string_append(command, "mkdir -p");
        } else if (command->len - line_start + strlen(word) > 96) {
            line_start = command->len;
            g_string_append(command, " \\\n ");
        }
        g_string_append_printf(command, " %s", word);
    }
    append_command(writer, command->str);
}

void write_printf(GString *dockerfile, GTree *files)
{
    Writer writer = {dockerfile, 0};
    append_folders(&writer, files);
    EACH_FILE (file, files) {
        g_autofree char *path = g_strconcat("/", g_tree_node_key(file), NULL);
        append_file(&writer, path, g_tree_node_value(file));
    }
    g_string_append_c(dockerfile, '\n');
}
