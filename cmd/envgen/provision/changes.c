#include "provision/changes.h"

#include "base/json.h"
#include "base/text.h"
#include "spec/lock.h"

static void add_change(json_t *changes, const char *entry, const char *name, const char *old,
                       const char *new)
{
    if (g_strcmp0(old, new) != 0)
        json_array_append_new(changes, json_pack("{ss ss ss? ss?}", "entry", entry, "name", name,
                                                 "old", old, "new", new));
}

/* A mapping with the keys of both, of which either may be NULL. */
static Node *all_keys(const Node *old, const Node *new)
{
    Node *keys = node_new(NODE_MAPPING, (Location){0});
    if (new)
        node_merge(keys, new);
    if (old)
        node_merge(keys, old);
    return keys;
}

/* NAME:ARCH -> the line. */
static Node *packages_by_name(const Node *entry)
{
    Node *lines = node_new(NODE_MAPPING, (Location){0});
    EACH (const Node, line, node_children(entry, "packages")) {
        g_auto(LockedPackage) package = locked_package_read(line->text);
        g_autofree char *name = g_strconcat(package.name, ":", package.arch, NULL);
        node_set_text(lines, name, line->text);
    }
    return lines;
}

/* A package that keeps its version has moved within the archive, or has other bytes. */
static void compare_package(json_t *changes, const char *entry, const char *name,
                            const char *old_line, const char *new_line)
{
    g_auto(LockedPackage) old = old_line ? locked_package_read(old_line) : (LockedPackage){0};
    g_auto(LockedPackage) new = new_line ? locked_package_read(new_line) : (LockedPackage){0};
    if (g_strcmp0(old.version, new.version) != 0)
        add_change(changes, entry, name, old.version, new.version);
    else
        add_change(changes, entry, name, old_line, new_line);
}

/* The path -> the sha256. */
static Node *files_by_name(const Node *entry)
{
    Node *files = node_new(NODE_MAPPING, (Location){0});
    EACH (const Node, line, node_children(entry, "files")) {
        g_auto(GStrv) words = g_strsplit(line->text, " ", 2);
        node_set_text(files, words[1], words[0]);
    }
    return files;
}

static void compare_entry(json_t *changes, const char *name, const Node *old, const Node *new)
{
    for (const char *const *key = WORDS("wants", "digest", "commit", "sha256"); *key; key++)
        add_change(changes, name, *key, node_text(old, *key, NULL), node_text(new, *key, NULL));

    g_autoptr(Node) old_files = files_by_name(old), new_files = files_by_name(new);
    g_autoptr(Node) files = all_keys(old_files, new_files);
    EACH (const Node, file, files->children)
        add_change(changes, name, file->key, node_text(old_files, file->key, NULL),
                   node_text(new_files, file->key, NULL));

    g_autoptr(Node) before = packages_by_name(old);
    g_autoptr(Node) after = packages_by_name(new);
    g_autoptr(Node) packages = all_keys(before, after);
    EACH (const Node, package, packages->children)
        compare_package(changes, name, package->key, node_text(before, package->key, NULL),
                        node_text(after, package->key, NULL));
}

json_t *changes_between(const Node *old, const Node *new)
{
    json_t *changes = json_array();
    const Node *old_steps = node_get(old, "steps"), *new_steps = node_get(new, "steps");
    g_autoptr(Node) steps = all_keys(old_steps, new_steps);
    EACH (const Node, step, steps->children)
        compare_entry(changes, step->key, node_get(old_steps, step->key),
                      node_get(new_steps, step->key));

    const Node *old_inputs = node_get(old, "inputs"), *new_inputs = node_get(new, "inputs");
    g_autoptr(Node) inputs = all_keys(old_inputs, new_inputs);
    EACH (const Node, input, inputs->children)
        add_change(changes, "inputs", input->key, node_text(old_inputs, input->key, NULL),
                   node_text(new_inputs, input->key, NULL));
    return changes;
}

static const char *member(const json_t *change, const char *key)
{
    return json_string_value(json_object_get(change, key));
}

char *changes_text(const json_t *changes)
{
    GString *text = g_string_new(NULL);
    const char *whole = NULL; /* the entry that came or went, whose first change is its `wants` */
    EACH_JSON (change, changes) {
        const char *entry = member(change, "entry"), *name = member(change, "name");
        const char *old = member(change, "old"), *new = member(change, "new");
        if (g_strcmp0(entry, whole) == 0)
            continue;
        if (old && new) {
            g_string_append_printf(text, "%s: %s %s -> %s\n", entry, name, old, new);
        } else if (g_str_equal(name, "wants")) {
            g_string_append_printf(text, "%s: %s, for %s\n", entry, new ? "locked" : "dropped",
                                   new ? new : old);
            whole = entry;
        } else {
            g_string_append_printf(text, "%s: %c %s %s\n", entry, new ? '+' : '-', name,
                                   new ? new : old);
        }
    }
    return g_string_free(text, FALSE);
}
