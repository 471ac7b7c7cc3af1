/* Does to a path on the command line what a POSIX shell has done already, but cmd and PowerShell
 * leave to the program. */
#include "native.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* cmd keeps the quotes of `set XR_GAMEDATA="my mod"`. PowerShell completes a folder as '.\my mod\',
 * which reaches a program as `.\my mod"`. */
static void remove_quotes(char *path)
{
    const size_t size = strlen(path);
    if (size < 2 || path[size - 1] != '"')
        return;
    path[size - 1] = path[0] == '"' ? '\0' : '/';
    if (path[0] == '"')
        memmove(path, path + 1, size - 1);
}

void xr_os_tidy_path(char *path)
{
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    remove_quotes(path);
    const size_t size = strlen(path);
    if (strncmp(path, "//?/UNC/", 8) == 0)
        memmove(path + 1, path + 7, size - 6);
    else if (strncmp(path, "//?/", 4) == 0 && size > 5 && path[5] == ':')
        memmove(path, path + 4, size - 3);
    else if (_stricmp(path, "nul") == 0)
        stpcpy(path, "/dev/null");
}

/* The letters that Windows matches are those of the short 8.3 name too, so `*.ogf` would also find
 * a.ogf_old. Both texts are in lower case. */
static bool matches(const wchar_t *pattern, const wchar_t *name)
{
    const wchar_t *star = NULL, *resume = NULL;
    while (*name) {
        if (*pattern == L'*') {
            star = ++pattern;
            resume = name;
        } else if (*pattern == *name || *pattern == L'?') {
            pattern++;
            name++;
        } else if (star) {
            pattern = star;
            name = ++resume;
        } else {
            return false;
        }
    }
    return pattern[wcsspn(pattern, L"*")] == L'\0';
}

typedef struct {
    const char *pattern;
    size_t start, end; /* of its first part that has a wildcard */
    void (*take)(void *context, const char *path);
    void *context;
} expansion;

static void expand_entry(void *context, const char *name, xr_status hint)
{
    const expansion *const state = context;
    const char *const part = state->pattern + state->start;
    const char *const rest = state->pattern + state->end;
    char path[XR_PATH_SIZE];
    wchar_t wanted[MAX_PATH], found[MAX_PATH];
    snprintf(path, sizeof path, "%.*s", (int)(rest - part), part);
    if ((name[0] == '.' && part[0] != '.') || (rest[0] && hint.is_file) ||
        !to_wide(path, wanted, MAX_PATH) || !to_wide(name, found, MAX_PATH) ||
        !matches(CharLowerW(wanted), CharLowerW(found)))
        return;
    snprintf(path, sizeof path, "%.*s%s%s", (int)state->start, state->pattern, name, rest);
    if (strpbrk(rest, "*?"))
        xr_os_expand_wildcards(path, state->take, state->context);
    else if (xr_status_of(path).exists)
        state->take(state->context, path);
}

void xr_os_expand_wildcards(const char *pattern, void (*take)(void *context, const char *path),
                            void *context)
{
    const size_t first = strcspn(pattern, "*?");
    expansion state = {pattern, first, first + strcspn(pattern + first, "/"), take, context};
    char folder[XR_PATH_SIZE];
    while (state.start > 0 && pattern[state.start - 1] != '/')
        state.start--;
    snprintf(folder, sizeof folder, "%.*s", (int)state.start, pattern);
    if (pattern[first])
        xr_os_list_folder(folder, expand_entry, &state);
}
