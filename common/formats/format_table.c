#include "formats/format_table.h"

#include "base/path.h"
#include "record/chunk.h"

#define SIGNATURE(name) &xr_##name##_signature,
#define FORMAT(name) &xr_##name##_format,

static const xr_signature *const signatures[] = {XR_EACH_FORMAT(SIGNATURE)};

static bool has_chunks(xr_bytes bytes)
{
    return bytes.size > 0 && xr_is_chunk_list(bytes) && xr_u64(bytes.data) != 0;
}

/* All the libraries end in .xr, so only the whole name tells which of them a file is meant to be.
 */
static bool is_named_as(const char *path, const xr_signature *signature)
{
    return !xr_has_extension(path, ".xr") ||
           xr_word_index(signature->extensions, xr_text_of(xr_base_name(path))) >= 0;
}

const xr_signature *xr_identify(xr_bytes bytes, const char *path)
{
    const xr_signature *by_extension = NULL;
    const xr_file_name name = xr_file_name_of(path ? path : "");
    for (size_t i = 0; path && signatures[i]->recognise; i++) {
        if (!xr_name_has_extension(&name, signatures[i]->extensions))
            continue;
        if (signatures[i]->recognise(bytes))
            return signatures[i];
        if (!by_extension && is_named_as(path, signatures[i]))
            by_extension = signatures[i];
    }
    for (size_t i = 0; signatures[i]->recognise; i++)
        /* Much text looks like a config, so that does not outweigh another extension. */
        if (signatures[i]->recognise(bytes) &&
            !(by_extension && signatures[i] == &xr_ltx_signature))
            return signatures[i];
    if (by_extension)
        return by_extension;
    return has_chunks(bytes) ? &xr_chunks_signature : &xr_raw_signature;
}

const xr_signature *xr_signature_named(xr_text name)
{
    for (size_t i = 0; i < XR_COUNT(signatures); i++)
        if (xr_is_any_case(name, signatures[i]->name))
            return signatures[i];
    return NULL;
}

bool xr_has_known_extension(const char *path)
{
    for (size_t i = 0; i < XR_COUNT(signatures); i++)
        if (xr_has_extension(path, signatures[i]->extensions))
            return true;
    return false;
}

xr_formats xr_all_formats(void)
{
    return (xr_formats){{XR_EACH_FORMAT(FORMAT) NULL}};
}

xr_formats xr_formats_of_kinds(uint32_t kinds)
{
    const xr_formats all = xr_all_formats();
    xr_formats chosen = {0};
    for (size_t i = 0, count = 0; all.items[i]; i++)
        if (all.items[i]->kind & kinds)
            chosen.items[count++] = all.items[i];
    return chosen;
}

const xr_format *xr_find_format(const xr_formats *formats, const xr_signature *signature)
{
    const xr_format *const *format = formats->items;
    while (*format && (*format)->signature != signature)
        format++;
    return *format;
}

bool xr_fail_on_format(xr_error *error, const xr_signature *found, const xr_formats *wanted)
{
    xr_buffer names = {0};
    for (const xr_format *const *format = wanted->items; *format; format++)
        if ((*format)->signature->recognise)
            xr_putf(&names, "%s%s", names.size > 0 ? "," : "", (*format)->name);
    xr_error cause = {0};
    xr_fail(&cause, "the format is %s; expected %s%s", found->recognise ? found->name : "not known",
            strchr(xr_buffer_string(&names), ',') ? "one of " : "", xr_buffer_string(&names));
    xr_buffer_free(&names);
    cause.kind = XR_WRONG_FORMAT;
    return xr_pass_on(error, &cause);
}

const xr_format *xr_recognise(xr_bytes bytes, const char *path, const xr_formats *wanted,
                              xr_error *error)
{
    const xr_signature *const signature = xr_identify(bytes, path);
    const xr_format *const format = xr_find_format(wanted, signature);
    if (!format)
        xr_fail_on_format(error, signature, wanted);
    return format;
}
