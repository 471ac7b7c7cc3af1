/* Converts between the keys of LTX text and the keys of its records. */
#include "formats/ltx.h"

#include "record/escape.h"

#define IN_ANY_FORMAT "format,source,damaged,end,layout,columns,rows,empty,raw,newline"

static bool is_reserved(xr_text name, const char *reserved)
{
    if (name.size <= XR_LONGEST_RESERVED_KEY && name.size > 0 && !memchr(name.data, '_', name.size))
        return xr_word_index(IN_ANY_FORMAT, name) >= 0 || xr_word_index(reserved, name) >= 0;
    return xr_is(name, "dumped_index") ||
           (name.size > strlen("stored_") && memcmp(name.data, "stored_", strlen("stored_")) == 0);
}

const char *xr_record_key_for(xr_arena *arena, xr_text name, const char *reserved)
{
    const bool hides = name.size > 0 && is_reserved(name, reserved);
    if (name.size > 0 && !hides && !xr_needs_escaping(name, XR_AS_LABEL))
        return xr_copy(arena, name.data, name.size);
    xr_buffer key = {0};
    if (hides || name.size == 0)
        xr_putf(&key, "%%%02X", name.size ? name.data[0] : 0);
    xr_escape(&key, (xr_text){name.data + hides, name.size - hides}, XR_AS_LABEL);
    return xr_keep_string(arena, &key);
}

bool xr_is_ltx_key(xr_text record_key)
{
    return !is_reserved(record_key, XR_LTX_OWN_KEYS);
}

const char *xr_name_of_ltx_key(xr_arena *arena, const char *record_key)
{
    xr_buffer name = {0};
    xr_unescape(&name, xr_text_of(record_key), XR_AS_LABEL, &(xr_error){0});
    return xr_keep_string(arena, &name);
}
