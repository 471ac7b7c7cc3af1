/* Adds the motions of an input to the result, where they replace motions of the same names. */
#include "join.h"

#include "convert/split_names.h"
#include "formats/omf.h"
#include "model/compile.h"
#include "model/read.h"

/* These records describe how a motion was stored in its old file, so they do not move with it. */
#define STORAGE_KEYS "stored_index,stored_id,stored_name"

#define RECOMPILE "; fit it to those bones with xr-omf2skls | xr-skls2omf --skeleton MODEL"

/* A track may have the name of one of these records, so branches stay. */
static void remove_marks(xr_node *motion)
{
    xr_node *kept = NULL;
    for (xr_node *node = motion->first; node; node = node->next) {
        if (node->kind == XR_BRANCH ||
            xr_word_index("mark,newline,interval", xr_text_of(node->key)) < 0) {
            *(kept ? &kept->next : &motion->first) = node;
            kept = node;
        }
    }
    xr_cut_after(motion, kept);
}

static void keep_params(xr_tree *tree, xr_node *motion, const xr_node *old)
{
    static const char *const keys[] = {"flags", "bone_or_part", "speed",
                                       "power", "accrue",       "falloff"};
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        xr_copy_values(xr_record(motion, keys[i]), xr_record(old, keys[i]));
    remove_marks(motion);
    xr_node *before = xr_record(old, "mark") ? xr_make_room_for_marks(motion) : NULL;
    for (const xr_node *node = old->first; before && node; node = node->next) {
        if (node->kind != XR_BRANCH && xr_word_index("mark,interval", xr_text_of(node->key)) >= 0) {
            xr_node *const copy = xr_add_copy(tree, motion, node);
            xr_move_after(copy, motion, before);
            before = copy;
        }
    }
}

static void remember(joiner *join, xr_node *motion)
{
    if (xr_number_key(&join->motion_numbers, xr_get_string(motion, "name")) == join->motions.count)
        XR_APPEND(&join->arena, join->motions, motion);
}

/* Moves the records of `motion` into the result. It replaces a motion only if that has one of the
 * first `earlier` names, so that repeats within one input stay as they were. */
static void add_motion(xr_job *job, xr_node *list, xr_node *motion, size_t earlier)
{
    joiner *const join = job->context;
    const char *const name = xr_get_string(motion, "name");
    const size_t number = xr_find_number(&join->motion_numbers, name);
    if (number < earlier) {
        xr_node *const target = join->motions.items[number];
        xr_say(job, "replaces the motion `%s`", xr_escaped(job->arena, name, XR_AS_STRING));
        motion->parent = list;
        if (join->keep_params)
            keep_params(&join->result.tree, motion, target);
        xr_take_children(target, motion);
    } else {
        xr_node *const target = xr_add_branch(&join->result.tree, list, name);
        xr_take_children(target, motion);
        remember(join, target);
    }
}

/* Returns how many names the result has so far. */
static size_t prepare_list(joiner *join, xr_node *list)
{
    if (!join->motion_numbers.arena) {
        join->motion_numbers.arena = &join->arena;
        XR_BRANCHES (motion, list) {
            xr_remove_all(motion, STORAGE_KEYS);
            remember(join, motion);
        }
        xr_remove(xr_record(list, "stored_key_count"));
    }
    return join->motion_numbers.count;
}

static bool can_hold_motions(xr_job *job, const xr_file *model)
{
    const xr_node *const root = model->tree.root;
    if (!xr_has_format(model, "ogf,object"))
        return true;
    if (!xr_first(xr_branch(root, "bones")))
        return xr_fail(&job->error, "the model has no skeleton to play these motions on");
    if (xr_get_integer(xr_branch(root, "header"), "version") == 3)
        return xr_fail(&job->error, "the model is of version 3, which has another form of motions; "
                                    "convert it with xr-ogf2object | xr-object2ogf");
    return !xr_motion_refs_of(root) ||
           xr_fail(&job->error, "the model's motion references would hide these motions; remove "
                                "them with xr-set --delete motion_ref");
}

/* The SDK names the motion of an .skl after the file. A name that xr-split had to alter stays. */
static void name_after_file(joiner *join, xr_node *motion, const char *path)
{
    const char *const stem = xr_with_extension(&join->arena, xr_base_name(path), "");
    const char *const usual = xr_file_name_for(&join->arena, xr_get_string(motion, "name"));
    const char *const name = xr_to_cp1251(&join->arena, stem);
    if (name && !xr_is((xr_text){stem, strcspn(stem, "~")}, usual))
        xr_record(motion, "name")->text = name;
}

