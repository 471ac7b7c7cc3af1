/* xr-join joins motions, libraries or chunk files into one file, puts motions and bone settings
 * into a model, or puts grass models into a .details. join.h describes how. */
#include "join.h"

#include "base/parse_number.h"
#include "convert/converter.h"
#include "convert/split_names.h"
#include "game/motion_limits.h"
#include "model/compile.h"
#include "model/write.h"

/* Returns the way out when a file cannot be added to the result. */
static const char *advice_for(const xr_file *file, const xr_file *result)
{
    if (xr_has_format(file, "skl,skls") && xr_has_format(result, "omf,ogf"))
        return "convert it with xr-skls2omf";
    if (xr_has_format(file, "omf") && xr_has_format(result, "skls,object"))
        return "convert it with xr-omf2skls";
    if (xr_has_format(file, "ogf,object") && xr_has_format(result, "ogf,object"))
        return xr_has_format(file, "ogf") ? "convert it with xr-ogf2object"
                                          : "convert it with xr-object2ogf";
    if (xr_is_of_kind(file, XR_KIND_LIBRARY) || xr_is_of_kind(result, XR_KIND_LIBRARY))
        return "a library takes only others of its own format";
    return xr_has_format(result, "dm") ? "a .details must be named first"
                                       : "a model must be named first";
}

/* The first input becomes the result, and the others are added to it. */
static bool add_file(xr_job *job, xr_file *given)
{
    joiner *const join = job->context;
    xr_file file = {
        .name = given->name,
        .format = given->format,
        .bytes = {(const uint8_t *)xr_copy(&join->arena, given->bytes.data, given->bytes.size),
                  given->bytes.size}};
    xr_decode_exactly(&file, &join->arena, job->encoder);
    if (xr_failed(&file.problem))
        return xr_fail(&job->error, "%s", file.problem.text);
    if (join->has_chunks)
        return xr_fail(&job->error,
                       "chunk files cannot be joined with others; join the chunks alone first");
    if (!join->result.format) {
        join->result = file;
        join->result.name = file.name ? xr_copy(&join->arena, file.name, strlen(file.name)) : NULL;
        if (!xr_has_format(&file, "skl"))
            return true;
        /* An .skl holds only one motion, so it is added to an empty .skls. */
        join->result.format = &xr_skls_format;
        xr_start_records(&join->result.tree, &join->arena, &xr_skls_format);
    }

    const xr_file *const result = &join->result;
    if (xr_is_of_kind(&file, XR_KIND_LIBRARY) && file.format == result->format)
        return join_library(job, &join->library, &file);
    if (xr_has_format(&file, "skl,skls") && xr_has_format(result, "skls,object"))
        return join_source_motions(job, &file);
    if (xr_has_format(&file, "omf") && xr_has_format(result, "omf,ogf"))
        return join_compiled_motions(job, &file);
    if (xr_has_format(&file, "bones") && xr_has_format(result, "object,ogf"))
        return join_bones(job, &file);
    if (xr_has_format(&file, "ogf,object") && file.format == result->format)
        return join_meshes(job, &file);
    if (xr_has_format(&file, "dm") && xr_has_format(result, "details"))
        return join_grass_model(job, &file);
    return xr_fail(&job->error,
                   "a file of the format %s cannot be joined to one of the format %s; %s",
                   file.format->name, result->format->name, advice_for(&file, result));
}

/* Adds a chunk file that xr-split made. Its name ends with the chunk's id: a.ogf.002.0x9.chunk. */
static bool add_chunk(xr_job *job)
{
    joiner *const join = job->context;
    const char *const stem = xr_with_extension(job->arena, job->path, "");
    const xr_text word = xr_text_of(xr_extension(stem)[0] ? xr_extension(stem) + 1 : "");
    const bool is_tail = xr_is_any_case(word, XR_TAIL_NAME);
    int64_t id = 0;
    xr_bytes payload = {0};
    if (!is_tail && (word.size < 3 || word.data[1] != 'x' ||
                     xr_parse_integer(word, 0, UINT32_MAX, &id) != XR_PARSED))
        return xr_fail(
            &job->error,
            "expected a name that ends with the chunk's id, such as a.ogf.002.0x9.chunk");
    if (join->result.format)
        return xr_fail(&job->error,
                       "chunk files cannot be joined with others; join the chunks alone first");
    if (!xr_input_open(job->input, job->path, &job->error) ||
        !xr_input_all(job->input, &payload, &job->error))
        return false;
    if (!is_tail) {
        xr_put_u32(&join->chunks, (uint32_t)id);
        xr_put_u32(&join->chunks, (uint32_t)payload.size);
    }
    xr_put(&join->chunks, payload.data, payload.size);
    join->has_chunks = true;
    return true;
}

static bool wants(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_word_index(".skl,.skls,.omf,.bones,.dm,.xr," XR_CHUNK_EXTENSION,
                         xr_text_of(xr_extension(path))) >= 0;
}

static bool add_input(xr_job *job)
{
    joiner *const join = job->context;
    const bool is_chunk = xr_is_any_case(xr_text_of(xr_extension(job->path)), XR_CHUNK_EXTENSION);
    /* A folder of meshes may have .dm files among the motions. */
    if (job->found && xr_has_extension(job->path, ".dm") &&
        join->result.format != &xr_details_format)
        return true;
    const bool done = is_chunk ? add_chunk(job) : xr_each_file(job, add_file);
    join->failed |= !done || job->failed;
    return done;
}

