#include "elf/reader.h"

static void note_table(Tables *tables, const GElf_Dyn *entry)
{
    guint64 value = entry->d_un.d_val;
    if (entry->d_tag > DT_NULL && entry->d_tag < DT_NUM)
        tables->standard[entry->d_tag] = value;
    else if (entry->d_tag == DT_GNU_HASH)
        tables->gnu_hash = value;
    else if (entry->d_tag == DT_VERSYM)
        tables->symbol_versions = value;
    else if (entry->d_tag == DT_VERDEF)
        tables->versions_defined = value;
    else if (entry->d_tag == DT_VERNEED)
        tables->versions_needed = value;
    else if (entry->d_tag == DT_FLAGS_1)
        tables->flags_1 = value;
    tables->has_debug_slot |= entry->d_tag == DT_DEBUG;
}

/* FALSE if the entry names a string that is not there. */
static gboolean note_fact(const Reader *reader, const GElf_Dyn *entry)
{
    ElfFacts *facts = reader->facts;
    const char *text = reader_string(reader, entry->d_un.d_val);
    switch (entry->d_tag) {
    case DT_NEEDED:
        g_ptr_array_add(facts->needed, (char *)text);
        break;
    case DT_SONAME:
        facts->soname = text;
        break;
    case DT_RPATH:
        facts->rpath = text;
        break;
    case DT_RUNPATH:
        facts->runpath = text;
        break;
    default:
        facts->textrel |= entry->d_tag == DT_TEXTREL;
        return TRUE;
    }
    return text != NULL;
}

gboolean read_dynamic(Reader *reader, const GElf_Phdr *segment, GError **error)
{
    Elf_Data *entries = reader_at_offset(reader, segment->p_offset, segment->p_filesz, ELF_T_DYN);
    if (!entries)
        return DAMAGED(error, "dynamic segment");

    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(entries, i, &entry) && entry.d_tag != DT_NULL; i++)
        note_table(&reader->tables, &entry);
    if (!reader_find_strings(reader))
        return DAMAGED(error, "string table");
    for (int i = 0; gelf_getdyn(entries, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (!note_fact(reader, &entry))
            return DAMAGED(error, "dynamic segment");
    }
    reader->facts->textrel |= (reader->tables.standard[DT_FLAGS] & DF_TEXTREL) != 0;
    reader->facts->no_default_folders = (reader->tables.flags_1 & DF_1_NODEFLIB) != 0;

    g_autoptr(GHashTable) versions = g_hash_table_new(NULL, NULL);
    return read_versions(reader, versions, error) && read_symbols(reader, versions, error);
}
