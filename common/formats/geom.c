/* A level's vertex and index buffers. Each vertex buffer declares its own columns. */
#include "formats/level_parts.h"
#include "formats/shared_layouts.h"

enum { MOST_ELEMENTS = 64, LARGEST_VERTEX = 1024, END_STREAM = 0xff, END_TYPE = 17 };
enum { COLOUR_TYPE = 4 };
enum { POSITION = 0, NORMAL = 3, TEXCOORD = 5, TANGENT = 6, BINORMAL = 7, COLOUR = 10 };

#define ELEMENT                                                                                    \
    "u16 stream offset u8 "                                                                        \
    "type=float1,float2,float3,float4,d3dcolor,ubyte4,short2,short4,ubyte4n,short2n,short4n,"      \
    "ushort2n,ushort4n,udec3,dec3n,float16_2,float16_4 method "                                    \
    "usage=position,blend_weight,blend_indices,normal,point_size,texcoord,tangent,binormal,tess_"  \
    "factor,position_t,color,fog,depth,sample usage_index"

typedef struct {
    uint16_t stream, offset;
    uint8_t type, method, usage, usage_index;
} element;

static const struct {
    const char *name;
    uint32_t size, count;
} types[] = {
    {"f32", 4, 1}, {"f32", 4, 2}, {"f32", 4, 3}, {"f32", 4, 4}, {"u8", 1, 4},  {"u8", 1, 4},
    {"s16", 2, 2}, {"s16", 2, 4}, {"u8", 1, 4},  {"s16", 2, 2}, {"s16", 2, 4}, {"u16", 2, 2},
    {"u16", 2, 4}, {"u32", 4, 1}, {"u32", 4, 1}, {"u16", 2, 2}, {"u16", 2, 4},
};

static const char *column_names(element part)
{
    static const char *const names[] = {
        [POSITION] = "x,y,z,w",
        [NORMAL] = "nx,ny,nz,hemi",
        [TEXCOORD] = "u,v,sway,unused",
        [TANGENT] = "tx,ty,tz,u_fraction",
        [BINORMAL] = "bx,by,bz,v_fraction",
        [COLOUR] = "red,green,blue,sun",
    };
    if (part.usage == TEXCOORD && part.usage_index == 1)
        return "u2,v2,s2,t2";
    return part.usage_index == 0 && part.usage < XR_COUNT(names) ? names[part.usage] : NULL;
}

typedef struct {
    xr_buffer spec;
    bool covered[LARGEST_VERTEX];
    size_t size;
} declaration;

static void declare(xr_io *io, declaration *vertex, element part)
{
    const size_t size = part.type < XR_COUNT(types) ? types[part.type].size : 0;
    const size_t end = size ? part.offset + size * types[part.type].count : SIZE_MAX;
    if (end > LARGEST_VERTEX || memchr(vertex->covered + part.offset, true, end - part.offset)) {
        xr_reject(io,
                  "the element at offset %u is of an unknown type, overlaps another or lies past "
                  "%d bytes",
                  part.offset, LARGEST_VERTEX);
        return;
    }
    memset(vertex->covered + part.offset, true, end - part.offset);
    vertex->size = xr_max(vertex->size, end);
    for (size_t i = 0; i < types[part.type].count; i++) {
        const size_t offset = part.offset + size * (part.type == COLOUR_TYPE && i < 3
                                                        ? 2 - i
                                                        : i); /* blue, or z, is stored first */
        xr_putf(&vertex->spec, "%s @%zu ", types[part.type].name, offset);
        if (column_names(part))
            xr_putf(&vertex->spec, "%.*s ", XR_SHOW(xr_word_at(column_names(part), i)));
        else
            xr_putf(&vertex->spec, "at%zu ", offset);
    }
}

static const char *vertex_spec(xr_io *io, const element *parts, size_t count)
{
    declaration vertex = {0};
    for (size_t i = 0; i < 2 * count; i++) /* twice over, to put the position first */
        if ((parts[i % count].usage == POSITION) == (i < count))
            declare(io, &vertex, parts[i % count]);
    for (size_t at = 0; at < vertex.size; at++)
        if (!vertex.covered[at])
            xr_putf(&vertex.spec, "u8 @%zu at%zu ", at, at);
    if (count == 0)
        xr_reject(io, "a vertex buffer needs an `element`");
    return xr_keep_string(xr_arena_of(io), &vertex.spec);
}

static void vertex_buffer(xr_io *io)
{
    uint32_t declared = 0;
    while (declared < MOST_ELEMENTS &&
           (xr_peek(io, declared * sizeof(element)) & 0xffff) != END_STREAM)
        declared++;
    element parts[MOST_ELEMENTS];
    size_t count = 0;
    XR_ENTRIES (io, "element", xr_given(declared)) {
        const uint8_t *const row = xr_field_bytes(io, "element", ELEMENT);
        if (count == MOST_ELEMENTS)
            xr_reject(io, "a vertex has at most %d elements", MOST_ELEMENTS);
        else if (row)
            memcpy(&parts[count++], row, sizeof(element));
    }
    xr_constant(io, XR_U32, END_STREAM);
    xr_constant(io, XR_U32, END_TYPE);
    const char *const spec = vertex_spec(io, parts, count);
    xr_table(io, "vertex", spec, xr_counted(io, XR_U32));
}

void xr_vertex_buffers(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        vertex_buffer(io);
}

void xr_index_buffers(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        xr_index_buffer(io);
}

void xr_window_sets(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        xr_lod_windows(io);
}

static void header(xr_io *io)
{
    xr_field(io, "version", "u16");
    xr_field(io, "quality", XR_QUALITY);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {1, "header", header, XR_GAME_IGNORES},
        {9, "vertex_buffers", xr_vertex_buffers, XR_COMPRESSIBLE | XR_MANDATORY},
        {10, "index_buffers", xr_index_buffers, XR_COMPRESSIBLE | XR_MANDATORY},
        {11, "window_sets", xr_window_sets, XR_COMPRESSIBLE},
        {0},
    };
    xr_chunks(io, chunks);
}

static bool recognise(xr_bytes bytes)
{
    const xr_bytes head = xr_top_chunk(bytes, 1);
    return head.size == 4 && head.data[0] >= 5 && head.data[0] <= 14 &&
           xr_top_chunk(bytes, 9).data && !xr_top_chunk(bytes, 3).data;
}

/* Its triangles cannot be counted alone: only the level says which are at full detail. */
static void summarise(const xr_node *root, xr_summary *summary)
{
    if (xr_branch(root, "header"))
        summary->version = xr_get_integer(xr_branch(root, "header"), "version");
    summary->vertices = 0;
    XR_BRANCHES (buffer, xr_branch(root, "vertex_buffers"))
        summary->vertices += (int64_t)xr_count_rows(buffer, "vertex");
}

static void list_numbered(const xr_list_visitor *visitor, const xr_node *root)
{
    static const char *const lists[][2] = {{"vertex_buffers", "vertex buffer"},
                                           {"index_buffers", "index buffer"},
                                           {"window_sets", "window set"}};
    for (size_t i = 0; i < XR_COUNT(lists); i++)
        xr_visit_list(visitor,
                      &(xr_numbered_list){xr_branch(root, lists[i][0]), lists[i][1],
                                          .elsewhere = "the numbers in the level must change too"});
}

XR_FORMAT(geom, ".geom,.geomx", recognise, .layout = layout, .kind = XR_KIND_LEVEL_GEOMETRY,
          .summarise = summarise, .list_numbered = list_numbered);
