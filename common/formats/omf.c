#include "formats/omf.h"

#include "base/sort.h"
#include "compress/crc32.h"
#include "formats/shared_layouts.h"
#include "formats/size_layouts.h"
#include "record/chunk.h"

enum { KEYS = 14, PARAMS = 15, KEYS_V3 = 26 };

/* How keys are stored: as in the released games, or in one of three ways that early builds had. */
typedef enum { KEYS_FLAGGED, KEYS_8, KEYS_MIXED, KEYS_FLOAT } key_style;
typedef struct {
    key_style keys;
    bool has_version, is_early;
} dialect;

typedef struct {
    const char *name;
    uint32_t index, place;
} bone;

typedef struct {
    uint32_t frames;
    uint32_t rows; /* of the tables met so far */
    bool keyed;
} motion_length;

static void frame_rows(xr_io *io, motion_length *motion, const char *key, const char *spec)
{
    const uint32_t rows = xr_table(io, key, spec, xr_given(motion->frames));
    if (motion->keyed && rows != motion->rows)
        xr_refuse_to_pack(
            io,
            "`%s` has %u rows, but earlier tables of the motion have %u; give each a row for "
            "every frame",
            key, rows, motion->rows);
    motion->keyed = true;
    motion->rows = rows;
}

static void key_stream(xr_io *io, motion_length *motion, const char *key, const char *spec)
{
    const xr_slot crc = xr_reserve(io, XR_U32);
    frame_rows(io, motion, key, spec);
    /* Reading values does not need the checksum, which would take most of the time. */
    if (!xr_stopped(io) && (io->options.exact || !io->decoding))
        xr_settle(io, crc, "stored_crc", xr_crc32(0, xr_bytes_since(io, crc)));
}

static void track(xr_io *io, motion_length *motion, key_style style)
{
    if (style >= KEYS_MIXED) {
        frame_rows(io, motion, "pose",
                   style == KEYS_MIXED ? "s16 qx qy qz qw f32 x y z" : "f32 qx qy qz qw x y z");
        return;
    }
    int64_t flags = xr_field(io, "track_flags",
                             "u8 |translation_present,rotation_absent,translation_16,float_keys");
    if (style == KEYS_8)
        flags = flags != 0;

    const char *const quaternion = flags & XR_FLOAT_KEYS ? XR_VEC4 : "s16 x y z w";
    if (flags & XR_ROTATION_ABSENT)
        xr_field(io, "rotation", quaternion);
    else
        key_stream(io, motion, "rotation", quaternion);

    if (!(flags & XR_TRANSLATION_PRESENT)) {
        xr_field(io, "position", XR_VEC3);
    } else if (flags & XR_FLOAT_KEYS) {
        key_stream(io, motion, "position", XR_VEC3);
    } else {
        key_stream(io, motion, "translation", flags & XR_TRANSLATION_16 ? "s16 x y z" : "s8 x y z");
        xr_field(io, "translation_scale", XR_VEC3);
        xr_field(io, "translation_base", XR_VEC3);
    }
}

/* A motion may end in tracks of bones that were taken out of the partitions, which the game never
 * reaches. Bytes that do not decode as such tracks stay raw. */
static void surplus_tracks(xr_io *io, motion_length motion)
{
    if (xr_stopped(io))
        return;
    const xr_checkpoint before = io->decoding ? xr_save_checkpoint(io) : (xr_checkpoint){0};
    if (xr_unusual_layout(io, "surplus_tracks", xr_bytes_ahead(io).size > 0))
        XR_ENTRIES (io, "track_flags", xr_to_end())
            track(io, &motion, KEYS_FLAGGED);
    if (io->decoding && xr_stopped(io))
        xr_roll_back(io, &before);
}

typedef struct {
    dialect form;
    int64_t version;
    const bone *bones; /* in track order */
    uint32_t bone_count;
} motion_set;

#define KEYS_OF_TRACKS                                                                             \
    "track_flags,rotation,position,translation,translation_scale,translation_base,stored_crc,"     \
    "layout,raw,rows,columns,empty"

