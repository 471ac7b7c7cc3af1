/* A .ppe file is a post-process effect: curves over time for the tint, blur, double vision and
 * noise that are laid over the screen. */
#include "formats/skl.h"

enum { VERSION_WITH_COLOR_MAP = 2, COLORS = 3, PLAIN_CURVES = 7 };

static void named_curve(xr_io *io, const char *label)
{
    xr_enter(io, label);
    xr_packed_curve(io);
    xr_leave(io);
}

static void layout(xr_io *io)
{
    static const char *const colors[COLORS] = {"base_color", "added_color", "grey_color"};
    static const char *const curves[PLAIN_CURVES] = {
        "grey",        "blur",      "double_horizontal", "double_vertical", "noise_intensity",
        "noise_grain", "noise_rate"};
    const int64_t version = xr_field(io, "version", "u32");
    if (version < 1 || version > VERSION_WITH_COLOR_MAP)
        xr_reject(io, "version %lld is not 1 or 2", (long long)version);
    for (size_t i = 0; i < COLORS; i++) {
        xr_enter(io, colors[i]);
        xr_field(io, "base_value", "f32");
        named_curve(io, "red");
        named_curve(io, "green");
        named_curve(io, "blue");
        xr_leave(io);
    }
    for (size_t i = 0; i < PLAIN_CURVES; i++)
        named_curve(io, curves[i]);
    if (version == VERSION_WITH_COLOR_MAP) {
        xr_enter(io, "color_map");
        xr_packed_curve(io);
        xr_asset(io, "texture");
        xr_leave(io);
    }
}

/* Moves `at` past so many curves. Returns false if the bytes are not such curves. */
static bool skip_curves(xr_bytes bytes, size_t *at, size_t count)
{
    enum { HEAD_SIZE = 4, STEP_KEY_SIZE = 9, KEY_SIZE = 23 };
    for (; count > 0; count--) {
        if (*at + HEAD_SIZE > bytes.size || bytes.data[*at] > XR_EXTEND ||
            bytes.data[*at + 1] > XR_EXTEND)
            return false;
        size_t keys = xr_u16(bytes.data + *at + 2);
        for (*at += HEAD_SIZE; keys > 0; keys--) {
            if (*at + STEP_KEY_SIZE > bytes.size)
                return false;
            *at += bytes.data[*at + STEP_KEY_SIZE - 1] == XR_STEP ? STEP_KEY_SIZE : KEY_SIZE;
        }
    }
    return true;
}

/* The format has no mark of its own, so the curves must end exactly where the file does. */
static bool recognise(xr_bytes bytes)
{
    const uint32_t version = bytes.size >= 4 ? xr_u32(bytes.data) : 0;
    const bool has_map = version == VERSION_WITH_COLOR_MAP;
    bool fits = version == 1 || has_map;
    size_t at = 4;
    for (size_t i = 0; fits && i < COLORS; i++) {
        at += 4;
        fits = skip_curves(bytes, &at, 3);
    }
    if (!fits || !skip_curves(bytes, &at, PLAIN_CURVES + (has_map ? 1 : 0)))
        return false;
    if (has_map && at < bytes.size)
        return at + strnlen((const char *)bytes.data + at, bytes.size - at) + 1 == bytes.size;
    return !has_map && at == bytes.size;
}

XR_FORMAT(ppe, ".ppe", recognise, .layout = layout, .summarise = xr_summarise_version,
          .list_references = xr_refer_to_textures);
