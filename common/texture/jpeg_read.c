#include "texture/jpeg_read.h"

#include "texture/jpeg_pixels.h"
#include "texture/jpeg_scan.h"

/* The markers, by their names in the standard. */
enum {
    TEM = 0x01,
    SOF0 = 0xc0, /* starts a baseline frame; the other kinds follow it, up to SOF15 */
    SOF2 = 0xc2, /* starts a progressive frame */
    DHT = 0xc4,  /* has Huffman codes */
    SOF15 = 0xcf,
    RST0 = 0xd0, /* restarts the data of a scan, in turn with the next seven */
    RST7 = 0xd7,
    EOI = 0xd9, /* ends the picture */
    SOS = 0xda, /* starts a scan */
    DQT = 0xdb, /* has quantisation tables */
    DRI = 0xdd, /* has the number of units between restarts */
    APP0 = 0xe0,
    APP1 = 0xe1,
    APP14 = 0xee,
    SOF55 = 0xf7, /* starts a frame of JPEG-LS */
};
enum { TABLES = 4, ALL_BITS = 16, HIGHEST_BIT = 13 };

typedef struct {
    const xr_picture_reader *reader;
    size_t at;
    xr_jpeg_frame frame;
    xr_jpeg_code dc_codes[TABLES], ac_codes[TABLES];
    uint16_t quantisers[TABLES][JPEG_BLOCK];
    bool has_quantiser[TABLES];
    size_t restart_interval;
    bool is_jfif, is_adobe, adobe_says_ycbcr;
} jpeg_file;

static void doubt_spare_bytes(const jpeg_file *jpeg)
{
    xr_doubt_picture(jpeg->reader, "the JPEG file has bytes that belong to nothing, so it may be "
                                   "damaged; look at the result");
}

/* A marker is any number of bytes 0xff and then one that is not 0. Passes the next one, and gives
 * its last byte and the data before it. */
static bool take_marker(jpeg_file *jpeg, xr_bytes *before, uint8_t *marker)
{
    const xr_bytes file = jpeg->reader->file;
    const uint8_t *const start = file.data + jpeg->at, *const end = file.data + file.size;
    for (const uint8_t *at = start; (at = memchr(at, 0xff, (size_t)(end - at)));) {
        *before = (xr_bytes){start, (size_t)(at - start)};
        while (at < end && *at == 0xff)
            at++;
        if (at < end && *at != 0) {
            *marker = *at;
            jpeg->at = (size_t)(at + 1 - file.data);
            return true;
        }
    }
    return xr_picture_is_cut_short(jpeg->reader);
}

static bool is_bad(const jpeg_file *jpeg, const char *what)
{
    return xr_picture_is_damaged(jpeg->reader, "%s before byte %zu makes no sense", what, jpeg->at);
}

static bool read_quantisers(jpeg_file *jpeg, xr_bytes segment)
{
    for (size_t at = 0; at < segment.size;) {
        const size_t number = segment.data[at] % 16, step = segment.data[at] / 16 + 1U;
        if (number >= TABLES || step > 2 || segment.size - ++at < step * JPEG_BLOCK)
            return is_bad(jpeg, "a quantisation table");
        for (size_t i = 0; i < JPEG_BLOCK; i++, at += step)
            jpeg->quantisers[number][i] =
                (uint16_t)(step == 1 ? segment.data[at] : xr_big_u16(segment.data + at));
        jpeg->has_quantiser[number] = true;
    }
    return true;
}

static bool read_codes(jpeg_file *jpeg, xr_bytes segment)
{
    for (size_t at = 0, size = 0; at < segment.size; at += 1 + size) {
        const size_t number = segment.data[at] % 16, kind = segment.data[at] / 16;
        const xr_bytes table = {segment.data + at + 1, segment.size - at - 1};
        xr_jpeg_code *const codes = kind == 0 ? jpeg->dc_codes : jpeg->ac_codes;
        size = number < TABLES && kind <= 1 ? xr_jpeg_build_code(table, &codes[number]) : 0;
        if (size == 0)
            return is_bad(jpeg, "a Huffman table");
    }
    return true;
}

