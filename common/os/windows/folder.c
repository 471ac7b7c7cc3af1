/* Changes and lists the names in folders, and locks files against other xr programs. */
#include "native.h"

#include "os/thread.h"

#include <stdio.h>
#include <string.h>

/* A virus scanner or another xr program may hold a file open for a moment, so a refusal is tried
 * again for half a second. */
enum { TRIES = 10, PAUSE_IN_MILLISECONDS = 50 };

/* Windows says only that access is denied when a file that is to be replaced or moved is open. */
static bool is_in_use(const native_path *path)
{
    HANDLE handle = CreateFileW(path->text, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(handle);
    return false;
}

/* Windows also knows walk_fast.omf as WALK_F~1.OMF, and a file of that name would replace it. */
static bool is_short_name(const native_path *path)
{
    const wchar_t *const name = wcsrchr(path->text, L'\\') + 1;
    WIN32_FIND_DATAW found;
    HANDLE search = wcschr(name, L'~') ? FindFirstFileW(path->text, &found) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return CompareStringOrdinal(name, -1, found.cFileName, -1, TRUE) != CSTR_EQUAL;
}

bool xr_os_rename(const char *from, const char *to)
{
    native_path source, target;
    if (!to_native_path(from, &source) || !to_native_path(to, &target))
        return false;
    if (is_short_name(&target)) {
        errno = NAME_IS_AN_ALIAS;
        return false;
    }
    for (int32_t tried = 1;; tried++) {
        if (MoveFileExW(source.text, target.text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        fail_with_last_error();
        if (errno == EACCES && (is_in_use(&target) || is_in_use(&source)))
            errno = FILE_IS_IN_USE;
        if ((errno != FILE_IS_IN_USE && errno != EACCES) || tried == TRIES)
            return false;
        Sleep(PAUSE_IN_MILLISECONDS);
    }
}

/* Windows would link a file that another program has open, but then refuse to remove the link. */
bool xr_os_link(const char *existing, const char *added)
{
    native_path source, target;
    if (!to_native_path(existing, &source) || !to_native_path(added, &target))
        return false;
    for (int32_t tried = 1; is_in_use(&source); tried++) {
        errno = FILE_IS_IN_USE;
        if (tried == TRIES)
            return false;
        Sleep(PAUSE_IN_MILLISECONDS);
    }
    return CreateHardLinkW(target.text, source.text, NULL) || fail_with_last_error();
}

bool xr_os_remove(const char *path)
{
    native_path native;
    return to_native_path(path, &native) && (DeleteFileW(native.text) || fail_with_last_error());
}

bool xr_os_make_folder(const char *path)
{
    native_path native;
    return to_native_path(path, &native) &&
           (CreateDirectoryW(native.text, NULL) || fail_with_last_error());
}

bool xr_os_remove_folder(const char *path)
{
    native_path native;
    return to_native_path(path, &native) &&
           (RemoveDirectoryW(native.text) || fail_with_last_error());
}

bool xr_os_list_folder(const char *path,
                       void (*take)(void *context, const char *name, xr_status hint), void *context)
{
    native_path pattern;
    WIN32_FIND_DATAW found;
    if (!to_native_path(path, &pattern))
        return false;
    const size_t size = wcslen(pattern.text);
    wcscpy(pattern.text + size - (pattern.text[size - 1] == L'\\'), L"\\*");
    HANDLE search =
        FindFirstFileExW(pattern.text, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) /* an empty drive has not even `.` */
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with_last_error();
    do {
        char name[3 * MAX_PATH];
        const bool is_plain = !(found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT);
        const bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        if (to_utf8(found.cFileName, name, sizeof name) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0)
            take(
                context, name,
                (xr_status){.is_file = is_plain && !is_folder, .is_folder = is_plain && is_folder});
    } while (FindNextFileW(search, &found));
    const bool is_whole = GetLastError() == ERROR_NO_MORE_FILES || fail_with_last_error();
    FindClose(search);
    return is_whole;
}

/* A file that is held open cannot be replaced, so the lock is a mutex that is named after its path.
 * Windows releases it if the program is killed. */
static int lock_path(const char *path)
{
    char real[XR_PATH_SIZE], name[32];
    native_path native;
    if (!xr_os_real_path(path, real) || !to_native_path(real, &native))
        return XR_NO_LOCK;
    snprintf(name, sizeof name, "xr-%016llx", (unsigned long long)hash_of_path(native.text));
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (!mutex)
        return XR_NO_LOCK;
    WaitForSingleObject(mutex, INFINITE);
    xr_locks_held++;
    return HandleToLong(mutex);
}

int xr_lock_file(const char *path)
{
    return xr_status_of(path).is_file ? lock_path(path) : XR_NO_LOCK;
}

int xr_lock_folder(const char *path)
{
    return xr_status_of(path).is_folder ? lock_path(path) : XR_NO_LOCK;
}

void xr_release_lock(int lock)
{
    if (lock == XR_NO_LOCK)
        return;
    xr_locks_held--;
    ReleaseMutex(LongToHandle(lock));
    CloseHandle(LongToHandle(lock));
}