/* The engine and the SDK lower the case of a bone's name, but not where a partition lists it. */
static void lower_members(xr_job *job, const xr_node *root)
{
    size_t count = 0;
    XR_BRANCHES (partition, xr_branch(root, "partitions")) {
        XR_RECORDS (member, partition, "bone") {
            const char *const lower = xr_lower_case(job->arena, member->text);
            count += strcmp(lower, member->text) != 0;
            member->text = lower;
        }
    }
    xr_say_count(job, count, "members of partitions are put in lower case, as the engine needs");
}

/* These are only warnings: the inputs may have had the fault, and some engine forks allow it. */
static void warn_of_limits(xr_job *job, const xr_node *root)
{
    xr_error problem = {0};
    const xr_fault fault = xr_motions_fault(job->arena, root);
    if (fault.message)
        xr_say(job, "%s", fault.message);
    if (!xr_check_motion_count(xr_count_branches(xr_branch(root, "motions")), &problem))
        xr_say(job, "%s", problem.text);
}

static bool finish_motions(xr_job *job)
{
    joiner *const join = job->context;
    const xr_node *const root = join->result.tree.root;
    if (!xr_has_format(&join->result, "bones"))
        lower_members(job, root);
    if (join->game && !join->game->reads_older_motions &&
        xr_get_integer(xr_branch(root, "params"), "version") >= join->game->motions_version) {
        join->version = join->game->motions_version;
        if (!lower_to_version_3(job, root))
            return false;
    }
    if (join->version)
        xr_set_words(xr_record(xr_branch(root, "params"), "version"),
                     xr_sprintf(job->arena, "%d", (int)join->version));
    if (xr_branch(root, "params"))
        warn_of_limits(job, root);
    return true;
}

/* A result that lacks one of its inputs is not written. */
static bool write_result(xr_job *job)
{
    joiner *const join = job->context;
    job->path = job->name = join->result.name;
    if (join->failed)
        return true;
    if (join->has_chunks && (join->replaces_first || job->tool->directory))
        return xr_fail(&job->error, "joined chunks have no name of their own; use -o FILE");
    const char *const path = job->tool->directory ? xr_result_path(job, NULL)
                             : job->tool->output  ? job->tool->output
                                                  : "-";
    if (!path)
        return false;
    if (!join->has_chunks && !join->result.format)
        return xr_fail(&job->error,
                       "there is nothing to join; name motion, bone, library or chunk files");
    if (join->anchor && !join->has_meshes)
        return xr_fail(&job->error, "--at needs a second model, whose meshes go to that bone");
    if (!join->has_chunks && xr_is_of_kind(&join->result, XR_KIND_LIBRARY)) {
        finish_library(job, &join->library, join->game);
        return xr_write_records(job, path, join->result.tree.root);
    }
    return join->has_chunks
               ? xr_write_joined_chunks(job, path, xr_contents(&join->chunks))
               : finish_motions(job) && xr_write_records(job, path, join->result.tree.root);
}

/* The option -i is -o with the name of the first input. */
static void aim_at_first_input(xr_tool *tool)
{
    if (tool->output || tool->directory)
        xr_usage_error(tool, "-i, -o and -C exclude one another");
    if (tool->operands.count == 0 || !xr_status_of(tool->operands.items[0]).is_file)
        xr_usage_error(tool, "-i needs a file as the first input");
    tool->output = tool->operands.items[0];
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-join",
        .usage = "[-i | -o FILE | -C DIR] [-n] [--at BONE] [--keep-params] [--game " XR_GAME_NAMES
                 "] [FILE|DIR...]",
        .summary = "Join motions, meshes, libraries or chunks, or put bones or grass into a file.",
        .example = "xr-join -o all.omf dog.omf extra.omf",
        .edits = true,
        .formats = {{&xr_skl_format, &xr_skls_format, &xr_omf_format, &xr_bones_format,
                     &xr_object_format, &xr_ogf_format, &xr_details_format, &xr_dm_format,
                     XR_LIBRARY_FORMATS}},
    };
    joiner join = {.library.tree = &join.result.tree};
    const char *game = NULL;
    const xr_option table[] = {
        {'i', "in-place", NULL, "replace the first input", .flag = &join.replaces_first},
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        {0, "at", "BONE", "fix the meshes of the later models to this bone", .text = &join.anchor},
        {0, "keep-params", NULL, "a replaced motion keeps its flags, speed and marks",
         .flag = &join.keep_params},
        {0, "game", XR_GAME_NAMES,
         "write motions or particles for this game (default: as the first file)", .text = &game},
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (join.replaces_first)
        aim_at_first_input(&tool);
    join.game = game ? xr_game_named(game) : NULL;
    const int status = xr_run_tool(&tool, &(xr_work){.on_path = add_input,
                                                     .wants = wants,
                                                     .finish = write_result,
                                                     .context = &join,
                                                     .serial = true});
    xr_buffer_free(&join.chunks);
    xr_arena_free(&join.arena);
    return status;
}
