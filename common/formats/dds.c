/* A DDS texture. The fields of the header get names, each mipmap is raw bytes, and CryEngine may
 * add a trailer after them. */
#include "formats/format.h"

#include "formats/size_layouts.h"
#include "record/io.h"
#include "texture/dds.h"

#define FLAGS                                                                                      \
    "u32 flags|caps,height,width,pitch,,,,,,,,,pixel_format,,,,,mip_count,,linear_size,,,,depth"
#define IMAGE_FLAGS                                                                                \
    "u32 flags|cubemap,volume,decal,greyscale,no_reduction,no_streaming,single_file,,,"            \
    "xbox_compressed,attached_alpha,srgb,xbox360,ps3,not_pretiled,no_resizing,renormalised,wii_u," \
    "ps4,tiled,xbox_one,split"
#define PIXEL_FLAGS                                                                                \
    "u32 flags|alpha,alpha_only,four_cc,,,palette,rgb,,,yuv,,,,,,,,luminance,,signed"
#define CAPS "u32 flags|,,,complex,,,,,,,,,texture,,,,,,,,,,mipmap"
#define CAPS2                                                                                      \
    "u32 "                                                                                         \
    "flags|,,,,,,,,,cubemap,positive_x,negative_x,positive_y,negative_y,positive_z,negative_z,"    \
    ",,,,,volume"
#define FOUR_CCS "other,none,DX10,DXT1,DXT2,DXT3,DXT4,DXT5,ATI1,ATI2,BC4U,BC4S,BC5U,BC5S"
#define TAGS "other,AttC,AvgC,Flgs"
#define MIP_NUMBERS "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16"

/* The header's bytes are collected as they pass, since both directions need the mipmap sizes from
 * it. */
typedef struct {
    xr_io *io;
    uint8_t bytes[XR_DDS_LONG_HEADER];
    size_t size;
    xr_slot mip_count;
} header;

static void texture(xr_io *io, bool is_attached);

static uint32_t code_of(xr_text word)
{
    return xr_is(word, "none") ? 0 : xr_u32(word.data);
}

static uint32_t constant(xr_io *io, const char *code)
{
    xr_constant(io, XR_U32, xr_u32(code));
    return xr_u32(code);
}

/* A four-letter code. If it is not among `words`, it is the first word and a record with its
 * number. */
static uint32_t letters(xr_io *io, const char *key, const char *words)
{
    size_t chosen = 0;
    for (size_t i = 1; xr_word_at(words, i).size > 0; i++)
        if (code_of(xr_word_at(words, i)) == xr_peek(io, 0))
            chosen = i;
    chosen = xr_choice(io, key, words, chosen);
    if (chosen == 0)
        return (uint32_t)xr_field(io, "code", "u32");
    const uint32_t code = code_of(xr_word_at(words, chosen));
    xr_constant(io, XR_U32, code);
    return code;
}

static void note(header *head, uint32_t value)
{
    xr_set_u32(head->bytes + head->size, value);
    head->size += sizeof value;
}

static void field(header *head, const char *key, const char *spec)
{
    const uint8_t *const row = xr_field_bytes(head->io, key, spec);
    const xr_shape *const shape = row ? xr_io_shape(head->io, spec) : NULL;
    if (shape) {
        memcpy(head->bytes + head->size, row, shape->size);
        head->size += shape->size;
    }
}

static void own_size(header *head, const char *stored_key, uint32_t size)
{
    xr_derived(head->io, XR_U32, stored_key, size);
    note(head, size);
}

static void pixel_format(header *head)
{
    own_size(head, "stored_pixel_format_size", 32);
    field(head, "pixel_flags", PIXEL_FLAGS);
    note(head, letters(head->io, "four_cc", FOUR_CCS));
    field(head, "bits_per_pixel", "u32");
    field(head, "masks", "u32 red green blue alpha");
}

static void cryengine_colours(header *head)
{
    field(head, "alpha_bits", "u32");
    field(head, "image_flags", IMAGE_FLAGS);
    field(head, "brightness", "f32");
    field(head, "min_color", "f32 red green blue alpha");
    field(head, "max_color", "f32 red green blue alpha");
}

static void cryengine_ending(header *head)
{
    field(head, "persistent_mips", "u8");
    field(head, "tiling", "u8 mode=none,linear_padded,optimal");
    field(head, "block_size", "u8 width height");
    field(head, "reserved2", "u32");
    note(head, constant(head->io, "FYRC"));
}

static void dx10_fields(header *head)
{
    const char *const spec = xr_sprintf(xr_arena_of(head->io), "u32 format=%s", xr_dxgi_names);
    field(head, "dxgi_format", spec);
    field(head, "dimension", "u32 kind=unknown,buffer,texture1d,texture2d,texture3d");
    field(head, "misc_flags", "u32 flags|,,cubemap");
    field(head, "array_size", "u32");
    field(head, "alpha_mode", "u32 mode=unknown,straight,premultiplied,opaque,custom");
}