bool join_source_motions(xr_job *job, const xr_file *file)
{
    joiner *const join = job->context;
    xr_tree *const tree = &join->result.tree;
    if (!can_hold_motions(job, &join->result))
        return false;
    xr_node *list = xr_branch(tree->root, "motions");
    list = list ? list
                : xr_add_chunk(tree, "motions",
                               "motion_refs_soc,motion_refs,partitions,transform,description");
    const size_t earlier = prepare_list(join, list);
    XR_BRANCHES (motion, xr_branch(file->tree.root, "motions")) {
        const bool is_named = file->name && !job->from_records &&
                              xr_has_extension(file->name, file->format->signature->extensions);
        if (is_named && xr_has_format(file, "skl"))
            name_after_file(join, motion, file->name);
        add_motion(job, list, motion,
                   strchr(is_named ? xr_base_name(file->name) : "", '~') ? 0 : earlier);
    }
    return true;
}

/* For each track of the result, the number of the input's track for the same bone. */
static const uint32_t *match_tracks(xr_job *job, const xr_node *result, const xr_node *input)
{
    const xr_strings ours = xr_track_names(job->arena, result),
                     theirs = xr_track_names(job->arena, input);
    uint32_t *const order = XR_NEW(job->arena, uint32_t, ours.count);
    xr_names numbers = {.arena = job->arena};
    for (size_t i = theirs.count; i-- > 0;)
        xr_names_add(&numbers, theirs.items[i])->value = (uint32_t)i;
    for (size_t i = 0; i < ours.count; i++) {
        const xr_named *const entry = xr_names_find(&numbers, ours.items[i]);
        if (!entry) {
            xr_fail(&job->error,
                    "its bones are not those of the first file: it lacks `%s`" RECOMPILE,
                    xr_escaped(job->arena, ours.items[i], XR_AS_STRING));
            return NULL;
        }
        order[i] = i < theirs.count && xr_same_name(ours.items[i], theirs.items[i]) ? (uint32_t)i
                                                                                    : entry->value;
    }
    if (ours.count == theirs.count)
        return order;
    xr_fail(&job->error, "its bones are not those of the first file: it has %zu, not %zu" RECOMPILE,
            theirs.count, ours.count);
    return NULL;
}

static bool has_same_bones(xr_arena *arena, const xr_node *a, const xr_node *b)
{
    xr_names bones = {.arena = arena};
    XR_RECORDS (bone, a, "bone")
        xr_names_add(&bones, bone->text);
    XR_RECORDS (bone, b, "bone")
        if (!xr_names_find(&bones, bone->text))
            return false;
    return bones.count == xr_count_records(b, "bone");
}

/* Returns the partition with the name of `wanted`, or else with its bones, or else XR_ALL_PARTS. */
static size_t find_partition(xr_arena *arena, xr_nodes ours, const xr_node *wanted)
{
    for (size_t i = 0; wanted && i < ours.count; i++)
        if (xr_same_name(xr_get_string(ours.items[i], "name"), xr_get_string(wanted, "name")))
            return i;
    for (size_t i = 0; wanted && i < ours.count; i++)
        if (has_same_bones(arena, ours.items[i], wanted))
            return i;
    return XR_ALL_PARTS;
}

/* A motion names its partition by number, and the result may number its partitions differently. */
static void match_partition(xr_job *job, xr_node *motion, const xr_node *input)
{
    joiner *const join = job->context;
    const int64_t number = xr_get_integer(motion, "bone_or_part");
    if (number == XR_ALL_PARTS || xr_get_integer(motion, "flags") & XR_MOTION_FX)
        return;
    const size_t found = find_partition(
        job->arena, xr_list_branches(job->arena, xr_branch(join->result.tree.root, "partitions")),
        xr_node_at(xr_list_branches(job->arena, xr_branch(input, "partitions")), (size_t)number));
    xr_set_words(xr_record(motion, "bone_or_part"), xr_sprintf(&join->arena, "%zu", found));
    if (found == XR_ALL_PARTS)
        xr_say(job,
               "the first file has no partition like that of `%s`, which now plays on all bones; "
               "choose one with xr-set bone_or_part=N",
               xr_escaped(job->arena, xr_get_string(motion, "name"), XR_AS_STRING));
}

/* An fx motion names the bone that it starts at by number too. */
static void match_start_bone(xr_job *job, xr_node *motion, const xr_node *input)
{
    joiner *const join = job->context;
    if (!(xr_get_integer(motion, "flags") & XR_MOTION_FX))
        return;
    const size_t number = (size_t)xr_get_integer(motion, "bone_or_part");
    const xr_strings theirs = xr_bone_names(job->arena, input);
    const xr_strings ours = xr_bone_names(job->arena, join->result.tree.root);
    if (number >= theirs.count ||
        (number < ours.count && xr_same_name(ours.items[number], theirs.items[number])))
        return;
    for (size_t i = 0; i < ours.count; i++)
        if (xr_same_name(ours.items[i], theirs.items[number]))
            xr_set_words(xr_record(motion, "bone_or_part"), xr_sprintf(&join->arena, "%zu", i));
}