static bool refuse_kind(const jpeg_file *jpeg, const char *kind)
{
    return xr_fail(jpeg->reader->error,
                   "this kind of JPEG file is not read: %s; save it as PNG or as an ordinary JPEG "
                   "in an image editor",
                   kind);
}

static bool allocate_blocks(jpeg_file *jpeg)
{
    const xr_image *const image = &jpeg->reader->picture->image;
    xr_jpeg_frame *const frame = &jpeg->frame;
    frame->units_across = xr_jpeg_parts(image->width, frame->across * JPEG_SIDE);
    frame->units_down = xr_jpeg_parts(image->height, frame->down * JPEG_SIDE);
    size_t bits_left = 8 * (jpeg->reader->file.size - jpeg->at);
    for (size_t i = 0; i < frame->count; i++) {
        xr_jpeg_component *const component = &frame->components[i];
        component->width = xr_jpeg_parts(image->width * component->across, frame->across);
        component->height = xr_jpeg_parts(image->height * component->down, frame->down);
        /* Every block takes at least a bit. */
        const size_t least_bits = component->width * component->height / JPEG_BLOCK;
        if (least_bits > bits_left)
            return xr_picture_claims_too_many_pixels(jpeg->reader);
        bits_left -= least_bits;
        component->blocks_in_row = frame->units_across * component->across;
        const size_t count = component->blocks_in_row * frame->units_down * component->down;
        component->blocks = xr_alloc(jpeg->reader->arena, count, sizeof *component->blocks);
    }
    return true;
}

static bool read_frame(jpeg_file *jpeg, uint8_t marker, xr_bytes segment)
{
    enum { LOSSLESS = 3, ARITHMETIC = 8 }; /* bits of the marker */
    xr_jpeg_frame *const frame = &jpeg->frame;
    const uint8_t *at = segment.data;
    if (marker > SOF2)
        return refuse_kind(jpeg, (marker & LOSSLESS) == LOSSLESS ? "lossless"
                                 : marker & ARITHMETIC           ? "arithmetic coding"
                                                                 : "hierarchical");
    if (frame->count > 0 || segment.size < 6 || segment.size != 6 + 3U * at[5])
        return is_bad(jpeg, "the frame header");
    if (at[0] != 8)
        return refuse_kind(jpeg, xr_sprintf(jpeg->reader->arena, "%u-bit samples", at[0]));
    if (at[5] != 1 && at[5] != 3 && at[5] != 4)
        return refuse_kind(jpeg, xr_sprintf(jpeg->reader->arena, "%u components", at[5]));
    if (!xr_set_picture_size(jpeg->reader, xr_big_u16(at + 3), xr_big_u16(at + 1)))
        return false;
    *frame = (xr_jpeg_frame){.is_progressive = marker == SOF2, .across = 1, .down = 1};
    for (at += 6; at < segment.data + segment.size; at += 3) {
        const size_t across = at[1] / 16, down = at[1] % 16;
        if (across < 1 || across > 4 || down < 1 || down > 4 || at[2] >= TABLES)
            return is_bad(jpeg, "the frame header");
        frame->components[frame->count++] = (xr_jpeg_component){
            .id = at[0], .across = across, .down = down, .quantiser_number = at[2]};
        frame->across = xr_max(frame->across, across);
        frame->down = xr_max(frame->down, down);
    }
    return allocate_blocks(jpeg);
}

/* Sets which coefficients and bits the scan has, from the last three bytes of its header. Returns
 * how many bits of these the earlier scans must have given, or -1 if the bytes make no sense. */
static int32_t parse_range(const uint8_t *at, xr_jpeg_scan *scan)
{
    scan->last = JPEG_BLOCK - 1;
    if (!scan->frame->is_progressive)
        return 0;
    const uint32_t earlier_bit = at[2] / 16;
    scan->first = at[0];
    scan->last = at[1];
    scan->lowest_bit = at[2] % 16;
    scan->is_refinement = earlier_bit > 0;
    const bool is_range =
        scan->first == 0 ? scan->last == 0
                         : scan->first <= scan->last && scan->last < JPEG_BLOCK && scan->count == 1;
    if (!is_range || scan->lowest_bit > HIGHEST_BIT ||
        (scan->is_refinement && earlier_bit != scan->lowest_bit + 1))
        return -1;
    return scan->is_refinement ? ALL_BITS - (int32_t)earlier_bit : 0;
}

