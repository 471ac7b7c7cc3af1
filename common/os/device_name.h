/* Windows takes some file names for devices. Every system knows them, so that the names which xr
 * makes up are the same everywhere. */
#ifndef XR_OS_DEVICE_NAME_H
#define XR_OS_DEVICE_NAME_H

#include <stddef.h>

/* Returns 3 for `con` or `Aux.ogf`, and so on, and 0 for a name that stands for no device. */
size_t xr_device_name_length(const char *name, size_t size);

#endif
