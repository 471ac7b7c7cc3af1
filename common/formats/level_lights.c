/* build.lights holds the lights with which a level was lit. Only the compilers read it. */
#include "formats/world_layouts.h"

#define BEFORE_FALLOFF                                                                             \
    "u16 type=directional,point,secondary bounce f32 red green blue x y z dx dy dz range "         \
    "range_squared"
#define AFTER_FALLOFF " constant linear quadratic energy " XR_FACE

enum { COLOR, HEMISPHERE, SUN, LAST_TYPE = 2, OLD_SIZE = 100, SIZE_WITH_FALLOFF = 104 };

/* Nothing states the size of a light, so it is the one that fits all three chunks. */
static bool has_lights_of(xr_bytes bytes, size_t size)
{
    for (uint32_t id = COLOR; id <= SUN; id++) {
        const xr_bytes lights = xr_top_chunk(bytes, id);
        if (lights.size % size != 0)
            return false;
        for (size_t at = 0; at < lights.size; at += size)
            if (xr_u16(lights.data + at) > LAST_TYPE)
                return false;
    }
    return true;
}

static void lights(xr_io *io)
{
    const bool *const has_falloff = xr_context(io);
    xr_table(io, "light",
             *has_falloff ? BEFORE_FALLOFF " falloff" AFTER_FALLOFF : BEFORE_FALLOFF AFTER_FALLOFF,
             xr_to_end());
    xr_expect_chunk_end(io);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {COLOR, "colored", lights, 0},
        {HEMISPHERE, "hemisphere", lights, 0},
        {SUN, "sun", lights, 0},
        {0},
    };
    const xr_bytes all = xr_bytes_ahead(io);
    bool has_falloff = xr_unusual_layout(
        io, "falloff", !has_lights_of(all, OLD_SIZE) && has_lights_of(all, SIZE_WITH_FALLOFF));
    xr_chunks_with_context(io, chunks, &has_falloff);
}

static bool recognise(xr_bytes bytes)
{
    return xr_first_chunk_id(bytes) == COLOR && xr_top_chunk(bytes, HEMISPHERE).size > 0 &&
           xr_top_chunk(bytes, SUN).data &&
           (has_lights_of(bytes, OLD_SIZE) || has_lights_of(bytes, SIZE_WITH_FALLOFF));
}

/* The file has no version, so the size of a light stands for one. */
static void summarise(const xr_node *root, xr_summary *summary)
{
    summary->version = xr_record(root, "layout") ? SIZE_WITH_FALLOFF : OLD_SIZE;
}

XR_FORMAT(lights, "build.lights", recognise, .layout = layout, .summarise = summarise);
