#include "texture/picture.h"

#include "texture/jpeg_read.h"
#include "texture/png_read.h"
#include "texture/tga_read.h"

#define SAVE_AS_PNG "save it as PNG or TGA in an image editor"

typedef struct {
    const char *name;
    size_t at;
    const char *signature;
    bool (*read)(const xr_picture_reader *reader);
    const char *advice; /* for a format that is not read */
} picture_format;

static const picture_format formats[] = {
    {"PNG", 0, "\x89PNG", xr_read_png, NULL},
    {"JPEG", 0, "\xff\xd8", xr_read_jpeg, NULL},
    {"WebP", 8, "WEBP", NULL, SAVE_AS_PNG ", or convert it with `dwebp`"},
    {"KTX2", 0, "\xabKTX 20", NULL, "convert it to PNG with `ktx extract`"},
    {"KTX", 0, "\xabKTX 11", NULL, "use the picture that it was made from"},
    {"DDS", 0, "DDS ", NULL, "convert it to PNG with xr-dds2png"},
    {"BMP", 0, "BM", NULL, SAVE_AS_PNG},
    {"GIF", 0, "GIF8", NULL, SAVE_AS_PNG},
    {"TIFF", 0, "II*", NULL, SAVE_AS_PNG},
    {"TIFF", 0, "MM", NULL, SAVE_AS_PNG},
    {"PSD", 0, "8BPS", NULL, SAVE_AS_PNG},
    {"EXR", 0, "\x76\x2f\x31\x01", NULL, SAVE_AS_PNG},
    {"AVIF", 4, "ftypavi", NULL, SAVE_AS_PNG},
    {"HEIC", 4, "ftyphei", NULL, SAVE_AS_PNG},
};

static const picture_format *find_format(xr_bytes file)
{
    static const picture_format tga = {.name = "TGA", .read = xr_read_tga};
    for (const picture_format *format = formats; format < formats + XR_COUNT(formats); format++) {
        const size_t size = strlen(format->signature);
        if (file.size >= format->at + size &&
            memcmp(file.data + format->at, format->signature, size) == 0)
            return format;
    }
    return xr_looks_like_tga(file) ? &tga : NULL;
}

bool xr_read_picture(xr_bytes file, xr_arena *arena, xr_picture *picture, xr_error *error)
{
    *picture = (xr_picture){0};
    const picture_format *const format = find_format(file);
    if (format && format->read)
        return format->read(&(xr_picture_reader){format->name, file, arena, picture, error});
    if (format)
        return xr_fail(error,
                       "the picture is in %s format, and xr reads only PNG, TGA and JPEG; %s",
                       format->name, format->advice);
    if (file.size == 0)
        return xr_fail(error, "the file is empty; copy or export the picture again");
    return xr_fail(error, "this is not a PNG, TGA or JPEG file; if it is a picture, " SAVE_AS_PNG);
}