/* Some programs give all components one id, so this passes over any that has had its turn. */
static xr_jpeg_component *find_component(xr_jpeg_frame *frame, uint8_t id, size_t first,
                                         int32_t known_bits)
{
    for (size_t i = 0; i < frame->count; i++)
        if (frame->components[i].id == id && frame->components[i].known_bits[first] == known_bits)
            return &frame->components[i];
    return NULL;
}

/* A component keeps its first quantisation table, as a later table may get the same number. */
static bool take_tables(const jpeg_file *jpeg, const xr_jpeg_scan *scan, xr_jpeg_scan_part part)
{
    const bool is_start = scan->first == 0 && !scan->is_refinement;
    const uint8_t number = part.component->quantiser_number;
    if ((is_start && !part.dc->with_width) || (scan->last > 0 && !part.ac->with_width))
        return xr_picture_is_damaged(jpeg->reader, "a Huffman table is missing");
    if (is_start && !jpeg->has_quantiser[number])
        return xr_picture_is_damaged(jpeg->reader, "a quantisation table is missing");
    if (is_start)
        memcpy(part.component->quantiser, jpeg->quantisers[number],
               sizeof jpeg->quantisers[number]);
    return true;
}

/* No bit may be given twice, which also limits the number of scans. */
static bool read_scan_header(jpeg_file *jpeg, xr_bytes segment, xr_jpeg_scan *scan)
{
    *scan = (xr_jpeg_scan){.frame = &jpeg->frame, .count = segment.size ? segment.data[0] : 0};
    if (scan->count == 0 || scan->count > jpeg->frame.count || segment.size != 4 + 2 * scan->count)
        return is_bad(jpeg, "the scan header");
    const int32_t known_bits = parse_range(segment.data + segment.size - 3, scan);
    if (known_bits < 0)
        return is_bad(jpeg, "the scan header");
    for (size_t i = 0; i < scan->count; i++) {
        const uint8_t *const at = segment.data + 1 + 2 * i;
        xr_jpeg_component *const component =
            find_component(&jpeg->frame, at[0], scan->first, known_bits);
        if (!component || at[1] / 16 >= TABLES || at[1] % 16 >= TABLES)
            return is_bad(jpeg, "the scan header");
        for (size_t k = scan->first; k <= scan->last; k++) {
            if (component->known_bits[k] != known_bits)
                return is_bad(jpeg, "the scan header");
            component->known_bits[k] = (uint8_t)(ALL_BITS - scan->lowest_bit);
        }
        scan->parts[i] = (xr_jpeg_scan_part){component, &jpeg->dc_codes[at[1] / 16],
                                             &jpeg->ac_codes[at[1] % 16]};
        if (!take_tables(jpeg, scan, scan->parts[i]))
            return false;
    }
    return true;
}

/* Stops before the marker that ends the scan. */
static bool read_scan(jpeg_file *jpeg, xr_bytes segment)
{
    xr_jpeg_scan scan;
    if (!read_scan_header(jpeg, segment, &scan))
        return false;
    const size_t units = xr_jpeg_count_units(&scan);
    const size_t interval = jpeg->restart_interval ? jpeg->restart_interval : units;
    for (size_t first = 0; first < units; first += interval) {
        const size_t end = xr_min(first + interval, units);
        xr_bytes data = {0};
        uint8_t marker = 0;
        bool has_spare = false;
        if (!take_marker(jpeg, &data, &marker))
            return false;
        if (!xr_jpeg_unpack(&scan, first, end, data, &has_spare) ||
            (end < units && marker != RST0 + first / interval % 8))
            return xr_picture_is_damaged(jpeg->reader,
                                         "pixels are missing or garbled before byte %zu", jpeg->at);
        if (has_spare)
            doubt_spare_bytes(jpeg);
    }
    jpeg->at -= 2;
    return true;
}

