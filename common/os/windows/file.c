/* Opens, reads and writes files. Each is opened so that others may still rename or delete it. */
#include "native.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_TRANSFER = 1 << 24, CONSOLE_PIECE = 4096 };
/* What a POSIX shell reports for a program whose reader has gone. */
enum { EXIT_ON_CLOSED_PIPE = 141 };

static xr_descriptor open_as(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    native_path native;
    if (!to_native_path(path, &native))
        return XR_NOT_OPEN;
    HANDLE handle = CreateFileW(native.text, access, SHARE_ALL, NULL, creation, flags, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return HandleToLong(handle);
    fail_with_last_error();
    if (errno == EACCES && xr_status_of(path).is_folder)
        errno = creation == CREATE_NEW ? EEXIST : EISDIR;
    return XR_NOT_OPEN;
}

/* This does nothing to a file that was opened without the right to delete it. */
static void set_deleted_on_close(xr_descriptor file, bool is_deleted)
{
    FILE_DISPOSITION_INFO fate = {is_deleted};
    SetFileInformationByHandle(handle_of(file), FileDispositionInfo, &fate, sizeof fate);
}

/* Windows has no nameless files. Instead a new file is marked for deletion until xr_os_close, so
 * that a program that is killed leaves no half of one behind. */
static xr_descriptor create(const char *path)
{
    const xr_descriptor file =
        open_as(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES | DELETE, CREATE_NEW, 0);
    if (file != XR_NOT_OPEN)
        set_deleted_on_close(file, true);
    return file;
}

xr_descriptor xr_os_open(const char *path, xr_open_mode mode)
{
    const DWORD access = mode == XR_TO_READ ? GENERIC_READ : FILE_GENERIC_WRITE & ~FILE_WRITE_DATA;
    return mode == XR_TO_CREATE ? create(path) : open_as(path, access, OPEN_EXISTING, 0);
}

xr_descriptor xr_os_create_nameless(const char *folder)
{
    (void)folder;
    return XR_NOT_OPEN;
}

bool xr_os_give_name(xr_descriptor file, const char *path)
{
    (void)file;
    (void)path;
    errno = ENOSYS;
    return false;
}

const char *xr_os_scratch_folder(void)
{
    const char *const folder = xr_environment("TEMP");
    return folder[0] ? folder : ".";
}

xr_descriptor xr_os_create_scratch(void)
{
    xr_descriptor file = XR_NOT_OPEN;
    errno = EEXIST;
    for (uint32_t attempt = 0; file == XR_NOT_OPEN && errno == EEXIST; attempt++) {
        char path[XR_PATH_SIZE];
        snprintf(path, sizeof path, "%s/xr-%u-%u", xr_os_scratch_folder(), xr_process_id(),
                 attempt);
        file = open_as(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    }
    return file;
}

bool xr_os_close(xr_descriptor file)
{
    if (file <= XR_STDERR)
        return true;
    set_deleted_on_close(file, false);
    return CloseHandle(handle_of(file)) || fail_with_last_error();
}

static DWORD transfer_size(size_t size)
{
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

/* `place` may be NULL. The end of a pipe is reported as an error, and so is that of a file when a
 * place is given. */
static int64_t read_some(HANDLE handle, void *out, size_t size, OVERLAPPED *place)
{
    DWORD got = 0;
    if (ReadFile(handle, out, transfer_size(size), &got, place) ||
        GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF)
        return got;
    fail_with_last_error();
    return -1;
}

int64_t xr_os_read(xr_descriptor file, void *out, size_t size)
{
    return read_some(handle_of(file), out, size, NULL);
}

static OVERLAPPED place_at(uint64_t offset)
{
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

/* Unlike pread, this moves the file's position. No file is read in both ways. */
int64_t xr_os_read_at(xr_descriptor file, uint64_t offset, void *out, size_t size)
{
    OVERLAPPED place = place_at(offset);
    return read_some(handle_of(file), out, size, &place);
}

/* A console takes UTF-16 whatever its code page is. A letter that is cut in two between calls waits
 * here for its other bytes. */
static bool write_to_console(HANDLE console, const char *text, size_t size)
{
    static _Thread_local char piece[CONSOLE_PIECE + 4];
    static _Thread_local size_t waiting;
    wchar_t wide[CONSOLE_PIECE + 4];
    while (size > 0) {
        const size_t taken = size < CONSOLE_PIECE ? size : CONSOLE_PIECE, count = waiting + taken;
        memcpy(piece + waiting, text, taken);
        text += taken;
        size -= taken;
        size_t last = count - 1;
        while (last > 0 && count - last < 3 && ((uint8_t)piece[last] & 0xc0) == 0x80)
            last--;
        const uint8_t lead = (uint8_t)piece[last];
        const size_t needed = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
        waiting = count - last < needed ? count - last : 0;
        const int length =
            MultiByteToWideChar(CP_UTF8, 0, piece, (int)(count - waiting), wide, CONSOLE_PIECE + 4);
        memmove(piece, piece + count - waiting, waiting);
        if (length > 0 && !WriteConsoleW(console, wide, (DWORD)length, &(DWORD){0}, NULL))
            return fail_with_last_error();
    }
    return true;
}

bool xr_os_write(xr_descriptor file, const void *data, size_t size)
{
    HANDLE handle = handle_of(file);
    if (file <= XR_STDERR && is_console(handle))
        return write_to_console(handle, data, size);
    for (size_t done = 0; done < size;) {
        DWORD written = 0;
        if (WriteFile(handle, (const char *)data + done, transfer_size(size - done), &written,
                      NULL))
            done += written;
        else if (GetLastError() == ERROR_NO_DATA || GetLastError() == ERROR_BROKEN_PIPE ||
                 GetLastError() == ERROR_PIPE_NOT_CONNECTED)
            _Exit(EXIT_ON_CLOSED_PIPE);
        else
            return fail_with_last_error();
    }
    return true;
}

static bool seek(xr_descriptor file, int64_t distance, DWORD from, LARGE_INTEGER *reached)
{
    return SetFilePointerEx(handle_of(file), (LARGE_INTEGER){.QuadPart = distance}, reached,
                            from) ||
           fail_with_last_error();
}

bool xr_os_write_at(xr_descriptor file, uint64_t offset, const void *data, size_t size)
{
    LARGE_INTEGER before;
    return seek(file, 0, FILE_CURRENT, &before) && seek(file, (int64_t)offset, FILE_BEGIN, NULL) &&
           xr_os_write(file, data, size) && seek(file, before.QuadPart, FILE_BEGIN, NULL);
}

bool xr_os_is_at_start(xr_descriptor file)
{
    LARGE_INTEGER position;
    return seek(file, 0, FILE_CURRENT, &position) && position.QuadPart == 0;
}

/* Windows does not replace a file while it is mapped, which an edit in place needs. */
void *xr_os_map(xr_descriptor file, size_t size)
{
    (void)file;
    (void)size;
    return NULL;
}

void xr_os_unmap(void *memory, size_t size)
{
    (void)memory;
    (void)size;
}

/* The new file gets its access rights from its folder, and these attributes from the old one. */
void xr_os_copy_permissions(xr_descriptor file, xr_status old)
{
    FILE_BASIC_INFO kept = {.FileAttributes =
                                FILE_ATTRIBUTE_ARCHIVE |
                                (old.mode & (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM))};
    SetFileInformationByHandle(handle_of(file), FileBasicInfo, &kept, sizeof kept);
}

bool xr_os_sync(xr_descriptor file)
{
    return FlushFileBuffers(handle_of(file)) || fail_with_last_error();
}

/* A folder cannot be flushed, but xr_os_rename writes its change through to the disk. */
bool xr_os_sync_path(const char *path)
{
    if (xr_status_of(path).is_folder)
        return true;
    const xr_descriptor file = open_as(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    if (file == XR_NOT_OPEN)
        return false;
    const bool is_synced = xr_os_sync(file);
    return xr_os_close(file) && is_synced;
}
