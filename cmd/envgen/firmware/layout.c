#include "firmware/layout.h"

#include <blkid.h>
#include <fcntl.h>
#include <unistd.h>

enum { SECTOR = 512 };

/* What libblkid does not know or, as with UBI, overlooks in a small file. A JFFS2 starts with a
 * node that names a file, or marks a clean block. */
static const struct {
    char start[4];
    const char *type;
} signatures[] = {
    {{'\x3a', '\xff', '\x26', '\xed'}, "android-sparse"},
    {{'U', 'B', 'I', '#'}, "ubi"},
    {{'\x85', '\x19', '\x01', '\xe0'}, "jffs2"},
    {{'\x85', '\x19', '\x03', '\x20'}, "jffs2"},
    {{'\x19', '\x85', '\xe0', '\x01'}, "jffs2"},
    {{'\x19', '\x85', '\x20', '\x03'}, "jffs2"},
};

static char *type_by_signature(int descriptor, gint64 offset)
{
    char start[sizeof signatures->start] = {0};
    gboolean is_whole = pread(descriptor, start, sizeof start, offset) == sizeof start;
    for (size_t i = 0; is_whole && i < G_N_ELEMENTS(signatures); i++) {
        if (memcmp(start, signatures[i].start, sizeof start) == 0)
            return g_strdup(signatures[i].type);
    }
    return NULL;
}

static char *look_up(blkid_probe probe, const char *name)
{
    const char *value = NULL;
    return blkid_probe_lookup_value(probe, name, &value, NULL) == 0 ? g_strdup(value) : NULL;
}

static void read_partitions(blkid_probe probe, Region region, GArray *partitions)
{
    blkid_partlist list = blkid_probe_get_partitions(probe);
    for (int i = 0; list && i < blkid_partlist_numof_partitions(list); i++) {
        blkid_partition found = blkid_partlist_get_partition(list, i);
        Partition partition = {
            blkid_partition_get_partno(found),
            NULL,
            {region.path, region.offset + blkid_partition_get_start(found) * SECTOR,
             blkid_partition_get_size(found) * SECTOR},
        };
        if (blkid_partition_is_extended(found))
            continue;
        partition.label = g_strdup(blkid_partition_get_name(found));
        g_array_append_val(partitions, partition);
    }
}

static void probe_region(int descriptor, Region region, Layout *layout)
{
    blkid_probe probe = blkid_new_probe();
    blkid_probe_enable_partitions(probe, TRUE);
    if (blkid_probe_set_device(probe, descriptor, region.offset, region.size) == 0 &&
        blkid_do_fullprobe(probe) == 0) {
        layout->label = look_up(probe, "LABEL");
        layout->type = look_up(probe, "TYPE");
        if (!layout->type && (layout->type = look_up(probe, "PTTYPE")))
            read_partitions(probe, region, layout->partitions);
    }
    blkid_free_probe(probe);
}

Layout layout_read(Region region)
{
    Layout layout = {NULL, NULL, g_array_new(FALSE, FALSE, sizeof(Partition))};
    int descriptor = open(region.path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return layout;
    layout.type = type_by_signature(descriptor, region.offset);
    if (!layout.type && region.size > 0)
        probe_region(descriptor, region, &layout);
    close(descriptor);
    return layout;
}

void layout_clear(Layout *layout)
{
    for (unsigned i = 0; layout->partitions && i < layout->partitions->len; i++)
        g_free(g_array_index(layout->partitions, Partition, i).label);
    g_clear_pointer(&layout->partitions, g_array_unref);
    g_free(layout->type);
    g_free(layout->label);
}