static void tracks(xr_io *io, const motion_set *set, xr_slot frames)
{
    motion_length motion = {.frames = frames.value & 0xffffff};
    for (xr_list list = {.count = xr_exactly(set->bone_count)}; xr_next_item(io, &list);) {
        if (list.index < set->bone_count)
            xr_label(io, set->bones[list.index].name);
        track(io, &motion, set->form.keys);
    }
    if (set->form.keys == KEYS_FLAGGED)
        surplus_tracks(io, motion);
    if (motion.keyed && motion.rows != motion.frames)
        xr_correct_count(io, frames, "frames", motion.rows);
    if (set->form.keys == KEYS_MIXED)
        xr_expect_chunk_end(io); /* or else these are float keys */
}

static void motion_keys(xr_io *io, const motion_set *set, const char *name, uint32_t index)
{
    const xr_slot id = xr_reserve(io, XR_U32);
    if (xr_bytes_ahead(io).size > 0 && (id.value & INT32_MAX) != index + 1)
        xr_reject(io, "expected the motion's keys in chunk %u, found chunk %u", index + 1,
                  id.value);
    xr_settle(io, id, "stored_id", index + 1);
    const xr_sized chunk = xr_begin_sized(io, "keys");
    xr_name_copy(io, name);
    const xr_slot frames = xr_editable_count(io, "frames");
    /* Only the tracks tell which style of keys an early file has. */
    if (set->form.is_early || !xr_skip_keys(io, KEYS_OF_TRACKS))
        tracks(io, set, frames);
    xr_end_sized(io, chunk);
}

static const char *definition(xr_io *io, const motion_set *set, uint32_t index)
{
    const char *const name = xr_name(io);
    if (set->form.has_version)
        xr_field(io, "flags", "u32 " XR_MOTION_FLAGS);
    else
        xr_field(io, "kind", "u8 =fx,cycle");
    xr_field(io, "bone_or_part", "u16");
    xr_derived(io, XR_U16, "stored_index", index);
    xr_field(io, "speed", "f32");
    xr_field(io, "power", "f32");
    xr_field(io, "accrue", "f32");
    xr_field(io, "falloff", "f32");
    if (!set->form.has_version)
        xr_field(io, "stop_at_end", "u8");
    xr_marks(io, set->version == 4, "marks need version 4; set that in `params`");
    return name;
}

static void motions(xr_io *io, const motion_set *set)
{
    xr_swap_paired_chunks(io);
    const xr_slot id = xr_reserve(io, XR_U32);
    if ((id.value & INT32_MAX) != 0)
        xr_reject(io, "expected the count of motions in chunk 0, found chunk %u", id.value);
    xr_settle(io, id, "stored_id", 0);
    const xr_sized counter = xr_begin_sized(io, "count");
    const xr_slot key_count = xr_reserve(io, XR_U32);
    xr_expect_chunk_end(io);
    xr_end_sized(io, counter);
    xr_swap_paired_chunks(io);
    xr_list list = {.count = xr_counted(io, XR_U16)};
    while (xr_next_item(io, &list)) {
        const char *const name = definition(io, set, list.index);
        xr_swap_paired_chunks(io);
        motion_keys(io, set, name, list.index);
        xr_swap_paired_chunks(io);
    }
    xr_settle(io, key_count, "stored_key_count", list.index);
}

static void partitions(xr_io *io, const motion_set *set, xr_buffer *bones)
{
    const bool has_names = !set->form.is_early || set->version >= 2;
    const bool has_indices = !set->form.is_early || set->version != 2;
    XR_ITEMS (io, xr_counted(io, XR_U16)) {
        xr_name(io);
        XR_ENTRIES (io, has_names ? "bone" : "track", xr_counted(io, XR_U16)) {
            bone entry = {.name = has_names ? xr_string(io, "bone") : "",
                          .place = (uint32_t)(bones->size / sizeof entry)};
            entry.index = has_indices ? (uint16_t)xr_field(io, "track", "u32") : entry.place;
            xr_put(bones, &entry, sizeof entry);
        }
    }
}

