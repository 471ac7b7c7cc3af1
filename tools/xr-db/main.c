/* Reads and checks the options of xr-db, and starts the listing, extracting or creating. */
#include "db.h"

enum { LARGEST_VOLUME_MIB = 4095 };

static bool read_archive(xr_job *job)
{
    db_options *const options = job->context;
    xr_archive archive;
    if (!xr_archive_open(&archive, job->arena, job->path, &job->error)) {
        if (job->found && archive.is_foreign) /* such as Thumbs.db */
            xr_clear_error(&job->error);
        return !xr_failed(&job->error);
    }
    options->has_read_table = true;
    archive.ignores_crc = options->ignore_crc;
    bool done = true;
    if (options->info)
        describe_archive(job, &archive);
    else if (options->list)
        list_entries(job, &archive);
    else
        done = extract_entries(job, &archive);
    xr_archive_close(&archive);
    return done;
}

static bool finish_reading(xr_job *job)
{
    finish_extracting(job);
    report_unmatched(job);
    return true;
}

static bool is_archive_name(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_has_archive_extension(path);
}

/* The first operand is an archive, and so are any that follow it and exist with the extension of
 * one, as after `gamedata.db*`. The rest are globs. */
static void split_operands(xr_tool *tool, db_options *options)
{
    const xr_strings given = tool->operands;
    size_t used = 0;
    for (tool->operands = (xr_strings){0}; used < given.count; used++) {
        xr_strings paths = {0};
        xr_add_typed_paths(&tool->arena, given.items[used], &paths);
        if (used > 0 &&
            !(xr_has_archive_extension(paths.items[0]) && xr_path_exists(paths.items[0])))
            break;
        for (size_t i = 0; i < paths.count; i++)
            XR_APPEND(&tool->arena, tool->operands, paths.items[i]);
    }
    if (used < given.count)
        prepare_globs(&options->wanted, (xr_strings){given.items + used, given.count - used},
                      &tool->arena);
}

static int start_reading(xr_tool *tool, db_options *options, xr_strings exclusions, bool header)
{
    prepare_globs(&options->excluded, exclusions, &tool->arena);
    split_operands(tool, options);
    const bool several = xr_may_be_several_files(tool->operands);
    const char *const heading =
        xr_sprintf(&tool->arena, "%s%s\n", several ? "archive\t" : "",
                   options->info ? "key\tvalue" : "name\tsize\tstored\tcrc\toffset");
    return xr_run_tool(tool, &(xr_work){.on_path = read_archive,
                                        .wants = is_archive_name,
                                        .finish = finish_reading,
                                        .context = options,
                                        .heading = header ? heading : NULL,
                                        .gathers = true,
                                        .passes_files_on = options->to_standard_output,
                                        .serial = true});
}

/* Whether the first operand of -c is something to pack, and not the name of the archive. */
static bool is_source(const db_options *options, xr_arena *arena, const char *operand)
{
    const char *const path = source_path(options, arena, operand);
    if (strcmp(operand, "-") == 0)
        return false;
    const xr_status status = xr_status_of(path);
    return status.is_folder ||
           (status.exists && path != operand && !xr_has_archive_extension(operand));
}

/* The user may write `--exclude mod/notes`, though that is stored as `notes` if `mod` is the root.
 */
static void prepare_exclusions(db_options *options, xr_strings given)
{
    const char *const root = options->directory ? options->directory : root_operand(options);
    const char *const start = root ? xr_join_path(options->arena, root, "") : NULL;
    xr_strings globs = {XR_NEW(options->arena, const char *, 2 * given.count), 0};
    for (size_t i = 0; i < given.count; i++) {
        const char *const glob = globs.items[globs.count++] = given.items[i];
        if (start && strncmp(glob, start, strlen(start)) == 0)
            globs.items[globs.count++] = xr_join_path(options->arena, ".", glob + strlen(start));
    }
    prepare_globs(&options->excluded, globs, options->arena);
}

