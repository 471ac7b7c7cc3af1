#include "formats/file.h"

#include "compress/crc32.h"
#include "formats/positions.h"
#include "record/gaps.h"

xr_node *xr_start_records(xr_tree *tree, xr_arena *arena, const xr_format *format)
{
    static const char version[] = "\t" XR_STREAM_VERSION;
    const size_t size = strlen(format->name);
    char *const words = memcpy(xr_alloc(arena, size + sizeof version, 1), format->name, size);
    memcpy(words + size, version, sizeof version);
    xr_add_string(tree, xr_start_tree(tree, arena), "format", XR_WORDS, words)->format = format;
    return tree->root;
}

static void decode(xr_file *file, xr_arena *arena, xr_layout *layout, xr_decoding options)
{
    xr_clear_error(&file->problem);
    xr_start_records(&file->tree, arena, file->format);
    xr_decode(layout, file->bytes, options, &file->tree, &file->problem);
}

void xr_decode_file(xr_file *file, xr_arena *arena)
{
    decode(file, arena, file->format->layout, (xr_decoding){.skips_thumbnails = true});
}

void xr_decode_with(xr_file *file, xr_arena *arena, xr_decoding options)
{
    decode(file, arena, file->format->layout, options);
}

xr_decoding xr_skimming(const xr_record_filter *view)
{
    return (xr_decoding){.skips_skeletal =
                             view &&
                             xr_shows_only(view, "texture,shader,motion_ref,lod_ref,reference"),
                         .skips_thumbnails = true,
                         .skips_keys = true,
                         .view = view};
}

xr_decoding xr_skimming_for_references(void)
{
    return (xr_decoding){.skips_skeletal = true, .skips_thumbnails = true, .skips_keys = true};
}

static void add_to_head(xr_tree *tree, const char *key, const char *words)
{
    xr_move_after(xr_add_string(tree, tree->root, key, XR_WORDS, words), tree->root,
                  tree->root->first);
}

static void note_damage(void *context, const xr_fault *fault)
{
    xr_tree *const tree = context;
    for (const xr_node *node = tree->root->first->next; node && strcmp(node->key, "damaged") == 0;
         node = node->next)
        if (strcmp(node->text, fault->rule) == 0)
            return;
    add_to_head(tree, "damaged", fault->rule);
}

static bool packs_back(xr_file *file, xr_encoder *encoder)
{
    xr_error error = {0};
    xr_source source;
    xr_source_from_tree(&source, file->tree.root, &error);
    xr_source_skip(&source);
    const xr_encoder options = *encoder;
    encoder->clean = false;
    encoder->force = true;
    encoder->warn = NULL;
    encoder->original = file->bytes;
    const bool is_same = xr_encode(file->format->layout, &source, &file->tree, encoder) &&
                         source.at == XR_AT_END && xr_gave_original(encoder);
    encoder->clean = options.clean;
    encoder->force = options.force;
    encoder->warn = options.warn;
    encoder->original = (xr_bytes){0};
    return is_same;
}

static void undecodable(xr_io *io)
{
    xr_reject(io, "its records would not give the same bytes back, so it is kept raw");
}

void xr_decode_exactly(xr_file *file, xr_arena *arena, xr_encoder *encoder)
{
    decode(file, arena, file->format->layout, (xr_decoding){.exact = true});
    const xr_node *const decoded = file->tree.root; /* what xr-pack will check, even if kept raw */
    if (!packs_back(file, encoder)) {
        const xr_error cause = file->problem;
        decode(file, arena, undecodable, (xr_decoding){.exact = true});
        if (xr_failed(&cause))
            file->problem = cause;
    }
    xr_checker checker = {arena, note_damage, &file->tree};
    if (file->format->check_for_dump)
        file->format->check_for_dump(&checker, decoded);
    else if (file->format->check)
        file->format->check(&checker, decoded);
    if (xr_failed(&file->problem))
        add_to_head(&file->tree, "damaged", XR_UNREADABLE);
    xr_note_positions(file);
}

void xr_note_source(xr_file *file)
{
    add_to_head(
        &file->tree, "source",
        xr_sprintf(file->tree.arena, "%zu\t%u", file->bytes.size, xr_crc32(0, file->bytes)));
}

bool xr_matches_source(const xr_file *file, xr_bytes bytes)
{
    return file->has_source && file->source_size == bytes.size &&
           file->source_crc == xr_crc32(0, bytes);
}
