#include "spec/project.h"

#include "base/files.h"

#define PROJECT_PATCHES "patches/"

const Schema project_commands_schema = {
    .what = "shell commands",
    .pattern = "(?=.*\\S|\\n)[^\\x00-\\x08\\x0b-\\x1f\\x7f]{1,20000}",
};
static const Schema target = {
    .what = "one target, such as install; list several as [a, b]",
    .pattern = "[A-Za-z0-9_./+][A-Za-z0-9_./+:-]*",
};
static const Schema copy_schema = {
    .what = "a mapping of places in the tarball to built files, such as {bin/app: app}",
    .keys = &schema_inner_path,
    .values = &schema_inner_path,
};
/* What the recipe's own schema checks. */
static const Schema later = {
    .what = "a folder's path, or a mapping such as {url: ..., sha256: ...}",
    .anything = TRUE,
};

static const Field project_fields[] = {
    {"source", &later, TRUE},
    {"build", ONE_OF("cmake", "meson", "autotools", "make"), FALSE},
    {"script", &project_commands_schema, FALSE},
    {"version", &schema_version, FALSE},
    {"licence", &schema_line, FALSE},
    {"licence-files", &later, FALSE},
    {"folder", &schema_inner_path, FALSE},
    {"patches", LIST_OF(&schema_line), FALSE},
    {"needs", LIST_OF(&later), FALSE},
    {"prepare", &project_commands_schema, FALSE},
    {"options", LIST_OF(&schema_line), FALSE},
    {"generate", LIST_OF(&target), FALSE},
    {"hook", &project_commands_schema, FALSE},
    {"targets", SOME_OF(&target), FALSE},
    {"copy", &copy_schema, FALSE},
    {"ship", &later, FALSE},
    {"smoke", LIST_OF(&later), FALSE},
    {0},
};

const Schema projects_schema = {
    .what = "a mapping of names to projects",
    .keys = &schema_name,
    .values = &(const Schema){.what = "{source: FOLDER, build: cmake}", .fields = project_fields},
};

void projects_make_way(Node *base, const Node *layer)
{
    EACH (const Node, project, node_children(layer, "projects")) {
        Node *earlier = project->key ? node_get(node_get(base, "projects"), project->key) : NULL;
        for (const char *const *kind = WORDS("path", "url", "debian", "git"); *kind; kind++) {
            if (node_get(node_get(project, "source"), *kind) && node_get(earlier, "source") &&
                !node_get(node_get(earlier, "source"), *kind))
                node_remove(earlier, "source");
        }
    }
}

void projects_join_stack(Node *root, const Node *projects)
{
    for (unsigned i = 0; projects && i < projects->children->len; i++) {
        const Node *project = projects->children->pdata[i];
        if (node_get(node_get(root, "stack"), project->key))
            continue;
        Node *entry = node_new(NODE_MAPPING, project->key_at);
        entry->key_at = project->key_at;
        node_set(node_get(root, "stack"), project->key, entry);
    }
}

static void assign(GString *script, const char *name, const char *value)
{
    g_autofree char *word = text_shell_word(value);
    g_string_append_printf(script, "%s=%s\n", name, word);
}

/* In the order of their places, so that the order in which they were written changes no build. */
static char *copies_of(const Node *project)
{
    const Node *copy = node_get(project, "copy");
    g_autofree const char **places = node_words(copy);
    g_qsort_with_data(places, (int)g_strv_length((char **)places), sizeof *places,
                      text_compare_pointed, NULL);
    GString *lines = g_string_new(NULL);
    for (const char **place = places; *place; place++)
        g_string_append_printf(lines, "%s%s\t%s", lines->len ? "\n" : "", *place,
                               node_text(copy, *place, ""));
    return g_string_free(lines, FALSE);
}

static void append_variables(GString *script, const Node *wheel)
{
    g_string_append(script, "export_variables() {\n  :\n");
    EACH (const Node, variable, node_children(wheel, "variables")) {
        g_string_append(script, "  export ");
        assign(script, variable->key, variable->text);
    }
    g_string_append(script, "}\n");
}

/* The project's values, then the template of its build system, and then the one that all share. */
static GBytes *build_script(const Node *project)
{
    g_autofree char *generate = node_join(node_get(project, "generate"), " ");
    g_autofree char *targets = node_join(node_get(project, "targets"), " ");
    g_autofree char *copies = copies_of(project);
    GString *script = g_string_new("# shellcheck shell=sh disable=SC2016,SC2034,SC2086\n");
    assign(script, "FOLDER", node_text(project, "folder", "."));
    assign(script, "PREPARE", node_text(project, "prepare", ""));
    assign(script, "GENERATE", generate);
    assign(script, "HOOK", node_text(project, "hook", ""));
    assign(script, "TARGETS", targets);
    assign(script, "SCRIPT", node_text(project, "script", ""));
    assign(script, "COPIES", copies);
    if (node_get(project, "package"))
        append_variables(script, project);
    g_string_append(script, "set --");
    EACH (const Node, option, node_children(project, "options")) {
        g_autofree char *word = text_shell_word(option->text);
        g_string_append_printf(script, " %s", word);
    }

    g_autofree char *system =
        g_strdup_printf("projects/%s.sh", node_text(project, "build", "script"));
    g_string_append_printf(script, "\n\n%s\n%s", file_template(system),
                           file_template("projects/build.sh"));
    return g_string_free_to_bytes(script);
}