static int start_creating(xr_tool *tool, db_options *options, xr_strings exclusions)
{
    options->target = tool->output ? tool->output : "-";
    if (!tool->output && tool->operands.count > 0 &&
        !is_source(options, &tool->arena, tool->operands.items[0]))
        options->target =
            xr_typed_path(&tool->arena, xr_text_of(xr_take_operand(tool, "the archive")));
    for (size_t i = 0; i < tool->operands.count; i++)
        xr_add_typed_paths(&tool->arena, tool->operands.items[i], &options->sources);
    prepare_exclusions(options, exclusions);
    if (options->sources.count == 0 && !options->directory)
        xr_usage_error(tool, "the folder to pack is missing; name it after the archive, as in "
                             "xr-db -c mod.db0 gamedata");
    if (options->volume_mib > LARGEST_VOLUME_MIB)
        xr_usage_error(
            tool,
            "--split %jd is more than the %d MiB that an archive holds; 1900 suits every game",
            (intmax_t)options->volume_mib, LARGEST_VOLUME_MIB);
    if (options->volume_mib && strcmp(options->target, "-") == 0)
        xr_usage_error(
            tool,
            "--split needs a name for the archive, as in xr-db -c --split 640 mod.db gamedata");
    if (options->settings.count > 0 && !options->variant->has_header)
        xr_usage_error(
            tool,
            "--set needs a header, which the variant %s lacks; leave it out, or use --game cop",
            options->variant->name);
    for (size_t i = 0; i < options->settings.count; i++)
        if (setting_fault(options->settings.items[i]))
            xr_usage_error(tool, "--set %.*s: %s", (int)strcspn(options->settings.items[i], "\r\n"),
                           options->settings.items[i], setting_fault(options->settings.items[i]));
    /* One job does it all, whatever the number of sources. */
    tool->operands = (xr_strings){(const char *[]){"-"}, 1};
    return xr_run_tool(tool, &(xr_work){.on_path = create_archive, .context = options});
}

static void check_options(const xr_tool *tool, const db_options *o, bool names_variant, bool header)
{
    if ((o->list || o->info) + o->extract + o->create != 1)
        xr_usage_error(tool, "choose one of -t to list, -x to extract and -c to create");
    if (!o->create &&
        (names_variant || o->compress || o->lower_case || o->volume_mib || o->settings.count > 0))
        xr_usage_error(tool, "--game, --variant, --compress, --lower-case, --set and --split go "
                             "with -c; a variant is recognised when it is read");
    if (!o->extract && (o->to_standard_output || o->ignore_crc || o->keep_existing))
        xr_usage_error(tool, "-O, --ignore-crc and --keep-existing go with -x");
    if (header && !o->list && !o->info)
        xr_usage_error(
            tool,
            "--header names the columns of -t and --info; to write an archive's header, use --set");
    if (o->directory && (o->list || o->info || o->to_standard_output))
        xr_usage_error(tool, "-C does not go with -t or -O, which write no files; leave it out");
    if (o->directory && !o->directory[0])
        xr_usage_error(tool, "the name after -C is empty; name a folder, or . for this one");
    if (o->extract && tool->output && !o->to_standard_output)
        xr_usage_error(
            tool,
            "-x writes its files under -C DIR; to put them all into the one file of -o, add -O");
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-db",
        .word_operands = SIZE_MAX, /* only -c, -t and -x can tell the paths from the globs */
        .usage = "-t|-x [OPTION...] [ARCHIVE...] [GLOB...]\n"
                 "       xr-db -c [OPTION...] ARCHIVE DIR|FILE...",
        .summary = "List, extract and create game archives.",
        .example = "xr-db -xO gamedata.db0 '*/dog.ogf' | xr-dump -s",
    };
    db_options o = {.arena = &tool.arena, .progress = {.tool = &tool, .what = ""}};
    const char *variant = NULL;
    xr_strings exclusions = {0};
    bool header = false;
    const xr_option table[] = {
        {'t', "list", NULL, "print a tab-separated row for each file", .flag = &o.list},
        {'x', "extract", NULL, "write the files", .flag = &o.extract},
        {'c', "create", NULL, "pack folders and files", .flag = &o.create},
        {0, "info", NULL, "print the variant, totals and header", .flag = &o.info},
        {'C', "directory", "DIR", "extract under DIR, or pack from it", .text = &o.directory},
        {'O', "to-stdout", NULL, "extract to standard output", .flag = &o.to_standard_output},
        {0, "ignore-crc", NULL, "extract files whose CRC is wrong", .flag = &o.ignore_crc},
        {0, "keep-existing", NULL, "extract no file over one that is there",
         .flag = &o.keep_existing},
        {0, "exclude", "GLOB", "leave out these files and folders", .list = &exclusions},
        XR_OPTION_GAME(o.game),
        {0, "variant", "cop|soc|soc-ru|soc-ww|2945|2215|1114", "the exact kind to create",
         .text = &variant},
        {0, "compress", NULL, "compress the files that gain by it", .flag = &o.compress},
        {0, "lower-case", NULL, "store names in lower case", .flag = &o.lower_case},
        {0, "set", "KEY=VALUE", "put this in the archive's header", .list = &o.settings},
        {0, "split", "MIB", "write numbered volumes of at most this size", .number = &o.volume_mib},
        XR_OPTION_HEADER(header),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    check_options(&tool, &o, o.game || variant, header);
    const char *const usual = xr_game_named(o.game)->reads_archive_header ? "cop" : "soc";
    o.variant = xr_archive_variant_named(variant ? variant : usual);
    return o.create ? start_creating(&tool, &o, exclusions)
                    : start_reading(&tool, &o, exclusions, header);
}
