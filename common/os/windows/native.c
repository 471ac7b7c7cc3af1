#include "native.h"

#include "os/device_name.h"

#include <ctype.h>
#include <string.h>

bool to_utf8(const wchar_t *wide, char *out, size_t room)
{
    errno = ENAMETOOLONG;
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, out, (int)room, NULL, NULL) > 0;
}

bool to_wide(const char *utf8, wchar_t *out, size_t room)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, utf8, -1, out, (int)room) > 0 ||
           fail_with_last_error();
}

uint64_t hash_of_path(const wchar_t *path)
{
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (; *path; path++)
        hash = (hash ^ *path) * 0x100000001b3U;
    return hash;
}

bool fail_with_last_error(void)
{
    static const struct {
        DWORD code;
        int number;
    } meanings[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},
        {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},
        {ERROR_NOT_READY, ENOENT},
        {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
        {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_FILE_TOO_LARGE, EFBIG},
        {ERROR_SHARING_VIOLATION, FILE_IS_IN_USE},
        {ERROR_LOCK_VIOLATION, FILE_IS_IN_USE},
        {ERROR_USER_MAPPED_FILE, FILE_IS_IN_USE},
        {ERROR_INVALID_NAME, NAME_IS_FORBIDDEN},
        {ERROR_NO_UNICODE_TRANSLATION, NAME_IS_FORBIDDEN},
        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
        {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_NOT_SAME_DEVICE, EXDEV},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
        {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
        {ERROR_INVALID_HANDLE, EBADF},
    };
    const DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++)
        if (meanings[i].code == code)
            errno = meanings[i].number;
    return false;
}

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

size_t xr_os_root_length(const char *path)
{
    size_t size = 0;
    if (isalpha((uint8_t)path[0]) && path[1] == ':' && is_slash(path[2])) {
        size = 2;
    } else if (is_slash(path[0]) && is_slash(path[1])) { /* a server and its share */
        size = 2 + strcspn(path + 2, "/\\");
        size += path[size] ? 1 + strcspn(path + size + 1, "/\\") : 0;
    }
    return size + strspn(path + size, "/\\");
}

static bool is_allowed_name(const char *name, size_t size)
{
    if (size == 0 || (size <= 2 && strspn(name, ".") == size))
        return true;
    for (size_t i = 0; i < size; i++)
        if ((uint8_t)name[i] < ' ' || strchr("<>:\"|?*", name[i]))
            return false;
    return name[size - 1] != '.' && name[size - 1] != ' ' && xr_device_name_length(name, size) == 0;
}

bool to_native_path(const char *path, native_path *native)
{
    wchar_t given[XR_PATH_SIZE], full[XR_PATH_SIZE];
    if (strcmp(path, "/dev/null") == 0)
        return wcscpy(native->text, L"\\\\.\\NUL");
    for (const char *at = path + xr_os_root_length(path); *at; at += *at != '\0') {
        const size_t size = strcspn(at, "/\\");
        errno = NAME_IS_FORBIDDEN;
        if (!is_allowed_name(at, size))
            return false;
        at += size;
    }
    if (!to_wide(path[0] ? path : ".", given, XR_PATH_SIZE))
        return false;
    const DWORD size = GetFullPathNameW(given, XR_PATH_SIZE, full, NULL);
    errno = ENAMETOOLONG;
    if (size == 0 || size >= XR_PATH_SIZE)
        return size == 0 && fail_with_last_error();
    const bool is_share = full[0] == L'\\';
    wcscat(wcscpy(native->text, is_share ? L"\\\\?\\UNC" : L"\\\\?\\"), full + is_share);
    return true;
}
