#include "base/file_set.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    char text[2 * sizeof "ffffffffffffffff"];
} identity;

static identity identity_of(xr_status file)
{
    identity key;
    snprintf(key.text, sizeof key.text, "%" PRIx64 ":%" PRIx64, file.device, file.inode);
    return key;
}

void xr_add_to_file_set(xr_file_set *set, xr_status file)
{
    const identity key = identity_of(file);
    const char *const copy =
        file.exists ? xr_copy(set->identities.arena, key.text, strlen(key.text)) : NULL;
    if (copy)
        xr_names_add(&set->identities, copy);
}

bool xr_is_in_file_set(const xr_file_set *set, xr_status file)
{
    if (!file.exists || set->identities.count == 0)
        return false;
    const identity key = identity_of(file);
    return xr_names_find(&set->identities, key.text) != NULL;
}
