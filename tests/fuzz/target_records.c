#include "model/read.h"
#include "record/print.h"
#include "targets.h"

/* Takes the text over. */
static bool pack(xr_buffer text, xr_arena *arena, xr_encoder *encoder, xr_file *file,
                 xr_error *error)
{
    xr_input input = {.descriptor = -1, .ended = true, .buffer = text};
    xr_reader reader;
    xr_reader_start(&reader, &input);
    const xr_formats all = xr_all_formats();
    const bool done = xr_pack_text(&reader, &all, arena, encoder, file, error);
    xr_buffer_free(&input.buffer);
    return done;
}

static void read_contents(const xr_file *file, xr_arena *arena)
{
    xr_error ignored = {0};
    xr_model model;
    if (file->format->summarise)
        file->format->summarise(file->tree.root, &(xr_summary){0});
    xr_read_model(file, &model, &ignored);
    XR_BRANCHES (records, xr_branch(file->tree.root, "motions")) {
        xr_motion motion;
        const bool read = xr_read_motion(&motion, arena, records, &ignored);
        for (size_t i = 0; read && i < 4 * motion.track_count; i++)
            xr_pose_at(&motion, &motion.tracks[i / 4], (double)(i % 4 * motion.frame_count) / 2.5);
    }
}

/* In a sound file, a view that skips some parts shows what it would without skipping. */
static void check_view(const xr_file *file, const char *keys, xr_arena *arena)
{
    const xr_record_filter view = {.keys = {&keys, 1}};
    xr_file skimmed = {.format = file->format, .bytes = file->bytes};
    xr_buffer wanted = {0}, shown = {0};
    xr_decode_with(&skimmed, arena, xr_skimming(&view));
    xr_print_tree(&wanted, file->tree.root, NULL, &view);
    xr_print_tree(&shown, skimmed.tree.root, NULL, &view);
    must(xr_failed(&file->problem) || xr_same_bytes(xr_contents(&wanted), xr_contents(&shown)),
         "a view shows its records", keys);
    xr_buffer_free(&wanted);
    xr_buffer_free(&shown);
}

static void check_identity(xr_bytes bytes, const xr_format *format, xr_arena *arena)
{
    xr_file file = {.format = format, .bytes = bytes}, again;
    xr_encoder encoder = {0};
    xr_buffer text = {0};
    xr_error error = {0};
    xr_decode_exactly(&file, arena, &encoder);
    xr_print_tree(&text, file.tree.root, NULL, &(xr_record_filter){0});
    must(pack(text, arena, &encoder, &again, &error), "a dump packs", error.text);
    must(xr_same_bytes(again.bytes, bytes), "it packs to the same bytes", format->name);
    read_contents(&file, arena);
    check_view(&file, bytes.size % 2 ? "texture,shader,motion_ref" : "name,speed,frames", arena);
    xr_encoder_free(&encoder);
}

/* As its content suggests, and as some other format. */
void fuzz_layout(xr_bytes input, xr_arena *arena)
{
    const xr_formats all = xr_all_formats();
    const xr_format *const forced = all.items[input.size % XR_COUNT(all.items)];
    check_identity(input, xr_find_format(&all, xr_identify(input, NULL)), arena);
    if (forced)
        check_identity(input, forced, arena);
}

void fuzz_records(xr_bytes input, xr_arena *arena)
{
    xr_encoder encoder = {.clean = input.size % 4 == 0, .force = input.size % 3 == 0};
    xr_buffer text = {0};
    xr_error error = {0};
    xr_file file;
    xr_put(&text, input.data, input.size);
    if (pack(text, arena, &encoder, &file, &error))
        check_identity(file.bytes, file.format, arena);
    else
        must(xr_failed(&error), "a refusal has a message", "");
    xr_encoder_free(&encoder);
}
