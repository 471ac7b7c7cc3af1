#include "game/places.h"
#include "base/output.h"
#include "base/path.h"
#include "compress/crc32.h"
#include "unit.h"

#include <ftw.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LIST(...) ((const char *[]){__VA_ARGS__, NULL})

static xr_arena arena;
static xr_error error;
static xr_places *places;
static const char *scratch;

static void enter_scratch(void)
{
    const char *const folder = getenv("TMPDIR");
    scratch = mkdtemp(xr_sprintf(&arena, "%s/xr-unit-XXXXXX", folder ? folder : "/tmp"));
    ck_assert(scratch && chdir(scratch) == 0);
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *where)
{
    (void)status, (void)kind, (void)where;
    return remove(path);
}

static void leave_scratch(void)
{
    ck_assert_str_eq(error.text, "");
    xr_places_close(places);
    ck_assert_int_eq(nftw(scratch, remove_one, 16, FTW_DEPTH | FTW_PHYS), 0);
    xr_arena_free(&arena);
}

static xr_bytes bytes_of(const char *text)
{
    return (xr_bytes){(const uint8_t *)text, strlen(text)};
}

/* Each holds its own path. */
static void write_files(const char *const *paths)
{
    for (; *paths; paths++)
        ck_assert(xr_make_parents(*paths, &error) &&
                  xr_write_file(*paths, bytes_of(*paths), &error));
}

/* Each entry holds the path of the archive. */
static void write_archive(const char *path, const char *const *names)
{
    const uint32_t size = (uint32_t)strlen(path);
    xr_archive_entry entry = {.offset = 8, .size = size, .stored_size = size};
    entry.crc = xr_crc32(0, bytes_of(path));
    xr_buffer table = {0}, file = {0};
    while ((entry.name = *names++))
        xr_put_table_entry(&table, XR_TABLE_SIZED, &entry);
    xr_put(&file, (uint32_t[]){XR_ARCHIVE_DATA, size}, 8);
    xr_puts(&file, path);
    xr_put(&file, (uint32_t[]){XR_ARCHIVE_TABLE, (uint32_t)table.size}, 8);
    xr_put(&file, table.data, table.size);
    ck_assert(xr_make_parents(path, &error) && xr_write_file(path, xr_contents(&file), &error));
    xr_buffer_free(&table);
    xr_buffer_free(&file);
}

static void open_places(const char **paths)
{
    xr_strings list = {paths, 0};
    while (paths[list.count])
        list.count++;
    places = xr_places_open(list, &error);
    ck_assert_ptr_nonnull(places);
}

static const char *contents(const char *name)
{
    const xr_asset_file *const asset = xr_find_asset(places, xr_to_cp1251(&arena, name), &error);
    xr_bytes bytes;
    return asset && xr_read_asset(asset, &arena, &bytes, &error) ? (const char *)bytes.data
                                                                 : "none";
}

static const char *matches(const char *pattern)
{
    xr_assets found;
    ck_assert(xr_match_assets(places, pattern, &found, &error));
    const char *all = "";
    for (size_t i = 0; i < found.count; i++) {
        ck_assert_ptr_eq(found.items[i], xr_find_asset(places, found.items[i]->name, &error));
        all = xr_sprintf(&arena, "%s%s%s", all, i ? " " : "", found.items[i]->path);
    }
    return all;
}

START_TEST(lookup_ignores_case_and_slashes)
{
    enter_scratch();
    write_files(LIST("g/Textures/Пёс/A.dds", "g/textures/b.dds", "g/textures/B.dds",
                     "g/textures/\xdf.dds", "g/textures/日本.dds"));
    write_archive("a.db", LIST("Meshes/\xdf.ogf"));
    open_places(LIST("g", "a.db"));
    ck_assert_str_eq(contents("TEXTURES\\пЁС/a.DDS"), "g/Textures/Пёс/A.dds");
    ck_assert_str_eq(contents("\\textures\\\\.\\B.dds"), "g/textures/b.dds");
    ck_assert_str_eq(contents("textures\\я.dds"), "g/textures/\xdf.dds");
    ck_assert_str_eq(contents("meshes\\я.ogf"), "a.db");
    ck_assert_str_eq(matches("meshes\\*"), "a.db:Meshes/Я.ogf");
    ck_assert_str_eq(contents("textures"), "none");
    ck_assert_str_eq(contents("textures\\b.dds\\c"), "none");
    ck_assert_str_eq(contents(""), "none");
    leave_scratch();
}
END_TEST

