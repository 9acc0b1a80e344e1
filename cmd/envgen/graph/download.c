#include "graph/download.h"

Download *download_new(DownloadKind kind, const char *wants)
{
    Download *download = g_new0(Download, 1);
    download->kind = kind;
    download->wants = g_strdup(wants);
    return download;
}

void download_free(Download *download)
{
    g_free(download->wants);
    g_free(download->packages.after);
    g_strfreev(download->packages.repositories);
    g_free(download->file.sha256);
    g_free(download->file.debian);
    g_free(download->file.snapshot);
    g_strfreev(download->file.urls);
    g_free(download->file.withheld);
    g_free(download->git.url);
    g_free(download->git.revision);
    g_strfreev(download->wheels);
    g_free(download->request);
    g_free(download);
}

gboolean download_is(const Download *download, DownloadKind kind)
{
    return download && download->kind == kind;
}