static int by_track(const void *left, const void *right)
{
    const bone *const a = left, *const b = right;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static void params(xr_io *io, dialect form)
{
    motion_set set = {.form = form,
                      .version = form.has_version ? xr_field(io, "version", "u16") : 0};
    if (set.version > 4)
        xr_reject(io, "version %d is not one of 3 and 4", (int)set.version);
    xr_pair_with_chunk(io, form.keys == KEYS_8 ? KEYS_V3 : KEYS);
    xr_leave(io);

    xr_buffer bones = {0};
    xr_enter(io, "partitions");
    partitions(io, &set, &bones);
    xr_leave(io);
    set.bones = (const void *)bones.data;
    set.bone_count = (uint32_t)(bones.size / sizeof(bone));
    xr_sort(bones.data, set.bone_count, sizeof(bone), by_track);

    xr_enter(io, "motions");
    motions(io, &set);
    xr_buffer_free(&bones);
}

void xr_motion_params(xr_io *io)
{
    params(io, (dialect){KEYS_FLAGGED, true, false});
}

#define EARLY_KEYS "quantised,poses,float_poses"

static void early_params(xr_io *io, size_t variant)
{
    params(io, (dialect){(key_style)(KEYS_8 + variant), true, true});
}

static void earliest_params(xr_io *io, size_t variant)
{
    params(io, (dialect){(key_style)(KEYS_8 + variant), false, true});
}

void xr_motion_params_v3(xr_io *io)
{
    xr_try_layouts(io, EARLY_KEYS, early_params);
}

void xr_old_motion_params(xr_io *io)
{
    xr_try_layouts(io, EARLY_KEYS, earliest_params);
}

xr_strings xr_track_names(xr_arena *arena, const xr_node *root)
{
    const size_t most = xr_count_tracks(root);
    bone *const bones = XR_NEW(arena, bone, most);
    xr_strings names = {XR_NEW(arena, const char *, most), 0};
    XR_BRANCHES (partition, xr_branch(root, "partitions")) {
        XR_RECORDS (name, partition, "bone") {
            const uint32_t place = (uint32_t)names.count++;
            const bool numbered = name->next && strcmp(name->next->key, "track") == 0;
            bones[place] =
                (bone){name->text, numbered ? (uint16_t)xr_cell(name->next, 0, 0) : place, place};
        }
    }
    xr_sort(bones, names.count, sizeof(bone), by_track);
    for (size_t i = 0; i < names.count; i++)
        names.items[i] = bones[i].name;
    XR_BRANCHES (own, names.count == 0 ? xr_branch(root, "bones") : NULL)
        if (names.count < most)
            names.items[names.count++] = xr_get_string(own, "name");
    return names;
}

xr_strings xr_bone_names(xr_arena *arena, const xr_node *root)
{
    xr_strings names = {0};
    XR_BRANCHES (own, xr_branch(root, "bones"))
        XR_APPEND(arena, names, xr_get_string(own, "name"));
    return names.count > 0 ? names : xr_track_names(arena, root);
}

size_t xr_count_frames(const xr_node *motion)
{
    const int64_t span =
        xr_get_integer(motion, "frame_end") - xr_get_integer(motion, "frame_start");
    if (xr_record(motion, "frames"))
        return (size_t)xr_get_integer(motion, "frames") & 0xffffff;
    return span < 0 ? 0 : (size_t)span + 1;
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {KEYS, "motion_keys", NULL, XR_COMPRESSIBLE | XR_SKELETAL},
        {PARAMS, "params", xr_motion_params, XR_COMPRESSIBLE | XR_MANDATORY | XR_SKELETAL},
        {0},
    };
    xr_chunks(io, chunks);
}

static bool recognise(xr_bytes bytes)
{
    return xr_first_chunk_id(bytes) == KEYS || xr_first_chunk_id(bytes) == PARAMS;
}

static void check(xr_checker *checker, const xr_node *root)
{
    xr_check_motions(checker, root, NULL);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (xr_branch(root, "params"))
        *summary = (xr_summary){.version = xr_get_integer(xr_branch(root, "params"), "version"),
                                .bones = (int64_t)xr_count_tracks(root),
                                .motions = (int64_t)xr_count_branches(xr_branch(root, "motions"))};
}

XR_FORMAT(omf, ".omf", recognise, .layout = layout, .kind = XR_KIND_COMPILED_MOTIONS,
          .check = check, .summarise = summarise,
          .list_numbered = xr_list_numbered_in_compiled_model);
