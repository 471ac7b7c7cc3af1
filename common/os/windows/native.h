/* What the files of this folder share: the way between xr's paths, descriptors and errors, and
 * those of Windows. */
#ifndef XR_OS_NATIVE_H
#define XR_OS_NATIVE_H

#include "os/file.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>

/* The meanings that xr_os_error_text gives to three values of errno. */
enum { FILE_IS_IN_USE = ETXTBSY, NAME_IS_FORBIDDEN = EILSEQ, NAME_IS_AN_ALIAS = EMLINK };

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct {
    wchar_t text[XR_PATH_SIZE + 8];
} native_path;

/* Makes the absolute form that starts with `\\?\`, which may be longer than 260 letters. Fails if
 * Windows would take a part of the path for something else, as it does with `con`, `a:b` and `x.`.
 */
bool to_native_path(const char *path, native_path *native);
/* Both return false if the result, with its NUL, does not fit in `room` units. */
bool to_utf8(const wchar_t *wide, char *out, size_t room);
bool to_wide(const char *utf8, wchar_t *out, size_t room);

uint64_t hash_of_path(const wchar_t *path);

/* Sets errno from the last error of Windows, and returns false. */
bool fail_with_last_error(void);

/* A descriptor is a handle, which always fits in 32 bits and is never 0, 1 or 2. */
static inline HANDLE handle_of(xr_descriptor file)
{
    static const DWORD standard[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return file >= XR_STDIN && file <= XR_STDERR ? GetStdHandle(standard[file])
                                                 : LongToHandle(file);
}

static inline bool is_console(HANDLE handle)
{
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode);
}

#endif
