/* Reads and writes the four layouts of an archive's table. Nothing in an archive names its layout,
 * so each is tried in turn. Shadow of Chernobyl also scrambles the table. */
#include "game/archive.h"

#include "compress/lzo.h"

enum { SIZED_NUMBERS = 16 };

static const xr_archive_variant variants[] = {
    {"cop", XR_TABLE_SIZED, XR_NO_KEY, true},     {"soc", XR_TABLE_SIZED, XR_NO_KEY, false},
    {"soc-ru", XR_TABLE_SIZED, XR_KEY_RU, false}, {"soc-ww", XR_TABLE_SIZED, XR_KEY_WW, false},
    {"2945", XR_TABLE_2945, XR_NO_KEY, false},    {"2215", XR_TABLE_2215, XR_NO_KEY, false},
    {"1114", XR_TABLE_1114, XR_NO_KEY, false},
};

const xr_archive_variant *xr_archive_variant_named(const char *name)
{
    for (size_t i = 0; i < XR_COUNT(variants); i++)
        if (strcmp(variants[i].name, name) == 0)
            return &variants[i];
    return NULL;
}

static const char *variant_name(const xr_archive_variant *found)
{
    for (size_t i = 0; i < XR_COUNT(variants); i++)
        if (found->layout != XR_TABLE_SIZED ? variants[i].layout == found->layout
                                            : found->key && variants[i].key == found->key)
            return variants[i].name;
    return found->has_header ? "cop" : "soc";
}

void xr_put_table_entry(xr_buffer *table, xr_table_layout layout, const xr_archive_entry *entry)
{
    const size_t length = strlen(entry->name);
    if (layout == XR_TABLE_SIZED) {
        xr_put(table, &(uint16_t){(uint16_t)(SIZED_NUMBERS + length)}, sizeof(uint16_t));
        xr_put(table, (uint32_t[]){entry->size, entry->stored_size, entry->crc}, 12);
        xr_put(table, entry->name, length);
        xr_put_u32(table, entry->offset);
        return;
    }
    xr_put(table, entry->name, length + 1);
    if (layout != XR_TABLE_2215)
        xr_put_u32(table, layout == XR_TABLE_2945 ? entry->crc : !entry->is_compressed);
    xr_put_u32(table, entry->offset);
    if (layout != XR_TABLE_1114)
        xr_put_u32(table, entry->size);
    xr_put_u32(table, entry->stored_size);
}

/* Both return the length of the entry that starts `rest`, or 0 if it is not one. */
static size_t parse_sized(xr_bytes rest, xr_archive_entry *entry, xr_text *name)
{
    const size_t size = rest.size >= 2 ? xr_u16(rest.data) : 0;
    if (size < SIZED_NUMBERS || size > rest.size - 2)
        return 0;
    const uint8_t *const at = rest.data + 2;
    *name = (xr_text){(const char *)at + 12, size - SIZED_NUMBERS};
    *entry = (xr_archive_entry){.size = xr_u32(at),
                                .stored_size = xr_u32(at + 4),
                                .crc = xr_u32(at + 8),
                                .offset = xr_u32(at + size - 4)};
    entry->is_compressed = entry->size != entry->stored_size;
    return 2 + size;
}

static size_t parse_older(xr_bytes rest, xr_table_layout layout, xr_archive_entry *entry,
                          xr_text *name)
{
    *name = (xr_text){(const char *)rest.data, strnlen((const char *)rest.data, rest.size)};
    const size_t size = name->size + 1 + (layout == XR_TABLE_2945 ? 16 : 12);
    if (size > rest.size)
        return 0;
    const uint8_t *const last = rest.data + size - 12;
    const uint32_t first = xr_u32(last), second = xr_u32(last + 4), stored = xr_u32(last + 8);
    if (layout == XR_TABLE_1114) {
        *entry = (xr_archive_entry){.offset = second, .size = stored, .stored_size = stored};
        entry->is_compressed = first == 0 && stored > 0;
        return first <= 1 ? size : 0;
    }
    *entry = (xr_archive_entry){.offset = first, .size = second, .stored_size = stored};
    entry->crc = layout == XR_TABLE_2945 ? xr_u32(last - 4) : 0;
    entry->is_compressed = second != stored;
    return size;
}

/* Some packers leave the last separator off a folder; no file's data can be at offset 0. */
static bool is_folder(const xr_archive_entry *entry, xr_text name)
{
    if (entry->size > 0 || entry->stored_size > 0)
        return false;
    if (name.size == 0 || xr_fold((uint8_t)name.data[name.size - 1]) == '\\')
        return true;
    return entry->offset == 0 && !memchr(name.data, '.', name.size);
}

