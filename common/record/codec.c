#include "record/io.h"

/* Compressed chunks may unpack to this many times the file's size, so that a small hostile file
 * cannot take much memory. */
enum { UNPACKED_RATIO = 64 };

void xr_decode(xr_layout *layout, xr_bytes bytes, xr_decoding options, xr_tree *tree,
               xr_error *problem)
{
    static const uint8_t nothing[1];
    if (bytes.size == 0)
        bytes.data = nothing;
    xr_error error;
    xr_clear_error(&error);
    xr_io io = {.decoding = true,
                .tree = tree,
                .error = &error,
                .file = bytes,
                .in = {bytes.data, bytes.data + bytes.size},
                .scope = tree->root,
                .unpack_budget = xr_min(UNPACKED_RATIO * bytes.size, XR_LARGEST_FILE),
                .options = options,
                .problem = problem};
    const xr_checkpoint start = xr_save_checkpoint(&io);
    layout(&io);
    if (xr_failed(&error)) {
        const xr_error cause = error;
        xr_roll_back(&io, &start);
        xr_pass_on(problem, &cause);
    }
    xr_leftover_bytes(&io);
}

bool xr_encode(xr_layout *layout, xr_source *source, xr_tree *memory, xr_encoder *encoder)
{
    xr_io io = {.tree = memory,
                .error = source->error,
                .source = source,
                .encoder = encoder,
                .out = &encoder->out,
                .other_out = &encoder->paired_chunk};
    encoder->out.size = encoder->origins.size = encoder->index_notes.size = 0;
    encoder->unchecked.size = encoder->gaps.size = encoder->paired_chunk.size =
        encoder->scratch.size = 0;
    xr_room(&encoder->out,
            encoder->original.size + sizeof(uint64_t)); /* since growing may copy the gaps */
    source->index_notes = &encoder->index_notes;
    if (xr_at_record(source, "raw")) {
        xr_undescribed(&io);
    } else {
        layout(&io);
        xr_leftover_bytes(&io);
    }
    return !xr_failed(source->error);
}

void xr_encoder_free(xr_encoder *encoder)
{
    xr_buffer_free(&encoder->out);
    xr_buffer_free(&encoder->origins);
    xr_buffer_free(&encoder->index_notes);
    xr_buffer_free(&encoder->unchecked);
    xr_buffer_free(&encoder->gaps);
    xr_buffer_free(&encoder->paired_chunk);
    xr_buffer_free(&encoder->scratch);
}
