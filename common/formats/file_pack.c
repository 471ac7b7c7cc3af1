#include "formats/file.h"

#include "formats/positions.h"
#include "os/process.h"
#include "record/parse_row.h"

typedef struct {
    xr_source *source;
    const xr_formats *formats;
    xr_arena *arena;
    xr_encoder *encoder;
    xr_file *file;
    xr_error *error;
    const char *excused; /* the rules named by `damaged` records, comma-separated */
    size_t last_line;
} packer;

static void take_format(packer *pack)
{
    xr_source *const source = pack->source;
    if (!xr_at_record(source, "format")) {
        xr_source_fail(source, "expected `. format`, the first record of a file; a dump made with "
                               "-k or -p cannot be packed");
        return;
    }
    xr_text words = xr_source_words(source);
    const xr_text name = xr_next_word(&words);
    const xr_signature *const signature = xr_signature_named(name);
    pack->file->format = xr_find_format(pack->formats, signature);
    if (!signature)
        xr_source_fail(source,
                       "there is no format `%.*s`; the first line of a dump names the right one",
                       XR_SHOW(name));
    else if (!xr_is(xr_trim(words), XR_STREAM_VERSION))
        xr_source_fail(source, "expected stream version " XR_STREAM_VERSION ", found `%.*s`",
                       XR_SHOW(xr_trim(words)));
    else if (!pack->file->format)
        xr_fail_on_format(pack->error, signature, pack->formats);
    xr_source_skip(source);
}

static void take_source(packer *pack)
{
    static const xr_column columns[] = {
        {.name = "size", .type = XR_U32, .most = UINT32_MAX},
        {.name = "crc", .type = XR_U32, .offset = 4, .most = UINT32_MAX}};
    static const xr_shape shape = {.columns = columns, .width = 2, .size = 8};
    uint8_t row[8] = {0};
    xr_error cause = {0};
    if (!xr_parse_row(&shape, xr_source_words(pack->source), row, &cause))
        xr_source_fail(pack->source, "%s", cause.text);
    pack->file->source_size = xr_u32(row);
    pack->file->source_crc = xr_u32(row + 4);
    xr_source_skip(pack->source);
}

static void take_head(packer *pack)
{
    xr_source *const source = pack->source;
    xr_buffer excused = {0};
    take_format(pack);
    pack->file->has_source = xr_at_record(source, "source");
    if (pack->file->has_source)
        take_source(pack);
    for (; xr_at_record(source, "damaged"); xr_source_skip(source))
        xr_putf(&excused, "%.*s,", XR_SHOW(xr_trim(xr_source_words(source))));
    pack->excused = xr_keep_string(pack->arena, &excused);
}

/* Finds the line of text that a faulty node came from: if it is the nth node with its key, that is
 * the nth run of records with this key. */
static size_t line_of(const packer *pack, const xr_fault *fault)
{
    const xr_node *const root = pack->file->tree.root;
    size_t earlier = 0;
    for (const xr_node *node = root; node && node != fault->node;
         node = xr_next_in_tree(node, root))
        earlier += node->kind != XR_BRANCH && strcmp(node->key, fault->node->key) == 0;
    const xr_bytes origins = xr_contents(&pack->encoder->origins);
    for (size_t at = 0; at < origins.size && fault->node->kind != XR_BRANCH;
         at += sizeof(xr_origin)) {
        xr_origin origin;
        memcpy(&origin, origins.data + at, sizeof origin);
        if (strcmp(origin.key, fault->node->key) == 0 && earlier-- == 0)
            return origin.line + fault->row;
    }
    return pack->last_line;
}

static bool is_unchecked(const packer *pack, const xr_fault *fault)
{
    if (pack->encoder->unchecked.size == 0)
        return false;
    const xr_node *top = fault->node;
    while (top->parent && top->parent->parent)
        top = top->parent;
    xr_text damaged = {pack->file->problem.text, pack->file->problem.path_size};
    return xr_word_index(xr_buffer_string(&pack->encoder->unchecked),
                         top->parent ? xr_text_of(top->key) : xr_next_piece(&damaged, '/')) >= 0;
}

static void refuse(void *context, const xr_fault *fault)
{
    const packer *const pack = context;
    if (xr_failed(pack->error) || xr_word_index(pack->excused, xr_text_of(fault->rule)) >= 0 ||
        is_unchecked(pack, fault))
        return;
    xr_buffer place = {0};
    if (pack->source->reader)
        xr_putf(&place, "line %zu: ", line_of(pack, fault));
    if (fault->node->parent) {
        xr_put_path(&place, fault->node);
        xr_putf(&place, fault->node->kind == XR_BRANCH ? ": " : " %s: ", fault->node->key);
    }
    xr_fail(pack->error, "%s%s%s", xr_buffer_string(&place), fault->message,
            pack->source->reader ? " (xr-pack --force writes it anyway)" : "");
    xr_buffer_free(&place);
}