static const char *damage_of(const xr_archive *archive, const xr_archive_entry *entry, xr_text name)
{
    if (name.size > XR_LONGEST_ASSET_NAME)
        return "its name is longer than the limit of 1023 bytes; " XR_GET_ARCHIVE_AGAIN;
    for (size_t i = 0; i < name.size; i++)
        if ((uint8_t)name.data[i] < ' ')
            return "its name has a control byte; " XR_GET_ARCHIVE_AGAIN;
    if (entry->size == 0 && entry->stored_size == 0)
        return NULL;
    if (entry->offset < archive->data_start ||
        (uint64_t)entry->offset + entry->stored_size > archive->data_end)
        return "it lies outside the archive's data; " XR_GET_ARCHIVE_AGAIN;
    if (entry->size > (uint64_t)entry->stored_size * XR_LZO_BEST_RATIO)
        return "its size is more than its stored bytes could unpack to; " XR_GET_ARCHIVE_AGAIN;
    return NULL;
}

typedef struct {
    bool fills; /* the entries end exactly where the table does */
    size_t count, damaged;
} trial;

/* Counts the entries. If `arena` is not NULL, it also stores them in archive->entries. */
static trial parse_table(xr_archive *archive, xr_table_layout layout, xr_bytes rest,
                         xr_arena *arena)
{
    trial result = {0};
    for (; rest.size > 0; result.count++) {
        xr_archive_entry entry;
        xr_text name;
        const size_t size = layout == XR_TABLE_SIZED ? parse_sized(rest, &entry, &name)
                                                     : parse_older(rest, layout, &entry, &name);
        if (size == 0)
            return result;
        rest = (xr_bytes){rest.data + size, rest.size - size};
        entry.is_folder = is_folder(&entry, name);
        entry.damage = damage_of(archive, &entry, name);
        result.damaged += entry.damage != NULL;
        if (arena) {
            entry.name = xr_copy(arena, name.data, name.size);
            archive->entries[result.count] = entry;
        }
    }
    result.fills = true;
    return result;
}

bool xr_read_table(xr_archive *archive, xr_arena *arena, xr_bytes table)
{
    trial best = {.damaged = SIZE_MAX};
    for (xr_table_layout layout = 0; layout <= XR_TABLE_1114 && best.damaged > 0; layout++) {
        const trial tried = parse_table(archive, layout, table, NULL);
        /* Any bytes may fill a table of an older layout by chance, so most must make sense. */
        const bool likely = layout == XR_TABLE_SIZED || 2 * tried.damaged <= tried.count;
        if (tried.fills && likely && tried.damaged < best.damaged) {
            best = tried;
            archive->variant.layout = layout;
        }
    }
    if (!best.fills)
        return false;
    archive->entries = XR_NEW(arena, xr_archive_entry, best.count);
    archive->count = parse_table(archive, archive->variant.layout, table, arena).count;
    archive->variant.name = variant_name(&archive->variant);
    return true;
}

/* To scramble, each byte is substituted, and then combined with the next of a random sequence. */
static const struct {
    uint32_t table_seed, swaps, stream_seed;
} keys[] = {[XR_KEY_RU] = {20091958, 2048, 20031955}, [XR_KEY_WW] = {6011979, 1024, 24031979}};

static uint8_t next_random(uint32_t *state)
{
    *state = *state * 0x08088405U + 1;
    return (uint8_t)(*state >> 24);
}

static void make_substitution(xr_table_key key, uint8_t table[256])
{
    for (size_t i = 0; i < 256; i++)
        table[i] = (uint8_t)i;
    uint32_t state = keys[key].table_seed;
    for (size_t i = 0; i < keys[key].swaps; i++) {
        const uint8_t a = next_random(&state);
        uint8_t b = a;
        while (b == a)
            b = next_random(&state);
        const uint8_t held = table[a];
        table[a] = table[b];
        table[b] = held;
    }
}

void xr_scramble(xr_table_key key, uint8_t *bytes, size_t size)
{
    uint8_t table[256];
    make_substitution(key, table);
    uint32_t state = keys[key].stream_seed;
    for (size_t i = 0; key != XR_NO_KEY && i < size; i++)
        bytes[i] = table[bytes[i]] ^ next_random(&state);
}

void xr_unscramble(xr_table_key key, uint8_t *bytes, size_t size)
{
    uint8_t table[256], inverse[256];
    make_substitution(key, table);
    for (size_t i = 0; i < 256; i++)
        inverse[table[i]] = (uint8_t)i;
    uint32_t state = keys[key].stream_seed;
    for (size_t i = 0; key != XR_NO_KEY && i < size; i++)
        bytes[i] = inverse[bytes[i] ^ next_random(&state)];
}
