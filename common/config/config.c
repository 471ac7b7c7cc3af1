/* Looks things up in a config, and notes its faults. */
#include "config/config.h"

#include "record/escape.h"

#include <stdlib.h>

xr_section *xr_find_section(const xr_config *config, const char *name)
{
    const xr_named *const known = xr_names_find(&config->positions, name);
    xr_section *const section = known ? config->named.items[known->value] : NULL;
    return section && section->is_defined && !section->is_deleted ? section : NULL;
}

static int compare_with_key(const void *name, const void *key)
{
    return strcmp(name, (*(const xr_config_key *const *)key)->name);
}

const xr_config_key *xr_find_key(const xr_section *section, const char *name)
{
    if (!section || section->keys.count == 0)
        return NULL;
    const xr_config_key *const *const found = bsearch(
        name, section->keys.items, section->keys.count, sizeof(xr_config_key *), compare_with_key);
    return found ? *found : NULL;
}

const char *xr_included_name(xr_arena *arena, const char *from, xr_text include)
{
    const char *const slash = strrchr(from, '\\');
    char *const name = xr_sprintf(arena, "%.*s%.*s", slash ? (int)(slash + 1 - from) : 0, from,
                                  (int)include.size, include.data);
    size_t size = 0, removable = 0; /* a `..` that leads above the start stays */
    for (const char *part = name; *part;) {
        const xr_text step = {part, strcspn(part, "\\/")};
        const bool goes_up = xr_is(step, "..");
        part += step.size + (part[step.size] != '\0');
        if (goes_up && removable > 0) {
            while (size > 0 && name[--size] != '\\') {
            }
            removable--;
        } else if (step.size > 0 && !xr_is(step, ".")) {
            if (size > 0)
                name[size++] = '\\';
            memmove(name + size, step.data, step.size);
            size += step.size;
            removable += !goes_up;
        }
    }
    name[size] = '\0';
    return name;
}

xr_config_fault *xr_add_fault(xr_config *config, xr_config_fault_kind kind, bool is_fatal,
                              xr_config_place place, const char *format, ...)
{
    xr_error message;
    XR_FORMAT_INTO(message, format);
    XR_APPEND(config->arena, config->faults,
              (xr_config_fault){kind, is_fatal, place,
                                .message = xr_sprintf(config->arena, "%s", message.text)});
    return &config->faults.items[config->faults.count - 1];
}

const char *xr_shown_name(const xr_config *config, xr_text name)
{
    return xr_escaped(config->arena, xr_copy(config->arena, name.data, xr_min(name.size, 100)),
                      XR_AS_TEXT);
}
