/* Sets a value of the X-Ray comment of a sound, also if the sound has no such comment, or one of a
 * version without that value. */
#include "set.h"

#include "formats/vorbis.h"

/* Inserts a record after `before` unless the sound has one with that key. Returns the record. */
static xr_node *supply(edit *state, xr_node *before, const char *key, const char *words)
{
    xr_node *record = xr_record(state->tree->root, key);
    if (!record) {
        record = xr_add_string(state->tree, state->tree->root, key, XR_WORDS, words);
        xr_move_after(record, state->tree->root, before);
        note_change(state, record, NULL, words);
    }
    return record;
}

/* The new values are those that the game assumed, so only the one that is set changes the sound. */
static void complete_comment(edit *state)
{
    xr_job *const job = state->job;
    xr_node *const root = state->tree->root;
    const int64_t version = xr_get_integer(root, "version");
    if (version == 0)
        xr_say(job, "it had no X-Ray comment, so one is added");
    else
        xr_say(job, "version %d of the X-Ray comment cannot store %s, so it is raised to %d",
               (int)version, state->set->key, XR_COMMENT_WITH_AI_DISTANCE);
    xr_node *last = supply(state, xr_branch(root, "vendor"), "version", "3");
    xr_set_words(last, "3");
    last = supply(state, last, "min_distance", "1");
    last = supply(state, last, "max_distance", "300");
    const char *const reach = xr_values_as_text(job->arena, last);
    last = supply(state, last, "volume", "1");
    last = supply(state, last, "game_type", "0");
    supply(state, last, "max_ai_distance", reach);

    /* Records made of words have no types, which setting a value needs. */
    xr_file packed;
    if (!xr_pack_tree(root, job->arena, job->encoder, &packed, &job->error))
        return;
    packed.bytes.data = (const uint8_t *)xr_copy(job->arena, packed.bytes.data, packed.bytes.size);
    xr_decode_exactly(&packed, job->arena, job->encoder);
    *state->tree = packed.tree;
}

void set_in_sound(edit *state)
{
    const xr_node *const root = state->tree->root;
    const setting *const set = state->set;
    const bool is_of_comment = xr_word_index("min_distance,max_distance,volume,game_type,"
                                             "max_ai_distance",
                                             xr_text_of(set->key)) >= 0;
    if (is_of_comment && !xr_record(root, set->key) && xr_branch(root, "vendor") && !set->deletes &&
        set->motions.count == 0 && xr_is_in_chosen_paths(state->job, root))
        complete_comment(state);
    set_records(state);
}