static bool encode(packer *pack)
{
    take_head(pack);
    if (xr_failed(pack->error))
        return false;
    /* An empty file has no `raw` record to show that it was not decoded. */
    const bool is_empty = xr_at_record(pack->source, "end") &&
                          xr_word_index(pack->excused, xr_text_of(XR_UNREADABLE)) >= 0;
    return xr_encode((is_empty ? &xr_raw_format : pack->file->format)->layout, pack->source,
                     &(xr_tree){.arena = pack->arena}, pack->encoder);
}

/* The numbers to correct may be in compressed chunks, so they are changed in a tree, which is then
 * encoded again. */
static bool follow_moved_items(packer *pack)
{
    xr_file *const file = pack->file;
    xr_encoder *const encoder = pack->encoder;
    const char *const copy = xr_copy(pack->arena, file->bytes.data, file->bytes.size);
    xr_tree *const tree = &file->tree;
    xr_start_tree(tree, pack->arena);
    xr_decode(file->format->layout, (xr_bytes){(const uint8_t *)copy, file->bytes.size},
              (xr_decoding){.exact = true}, tree, &(xr_error){0});
    if (!xr_follow_moved_items(file, encoder, pack->error))
        return false;
    xr_source source;
    xr_source_from_tree(&source, tree->root, pack->error);
    xr_encoder quiet = {.force = true};
    xr_encode(file->format->layout, &source, tree, &quiet);
    const xr_buffer result = quiet.out;
    quiet.out = encoder->out;
    encoder->out = result;
    xr_encoder_free(&quiet);
    file->bytes = xr_contents(&encoder->out);
    xr_decode_file(file, pack->arena);
    return !xr_failed(pack->error);
}

/* A release that could not read the file printed only raw chunks, and could not name its faults. */
static bool was_unreadable(const packer *pack)
{
    const bool has_only_raw = pack->source->reader && pack->encoder->origins.size == 0;
    return has_only_raw && xr_word_index(pack->excused, xr_text_of(XR_UNREADABLE)) >= 0;
}

static bool check(packer *pack)
{
    xr_file *const file = pack->file;
    file->bytes = xr_contents(&pack->encoder->out);
    if (xr_failed(pack->error))
        return false;
    xr_decode_file(file, pack->arena);
    if (xr_has_moved_items(file, pack->encoder) && !follow_moved_items(pack))
        return false;
    xr_checker checker = {pack->arena, refuse, pack};
    if (!pack->encoder->force && xr_failed(&file->problem))
        xr_report(&checker, XR_UNREADABLE, file->tree.root, 0, "the result would not load: %s",
                  file->problem.text);
    if (!pack->encoder->force && file->format->check && !was_unreadable(pack))
        file->format->check(&checker, file->tree.root);
    return !xr_failed(pack->error);
}

static const char *name_in(const xr_reader *reader, xr_arena *arena, xr_error *error)
{
    if (!reader->has_line || reader->line.file.size == 0)
        return NULL;
    xr_buffer name = {0};
    xr_error cause = {0};
    if (xr_unescape(&name, reader->line.file, XR_AS_FILE, &cause) &&
        strlen(xr_buffer_string(&name)) < name.size)
        xr_fail(&cause, "it holds a NUL");
    if (xr_failed(&cause))
        xr_fail(error, "line %zu: in the file name: %s", reader->number, cause.text);
    for (size_t i = 0; i < name.size; i++)
        name.data[i] = name.data[i] == XR_NATIVE_SLASH ? '/' : name.data[i];
    return xr_keep_string(arena, &name);
}

static void skip_to_next_file(xr_reader *reader, size_t first_line)
{
    while (reader->has_line &&
           (reader->number == first_line || !xr_is(reader->line.key, "format") ||
            !xr_is(reader->line.path, ".")))
        xr_reader_advance(reader);
}

bool xr_pack_text(xr_reader *reader, const xr_formats *formats, xr_arena *arena,
                  xr_encoder *encoder, xr_file *file, xr_error *error)
{
    xr_source source;
    packer pack = {&source, formats, arena, encoder, file, .error = error};
    const size_t first_line = reader->number;
    file->name = name_in(reader, arena, error);
    xr_source_from_text(&source, reader, error);
    if (encode(&pack) && xr_source_expect(&source, "end")) {
        pack.last_line = reader->number;
        xr_reader_advance(reader);
    } else {
        skip_to_next_file(reader, first_line);
    }
    return check(&pack);
}

bool xr_pack_tree(const xr_node *root, xr_arena *arena, xr_encoder *encoder, xr_file *file,
                  xr_error *error)
{
    xr_source source;
    packer pack = {&source, XR_FORMATS(root->first->format), arena, encoder, file, .error = error};
    xr_source_from_tree(&source, root, error);
    if (encode(&pack) && source.at != XR_AT_END)
        xr_source_fail(&source, "the format has no place for it here");
    return check(&pack);
}
