#include "spec/model-files.h"

#include "base/files.h"
#include "spec/origin.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

const Schema model_name_schema = {
    .what = "at most 40 lower-case letters, digits and dashes, with a letter first, such as my-net",
    .pattern = "(?=.{1,40}$)[a-z][a-z0-9]*(-[a-z0-9]+)*",
};

const Schema tensor_files_schema = {
    .what = "a file, a list of files, or a mapping of tensors' names to files",
    .items = &schema_line,
    .keys = &schema_line,
    .values = &schema_line,
};

const Schema tolerance_schema = {
    .what = "a number of 0 or more, such as 0.001 or 1e-3",
    .pattern = "([0-9]{1,20}(\\.[0-9]{0,30})?|\\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?",
};
const Schema top_schema = {
    .what = "a whole number from 1 to 999999",
    .pattern = "[1-9][0-9]{0,5}",
};

const Schema seconds_schema = {
    .what = "a number of seconds from 1 to 999999",
    .pattern = "[1-9][0-9]{0,5}",
};

const char *model_reference_file(const char *format, const char *name)
{
    g_autofree char *path = g_strdup_printf("formats/%s_%s", format, name);
    g_autofree char *shipped = g_strconcat(SHIPPED "/templates/", path, NULL);
    return file_exists(shipped) ? g_intern_string(path) : NULL;
}

char *model_file_ending(const Node *path)
{
    const char *dot = strrchr(path->text, '.');
    return g_ascii_strdown(dot && !strchr(dot, '/') ? dot + 1 : "", -1);
}

void model_file_check(const Node *path, Diagnostics *diagnostics)
{
    g_autofree char *located = origin_locate(path);
    struct stat status;
    if (stat(located, &status) != 0 || access(located, R_OK) != 0)
        diagnose(diagnostics, path->at, "cannot read %s: %s; check the path", located,
                 g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        diagnose(diagnostics, path->at, "%s is no plain file; name one", located);
    else if (!status.st_size)
        diagnose(diagnostics, path->at, "%s is empty; save it again", located);
}

void tensors_settle(Node *tensors, Diagnostics *diagnostics)
{
    if (!tensors)
        return;
    if (!tensors->children->len)
        diagnose(diagnostics, tensors->at, "%s cannot be empty; give it at least one item",
                 tensors->key);
    node_sort_keys(tensors);
}
