/* Renames bones in a model's userdata. That is LTX text, in which a section, a key or a value may
 * be the name of a bone. */
#include "bone.h"

#include "model/write.h"

/* A dot, a dash or a slash is part of a word, so the name of a file is never taken for a bone. */
#define SEPARATORS " \t\r\n,;:=|[]()\""

/* Returns the bone whose old name is the whole word that starts `text`, or NULL. Some names have
 * spaces, so the longest wins. A number is never taken for a name. */
static const bone *bone_at(const edit *state, const char *text)
{
    const bone *found = NULL;
    for (const bone *own = state->bones; own < state->bones + state->skeleton.bone_count; own++) {
        const size_t size = strlen(own->old_name);
        if (xr_name_starts_with(text, own->old_name) && strchr(SEPARATORS, text[size]) &&
            strspn(text, "0123456789.-") < size && (!found || size > strlen(found->old_name)))
            found = own;
    }
    return found;
}

/* Returns the line with the new names, and notes whether it names a deleted bone. */
static const char *renamed_line(const edit *state, const char *line, bool *names_deleted)
{
    xr_buffer out = {0};
    bool is_comment = false;
    for (const char *at = line; *at;) {
        const bone *const own = bone_at(state, at);
        const size_t size = own ? strlen(own->old_name) : xr_max(strcspn(at, SEPARATORS), 1);
        if (own && is_renamed(own))
            xr_puts(&out, xr_lower_case(state->arena, own->name));
        else
            xr_put(&out, at, size);
        is_comment |= *at == ';';
        *names_deleted |= own && is_deleted(own) && !is_comment;
        at += size;
    }
    return xr_keep_string(state->arena, &out);
}

void edit_userdata(edit *state, xr_buffer *changes)
{
    size_t stale = 0;
    XR_RECORDS (line, xr_branch(state->tree->root, "userdata"), "text") {
        const xr_text trimmed = xr_trim(xr_text_of(line->text));
        if (xr_name_starts_with(trimmed.data, "#include")) {
            xr_say(state->job,
                   "if the file of the userdata's `%s` names a renamed or deleted bone, change it "
                   "there too",
                   xr_to_utf8(state->arena, xr_copy(state->arena, trimmed.data, trimmed.size)));
            continue;
        }
        bool names_deleted = false;
        const char *const text = renamed_line(state, line->text, &names_deleted);
        stale += names_deleted;
        if (strcmp(text, line->text) != 0)
            xr_list_change(state->job, changes, line,
                           xr_escaped(state->arena, line->text, XR_AS_TEXT),
                           xr_escaped(state->arena, text, XR_AS_TEXT));
        line->text = text;
    }
    xr_say_count(state->job, stale,
                 "lines of the userdata name a deleted bone, on which the game may abort; correct "
                 "them with xr-set userdata=@FILE. The number of such lines");
}
