#include "planner/download-record.h"

#include "spec/lock.h"

static const Schema any_line = {.what = "one line of text", .pattern = "[^\\p{Cc}]+"};
static const Field download_fields[] = {
    {"wants", &any_line, FALSE},
    {"after", &schema_step, FALSE},
    {"install", &schema_boolean, FALSE},
    {"repositories", LIST_OF(&any_line), FALSE},
    {"debian", &schema_archive_path, FALSE},
    {"snapshot", &(const Schema){.what = "a time", .pattern = "[0-9]{8}T[0-9]{6}Z"}, FALSE},
    {"url", LIST_OF(&schema_url), FALSE},
    {"sha256", &schema_sha256, FALSE},
    {"withheld", &schema_name, FALSE},
    {"wheels", SOME_OF(&lock_wheel_schema), FALSE},
    {"request", &any_line, FALSE},
    {"git", &schema_git_url, FALSE},
    {"revision", &any_line, FALSE},
    {"submodules", &schema_boolean, FALSE},
    {0},
};
const Schema download_record_schema = {.what = "a mapping", .fields = download_fields};

static void write_text(Node *record, const char *key, const char *text)
{
    if (text)
        node_set_text(record, key, text);
}

static void write_words(Node *record, const char *key, GStrv words)
{
    if (words)
        node_set_words(record, key, (const char *const *)words);
}

Node *download_record_write(const Download *download)
{
    Node *record = node_new(NODE_MAPPING, (Location){0});
    write_text(record, "wants", download->wants);
    write_text(record, "after", download->packages.after);
    if (download->packages.install)
        node_set_text(record, "install", "true")->literal = TRUE;
    write_words(record, "repositories", download->packages.repositories);
    write_text(record, "debian", download->file.debian);
    write_words(record, "url", download->file.urls);
    write_text(record, "sha256", download->file.sha256);
    write_text(record, "snapshot", download->file.snapshot);
    write_text(record, "withheld", download->file.withheld);
    write_text(record, "git", download->git.url);
    write_text(record, "revision", download->git.revision);
    if (download->kind == DOWNLOAD_GIT)
        node_set_text(record, "submodules", download->git.submodules ? "true" : "false")->literal =
            TRUE;
    write_words(record, "wheels", download->wheels);
    write_text(record, "request", download->request);
    return record;
}

static char *read_text(const Node *record, const char *key)
{
    return g_strdup(node_text(record, key, NULL));
}

Download *download_record_read(const Node *record)
{
    const char *wants = node_text(record, "wants", NULL);
    if (!wants && !node_get(record, "sha256"))
        return NULL;
    Download *download = download_new(DOWNLOAD_FILE, wants);
    if (!wants) {
        download->file.sha256 = read_text(record, "sha256");
        download->file.debian = read_text(record, "debian");
        download->file.snapshot = read_text(record, "snapshot");
        download->file.urls = node_copy_words(node_get(record, "url"));
        download->file.withheld = read_text(record, "withheld");
    } else if (node_get(record, "git")) {
        download->kind = DOWNLOAD_GIT;
        download->git.url = read_text(record, "git");
        download->git.revision = g_strdup(node_text(record, "revision", ""));
        download->git.submodules = node_is_true(record, "submodules");
    } else if (node_get(record, "wheels")) {
        download->kind = DOWNLOAD_WHEELS;
        download->wheels = node_copy_words(node_get(record, "wheels"));
    } else if (node_get(record, "request")) {
        download->kind = DOWNLOAD_PYTHON;
        download->request = read_text(record, "request");
    } else {
        download->kind = DOWNLOAD_PACKAGES;
        download->packages.after = read_text(record, "after");
        download->packages.install = node_is_true(record, "install");
        download->packages.repositories = node_copy_words(node_get(record, "repositories"));
    }
    return download;
}