START_TEST(earlier_places_win_and_names_match_once)
{
    enter_scratch();
    write_files(LIST("mod/meshes/a/one.omf", "mod/meshes/a/one.ogf", "last/meshes/a/two.omf"));
    write_archive("a.db", LIST("meshes\\a\\ONE.omf", "meshes\\a\\two.omf", "meshes\\a\\b\\c.omf",
                               "meshes\\A\\Two.omf", "meshes\\ab.omf"));
    open_places(LIST("mod", "a.db", "last"));
    ck_assert_str_eq(matches("meshes/A/*.omf"),
                     "a.db:meshes/a/b/c.omf mod/meshes/a/one.omf a.db:meshes/A/Two.omf");
    ck_assert_str_eq(matches("*\\o?e.*"), "mod/meshes/a/one.ogf mod/meshes/a/one.omf");
    ck_assert_str_eq(matches("meshes\\ab.omf"), "a.db:meshes/ab.omf");
    ck_assert_str_eq(matches("meshes\\a"), "");
    leave_scratch();
}
END_TEST

START_TEST(no_name_leads_out_of_a_place)
{
    enter_scratch();
    write_files(LIST("secret", "g/meshes/a"));
    ck_assert_int_eq(symlink("..", "g/meshes/circle"), 0);
    write_archive("a.db", LIST("..\\secret"));
    open_places(LIST("g", "a.db"));
    ck_assert_str_eq(contents("..\\secret"), "none");
    ck_assert_str_eq(contents("meshes/../../secret"), "none");
    ck_assert_str_eq(contents(xr_join_path(&arena, scratch, "secret")), "none");
    ck_assert_str_eq(contents(xr_sprintf(&arena, "%5000s", "a")), "none");
    ck_assert_str_eq(contents("configs\\..\\meshes\\a"), "g/meshes/a");
    ck_assert_str_eq(matches("..\\*"), "");
    ck_assert_str_eq(matches("*"), "g/meshes/a");
    leave_scratch();
}
END_TEST

START_TEST(places_are_read_late_and_once)
{
    enter_scratch();
    write_files(LIST("game/gamedata/meshes/a"));
    write_archive("game/gamedata.db0", LIST("meshes\\b"));
    ck_assert_int_eq(truncate("game/gamedata.db0", 30), 0);
    open_places(LIST("game"));
    write_files(LIST("game/gamedata/meshes/late"));
    ck_assert_str_eq(contents("meshes\\late"), "game/gamedata/meshes/late");
    ck_assert(!xr_failed(&error));
    write_files(LIST("game/gamedata/meshes/later"));
    for (size_t i = 0; i < 2; i++) {
        ck_assert_str_eq(contents("meshes\\later"), "none");
        ck_assert_ptr_nonnull(strstr(error.text, "game/gamedata.db0: cut short"));
        xr_clear_error(&error);
    }
    leave_scratch();
}
END_TEST

static void *count_sound_assets(void *count)
{
    xr_arena own = {0};
    xr_error failure = {0};
    for (int32_t i = 0; i < 200; i++) {
        const xr_asset_file *const asset =
            xr_find_asset(places, xr_sprintf(&own, "meshes\\%d\\a", i), &failure);
        xr_bytes bytes;
        *(size_t *)count += asset && xr_read_asset(asset, &own, &bytes, &failure) &&
                            xr_same_bytes(bytes, bytes_of(i % 2 ? "a.db" : asset->path));
    }
    xr_arena_free(&own);
    return NULL;
}

START_TEST(threads_share_places)
{
    enter_scratch();
    const char *names[101] = {0};
    for (int32_t i = 0; i < 100; i++) {
        write_files(LIST(xr_sprintf(&arena, "g/meshes/%d/a", 2 * i)));
        names[i] = xr_sprintf(&arena, "meshes\\%d\\a", 2 * i + 1);
    }
    write_archive("a.db", names);
    open_places(LIST("g", "a.db"));
    pthread_t threads[4];
    size_t counts[4] = {0};
    for (size_t i = 0; i < 4; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, count_sound_assets, &counts[i]), 0);
    for (size_t i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_uint_eq(counts[i], 200);
    }
    leave_scratch();
}
END_TEST

START_TEST(both_keys_give_the_known_bytes)
{
    static const uint8_t plain[] = {0xb6, 1, 0, 0, 0xd1, 0xe3, 0x25, 0x40};
    static const char *const scrambled[] = {[XR_KEY_RU] = "\xde\x72\xc3\x49\xf1\x6a\xf5\xb6",
                                            [XR_KEY_WW] = "\x3c\x47\x05\x75\x26\x73\xa0\x3c"};
    for (xr_table_key key = XR_KEY_RU; key <= XR_KEY_WW; key++) {
        uint8_t bytes[sizeof plain];
        memcpy(bytes, plain, sizeof plain);
        xr_scramble(key, bytes, sizeof bytes);
        ck_assert_mem_eq(bytes, scrambled[key], sizeof bytes);
        xr_unscramble(key, bytes, sizeof bytes);
        ck_assert_mem_eq(bytes, plain, sizeof bytes);
    }
}
END_TEST

SUITE("places", lookup_ignores_case_and_slashes, earlier_places_win_and_names_match_once,
      no_name_leads_out_of_a_place, places_are_read_late_and_once, threads_share_places,
      both_keys_give_the_known_bytes)
