/* The table and header of an archive, and the names of assets, at the edges of what is valid. */
#include "game/asset_name.h"
#include "game/pattern_index.h"
#include "unit.h"

#include <string.h>

static xr_arena arena;
static xr_archive archive;

static const char *letters(size_t count)
{
    char *const text = memset(xr_alloc(&arena, count + 1, 1), 'a', count);
    text[count] = '\0';
    return text;
}

/* The archive's data lies from byte 100 to byte 200. */
static bool reads(const void *table, size_t size)
{
    archive = (xr_archive){.data_start = 100, .data_end = 200};
    return xr_read_table(&archive, &arena, (xr_bytes){table, size});
}

static bool reads_back(xr_table_layout layout, const xr_archive_entry *entries, size_t count)
{
    xr_buffer table = {0};
    for (size_t i = 0; i < count; i++)
        xr_put_table_entry(&table, layout, &entries[i]);
    const bool is_read = reads(table.data, table.size);
    xr_buffer_free(&table);
    return is_read && archive.variant.layout == layout && archive.count == count;
}

static xr_archive_entry entry(const char *name, uint32_t offset, uint32_t size, uint32_t stored)
{
    return (xr_archive_entry){.name = name, .offset = offset, .size = size, .stored_size = stored};
}

static xr_archive_entry read_back(const char *name, uint32_t offset, uint32_t size, uint32_t stored)
{
    const xr_archive_entry one = entry(name, offset, size, stored);
    ck_assert(reads_back(XR_TABLE_SIZED, &one, 1));
    return archive.entries[0];
}

static const char *described(const xr_archive_entry *found)
{
    return xr_sprintf(&arena, "%s %u %u %u %u %d", found->name, found->offset, found->size,
                      found->stored_size, found->crc, found->is_compressed);
}

START_TEST(each_layout_is_read_and_written)
{
    static const struct {
        const char *bytes, *wanted;
        size_t size;
        xr_table_layout layout;
    } tables[] = {
        {"\22\0\11\0\0\0\5\0\0\0\7\0\0\0abn\0\0\0", "ab 110 9 5 7 1", 20, XR_TABLE_SIZED},
        {"\20\0\1\0\0\0\1\0\0\0\7\0\0\0n\0\0\0", " 110 1 1 7 0", 18, XR_TABLE_SIZED},
        {"ab\0\7\0\0\0n\0\0\0\11\0\0\0\5\0\0\0", "ab 110 9 5 7 1", 19, XR_TABLE_2945},
        {"ab\0n\0\0\0\11\0\0\0\5\0\0\0", "ab 110 9 5 0 1", 15, XR_TABLE_2215},
        {"ab\0\1\0\0\0n\0\0\0\5\0\0\0", "ab 110 5 5 0 0", 15, XR_TABLE_1114},
        {"ab\0\0\0\0\0n\0\0\0\1\0\0\0", "ab 110 1 1 0 1", 15, XR_TABLE_1114},
    };
    for (size_t i = 0; i < XR_COUNT(tables); i++) {
        ck_assert(!reads(tables[i].bytes, tables[i].size - 1));
        ck_assert(!reads(tables[i].bytes, tables[i].size + 1));
        ck_assert(reads(tables[i].bytes, tables[i].size));
        ck_assert_int_eq(archive.variant.layout, tables[i].layout);
        ck_assert_str_eq(described(archive.entries), tables[i].wanted);
        xr_buffer again = {0};
        xr_put_table_entry(&again, tables[i].layout, archive.entries);
        ck_assert_uint_eq(again.size, tables[i].size);
        ck_assert_mem_eq(again.data, tables[i].bytes, again.size);
        xr_buffer_free(&again);
    }
    ck_assert(!reads("ab\0\2\0\0\0n\0\0\0\5\0\0\0", 15));
}
END_TEST

START_TEST(half_of_an_older_table_must_make_sense)
{
    const xr_archive_entry entries[] = {entry("a", 100, 5, 5), entry("b", 300, 5, 5),
                                        entry("c", 300, 5, 5)};
    ck_assert(reads_back(XR_TABLE_2215, entries, 2));
    ck_assert(!reads_back(XR_TABLE_2215, entries, 3));
    ck_assert(reads_back(XR_TABLE_SIZED, entries, 3));
}
END_TEST

