/* What is checked in every format, and which further checks each gets. */
#include "lint.h"

#include "formats/object.h"

#include <inttypes.h>

#define NEEDED_CHUNKS                                                                              \
    "header,vertices,indices,windows,children,bones,params,motion_refs,motion_refs_soc,meshes,"    \
    "faces,vmrefs,vmaps,surface_faces,surfaces,object_flags,texture_format,shaders,visuals,"       \
    "sectors"

bool is_format(const lint *file, const char *names)
{
    return xr_has_format(file->file, names);
}

void check_length(lint *file, const xr_node *record, size_t size)
{
    if (record && record->kind >= XR_STRING && strlen(record->text) >= size)
        REPORT(file, "name_length", record, "the %s has %zu bytes; at most %zu fit", record->key,
               strlen(record->text), size - 1);
}

bool check_version(lint *file, const xr_node *branch, int64_t least, int64_t most)
{
    const xr_node *const record = xr_record(branch, "version");
    const int64_t version = xr_get_integer(branch, "version");
    if (!record || (version >= least && version <= most))
        return true;
    REPORT(file, "version", record, "version %" PRId64 " does not load; it must be %" PRId64,
           version, most);
    return false;
}

static bool is_motion_part(xr_text label)
{
    return xr_word_index("params,partitions,motions,motion_keys,motion_keys.chunk", label) >= 0;
}

static const xr_node *top_of(const xr_node *node)
{
    while (node->parent && node->parent->parent)
        node = node->parent;
    return node;
}

typedef struct {
    lint *file;
    xr_names bones;
    bool skips_motions;
} sorter;

/* xr-pack refuses all of these alike; here it matters which of them the loader survives. */
static void sort_fault(void *context, const xr_fault *fault)
{
    const sorter *const sort = context;
    const xr_node *const node = fault->node;
    const xr_text rule_name = xr_text_of(fault->rule);
    xr_fault sorted = *fault;
    if (sort->skips_motions && is_motion_part(xr_text_of(top_of(node)->key)))
        return;
    if (xr_is(rule_name, "bone_parent") && xr_names_find(&sort->bones, node->text))
        sorted.rule = "bone_cycle";
    else if (xr_is(rule_name, "bone_parent") && is_format(sort->file, "object"))
        return; /* to the SDK that bone is a root, and those are counted */
    if (xr_is(rule_name, "table_length") &&
        (xr_word_index("normal,surface_info", xr_text_of(node->key)) >= 0 ||
         (strcmp(node->key, "size_x") == 0 &&
          (uint64_t)xr_get_integer(node->parent, "size_x") *
                  (uint64_t)xr_get_integer(node->parent, "size_z") <
              xr_count_rows(xr_branch(sort->file->root, "slots"), "slot"))))
        sorted.rule = "unused_rows";
    print_fault(sort->file, &sorted);
}

static void check_as_packed(lint *file)
{
    xr_arena *const arena = file->job->arena;
    sorter sort = {file, xr_names_of(arena, xr_newest(file->root, "bones")),
                   is_format(file, "ogf") && !plays_own_motions(file)};
    if (file->file->format->check)
        file->file->format->check(&(xr_checker){arena, sort_fault, &sort}, file->root);
}

static bool is_needed(const lint *file, const xr_node *chunk)
{
    const xr_text label = xr_text_of(chunk->key);
    if (strncmp(chunk->key, "motion_refs", 11) == 0)
        return is_format(file, "ogf") && chunk == motion_refs_in_effect(file);
    if (is_format(file, "ogf") && is_motion_part(label))
        return plays_own_motions(file);
    return xr_word_index(NEEDED_CHUNKS, label) >= 0;
}

/* The decoder finds the next chunk by searching near the wrong size; the engine does not. Only the
 * first wrong size of a list is looked at, since that is where the engine goes astray. */
