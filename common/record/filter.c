#include "record/filter.h"

static bool is_listed(const char *list, const char *key)
{
    for (const char *at = list;; at++) {
        const char *letter = key;
        for (; *letter && *at == *letter; letter++)
            at++;
        if (!*letter && (*at == ',' || !*at))
            return true;
        while (*at != ',')
            if (!*at++)
                return false;
    }
}

bool xr_shows_key(const xr_record_filter *filter, const char *key)
{
    for (size_t i = 0; i < filter->keys.count; i++)
        if (is_listed(filter->keys.items[i], key))
            return true;
    return filter->keys.count == 0;
}

bool xr_shows_path(const xr_record_filter *filter, const char *path)
{
    if (filter->paths.count == 0)
        return true;
    xr_buffer part = {0};
    bool shown = false;
    for (const char *end = path; !shown && *end;) {
        end += 1 + strcspn(end + 1, "/");
        part.size = 0;
        xr_put(&part, path, (size_t)(end - path));
        for (size_t i = 0; i < filter->paths.count; i++)
            shown |= xr_glob(filter->paths.items[i], xr_buffer_string(&part));
    }
    xr_buffer_free(&part);
    return shown;
}

/* A damaged chunk is labelled by its id, and only decoding it tells that it is damaged. */
static bool may_match_below(const char *pattern, const char *top)
{
    const xr_text first_step = {pattern, strcspn(pattern, "/\\~")};
    return strcspn(pattern, "*?[") < first_step.size || xr_is_any_case(first_step, top) ||
           pattern[0] == '0';
}

/* Whether any of the filter's keys is among `keys`, or else whether any is not. */
static bool has_key(const xr_record_filter *filter, const char *keys, bool is_among)
{
    for (size_t i = 0; i < filter->keys.count; i++)
        for (xr_text rest = xr_text_of(filter->keys.items[i]); rest.data;)
            if ((xr_word_index(keys, xr_next_piece(&rest, ',')) >= 0) == is_among)
                return true;
    return filter->keys.count == 0;
}

bool xr_shows_only(const xr_record_filter *filter, const char *keys)
{
    return !has_key(filter, keys, false);
}

bool xr_may_show(const xr_record_filter *filter, const char *top, const char *keys)
{
    bool has_path = filter->paths.count == 0;
    for (size_t i = 0; i < filter->paths.count; i++)
        has_path |= may_match_below(filter->paths.items[i], top);
    return has_path && has_key(filter, keys, true);
}