/* build.sh, and the patches in their order; or NULL if one cannot be read. */
static GPtrArray *project_files(const Node *project, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) files = recipe_files_new();
    recipe_files_add(files, "build.sh", build_script(project));
    size_t room = RECIPE_LARGEST_TOTAL;
    EACH (const Node, patch, node_children(project, "patches")) {
        g_autofree char *path = file_resolve(patch->at.file, patch->text);
        g_autoptr(GError) error = NULL;
        GBytes *content = file_read(path, room, &error);
        if (!content) {
            diagnose(diagnostics, patch->at,
                     "%s; name a patch by its path from this file, and keep all within %d KiB",
                     error->message, RECIPE_LARGEST_TOTAL / 1024);
            return NULL;
        }
        room -= g_bytes_get_size(content);
        g_autofree char *name = g_filename_display_basename(path);
        g_autofree char *inside = g_strdup_printf(PROJECT_PATCHES "%u-%s", files->len, name);
        recipe_files_add(files, inside, content);
    }
    return g_steal_pointer(&files);
}

/* ITEM as a mapping; a lone text is short for {KEY: TEXT}. */
static Node *spelt_out(const Node *item, const char *key)
{
    if (!item->text)
        return node_copy(item);
    Node *mapping = node_new(NODE_MAPPING, item->at);
    node_set(mapping, key, node_copy(item));
    return mapping;
}

static void pass_on(Node *to, const char *to_key, const Node *project, const char *key)
{
    if (node_get(project, key))
        node_set(to, to_key, node_copy(node_get(project, key)));
}

static Node *needs_of(const Node *project)
{
    Node *needs = node_new(NODE_LIST, project->at);
    EACH (const Node, need, node_children(project, "needs"))
        g_ptr_array_add(needs->children, spelt_out(need, "recipe"));

    const char *build = node_text(project, "build", "");
    const char *const *packages = g_str_equal(build, "meson") ? WORDS("meson")
                                  : g_str_equal(build, "autotools")
                                      ? WORDS("autoconf", "automake", "libtool")
                                      : WORDS(NULL);
    for (; *packages; packages++) {
        g_autoptr(Node) package = node_new_text(*packages, project->at);
        g_ptr_array_add(needs->children, spelt_out(package, "package"));
    }
    return needs;
}

/* A case without a name gets its number. */
static Node *cases_of(const Node *project)
{
    Node *cases = node_new(NODE_LIST, project->at);
    EACH (const Node, given, node_children(project, "smoke")) {
        Node *smoke_case = spelt_out(given, "run");
        g_ptr_array_add(cases->children, smoke_case);
        g_autofree char *number = g_strdup_printf("%u", cases->children->len);
        if (smoke_case->kind == NODE_MAPPING && !node_get(smoke_case, "name"))
            node_set_text(smoke_case, "name", number);
    }
    return cases;
}

static Node *releases_of(const Node *project, const GPtrArray *files)
{
    Node *release = node_new(NODE_MAPPING, project->at);
    if (node_get(project, "source")) {
        node_set(release, "source", spelt_out(node_get(project, "source"), "path"));
        node_set_words(release, "patches", NULL);
    }
    EACH (const RecipeFile, file, files) {
        if (g_str_has_prefix(file->path, PROJECT_PATCHES))
            node_append_text(node_get(release, "patches"), file->path);
    }
    Node *releases = node_new(NODE_MAPPING, project->at);
    node_set(releases, node_text(project, "version", "0"), release);
    return releases;
}

/* For an item of `wheels`. Its one case is a script that projects/wheel.sh writes. */
static void add_python(Node *root, const Node *project)
{
    Node *python = node_new(NODE_MAPPING, project->at);
    for (const char *const *key = WORDS("package", "builds-with", "requires"); *key; key++)
        pass_on(python, *key, project, *key);
    node_set(root, "python", python);

    Node *smoke_case = node_new(NODE_MAPPING, project->at);
    g_autofree char *script = g_strdup_printf("share/%s/import.py", project->key);
    node_set_text(smoke_case, "name", "import");
    node_set_text(smoke_case, "run", script);
    g_ptr_array_add(node_get(root, "smoke")->children, smoke_case);
}

static gboolean check_keys(const Node *project, Diagnostics *diagnostics)
{
    unsigned before = diagnostics_count(diagnostics);
    schema_check_has_one(project, WORDS("build", "script"), diagnostics);
    for (const char *const *key = WORDS("options", "generate", "hook", "targets"); *key; key++) {
        if (node_get(project, "script") && node_get(project, *key))
            diagnose(diagnostics, node_get(project, *key)->key_at,
                     "a project with a 'script' has no '%s'; do that in the script", *key);
    }
    return diagnostics_count(diagnostics) == before;
}

Recipe *project_recipe(const Node *project, Diagnostics *diagnostics)
{
    GPtrArray *files =
        check_keys(project, diagnostics) ? project_files(project, diagnostics) : NULL;
    if (!files)
        return NULL;
    Node *root = node_new(NODE_MAPPING, project->key_at);
    node_set_text(root, "summary", "A project of the profile");
    node_set_text(root, "licence", node_text(project, "licence", "NOASSERTION"));
    pass_on(root, "licence-files", project, "licence-files");
    node_set(root, "releases", releases_of(project, files));
    node_set(root, "needs", needs_of(project));
    pass_on(root, "installs", project, "ship");
    node_set(root, "smoke", cases_of(project));
    if (node_get(project, "package"))
        add_python(root, project);
    return recipe_new(project->key, root, files, diagnostics);
}
