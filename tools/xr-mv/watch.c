/* Scripts and configs often have only a part of a name, and put the rest to it when they run. This
 * file collects those parts for the files that move, so that a word is judged by one look. */
#include "mv.h"

static void watch(plan *work, const char *name, size_t size, uint32_t how)
{
    if (size > 0)
        xr_names_add(&work->watched, xr_copy(work->arena, name, size))->value |= how;
}

/* Watches the starts of a name that reach past its first folder, or else end in `_`. */
static void watch_starts(plan *work, const char *name)
{
    const size_t folder = strcspn(name, "\\");
    for (size_t size = name[folder] ? folder + 1 : 1; size <= strlen(name); size++) {
        if (name[size - 1] == '\\' || name[size - 1] == '_' || name[size] == '\\')
            watch(work, name, size, START_OF_NAME | STEM);
        else if (name[folder])
            watch(work, name, size, START_OF_NAME);
    }
}

void watch_for(plan *work, const char *moved_name)
{
    const char *const extension = extension_of(moved_name);
    const char *const with_top = stem_of(work->arena, moved_name);
    const char *const whole = with_top + root_length(moved_name);
    const char *const last = strrchr(with_top, '\\') + 1;
    for (const char *end = whole;; end = strchr(end, '\\') + 1) {
        const uint32_t how = end == whole ? WHOLE_NAME : END_OF_NAME;
        watch(work, end, strlen(end), how);
        watch(work, moved_name + (end - with_top), strlen(end) + strlen(extension), how);
        if (xr_same_name(extension, ".ogg"))
            watch(work, end, xr_length_of_sound_stem(end), how);
        if (end == whole || end != last)
            watch_starts(work, end);
        if (end == last)
            break;
    }
    if (xr_same_name(extension, ".dds") && whole[xr_length_of_texture_stem(whole)])
        watch(work, whole, xr_length_of_texture_stem(whole), STEM);
    for (const char *end = whole; (end = strchr(end, '\\')); end++)
        watch(work, with_top, (size_t)(end + 1 - with_top), WITH_TOP);
    watch(work, with_top, strlen(with_top), WITH_TOP);
    watch(work, moved_name, strlen(moved_name), WITH_TOP);
    /* As in =run_cam_effector(shake), and in the lists of XML files in system.ltx. */
    if (last == whole || xr_word_index(".anm,.ppe,.xml", xr_text_of(extension)) >= 0)
        watch(work, last, strlen(last), BARE_NAME);
}

uint32_t watched_as(const plan *work, xr_arena *arena, const char *name)
{
    name += strspn(name, ".\\");
    if (xr_name_starts_with(name, "gamedata\\"))
        name += strlen("gamedata\\");
    const xr_named *known = xr_names_find(&work->watched, name);
    /* The game may put another extension in the place of any but those of text files. */
    if (!known && xr_word_index(".ltx,.xml", xr_text_of(extension_of(name))) < 0)
        known = xr_names_find(&work->watched, stem_of(arena, name));
    return known ? known->value : 0;
}
