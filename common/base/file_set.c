#include "base/file_set.h"

#include <inttypes.h>
#include <stdio.h>

#define IDENTITY "%" PRIx64 ":%" PRIx64

void xr_add_to_file_set(xr_file_set *set, xr_status file)
{
    if (file.exists)
        xr_names_add(&set->identities,
                     xr_sprintf(set->identities.arena, IDENTITY, file.device, file.inode));
}

bool xr_is_in_file_set(const xr_file_set *set, xr_status file)
{
    if (!file.exists || set->identities.count == 0)
        return false;
    char key[2 * sizeof "ffffffffffffffff"];
    snprintf(key, sizeof key, IDENTITY, file.device, file.inode);
    return xr_names_find(&set->identities, key) != NULL;
}
