/* Where a model gets its motions from. */
#include "lint.h"

#include "base/path.h"
#include "formats/edit.h"
#include "formats/ogf.h"

const xr_node *motion_refs_in_effect(const lint *file)
{
    const xr_node *const old = xr_branch(file->root, "motion_refs_soc");
    if (is_format(file, "object"))
        return xr_motion_refs_of(file->root);
    if (type_of(file->root) != XR_OGF_SKELETON_ANIM)
        return NULL;
    return old || file->run->is_soc ? old : xr_branch(file->root, "motion_refs");
}

bool plays_own_motions(const lint *file)
{
    return type_of(file->root) == XR_OGF_SKELETON_ANIM && !motion_refs_in_effect(file);
}

/* The game adds .omf itself, and trims only the names in the form of soc. With -G the search for
 * the file tells of the first. */
static void check_spelling(lint *file, const xr_node *name, bool is_trimmed)
{
    if (!is_trimmed && xr_trim(xr_text_of(name->text)).size < strlen(name->text))
        WARN(file, "motion_refs", name,
             "the reference `%s` starts or ends with a blank, and the game aborts unless the "
             "file's name does too; remove the blank",
             shown(file, name->text));
    else if (!file->run->gamedata.given && !strchr(name->text, '*') &&
             xr_is_any_case(xr_text_of(xr_extension(name->text)), ".omf"))
        WARN(file, "motion_refs", name,
             "the game adds .omf to the reference `%s`, and aborts if there is no such file; "
             "remove the extension",
             shown(file, name->text));
}

static void check_motion_refs(lint *file, const xr_node *list)
{
    /* Compiling an .object drops its empty references, and stores the others as the game wants. */
    const bool is_source = is_format(file, "object");
    const bool is_one_string =
        is_source ? file->run->is_soc : strcmp(list->key, "motion_refs_soc") == 0;
    const size_t most = file->run->is_soc ? XR_MOST_REFS_IN_SOC : XR_MOST_REFS_IN_A_STRING;
    size_t count = 0, size = 0;
    XR_RECORDS (name, list, "motion_ref") {
        const bool is_blank = xr_trim(xr_text_of(name->text)).size == 0;
        if (is_source && is_blank)
            continue;
        size += strlen(name->text) + 1;
        if (is_one_string && !name->text[0] && !xr_record_from(name->next, "motion_ref"))
            break; /* a comma at the end does no harm */
        count++;
        if (is_blank)
            REPORT(
                file, "motion_refs", name,
                "reference %zu is empty, so the game aborts when it looks for the file; remove it",
                count - 1);
        else if (!is_source)
            check_spelling(file, name, is_one_string);
        check_length(file, name, XR_PATH_BUFFER - strlen(".omf"));
    }
    if (count == 0 && !is_source)
        REPORT(file, "no_motions", list,
               "the list of references names no file; name an .omf with xr-set motion_ref=NAME");
    if (is_one_string && count > most)
        REPORT(file, "motion_refs", list,
               "there are %zu references, and this form of the list takes %zu; merge .omf files "
               "with xr-join",
               count, most);
    if (is_one_string && count > 1 && size > XR_PATH_BUFFER)
        REPORT(file, "name_length", list,
               "the references have %zu bytes together and overrun the loader's buffer; shorten "
               "them to %d",
               size - 1, XR_PATH_BUFFER - 1);
}

void check_motion_source(lint *file)
{
    const xr_node *const refs = motion_refs_in_effect(file);
    const xr_node *const own = xr_branch(file->root, "params");
    const xr_node *const newer = xr_branch(file->root, "motion_refs");
    if (refs)
        check_motion_refs(file, refs);
    if (is_format(file, "object"))
        return;
    if (own && plays_own_motions(file))
        check_compiled_motions(file);
    else if (plays_own_motions(file))
        REPORT(file, "no_motions", newer, "%s",
               newer
                   ? "soc does not read this form of references; compile the model with --game soc"
                   : "the type is skeleton_anim, but there are no motions and no references; name "
                     "an .omf with xr-set motion_ref=NAME, or make the type skeleton_rigid");
    if (own && !plays_own_motions(file))
        REPORT(file, "unused_motions", own, "the model's own motions are not loaded, as %s",
               refs ? "it has references; move the motions to an .omf with xr-split"
                    : "its type is not skeleton_anim; change the type to play them");
    const xr_node *const lists[] = {xr_branch(file->root, "motion_refs_soc"), newer};
    for (size_t i = 0; i < XR_COUNT(lists); i++)
        if (lists[i] != refs && xr_get_string(lists[i], "motion_ref")[0] &&
            (own || !plays_own_motions(file)))
            REPORT(file, "unused_motions", lists[i],
                   "the game does not follow these references, as %s; set them again with xr-set",
                   refs                      ? "it takes the other list"
                   : plays_own_motions(file) ? "soc does not read this form"
                                             : "the type is not skeleton_anim");
}
