#include "spec/package.h"

#include "input/output-formats.h"

/* What both Debian and registries of images allow. */
static const Schema name_schema = {
    .what = "a name of two or more lower-case letters, digits and dashes",
    .pattern = "(?=.{2,60}$)[a-z0-9]+(-[a-z0-9]+)*",
};
static const Schema version_schema = {
    .what = "a version that starts with a digit, such as 1.4 or 1.4-2",
    .pattern = "[0-9][A-Za-z0-9.+~]{0,60}(-[A-Za-z0-9.+~]{1,60})?",
};
static const Schema maintainer_schema = {
    .what = "NAME <ADDRESS>",
    .pattern = "[^<>\\s\\p{C}][^<>\\p{C}]{0,200} <[^<>@\\s\\p{C}]+@[^<>@\\s\\p{C}]+>",
};

const Schema outputs_schema = {
    .what = "a list of formats, such as [deb, oci]",
    .items = &(const Schema){.what = "a format", .choices = output_format_names},
};

const Schema package_schema = {
    .what = "a mapping such as {version: 1.4}",
    .fields = FIELDS({"name", &name_schema, FALSE}, {"version", &version_schema, FALSE},
                     {"maintainer", &maintainer_schema, FALSE}, {"summary", &schema_line, FALSE}),
};

char *package_name(const Node *root)
{
    return text_dashed(node_text(node_get(root, "package"), "name", node_text(root, "name", "")));
}

void package_check(const Node *root, const Board *board, Diagnostics *diagnostics)
{
    g_autofree char *name = package_name(root);
    EACH (const Node, format, node_children(root, "outputs")) {
        if (!output_format(format->text)->is_installed)
            continue;
        if (!board->os->has_rootfs)
            diagnose(diagnostics, format->at, "%s is only for Linux; remove it", format->text);
        else if (strlen(name) < 2)
            diagnose(diagnostics, format->at,
                     "a package's name needs two letters or digits; write 'package: {name: NAME}'");
    }
}
