/* Starts the program with its arguments in UTF-8, and gives it the console and Ctrl-C. */
#include "native.h"

#include "os/thread.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static char **environment;

/* The lists last as long as the program. */
static char **in_utf8(wchar_t **wide)
{
    size_t count = 0;
    while (wide[count])
        count++;
    char **const list = calloc(count + 1, sizeof *list);
    for (size_t i = 0; list && i < count; i++) {
        const size_t room = 3 * wcslen(wide[i]) + 1;
        if (!(list[i] = malloc(room)) || !to_utf8(wide[i], list[i], room))
            abort();
    }
    if (!list)
        abort();
    return list;
}

/* Makes the console obey the escape codes for colour and for erasing a line. */
static void allow_escape_codes(xr_descriptor stream)
{
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(stream), &mode))
        SetConsoleMode(handle_of(stream),
                       mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int main(int argc, char **argv);
int wmain(int argc, wchar_t **argv, wchar_t **variables);

int wmain(int argc, wchar_t **argv, wchar_t **variables)
{
    char **const arguments = in_utf8(argv);
    environment = in_utf8(variables);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); /* it is buffered if it is no console */
    allow_escape_codes(XR_STDOUT);
    allow_escape_codes(XR_STDERR);
    return main(argc, arguments);
}

const char *xr_environment(const char *variable)
{
    const size_t size = strlen(variable);
    for (char **entry = environment; *entry; entry++)
        if (_strnicmp(*entry, variable, size) == 0 && (*entry)[size] == '=')
            return *entry + size + 1;
    return "";
}

uint32_t xr_process_id(void)
{
    return GetCurrentProcessId();
}

int64_t xr_clock_seconds(void)
{
    return time(NULL);
}

const char *xr_os_error_text(int number)
{
    if (number == FILE_IS_IN_USE)
        return "another program has the file open; close the game or the editor, and try again";
    if (number == NAME_IS_FORBIDDEN)
        return "Windows forbids that name: no part may be con, nul, aux, prn, com1 or the like, "
               "end in a dot or a space, or have one of <>:\"|?*";
    if (number == NAME_IS_AN_ALIAS)
        return "Windows has given that name to another file as its short name; use another folder";
    return number == ENAMETOOLONG ? "File name too long" : strerror(number);
}

/* Windows gives the byte 0x98 a control character, although Windows-1251 does not define it. */
size_t xr_os_recode(xr_recoding direction, const char *text, size_t size, char **out)
{
    enum { CYRILLIC = 1251, UNDEFINED = 0x98 };
    const bool is_to_utf8 = direction == XR_CP1251_TO_UTF8;
    size_t done = 0;
    for (size_t length = 1; done < size; done += length) {
        const uint8_t lead = (uint8_t)text[done];
        wchar_t letter = 0;
        BOOL is_lacking = FALSE;
        length = is_to_utf8 || lead < 0x80 ? 1 : lead < 0xe0 ? 2 : 3;
        if (length > size - done ||
            MultiByteToWideChar(is_to_utf8 ? CYRILLIC : CP_UTF8, MB_ERR_INVALID_CHARS, text + done,
                                (int)length, &letter, 1) != 1 ||
            letter == UNDEFINED)
            break;
        const int written = is_to_utf8
                                ? WideCharToMultiByte(CP_UTF8, 0, &letter, 1, *out, 3, NULL, NULL)
                                : WideCharToMultiByte(CYRILLIC, WC_NO_BEST_FIT_CHARS, &letter, 1,
                                                      *out, 1, NULL, &is_lacking);
        if (written == 0 || is_lacking)
            break;
        *out += written;
    }
    return done;
}

void xr_allow_many_open_files(void)
{
}

/* The window of Git Bash is no console, but a pipe with a name like \msys-1888ae32e00d56aa-pty0. */
static bool is_git_bash(HANDLE handle)
{
    union {
        FILE_NAME_INFO found;
        wchar_t room[MAX_PATH];
    } name = {.room = {0}};
    return GetFileType(handle) == FILE_TYPE_PIPE &&
           GetFileInformationByHandleEx(handle, FileNameInfo, &name,
                                        sizeof name - sizeof(wchar_t)) &&
           (wcsstr(name.found.FileName, L"msys-") || wcsstr(name.found.FileName, L"cygwin-")) &&
           wcsstr(name.found.FileName, L"-pty");
}

bool xr_is_terminal(xr_descriptor stream)
{
    return is_console(handle_of(stream)) || is_git_bash(handle_of(stream));
}

xr_terminal_size xr_size_of_terminal(xr_descriptor stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(stream), &screen))
        return (xr_terminal_size){80, 24};
    return (xr_terminal_size){(size_t)(screen.srWindow.Right - screen.srWindow.Left + 1),
                              (size_t)(screen.srWindow.Bottom - screen.srWindow.Top + 1)};
}

bool xr_terminal_has_true_colour(void)
{
    return true;
}

static atomic_int holders;
static atomic_bool is_asked_to_end;

/* Windows calls this on a thread of its own, and ends the program when it returns. */
static BOOL WINAPI wait_for_holders(DWORD request)
{
    (void)request;
    is_asked_to_end = true;
    while (holders > 0)
        Sleep(10);
    return FALSE;
}

void xr_set_up_signals(void)
{
    SetConsoleCtrlHandler(wait_for_holders, TRUE);
}

xr_held_signals xr_hold_signals(void)
{
    holders++;
    xr_locks_held++;
    return (xr_held_signals){0};
}

bool xr_is_asked_to_end(const xr_held_signals *held)
{
    (void)held;
    return is_asked_to_end;
}

void xr_release_signals(const xr_held_signals *held)
{
    (void)held;
    xr_locks_held--;
    if (--holders == 0 && is_asked_to_end)
        ExitProcess(STATUS_CONTROL_C_EXIT);
}