static bool starts_with(xr_bytes segment, const char *name, size_t least_size)
{
    return segment.size >= least_size && memcmp(segment.data, name, strlen(name)) == 0;
}

static bool read_segment(jpeg_file *jpeg, uint8_t marker)
{
    const xr_bytes file = jpeg->reader->file;
    const size_t left = file.size - jpeg->at;
    const size_t size = left >= 2 ? xr_big_u16(file.data + jpeg->at) : SIZE_MAX;
    if (size > left)
        return xr_picture_is_cut_short(jpeg->reader);
    if (size < 2)
        return is_bad(jpeg, "the marker");
    const xr_bytes segment = {file.data + jpeg->at + 2, size - 2};
    jpeg->at += size;
    if (marker == DQT)
        return read_quantisers(jpeg, segment);
    if (marker == DHT)
        return read_codes(jpeg, segment);
    if (marker == SOS)
        return read_scan(jpeg, segment);
    if ((marker >= SOF0 && marker <= SOF15) || marker == SOF55)
        return read_frame(jpeg, marker, segment);
    if (marker == DRI && segment.size == 2) {
        jpeg->restart_interval = xr_big_u16(segment.data);
    } else if (marker == APP0 && starts_with(segment, "JFIF", 14)) {
        jpeg->is_jfif = true;
    } else if (marker == APP1 && starts_with(segment, "Exif", 6)) {
        xr_doubt_exif_orientation(jpeg->reader, (xr_bytes){segment.data + 6, segment.size - 6});
    } else if (marker == APP14 && starts_with(segment, "Adobe", 12)) {
        jpeg->is_adobe = true;
        jpeg->adobe_says_ycbcr = segment.data[11] != 0;
    } else if (marker < APP0) {
        return is_bad(jpeg, "the segment");
    }
    return true;
}

static bool check_all_is_there(const jpeg_file *jpeg)
{
    if (jpeg->frame.count == 0)
        return xr_picture_is_damaged(jpeg->reader, "it has no frame header");
    for (size_t i = 0; i < jpeg->frame.count; i++) {
        const uint8_t *const known_bits = jpeg->frame.components[i].known_bits;
        if (known_bits[0] == 0)
            return xr_picture_is_damaged(jpeg->reader, "no scan has its component %zu", i + 1);
        for (size_t k = 0; k < JPEG_BLOCK; k++)
            if (known_bits[k] != ALL_BITS)
                xr_doubt_picture(jpeg->reader,
                                 "the progressive JPEG file lacks its last scans, so "
                                 "the picture may be blurred; copy or export it again");
    }
    return true;
}

static bool is_ycbcr(const jpeg_file *jpeg)
{
    const xr_jpeg_component *const components = jpeg->frame.components;
    if (jpeg->frame.count != 3)
        return jpeg->frame.count == 4 && jpeg->adobe_says_ycbcr;
    if (jpeg->is_jfif || jpeg->is_adobe)
        return jpeg->is_jfif || jpeg->adobe_says_ycbcr;
    return components[0].id != 'R' || components[1].id != 'G' || components[2].id != 'B';
}

bool xr_read_jpeg(const xr_picture_reader *reader)
{
    jpeg_file jpeg = {.reader = reader, .at = 2};
    for (uint8_t marker = 0; marker != EOI;) {
        xr_bytes skipped = {0};
        if (!take_marker(&jpeg, &skipped, &marker))
            return false;
        if (skipped.size > 0)
            doubt_spare_bytes(&jpeg);
        const bool is_bare = marker == EOI || marker == TEM || (marker >= RST0 && marker <= RST7);
        if (!is_bare && !read_segment(&jpeg, marker))
            return false;
    }
    if (!check_all_is_there(&jpeg))
        return false;
    if (jpeg.frame.count == 4)
        xr_doubt_picture(reader, "the CMYK colours are turned into RGB without a colour profile, "
                                 "and may look too bright; save the picture as RGB");
    xr_jpeg_make_pixels(&jpeg.frame, is_ycbcr(&jpeg), reader->arena, &reader->picture->image);
    return true;
}