/* Gives a model that has no motions the chunks for them, with the partitions of `input`. */
static void start_embedded(xr_tree *tree, const xr_node *input)
{
    static const char *const labels[] = {"params", "partitions", "motions"};
    for (size_t i = 0; i < XR_COUNT(labels); i++) {
        xr_node *const chunk = xr_add_chunk(tree, labels[i], "");
        for (const xr_node *node = i < 2 ? xr_first(xr_branch(input, labels[i])) : NULL; node;
             node = node->next)
            xr_add_copy(tree, chunk, node);
    }
    xr_remove_all(tree->root, "motion_refs_soc,motion_refs"); /* these would hide the motions */
    xr_match_type_to_motions(tree->root);
}

bool is_model_for_soc(const xr_node *root)
{
    XR_BRANCHES (child, xr_branch(root, "children"))
        if (strcmp(xr_get_string(xr_branch(child, "vertices"), "tag"), "long") != 0)
            return false;
    return true;
}

/* Sets the result's `version`, before the compiled motions of `input` are added to it. */
static void choose_version(joiner *join, const xr_node *input, bool is_first)
{
    const xr_node *const root = join->result.tree.root;
    const int64_t given = xr_get_integer(xr_branch(input, "params"), "version");
    if (is_first)
        join->version = is_model_for_soc(root) ? xr_game_named("soc")->motions_version : given;
    else if (!join->version)
        join->version = xr_get_integer(xr_branch(root, "params"), "version");
    if (join->game && join->game->reads_older_motions && given > join->version)
        join->version = given;
}

static bool has_wide_keys(const xr_node *track)
{
    const int64_t flags = xr_get_integer(track, "track_flags");
    return flags & XR_FLOAT_KEYS || (flags & XR_TRANSLATION_PRESENT && flags & XR_TRANSLATION_16);
}

static void requantise(xr_tree *tree, xr_node *records, const xr_motion *motion,
                       const xr_track *track)
{
    xr_pose *const poses = XR_NEW(tree->arena, xr_pose, motion->frame_count);
    if (motion->frame_count == 0)
        return;
    for (size_t frame = 0; frame < motion->frame_count; frame++)
        poses[frame] = xr_pose_at(motion, track, (double)frame);
    xr_cut_after(records, NULL);
    xr_compile_track(tree, records, poses, motion->frame_count, XR_8_BITS);
}

bool lower_to_version_3(xr_job *job, const xr_node *root)
{
    joiner *const join = job->context;
    size_t marks = 0, tracks = 0;
    XR_BRANCHES (records, xr_branch(root, "motions")) {
        xr_motion motion = {0};
        size_t index = 0;
        marks += xr_count_records(records, "mark");
        remove_marks(records);
        XR_BRANCHES (track, records) {
            if (has_wide_keys(track)) {
                if (!motion.tracks && !xr_read_motion(&motion, job->arena, records, &job->error))
                    return false;
                requantise(&join->result.tree, track, &motion, &motion.tracks[index]);
                tracks++;
            }
            index++;
        }
    }
    xr_say_count(job, marks,
                 "the result is of version 3, for SoC, unless you use --game cop; marks left out");
    xr_say_count(job, tracks,
                 "the result is of version 3, for SoC, unless you use --game cop; tracks whose "
                 "translation is rounded to 8 bits");
    return true;
}

bool join_compiled_motions(xr_job *job, const xr_file *file)
{
    joiner *const join = job->context;
    xr_tree *const tree = &join->result.tree;
    const xr_node *const input = file->tree.root;
    if (!can_hold_motions(job, &join->result))
        return false;
    const bool is_first = !xr_branch(tree->root, "params");
    if (is_first)
        start_embedded(tree, input);
    const uint32_t *const order = match_tracks(job, tree->root, input);
    if (!order)
        return false;
    choose_version(join, input, is_first);
    if (join->version < xr_get_integer(xr_branch(input, "params"), "version") &&
        !lower_to_version_3(job, input))
        return false;
    xr_node *const list = xr_branch(tree->root, "motions");
    const size_t earlier = prepare_list(join, list);
    XR_BRANCHES (given, xr_branch(input, "motions")) {
        xr_node motion = {0};
        const xr_nodes tracks = xr_list_branches(job->arena, given);
        for (const xr_node *node = given->first; node && node->kind != XR_BRANCH; node = node->next)
            xr_add_copy(tree, &motion, node);
        xr_remove_all(&motion, STORAGE_KEYS ",raw");
        for (size_t i = 0; i < tracks.count; i++)
            xr_add_copy(tree, &motion, xr_node_at(tracks, order[i]));
        if (xr_record(given, "layout") || xr_record(given, "raw"))
            xr_say(job, "what follows the last track of `%s` is left out",
                   xr_escaped(job->arena, xr_get_string(given, "name"), XR_AS_STRING));
        match_partition(job, &motion, input);
        match_start_bone(job, &motion, input);
        add_motion(job, list, &motion,
                   file->name && strchr(xr_base_name(file->name), '~') ? 0 : earlier);
    }
    return true;
}
