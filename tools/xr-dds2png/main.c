/* xr-dds2png decodes one mip of a DDS texture, whole or split, and writes it as a PNG file. */
#include "surface_maps.h"

#include "base/path.h"
#include "convert/split_sets.h"
#include "texture/resample.h"

typedef struct {
    int64_t mip, face;
    bool alpha, as_directx;
    surface_map map;
    const xr_split_set *set; /* this and `head` are set in each job's own copy */
    const xr_split_member *head;
} converting;

/* If the mip is in a part, the part is decoded as a texture that has only that mip. */
static bool decode(xr_job *job, xr_split_chain *chain, xr_image *image)
{
    const converting *const options = job->context;
    const uint32_t mip = (uint32_t)options->mip;
    xr_dds dds = chain->dds;
    if (mip < dds.first_mip && dds.format.coding != XR_NO_DECODER) {
        xr_span part;
        if (!xr_chain_part(chain, mip, &part, &job->error) ||
            !xr_read_file(job->arena, part.path, &dds.pixels, &job->error))
            return false;
        dds.first_mip = mip;
        dds.mips = mip + 1;
    }
    if (dds.image_flags & XR_CRY_CONSOLE)
        xr_say(job,
               "it is for a console, so its pixels may be swapped or tiled; check the picture");
    return xr_dds_decode(&dds, mip, (uint32_t)options->face, job->arena, image, &job->error);
}

/* Replaces the chain with that of the attached alpha texture, if there is one. */
static bool switch_to_alpha(xr_job *job, xr_split_chain *chain, xr_input *input, bool *is_attached)
{
    const xr_split_member *const head = xr_head_of(chain->set, true);
    xr_dds_trailer trailer;
    xr_dds_parse_trailer(chain->dds.rest, &trailer);
    *is_attached = trailer.alpha.data || head;
    if (trailer.alpha.data)
        return xr_dds_parse(trailer.alpha, &chain->dds, &job->error);
    if (!head && chain->dds.image_flags & XR_CRY_ATTACHED_ALPHA)
        xr_say(job, "its attached alpha is missing, so this is the alpha of its pixels; put the "
                    ".dds.a or .dds.0a file beside it");
    return !head || xr_open_chain(chain, chain->set, head, input, &job->error);
}

static bool decode_alpha(xr_job *job, xr_split_chain *chain, xr_image *image)
{
    xr_input alpha_head = {0};
    bool is_attached = chain->head && chain->head->is_alpha;
    const bool decoded = (is_attached || switch_to_alpha(job, chain, &alpha_head, &is_attached)) &&
                         decode(job, chain, image);
    xr_input_free(&alpha_head);
    /* An attached alpha is either grey already, as BC4, or has an alpha channel and no other. */
    if (decoded && (!is_attached || chain->dds.format.channels[3].mask))
        xr_spread_channel(image, 3);
    return decoded;
}

/* The maps of a pair are named after its first file, whichever of the two they come from. */
static const char *result_path(xr_job *job, const converting *from, bool is_alpha)
{
    static const char *const endings[] = {".png", "_normal.png", "_gloss.png", "_height.png"};
    const char *const ending = is_alpha ? "_alpha.png" : endings[from->map];
    if (from->map != HEIGHT_MAP || !job->name)
        return xr_result_path_of_set(job, from->head, ending);
    const char *const first = pair_paths_of(job->arena, job->name).bump;
    const xr_split_member head = {.path = first, .stem_size = (uint32_t)strlen(first)};
    return xr_result_path_of_set(job, &head, ending);
}

static bool convert(xr_job *job, xr_file *file)
{
    const converting *const from = job->context;
    const bool alpha = from->alpha || (from->head && from->head->is_alpha);
    const surface_map map = from->map;
    if (alpha && map != NO_MAP)
        return xr_fail(&job->error, "it is an attached alpha, which has no normals; use --alpha");
    xr_split_chain chain = {from->set, from->head, .file.bytes = file->bytes};
    xr_error doubt = {0}, damage = {0};
    if (!xr_dds_parse_header(file->bytes, &chain.dds, &job->error))
        return false;
    xr_dds_reconcile(&chain.dds, &doubt);
    if (map == NORMAL_MAP && job->found && chain.dds.format.coding != XR_BC5 &&
        !is_named_as_pair(job, job->name))
        return true;
    const char *const path = result_path(job, from, alpha);
    if (xr_failed(&doubt))
        xr_say(job, "%s", doubt.text);
    if (!xr_place_chain(&chain, &damage) && chain.dds.first_mip > 0)
        return xr_fail(&job->error, "%s", damage.text);
    if (xr_failed(&damage)) /* a whole file that is cut short may still have the mip */
        xr_complain(job, "%s", damage.text);

    xr_image image;
    if (!path || !(alpha ? decode_alpha : decode)(job, &chain, &image) ||
        (map != NO_MAP && !extract_map(job, &chain.dds, map, from->as_directx, &image)))
        return false;
    xr_buffer *const out = xr_open_result(job, path, true);
    if (out && !job->tool->dry_run)
        xr_write_png(out, &image);
    return out && xr_close_result(job);
}

