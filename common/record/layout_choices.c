/* Looking ahead, and the records that tell the encoder what was seen. */
#include "record/io.h"

xr_bytes xr_bytes_ahead(const xr_io *io)
{
    return io->decoding ? (xr_bytes){io->in.at, xr_bytes_left(io)}
                        : (xr_bytes){(const uint8_t *)"", 0};
}

uint32_t xr_peek(const xr_io *io, size_t offset)
{
    const xr_bytes ahead = xr_bytes_ahead(io);
    return offset + 4 <= ahead.size ? xr_u32(ahead.data + offset) : 0;
}

size_t xr_choice(xr_io *io, const char *key, const char *words, size_t chosen)
{
    if (io->decoding) {
        const xr_text word = xr_word_at(words, chosen);
        xr_emit_string(io, key, XR_WORDS, xr_keep_text(io, word));
        return chosen;
    }
    if (!xr_expect(io, key))
        return 0;
    const xr_text word = xr_trim(xr_source_words(io->source));
    const int32_t index = xr_word_index(words, word);
    if (index < 0)
        xr_reject(io, "expected one of %s, found `%.*s`", words, XR_SHOW(word));
    xr_source_skip(io->source);
    return index < 0 ? 0 : (size_t)index;
}

bool xr_unusual_layout(xr_io *io, const char *word, bool applies)
{
    if (!io->decoding)
        applies = xr_at_record(io->source, "layout") &&
                  xr_is_any_case(xr_trim(xr_source_words(io->source)), word);
    if (applies)
        xr_choice(io, "layout", word, 0);
    return applies;
}

void xr_try_layouts(xr_io *io, const char *words, void (*layout)(xr_io *io, size_t variant))
{
    if (!io->decoding || xr_stopped(io)) {
        layout(io, xr_choice(io, "layout", words, 0));
        return;
    }
    const xr_checkpoint mark = xr_save_checkpoint(io);
    xr_error first = {0};
    for (size_t i = 0; xr_word_at(words, i).size > 0; i++) {
        layout(io, xr_choice(io, "layout", words, i));
        if (!xr_failed(io->error))
            return;
        xr_pass_on(&first, io->error);
        xr_roll_back(io, &mark);
    }
    *io->error = first;
}
