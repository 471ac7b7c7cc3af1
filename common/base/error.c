#include "base/error.h"

#include <errno.h>

bool xr_fail(xr_error *error, const char *format, ...)
{
    if (xr_failed(error))
        return false;
    XR_FORMAT_INTO(*error, format);
    error->kind = XR_OTHER_ERROR;
    error->path_size = 0;
    return false;
}

bool xr_pass_on(xr_error *error, const xr_error *cause)
{
    if (!xr_failed(error))
        *error = *cause;
    return false;
}

bool xr_fail_errno(xr_error *error, const char *subject)
{
    if (!subject)
        return xr_fail(error, "%s", xr_os_error_text(errno));
    return xr_fail(error, "%s: %s", subject, xr_os_error_text(errno));
}