/* The general check for this cannot be used, since it does not know the pieces of a set. */
static bool would_replace_input(const xr_job *job, const xr_split_set *set)
{
    const char *const output = job->tool->output;
    if (!output || strcmp(output, "-") == 0 || xr_is_special(output))
        return false;
    for (size_t i = 0; i < set->count; i++)
        if (xr_is_same_file(output, set->members[i].path))
            return true;
    return xr_is_same_file(output, job->path);
}

/* Makes that file of a bump pair the job's input which holds the map. */
static bool turn_to_partner(xr_job *job, const char *partner, converting *from)
{
    if (!xr_exists_near_input(job, partner))
        return xr_fail(&job->error, "%s is missing, and that file of a bump pair holds the %s",
                       partner, from->map == HEIGHT_MAP ? "height" : "normals and gloss");
    job->path = job->name = partner;
    from->head = NULL;
    return true;
}

static bool convert_set(xr_job *job, const xr_split_set *set)
{
    const xr_split_member *const named = set->named;
    const bool names_head = named && (named->number <= 0 || set->count == 0);
    converting from = *(const converting *)job->context;
    from.set = set;
    from.head = names_head ? named : xr_head_of(set, false);
    if (from.head)
        job->path = job->name = from.head->path;
    else if (set->count > 0)
        return xr_fail_without_head(job, set);
    if (would_replace_input(job, set))
        return xr_fail(&job->error, "%s: the result would replace this input; give -o another name",
                       job->tool->output);
    job->context = &from;
    job->found |= job->name && !named && set->count > 0;
    const surface_map map = from.map;
    if (map != NO_MAP && job->name) {
        const pair_paths pair = pair_paths_of(job->arena, job->name);
        const char *const holder = map == HEIGHT_MAP ? pair.error : pair.bump;
        const bool is_holder = strcmp(holder, job->name) == 0;
        const bool is_pair = is_named_as_pair(job, job->name);
        /* In a folder each pair is taken once, and only --normal has a use for other textures. */
        if (job->found &&
            (is_pair ? !is_holder && xr_exists_near_input(job, holder) : map != NORMAL_MAP))
            return true;
        if (!is_holder && (is_pair || !job->found) && !turn_to_partner(job, holder, &from))
            return false;
    }
    return xr_each_file(job, convert);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-dds2png",
        .usage = "[--mip N] [--face N] [--alpha | --normal [--directx] | --gloss | --height] "
                 "[-o FILE | -C DIR] [-n] [-j N] [FILE|DIR...]",
        .summary = "Convert DDS textures, whole or split, to PNG.",
        .example = "xr-dds2png -C pictures gamedata/textures",
        .formats = {{&xr_dds_format}},
    };
    converting options = {0};
    bool normal = false, gloss = false, height = false;
    const xr_option table[] = {
        {0, "mip", "N", "this mip (default: 0, the largest)", .number = &options.mip},
        {0, "face", "N", "this cubemap face, array layer or volume slice", .number = &options.face},
        {0, "alpha", NULL, "the attached alpha, or else the alpha channel, as grey",
         .flag = &options.alpha},
        {0, "normal", NULL, "a bump pair or BC5 as an ordinary normal map", .flag = &normal},
        {0, "directx", NULL, "with --normal, make green point down", .flag = &options.as_directx},
        {0, "gloss", NULL, "the gloss of a bump pair, as grey", .flag = &gloss},
        {0, "height", NULL, "the height of a bump pair, as grey", .flag = &height},
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (options.mip > UINT32_MAX || options.face > UINT32_MAX)
        xr_usage_error(&tool,
                       "no texture has so many mips or faces; --mip and --face count from 0");
    if (options.alpha + normal + gloss + height > 1)
        xr_usage_error(&tool, "--alpha, --normal, --gloss and --height exclude one another");
    if (options.as_directx && !normal)
        xr_usage_error(&tool, "--directx needs --normal");
    options.map = normal ? NORMAL_MAP : gloss ? GLOSS_MAP : height ? HEIGHT_MAP : NO_MAP;
    return xr_run_on_sets(&tool, &(xr_work){.context = &options, .reads_archived = true},
                          convert_set);
}
