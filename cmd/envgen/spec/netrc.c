/* libcurl reads the netrc file for downloads. This reads it for apt, whose format differs. */
#include "spec/site.h"

#include "base/files.h"

enum { LARGEST_NETRC = 1024 * 1024 };

/* The next word, or NULL at the end. Quotes and their escapes are as libcurl reads them. */
static char *next_word(const char **text)
{
    const char *at = *text + strspn(*text, " \t\r\n");
    if (!*at)
        return NULL;
    if (*at != '"') {
        *text = at + strcspn(at, " \t\r\n");
        return g_strndup(at, (size_t)(*text - at));
    }
    GString *word = g_string_new(NULL);
    for (at++; *at && *at != '"'; at++) {
        gboolean escaped = *at == '\\' && at[1];
        at += escaped;
        g_string_append_c(word, escaped && strchr("nrt", *at) ? ' ' : *at);
    }
    *text = at + (*at == '"');
    return g_string_free(word, FALSE);
}

/* A macro runs to the next empty line. */
static const char *skip_macro(const char *text)
{
    while (*(text += strcspn(text, "\n"))) {
        text += 1 + strspn(text + 1, " \t\r");
        if (*text == '\n')
            break;
    }
    return text;
}

static void replace(char **value, char *next)
{
    g_free(*value);
    *value = next;
}

/* "login NAME password SECRET" from HOST's first entry, if apt, which has no quotes, can read it.
 */
static char *find_login(const char *text, const char *host)
{
    g_autofree char *login = NULL;
    g_autofree char *password = NULL;
    gboolean found = FALSE;
    for (;;) {
        g_autofree char *word = next_word(&text);
        if (!word || (found && (g_str_equal(word, "machine") || g_str_equal(word, "default"))))
            break;
        if (word[0] == '#') {
            text += strcspn(text, "\n");
        } else if (g_str_equal(word, "macdef")) {
            text = skip_macro(text);
        } else if (!g_str_equal(word, "default")) {
            g_autofree char *value = next_word(&text);
            if (g_str_equal(word, "machine"))
                found = value && g_ascii_strcasecmp(value, host) == 0;
            else if (found && g_str_equal(word, "login"))
                replace(&login, g_steal_pointer(&value));
            else if (found && g_str_equal(word, "password"))
                replace(&password, g_steal_pointer(&value));
        }
    }
    if (!login || !password || strpbrk(login, " \t\r\n") || strpbrk(password, " \t\r\n"))
        return NULL;
    return g_strdup_printf("login %s password %s", login, password);
}

char *site_apt_credentials(const Site *site, const char *const *urls)
{
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".netrc", NULL);
    g_autoptr(GBytes) netrc =
        file_read(site->network.netrc ? site->network.netrc : usual, LARGEST_NETRC, NULL);
    GString *entries = g_string_new(NULL);
    for (; netrc && *urls; urls++) {
        g_autoptr(GUri) uri = g_uri_parse(*urls, G_URI_FLAGS_PARSE_RELAXED, NULL);
        const char *host = uri ? g_uri_get_host(uri) : NULL;
        g_autofree char *login = host ? find_login(bytes_text(netrc), host) : NULL;
        if (!login)
            continue;
        /* Without a scheme, apt uses an entry only for https. */
        g_autofree char *machine = g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri), NULL, host,
                                              g_uri_get_port(uri), "", NULL, NULL);
        g_autofree char *entry = g_strdup_printf("machine %s %s\n", machine, login);
        if (!strstr(entries->str, entry))
            g_string_append(entries, entry);
    }
    return g_string_free(entries, FALSE);
}
