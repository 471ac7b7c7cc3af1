/* xr-dump decodes each file and prints its records as text. */
#include "parallel.h"

#include "cli/run.h"
#include "record/print.h"

#include <stdatomic.h>

typedef struct {
    xr_record_filter view;
    bool with_name;
    atomic_bool matched;
} dumping;

static bool may_show_key_with(const xr_record_filter *view, const char *word)
{
    for (size_t i = 0; i < view->keys.count; i++)
        if (strstr(view->keys.items[i], word))
            return true;
    return view->keys.count == 0;
}

/* Only the `damaged` records depend on the whole file, and only the `stored_` ones on exact
 * decoding. */
static void load_for_view(xr_job *job, xr_file *file, const xr_record_filter *view)
{
    xr_decoding options = xr_skimming(view);
    options.exact = may_show_key_with(view, "stored_");
    if (may_show_key_with(view, "damaged") && xr_shows_path(view, "."))
        xr_load_exactly(job, file);
    else
        xr_load_with(job, file, options);
}

static bool dump(xr_job *job, xr_file *file)
{
    dumping *const options = job->context;
    const xr_record_filter *const view = &options->view;
    load_for_view(job, file, view);
    const bool named = options->with_name || job->several || (job->from_records && file->name);
    if (named && xr_shows_key(view, "source") && xr_shows_path(view, "."))
        xr_note_source(file);
    const char *const name = !named ? NULL : job->name ? job->name : "-";
    if ((xr_shows_all(view) && print_on_all_threads(job, file, name)) ||
        xr_print_tree(job->out, file->tree.root, name, view) > 0)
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
    /* The whole dump of an archive packs back into the archive, which that of its files would not.
     */
    const bool is_whole = xr_shows_all(&options.view);
    const int status = xr_run_tool(&tool, &(xr_work){.on_file = dump,
                                                     .context = &options,
                                                     .gathers = true,
                                                     .takes_archive_whole = is_whole});
    return options.matched ? status : XR_EXIT_BAD_INPUT;
}
