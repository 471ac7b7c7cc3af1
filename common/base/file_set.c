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
    if (file.exists)
        xr_names_add(&set->identities, xr_copy(set->identities.arena, key.text, strlen(key.text)));
}

bool xr_is_in_file_set(const xr_file_set *set, xr_status file)
{
    if (!file.exists || set->identities.count == 0)
        return false;
    const identity key = identity_of(file);
    return xr_names_find(&set->identities, key.text) != NULL;
}
