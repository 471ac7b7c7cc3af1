/* What the layouts of an object's state use to tell whether they are the right ones. All these
 * tests apply only to decoding, since records name their layout. */
#ifndef XR_FORMATS_SPAWN_GUESS_H
#define XR_FORMATS_SPAWN_GUESS_H

#include "formats/world_layouts.h"
#include "record/io.h"

/* This is the context of those layouts. */
typedef struct {
    int64_t version; /* of the packet */
    bool has_model;
} xr_spawn_guess;

static inline int64_t xr_packet_version(const xr_io *io)
{
    return ((const xr_spawn_guess *)xr_context(io))->version;
}

/* Gives up the layout that is being tried unless `fits`. */
static inline void xr_require(xr_io *io, bool fits)
{
    if (!fits && io->decoding && !xr_stopped(io))
        xr_fail(io->error, "the state has another layout");
}

/* Requires a printable string of at least so many letters, and returns it. */
static inline const char *xr_require_text(xr_io *io, const char *text, size_t least)
{
    const xr_bytes bytes = {(const uint8_t *)text, strlen(text) + 1};
    /* 0xff is a letter, but two of them are far more likely the number -1. */
    xr_require(io, xr_printable_string_size(bytes) > least && !strstr(text, "\xff\xff"));
    return text;
}

/* The name of a model, and its flags. Returns whether the name is not empty. */
static inline bool xr_spawn_model(xr_io *io)
{
    const char *const name = xr_require_text(io, xr_asset(io, "model"), 0);
    if (xr_packet_version(io) > 103)
        xr_require(io, xr_field(io, "model_flags", "u8 |obstacle") <= 1);
    return name[0] != '\0';
}

#endif
