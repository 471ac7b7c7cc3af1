/* xr-dump decodes each file and prints its records as text. */
#include "cli/run.h"
#include "record/print.h"

#include <stdatomic.h>

typedef struct {
    xr_record_filter view;
    bool with_name;
    bool exact;
    atomic_bool matched;
} dumping;

/* Exact decoding is slower, and only the `stored_` and `damaged` records depend on it. So it is
 * skipped when -k asks for none of them. */
static bool needs_exact_decoding(const xr_record_filter *view)
{
    for (size_t i = 0; i < view->keys.count; i++)
        if (strstr(view->keys.items[i], "stored_") || strstr(view->keys.items[i], "damaged"))
            return true;
    return view->keys.count == 0;
}

static bool dump(xr_job *job, xr_file *file)
{
    dumping *const options = job->context;
    (options->exact ? xr_load_exactly : xr_load)(job, file);
    const bool named = options->with_name || job->several || (job->from_records && file->name);
    if (named && xr_shows_key(&options->view, "source"))
        xr_note_source(file);
    const char *const name = job->name ? job->name : "-";
    if (xr_print_tree(job->out, file->tree.root, named ? name : NULL, &options->view) > 0)
        options->matched = true;
    return true;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-dump",
        .usage = "[-H] [-s] [-k KEY,...] [-p GLOB] [-f FORMAT] [-j N] [-o FILE] [FILE|DIR...]",
        .summary = "Print game assets as text records, which xr-pack turns back into files.",
        .example = "xr-dump -k texture gamedata/meshes | grep wpn_ak74",
        .formats = xr_all_formats(),
    };
    dumping options = {0};
    const xr_option table[] = {
        {'H', "with-filename", NULL, "start each record with FILE:", .flag = &options.with_name},
        {'s', "short", NULL, "print one line for each table, not its rows",
         .flag = &options.view.fold},
        {'k', "keys", "KEY,...", "only records with these keys", .list = &options.view.keys},
        XR_OPTION_PATHS(options.view.paths),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    options.exact = needs_exact_decoding(&options.view);
    /* The whole dump of an archive packs back into the archive, which that of its files would not.
     */
    const bool is_whole =
        !options.view.fold && !options.view.keys.count && !options.view.paths.count;
    const int status = xr_run_tool(&tool, &(xr_work){.on_file = dump,
                                                     .context = &options,
                                                     .gathers = true,
                                                     .takes_archive_whole = is_whole});
    return options.matched ? status : XR_EXIT_BAD_INPUT;
}
