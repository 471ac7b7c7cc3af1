/* Tells what a path leads to. */
#include "native.h"

#include <string.h>

static HANDLE open_to_look(const char *path, DWORD flags)
{
    native_path native;
    if (!to_native_path(path, &native))
        return INVALID_HANDLE_VALUE;
    HANDLE handle = CreateFileW(native.text, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        fail_with_last_error();
    return handle;
}

/* A junction counts as a symlink. A file that a cloud drive has yet to fetch does not. */
static bool is_symlink(HANDLE handle, DWORD attributes)
{
    FILE_ATTRIBUTE_TAG_INFO found;
    return attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &found, sizeof found) &&
           IsReparseTagNameSurrogate(found.ReparseTag);
}

/* Some network and cloud drives give every file the number 0, and there only paths tell them apart.
 */
static uint64_t number_of(HANDLE handle, const BY_HANDLE_FILE_INFORMATION *found)
{
    const uint64_t number = (uint64_t)found->nFileIndexHigh << 32 | found->nFileIndexLow;
    if (number != 0 && number != UINT64_MAX)
        return number;
    native_path path;
    const DWORD size = GetFinalPathNameByHandleW(handle, path.text, XR_PATH_SIZE,
                                                 FILE_NAME_OPENED | VOLUME_NAME_NT);
    return size > 0 && size < XR_PATH_SIZE ? hash_of_path(CharLowerW(path.text)) : number;
}

static xr_status status_of_handle(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &found))
        return (xr_status){.exists = true}; /* a pipe or a device */
    const bool is_link = is_symlink(handle, found.dwFileAttributes);
    const bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (xr_status){.device = found.dwVolumeSerialNumber,
                       .inode = number_of(handle, &found),
                       .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                       .links = found.nNumberOfLinks,
                       .mode = found.dwFileAttributes,
                       .exists = true,
                       .is_file = !is_link && !is_folder,
                       .is_folder = !is_link && is_folder,
                       .is_symlink = is_link};
}

static xr_status status_of_path(const char *path, DWORD flags)
{
    HANDLE handle = open_to_look(path, flags);
    if (handle == INVALID_HANDLE_VALUE)
        return (xr_status){0};
    const xr_status status = status_of_handle(handle);
    CloseHandle(handle);
    return status;
}

xr_status xr_status_of(const char *path)
{
    return status_of_path(path, 0);
}

xr_status xr_os_status_unfollowed(const char *path)
{
    return status_of_path(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

xr_status xr_os_status_of_open(xr_descriptor file)
{
    return status_of_handle(handle_of(file));
}

bool xr_is_special(const char *path)
{
    const xr_status found = xr_status_of(path);
    return found.exists && !found.is_file;
}

bool xr_os_may_write(const char *path)
{
    const xr_status found = xr_status_of(path);
    if (found.exists)
        errno = EACCES;
    return found.exists && !(found.mode & FILE_ATTRIBUTE_READONLY);
}

bool xr_os_real_path(const char *path, char real[XR_PATH_SIZE])
{
    native_path native;
    HANDLE handle = open_to_look(path, 0);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    const DWORD size = GetFinalPathNameByHandleW(handle, native.text, XR_PATH_SIZE, 0);
    CloseHandle(handle);
    /* Some drives cannot tell, and those have no symlinks. */
    if ((size == 0 || size >= XR_PATH_SIZE) && !to_native_path(path, &native))
        return false;
    const bool is_share = wcsncmp(native.text, L"\\\\?\\UNC\\", 8) == 0;
    if (!to_utf8(native.text + (is_share ? 6 : 4), real, XR_PATH_SIZE))
        return false;
    for (char *at = real; *at; at++)
        if (*at == '\\' || (is_share && at == real))
            *at = '/';
    return true;
}

bool xr_os_follow_symlinks(char path[XR_PATH_SIZE])
{
    return !xr_os_status_unfollowed(path).is_symlink || xr_os_real_path(path, path);
}