static void header_fields(header *head)
{
    xr_io *const io = head->io;
    if (!xr_unusual_layout(io, "no_magic", xr_dds_lacks_magic(xr_bytes_ahead(io))))
        constant(io, "DDS ");
    note(head, xr_u32("DDS "));
    const bool cryengine = xr_unusual_layout(
        io, "cryengine", xr_peek(io, XR_DDS_SIGNATURE - XR_DDS_MAGIC_SIZE) == xr_u32("FYRC"));
    own_size(head, "stored_size", 124);
    field(head, "dds_flags", FLAGS);
    field(head, "height", "u32");
    field(head, "width", "u32");
    field(head, "pitch", "u32");
    field(head, "depth", "u32");
    head->mip_count = xr_editable_count(io, "mip_count");
    note(head, head->mip_count.value);
    if (cryengine)
        cryengine_colours(head);
    else
        field(head, "reserved", "u32 r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10");
    pixel_format(head);
    field(head, "caps", CAPS);
    field(head, "caps2", CAPS2);
    if (cryengine)
        cryengine_ending(head);
    else
        field(head, "reserved2", "u32 r0 r1 r2");
    if (xr_dds_is_dx10(head->bytes))
        dx10_fields(head);
}

/* Returns the last mipmap's number plus one. */
static uint32_t mips(xr_io *io, const xr_dds *dds, uint32_t first, xr_count count)
{
    xr_list list = {.count = count};
    xr_enter(io, "mips");
    while (xr_next_item(io, &list)) {
        xr_label(io, xr_sprintf(xr_arena_of(io), "%u", first + list.index));
        xr_raw(io, "raw", xr_exactly((uint32_t)xr_dds_mip_size(dds, first + list.index)));
    }
    xr_leave(io);
    return first + list.index;
}

static void faces(header *head, const xr_dds *dds, uint32_t first_mip)
{
    xr_io *const io = head->io;
    xr_enter(io, "faces");
    if (xr_unusual_layout(io, "split_head", first_mip > 0))
        first_mip = (uint32_t)xr_choice(io, "first_mip", MIP_NUMBERS, first_mip);
    uint32_t end = dds->mips;
    for (xr_list list = {.count = xr_exactly(dds->faces)}; xr_next_item(io, &list);)
        end = mips(io, dds, first_mip, (list.index ? xr_exactly : xr_given)(end - first_mip));
    xr_leave(io);
    if (end == first_mip)
        xr_refuse_to_pack(io, "there are no mips; keep the records of the largest one at least");
    if (end != dds->mips)
        xr_correct_count(io, head->mip_count, "mip_count", end);
}

static void trailer(xr_io *io, uint32_t count, bool is_attached)
{
    xr_enter(io, "trailer");
    constant(io, "CExt");
    XR_ITEMS (io, xr_given(count)) {
        const uint32_t tag = letters(io, "tag", TAGS);
        const xr_sized sized = xr_begin_sized(io, "trailer");
        xr_dds alpha;
        const bool holds_texture = tag == xr_u32("AttC") && !is_attached &&
                                   xr_dds_parse(xr_bytes_ahead(io), &alpha, &(xr_error){0});
        if (xr_unusual_layout(io, "texture", holds_texture) && !is_attached)
            texture(io, true);
        else
            xr_undescribed(io);
        xr_end_sized(io, sized);
    }
    constant(io, "CEnd");
    xr_leave(io);
}

static void texture(xr_io *io, bool is_attached)
{
    xr_dds seen, dds;
    xr_error damage = {0}, refusal = {0};
    const bool is_sound = xr_dds_parse(xr_bytes_ahead(io), &seen, &damage);
    header head = {.io = io};
    xr_enter(io, "header");
    header_fields(&head);
    xr_leave(io);

    if (xr_unusual_layout(io, "unsized", !is_sound || seen.format.block_bytes == 0)) {
        if (!is_sound)
            xr_report_damage(io, "%s", damage.text);
        xr_enter(io, "pixels");
        xr_undescribed(io);
        xr_leave(io);
        return;
    }
    if (!xr_dds_parse_header((xr_bytes){head.bytes, head.size}, &dds, &refusal)) {
        xr_reject(io, "%s", refusal.text);
        return;
    }
    faces(&head, &dds, seen.first_mip);
    xr_dds_trailer ending;
    const bool has_trailer = xr_dds_parse_trailer(xr_bytes_ahead(io), &ending);
    if (xr_unusual_layout(io, "trailer", has_trailer))
        trailer(io, ending.count, is_attached);
}

static void layout(xr_io *io)
{
    texture(io, false);
}

static bool recognise(xr_bytes bytes)
{
    return xr_dds_lacks_magic(bytes) || (bytes.size >= XR_DDS_SHORT_HEADER &&
                                         memcmp(bytes.data, "DDS ", XR_DDS_MAGIC_SIZE) == 0);
}

XR_FORMAT(dds, ".dds", recognise, .layout = layout, .kind = XR_KIND_TEXTURE);