static void check_sizes_in(lint *file, const xr_node *list)
{
    const xr_node *wrong = NULL, *lost = NULL;
    for (const xr_node *node = list->first; node; node = node->next) {
        if (wrong && is_needed(file, node)) {
            REPORT(file, "chunk_lost", wrong, "the chunk's size is wrong, so `%s` is never found",
                   node->key);
            return;
        }
        if (wrong && !lost && !strstr(node->key, "chunk") && strcmp(node->key, "raw") != 0)
            lost = node;
        if (!wrong && node->kind == XR_BRANCH && xr_record(node, "stored_size") &&
            strcmp(node->key, "motion_keys.chunk") != 0)
            wrong = node;
    }
    if (lost)
        REPORT(file, "chunk_size", wrong, "the chunk's size is wrong, so `%s` is never found",
               shown(file, lost->key));
    else if (wrong)
        REPORT(file, "chunk_size", wrong, "the chunk's size is wrong; xr-pack --clean mends it");
}

static void check_chunks(lint *file, const xr_node *list)
{
    const size_t count = xr_count_branches(list);
    const xr_node *astray = NULL;
    check_sizes_in(file, list);
    XR_BRANCHES (child, list) {
        if (strcmp(child->key, "motions") == 0)
            continue; /* the bulk of a file, and without chunks that could go astray */
        if (!astray && (uint64_t)xr_get_integer(child, "stored_id") >= count)
            astray = child;
        check_chunks(file, child);
    }
    if (astray)
        REPORT(file, "item_gap", astray, "it is numbered %" PRId64 " in a list of %zu",
               xr_get_integer(astray, "stored_id"), count);
}

static void check_settings(lint *file)
{
    if (!xr_record(file->root, "type"))
        REPORT(file, XR_UNREADABLE, file->root, "chunk 0x813 (type) is missing");
}

static void check_collision(lint *file)
{
    if (check_version(file, file->root, 4, 4) && !xr_record(file->root, "layout"))
        check_face_materials(file);
}

static void check_occluders(lint *file)
{
    check_version(file, file->root, 0, 0);
}

static void check_lone_model(lint *file)
{
    check_detail_model(file, file->root);
}

static void check_bone_settings(lint *file)
{
    check_bone_types(file, xr_branch(file->root, "bones"));
    check_partition_count(file);
}

static const struct {
    const char *formats;
    void (*check)(lint *file);
} checks[] = {
    {"ogf", check_model},           {"omf", check_compiled_motions},
    {"dm", check_lone_model},       {"object", check_object},
    {"bones", check_bone_settings}, {"object,skl,skls,anm", check_source_motions},
    {"level", check_level},         {"geom", check_geometry},
    {"details", check_details},     {"cform", check_collision},
    {"som", check_occluders},       {"selection,part,group", check_scene},
    {"thm", check_settings},
};

/* Damage in motions that are never loaded does a model no harm. */
static bool is_harmless(const lint *file)
{
    const char *const problem = file->file->problem.text;
    return is_format(file, "ogf") && xr_branch(file->root, "bones") && !plays_own_motions(file) &&
           (is_motion_part((xr_text){problem, strcspn(problem, "/ ")}) ||
            strstr(problem, "(motion_keys)"));
}

static void check_all(lint *file)
{
    if (!file->file->format->recognise) {
        REPORT(file, XR_UNREADABLE, file->root, "%s",
               file->file->bytes.size == 0 ? "the input is empty"
               : file->job->name && xr_has_archive_extension(file->job->name)
                   ? "it is an archive; extract it with xr-db, or name it with -G"
                   : "the format is not known");
        return;
    }
    if (xr_failed(&file->file->problem)) {
        print_unreadable(file, is_harmless(file) ? "unused_motions" : XR_UNREADABLE);
        if (!is_harmless(file))
            return; /* all that the lost part held would be reported as missing */
    }
    if (!is_format(file, "dds"))
        check_chunks(file, file->root);
    check_as_packed(file);
    for (size_t i = 0; i < XR_COUNT(checks); i++)
        if (is_format(file, checks[i].formats))
            checks[i].check(file);
    check_references(file);
}

bool examine(xr_job *job, xr_file *decoded)
{
    lint file = {.job = job, .run = job->context, .file = decoded};
    file.checker = (xr_checker){job->arena, print_fault, &file};
    if (xr_find_chunks(decoded, job->arena, &file.sites, &job->error)) {
        file.root = decoded->tree.root;
        check_all(&file);
        print_omitted(&file);
    }
    xr_buffer_free(&file.sites);
    if (job->arena->failed)
        xr_fail(&job->error, "out of memory");
    return !xr_failed(&job->error);
}