START_TEST(folders_and_damage)
{
    ck_assert(read_back("a.b\\", 100, 0, 0).is_folder);
    ck_assert(read_back("a/", 100, 0, 0).is_folder);
    ck_assert(read_back("", 100, 0, 0).is_folder);
    ck_assert(read_back("a", 0, 0, 0).is_folder);
    ck_assert(!read_back("a", 1, 0, 0).is_folder);
    ck_assert(!read_back("a.b", 0, 0, 0).is_folder);
    ck_assert(!read_back("a\\", 100, 1, 0).is_folder);
    ck_assert(!read_back("a\\", 100, 0, 1).is_folder);

    ck_assert(!read_back("a b", 100, 100, 100).damage);
    ck_assert(!read_back("a", 999, 0, 0).damage);
    ck_assert(!read_back(letters(1023), 199, 1, 1).damage);
    ck_assert(read_back(letters(1024), 199, 1, 1).damage);
    ck_assert(read_back("\37a", 100, 1, 1).damage);
    ck_assert(read_back("a", 99, 1, 1).damage);
    ck_assert(read_back("a", 199, 2, 2).damage);
    ck_assert(read_back("a", 999, 0, 1).damage);
    ck_assert(read_back("a", 100, 1, 0).damage);
    ck_assert(read_back("a", 100, 1000, 1).damage);
}
END_TEST

START_TEST(extensions_of_archives)
{
    static const char *const taken[] = {"a.db",  "a.DB0", "a.dbx", "a.xdb", "a.XDB1",
                                        "a.xrp", "a.xp0", "a.XPf", "a.xp12"};
    static const char *const others[] = {"db", "a.d", "a.dc", "a.xd", "a.xrp0", "a.xp", "a.xpg"};
    for (size_t i = 0; i < XR_COUNT(taken); i++)
        ck_assert_msg(xr_has_archive_extension(taken[i]), "%s", taken[i]);
    for (size_t i = 0; i < XR_COUNT(others); i++)
        ck_assert_msg(!xr_has_archive_extension(others[i]), "%s", others[i]);
}
END_TEST

START_TEST(entry_points)
{
    static const char *const headers[][2] = {
        {"", "gamedata\\"},
        {"entry_point = $fs_root$\\mods\\ ; a\r\n", "mods\\"},
        {"[header]\n; entry_point = x\\y\nENTRY_POINT=$Game_Config$\\a\r\n",
         "gamedata\\configs\\a"},
        {"entry_point = $textures$\\\"a;b\";c", "gamedata\\textures\\\"a;b\""},
        {"entry_point = $game_spawn$", "gamedata\\spawns\\"},
        {"entry_point = $game_data$\\a\\", "gamedata\\a\\"},
    };
    for (size_t i = 0; i < XR_COUNT(headers); i++)
        ck_assert_str_eq(xr_entry_point(xr_text_of(headers[i][0]), &arena), headers[i][1]);
}
END_TEST

static const char *tidied(const char *name)
{
    xr_asset_name tidy;
    return xr_tidy_name(name, &tidy) ? xr_sprintf(&arena, "%s", tidy.text) : "refused";
}

START_TEST(names_are_tidied)
{
    ck_assert_str_eq(tidied("/a//b\\./cc/../d/"), "a\\b\\d");
    ck_assert_str_eq(tidied("a/b/../../c"), "c");
    ck_assert_str_eq(tidied("a/.."), "");
    ck_assert_str_eq(tidied("a/../.."), "refused");
    ck_assert_str_eq(tidied(letters(1023)), letters(1023));
    ck_assert_str_eq(tidied(letters(1024)), "refused");
    ck_assert_uint_eq(strlen(tidied(xr_sprintf(&arena, "b/%s", letters(1021)))), 1023);
    ck_assert_str_eq(tidied(xr_sprintf(&arena, "b/%s", letters(1022))), "refused");
}
END_TEST

static bool is_marked(void *item, const char *name)
{
    (void)name;
    return item != NULL;
}

static bool is_offered(const char *pattern, const char *name)
{
    xr_pattern_index index = {.arena = &arena};
    xr_index_pattern(&index, "other", NULL);
    xr_index_pattern(&index, pattern, &index);
    return xr_test_patterns(&index, name, is_marked);
}

START_TEST(a_pattern_is_offered_for_names_with_its_longest_plain_text)
{
    ck_assert(is_offered("*", "a"));
    ck_assert(is_offered("a*Bcd?ef", "xbCDx"));
    ck_assert(!is_offered("a*bcd?ef", "a bc cd ef"));
    ck_assert(is_offered("a[bcde]fg", "fg"));
    ck_assert(!is_offered("a[bcde]fg", "abcdeg"));
    ck_assert(is_offered("a[b][cdef]", "a"));
}
END_TEST

SUITE("archive_table", each_layout_is_read_and_written, half_of_an_older_table_must_make_sense,
      folders_and_damage, extensions_of_archives, entry_points, names_are_tidied,
      a_pattern_is_offered_for_names_with_its_longest_plain_text)
