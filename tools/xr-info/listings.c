#include "listings.h"

#include "formats/edit.h"
#include "formats/library.h"
#include "formats/ogg_pages.h"
#include "record/escape.h"

/* Each page says how many samples there are up to its end. */
static int64_t count_samples(const xr_node *root)
{
    const xr_node *const audio = xr_record(xr_branch(root, "audio"), "raw");
    xr_bytes rest = audio ? (xr_bytes){audio->data, audio->count} : (xr_bytes){0};
    int64_t samples = 0;
    for (xr_ogg_page page; xr_next_ogg_page(&rest, &page);)
        samples = page.samples > samples ? page.samples : samples;
    return samples;
}

static void put_value(xr_job *job, const xr_node *root, const char *key)
{
    const xr_node *const record = xr_record(root, key);
    xr_put_byte(job->out, '\t');
    for (const char *at = record ? xr_values_as_text(job->arena, record) : "-"; *at; at++)
        xr_put_byte(job->out, *at == ' ' ? ',' : (uint8_t)*at);
}

static bool describe_sound(xr_job *job, xr_file *file)
{
    static const char *const keys[] = {"min_distance", "max_distance", "volume", "max_ai_distance",
                                       "game_type"};
    xr_load(job, file);
    const xr_node *const root = file->tree.root;
    const int64_t rate = xr_get_integer(root, "sample_rate");
    xr_put_file_cell(job->out, job->name);
    put_value(job, root, "channels");
    put_value(job, root, "sample_rate");
    if (rate > 0)
        xr_putf(job->out, "\t%.3f", (double)count_samples(root) / (double)rate);
    else
        xr_puts(job->out, "\t-");
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        put_value(job, root, keys[i]);
    xr_put_byte(job->out, '\n');
    return true;
}

int list_sounds(xr_tool *tool, bool has_header)
{
    const char *const heading = "file\tchannels\tsample_rate\tseconds\tmin_distance\tmax_distance\t"
                                "volume\tmax_ai_distance\tgame_type\n";
    tool->formats = (xr_formats){{&xr_ogg_format}};
    return xr_run_tool(tool, &(xr_work){.on_file = describe_sound,
                                        .heading = has_header ? heading : NULL,
                                        .gathers = true});
}

static bool describe_items(xr_job *job, xr_file *file)
{
    xr_load(job, file);
    for (size_t i = 0; i < XR_LIBRARY_LISTS; i++) {
        XR_BRANCHES (item, xr_branch(file->tree.root, xr_library_lists[i].label)) {
            const char *const name = xr_get_string(item, "name");
            xr_put_file_cell(job->out, job->name);
            xr_putf(job->out, "\t%s\t%s\n", xr_library_lists[i].label,
                    name[0] ? xr_as_cell(job->arena, name, XR_AS_STRING) : "-");
        }
    }
    return true;
}

int list_items(xr_tool *tool, bool has_header)
{
    tool->formats = (xr_formats){{XR_LIBRARY_FORMATS}};
    return xr_run_tool(tool, &(xr_work){.on_file = describe_items,
                                        .heading = has_header ? "file\tlist\tname\n" : NULL,
                                        .gathers = true});
}
