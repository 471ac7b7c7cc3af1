/* xr-chunks prints a row for each chunk of a file, with nested chunks after their parent. */
#include "base/cleanup.h"
#include "base/sort.h"
#include "cli/run.h"
#include "compress/lzhuf.h"
#include "record/chunk.h"

enum { DEEPEST_GUESS = 16, UNPACKED_RATIO = 64 };

typedef struct {
    xr_job *job;
    const char *file;               /* the start of each row */
    const xr_chunk_location *sites; /* the chunks that the decoder met, sorted by address */
    size_t count;
    size_t unpack_budget; /* how many more bytes may be unpacked from undecoded chunks */
} listing;

/* Bytes that hold chunks: the file, or the unpacked contents of a compressed chunk. An offset in
 * the latter is printed as OUTER+INNER, and `outer` is the text up to the last plus sign. */
typedef struct {
    xr_bytes bytes;
    const char *outer;
} region;

/* Prints the row of a chunk, and returns the region that its children are in. */
static region put_row(listing *list, const char *path, const uint8_t *payload, region around,
                      xr_bytes unpacked)
{
    const uint32_t id = xr_u32(payload - XR_HEADER_SIZE);
    const size_t offset = (size_t)(payload - around.bytes.data) - XR_HEADER_SIZE;
    xr_putf(list->job->out, "%s%s\t0x%x\t%s%zu\t%u\t%s\n", list->file, path, xr_plain_id(id),
            around.outer, offset, xr_u32(payload - 4),
            unpacked.data        ? "lzhuf"
            : id & XR_COMPRESSED ? "flag_only"
                                 : "-");
    return unpacked.data
               ? (region){unpacked, xr_sprintf(list->job->arena, "%s%zu+", around.outer, offset)}
               : around;
}

static xr_bytes unpack(listing *list, xr_bytes payload)
{
    size_t size = 0;
    if (!(xr_u32(payload.data - XR_HEADER_SIZE) & XR_COMPRESSED) ||
        !xr_lzhuf_size(payload, &size) || size > list->unpack_budget)
        return (xr_bytes){0};
    list->unpack_budget -= size;
    uint8_t *const plain = xr_alloc(list->job->arena, size, 1);
    return xr_lzhuf_unpack(payload, plain) ? (xr_bytes){plain, size} : (xr_bytes){0};
}

/* Nothing in a file marks a chunk as holding others, so for an unknown chunk this has to guess. */
static void put_undecoded(listing *list, const char *path, xr_bytes payload, region around,
                          size_t depth)
{
    const xr_bytes unpacked = unpack(list, payload);
    around = put_row(list, path, payload.data, around, unpacked);
    xr_bytes rest = unpacked.data ? unpacked : payload;
    if (depth == DEEPEST_GUESS || rest.size == 0 || !xr_is_chunk_list(rest) ||
        xr_u32(rest.data + 4) == 0)
        return;
    while (rest.size > 0) {
        const xr_found_chunk piece = xr_chunk_at(rest);
        put_undecoded(list, xr_sprintf(list->job->arena, "%s/0x%x", path, piece.id), piece.payload,
                      around, depth + 1);
        rest = (xr_bytes){piece.payload.data + piece.payload.size,
                          rest.size - XR_HEADER_SIZE - piece.payload.size};
    }
}

static int by_address(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const xr_chunk_location *)left)->payload,
                    b = (uintptr_t)((const xr_chunk_location *)right)->payload;
    return (a > b) - (a < b);
}

static const char *path_of(xr_arena *arena, const xr_chunk_location *site)
{
    const char *const scope = xr_path_of(arena, site->scope);
    if (site->name && !site->scope->parent)
        return site->name;
    return site->name ? xr_sprintf(arena, "%s/%s", scope, site->name) : scope;
}

static void put_region(listing *list, region around)
{
    size_t first = 0;
    for (size_t end = list->count; first < end;) {
        const size_t middle = (first + end) / 2;
        if ((uintptr_t)list->sites[middle].payload <= (uintptr_t)around.bytes.data)
            first = middle + 1;
        else
            end = middle;
    }
    for (const xr_chunk_location *site = list->sites + first;
         site < list->sites + list->count &&
         (uintptr_t)site->payload - (uintptr_t)around.bytes.data <= around.bytes.size;
         site++) {
        const char *const path = path_of(list->job->arena, site);
        if (site->undecoded.data)
            put_undecoded(list, path, site->undecoded, around, 0);
        else if (site->unpacked.data)
            put_region(list, put_row(list, path, site->payload, around, site->unpacked));
        else
            put_row(list, path, site->payload, around, site->unpacked);
    }
}

static bool list_chunks(xr_job *job, xr_file *file)
{
    const bool *const with_name = job->context;
    xr_buffer sites = {0};
    xr_push_cleanup(xr_release_buffer, &sites);
    xr_decode_with(file, job->arena, (xr_decoding){.sites = &sites});
    listing list = {job, "", (const void *)sites.data, sites.size / sizeof(xr_chunk_location),
                    UNPACKED_RATIO * file->bytes.size};
    if (*with_name || job->several)
        list.file = xr_sprintf(
            job->arena, "%s:", job->name ? xr_as_cell(job->arena, job->name, XR_AS_FILE) : "-");
    if (list.count > 0) {
        xr_sort(sites.data, list.count, sizeof(xr_chunk_location), by_address);
        put_region(&list, (region){file->bytes, ""});
    } else if (!job->found) {
        xr_fail(&job->error, "it has no chunks; its format is %s, which xr-dump can show",
                file->format->name);
    }
    if (xr_failed(&file->problem))
        xr_complain(job, "%s", file->problem.text);
    xr_pop_cleanup();
    return !xr_failed(&job->error);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-chunks",
        .usage = "[-H] [--header] [-f FORMAT] [-j N] [-o FILE] [FILE|DIR...]",
        .summary = "Print the tree of chunks: path, id, offset, size and compression.",
        .example = "xr-chunks a.ogf | sort -k4,4nr | head",
        .formats = xr_all_formats(),
    };
    bool with_name = false, header = false;
    const xr_option table[] = {
        {'H', "with-filename", NULL, "start each row with FILE:", .flag = &with_name},
        XR_OPTION_HEADER(header),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    return xr_run_tool(
        &tool, &(xr_work){.on_file = list_chunks,
                          .context = &with_name,
                          .heading = header ? "path\tid\toffset\tsize\tcompression\n" : NULL,
                          .gathers = true,
                          .takes_archive_whole = true});
}
