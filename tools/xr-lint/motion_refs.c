/* Checks where a model gets its motions from: either it has its own, or it has motion references,
 * which name .omf files. */
#include "lint.h"

#include "base/path.h"

/* The game trims blanks only from references that are stored as one string. A needless .omf is
 * reported here only without -G, since with it references.c finds that the file is missing. */
static void check_spelling(lint *file, const xr_node *name, bool is_trimmed)
{
    if (!is_trimmed && xr_trim(xr_text_of(name->text)).size < strlen(name->text))
        WARN(file, "motion_refs", name,
             "the reference `%s` starts or ends with a blank, and the game aborts unless the "
             "file's name does too; remove the blank",
             escaped(file, name->text));
    else if (!file->run->gamedata.given && !strchr(name->text, '*') &&
             xr_is_any_case(xr_text_of(xr_extension(name->text)), ".omf"))
        WARN(file, "motion_refs", name,
             "the game adds .omf to the reference `%s`, and aborts if there is no such file; "
             "remove the extension",
             escaped(file, name->text));
}

static void check_motion_refs(lint *file, const xr_node *list)
{
    /* Compiling an .object drops its empty references, and stores the others as the game wants. */
    const bool is_source = is_format(file, "object");
    const bool is_one_string =
        is_source ? !file->game->reads_motion_ref_list : strcmp(list->key, "motion_refs_soc") == 0;
    const size_t most = file->game->most_refs_in_string;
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
               "the list of motion references names no file, so the game aborts; name an .omf with "
               "xr-set -i motion_ref=NAME FILE");
    if (is_one_string && count > most)
        REPORT(file, "motion_refs", list,
               "there are %zu motion references in one string, and %s aborts on more than %zu; "
               "merge .omf files with xr-join -o NEW A.omf B.omf",
               count, file->game->name, most);
    if (is_one_string && count > 1)
        check_fits(file, list, "string of all references", size - 1, XR_PATH_BUFFER);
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
    else if (plays_own_motions(file) && newer)
        REPORT(file, "no_motions", newer,
               "the .omf files are named in a list (chunk 24, motion_refs), but %s reads only one "
               "string with commas (chunk 19, motion_refs_soc), so it finds no motions and "
               "aborts; " PORTING_MODEL,
               file->game->name, file->game->name);
    else if (plays_own_motions(file))
        REPORT(file, "no_motions", NULL,
               "the type is skeleton_anim, but there are no motions and no references, so the game "
               "aborts; name an .omf with xr-set -i motion_ref=NAME FILE, or make the type "
               "skeleton_rigid");
    if (own && !plays_own_motions(file))
        REPORT(file, "unused_motions", own, "the model's own motions are not loaded, as %s",
               refs ? "it has references; write the motions to .omf files with xr-split -C DIR FILE"
                    : "its type is not skeleton_anim; change the type to play them");
    const xr_node *const lists[] = {xr_branch(file->root, "motion_refs_soc"), newer};
    for (size_t i = 0; i < XR_COUNT(lists); i++)
        if (lists[i] != refs && xr_get_string(lists[i], "motion_ref")[0] &&
            (own || !plays_own_motions(file)))
            REPORT(file, "unused_motions", lists[i],
                   "the game does not follow these references, as %s; set them again with xr-set "
                   "-i --game %s motion_ref=NAME FILE",
                   refs                      ? "it prefers those in motion_refs_soc"
                   : plays_own_motions(file) ? "it reads only the chunk motion_refs_soc"
                                             : "the type is not skeleton_anim",
                   file->game->name);
}
