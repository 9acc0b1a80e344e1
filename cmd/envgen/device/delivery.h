#pragma once

#include "device/remote.h"
#include "fs/tree.h"

/* Files for one folder of a device. */
typedef struct Delivery Delivery;

Delivery *delivery_new(void);
void delivery_free(Delivery *delivery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Delivery, delivery_free)

void delivery_add_file(Delivery *delivery, const char *path, GBytes *content, gboolean executable);
gboolean delivery_add_tree(Delivery *delivery, const Tree *tree, GError **error);

/* envgen's own folder on the device, in a place that has room for the files as NAME and lets them
 * run. The caller frees it. */
char *delivery_choose_top(const Delivery *delivery, Remote *remote, const char *name,
                          GError **error);

typedef enum { OTHERS_STAY, OTHERS_GO } Others;

/* Sends the files that FOLDER lacks or has otherwise, and says on stderr how much that is. */
gboolean delivery_send(const Delivery *delivery, Remote *remote, const char *folder, Others others,
                       GError **error);
