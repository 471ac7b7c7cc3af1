#include "formats/ogf.h"

#define LAYOUTS "link1,link2,link3,link4,link1_old,fvf"
enum { LINK1, LINK2, LINK3, LINK4, LINK1_OLD, FVF };

#define FRAME "f32 x y z nx ny nz tx ty tz bx by bz"
static const struct {
    uint32_t long_tag;
    const char *spec;
} links[] = {
    {0x12071980, FRAME " u v u32 bone"},
    {0x240e3300, "@4 " FRAME " @56 u v @0 u16 bone0 bone1 @52 f32 weight1"},
    {0x481c6600, "@6 " FRAME " @62 u v @0 u16 bone0 bone1 bone2 @54 f32 weight0 weight1"},
    {0x5a237f80,
     "@8 " FRAME " @68 u v @0 u16 bone0 bone1 bone2 bone3 @56 f32 weight0 weight1 weight2"},
    {0x12071980, "f32 x y z nx ny nz u v u32 bone"},
};

uint32_t xr_long_vertex_tag(size_t weights)
{
    return links[weights - 1].long_tag;
}

/* A Direct3D flexible vertex format. */
static const char *fvf_spec(xr_io *io, int64_t mask)
{
    if ((mask & 0x400e) != 2)
        xr_reject(io,
                  "%lld is not a vertex format of this type of mesh; a static one usually has 274",
                  (long long)mask);
    xr_buffer spec = {0};
    xr_putf(&spec, "f32 x y z%s%s%s%s f32", mask & 0x10 ? " nx ny nz" : "",
            mask & 0x20 ? " point_size" : "", mask & 0x40 ? " u32 diffuse" : "",
            mask & 0x80 ? " u32 specular" : "");
    for (int32_t set = 1; set <= (mask >> 8 & 15); set++)
        xr_putf(&spec, set == 1 ? " u v" : " u%d v%d", set, set);
    return xr_keep_string(xr_arena_of(io), &spec);
}

static size_t layout_ahead(const xr_io *io)
{
    const xr_visual_header *const visual = xr_context(io);
    const uint32_t tag = xr_peek(io, 0);
    const size_t old_size = 8 + (size_t)36 * xr_peek(io, 4);
    if (tag == links[LINK1].long_tag &&
        (visual->version == 3 || (old_size > 8 && xr_bytes_ahead(io).size == old_size)))
        return LINK1_OLD;
    /* The short tag 2 is also an FVF, so the type decides. */
    const bool skinned =
        visual->type == XR_OGF_SKINNED_PLAIN || visual->type == XR_OGF_SKINNED_PROGRESSIVE;
    for (size_t layout = LINK1; layout <= LINK4; layout++)
        if (tag == links[layout].long_tag || (skinned && tag == layout + 1))
            return layout;
    return FVF;
}

void xr_fvf_vertices(xr_io *io)
{
    const char *const spec = fvf_spec(io, xr_field(io, "fvf", "u32"));
    xr_table(io, "vertex", spec, xr_counted(io, XR_U32));
}

void xr_visual_vertices(xr_io *io)
{
    const size_t layout = xr_choice(io, "layout", LAYOUTS, layout_ahead(io));
    if (layout == FVF) {
        xr_fvf_vertices(io);
        return;
    }
    const bool is_short =
        layout != LINK1_OLD && xr_choice(io, "tag", "long,short", xr_peek(io, 0) <= 4);
    xr_constant(io, XR_U32, is_short ? (uint32_t)layout + 1 : links[layout].long_tag);
    xr_table(io, "vertex", links[layout].spec, xr_counted(io, XR_U32));
}
