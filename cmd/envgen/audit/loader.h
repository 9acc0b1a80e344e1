#pragma once

#include "audit/inventory.h"

/* A dynamic loader, and where it looks for libraries. Any but musl's is taken to act as glibc's. */
struct Loader {
    File *file; /* NULL if a root filesystem has libraries but no loader */
    char *path; /* that programs ask for */
    ElfMachine machine;
    FloatAbi float_abi;
    gboolean is_musl;
    GPtrArray *library_path; /* of Folder: a private loader's --library-path */
    GPtrArray *configured;   /* of Folder: those of ld.so.conf, which count once they are cached */
    GPtrArray *defaults;     /* of Folder */
};

/* The loader that FILE is, when it is started as PATH. FILE may be NULL, or damaged. */
Loader *loader_new(const Inventory *inventory, File *file, const char *path);
void loader_free(Loader *loader);

/* Whether a file of this machine and float ABI can be loaded by it. */
gboolean loader_suits(const Loader *loader, const ElfFacts *facts);

gboolean float_abis_agree(FloatAbi left, FloatAbi right);

/* The loader that TOP brings along and names in share/envgen/loader, or NULL. */
Loader *loader_new_private(const Inventory *inventory, const Folder *top);
