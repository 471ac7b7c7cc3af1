#include "os/device_name.h"

#include <string.h>
#include <strings.h>

/* Such a name stands for a device in every folder, and with any extension. */
size_t xr_device_name_length(const char *name, size_t size)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    const char *const dot = memchr(name, '.', size);
    size_t stem = dot ? (size_t)(dot - name) : size;
    while (stem > 0 && name[stem - 1] == ' ')
        stem--;
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++)
        if (strlen(devices[i]) == stem && strncasecmp(name, devices[i], stem) == 0)
            return stem;
    if (stem != 4 || name[3] < '1' || name[3] > '9')
        return 0;
    return strncasecmp(name, "com", 3) == 0 || strncasecmp(name, "lpt", 3) == 0 ? stem : 0;
}
