/* shaders.xr defines the engine's shaders. Each is a class of the renderer with settings for it,
 * called properties, which may name the animated matrices and constants of the same file. */
#include "formats/library.h"
#include "formats/string_layouts.h"
#include "record/io.h"

enum { CONSTANTS, MATRICES, SHADERS, NAME_LIST };
enum { HEADING, MATRIX, CONSTANT, TEXTURE, INTEGER, FLOAT, BOOLEAN, CHOICE };
enum { CLASS_SIZE = 8, NAME_SIZE = 128, COMPUTER_SIZE = 32, HEAD_SIZE = 176, VALUE_SIZE = 64 };

#define WAVE                                                                                       \
    "u32 function=constant,sine,triangle,square,saw,reverse_saw f32 offset amplitude phase "       \
    "frequency"

static void constants(xr_io *io)
{
    XR_ITEMS (io, xr_to_end()) {
        xr_item_name(io);
        xr_field(io, "red_wave", WAVE);
        xr_field(io, "green_wave", WAVE);
        xr_field(io, "blue_wave", WAVE);
        xr_field(io, "alpha_wave", WAVE);
    }
}

static void matrices(xr_io *io)
{
    XR_ITEMS (io, xr_to_end()) {
        xr_item_name(io);
        xr_field(io, "matrix_mode",
                 "u32 =programmable,texture_transform,sphere_reflection,cube_reflection,detail");
        xr_field(io, "matrix_flags", "u32 |scale,rotate,scroll");
        xr_field(io, "scale_u_wave", WAVE);
        xr_field(io, "scale_v_wave", WAVE);
        xr_field(io, "rotate_wave", WAVE);
        xr_field(io, "scroll_u_wave", WAVE);
        xr_field(io, "scroll_v_wave", WAVE);
    }
}

static void reverse_class(uint8_t *to, const uint8_t *from)
{
    for (size_t i = 0; i < CLASS_SIZE; i++)
        to[i] = from[CLASS_SIZE - 1 - i];
}

/* The class is a word, padded with spaces and stored backwards. */
static void shader_class(xr_io *io)
{
    uint8_t word[CLASS_SIZE];
    if (io->decoding) {
        const uint8_t *const stored = xr_take(io, "shader_class", CLASS_SIZE);
        if (!stored)
            return;
        reverse_class(word, stored);
        xr_text text = {(const char *)word, CLASS_SIZE};
        while (text.size > 0 && text.data[text.size - 1] == ' ')
            text.size--;
        if (memchr(word, '\0', CLASS_SIZE))
            xr_reject(io, "the shader's class is not a word");
        xr_emit_string(io, "shader_class", XR_STRING, xr_keep_text(io, text));
        return;
    }
    const xr_text text = xr_put_string(io, "shader_class", XR_STRING, "");
    if (text.size > CLASS_SIZE)
        xr_reject(io, "the shader_class `%.*s` is longer than 8 letters", XR_SHOW(text));
    if (xr_stopped(io))
        return;
    uint8_t stored[CLASS_SIZE];
    memcpy(memset(word, ' ', CLASS_SIZE), text.data, text.size);
    reverse_class(stored, word);
    io->out->size -= text.size;
    xr_put(io->out, stored, CLASS_SIZE);
}

static void property(xr_io *io)
{
    const int64_t type = xr_field(
        io, "property_type", "u32 =heading,matrix,constant,texture,integer,float,boolean,choice");
    xr_label(io, xr_string(io, "property"));
    if (type == MATRIX || type == CONSTANT) {
        xr_padded_asset(io, type == MATRIX ? "matrix_ref" : "constant_ref", VALUE_SIZE);
    } else if (type == TEXTURE) {
        xr_padded_asset(io, "texture", VALUE_SIZE);
    } else if (type == INTEGER || type == FLOAT) {
        xr_field(io, "value", type == FLOAT ? "f32" : "s32");
        xr_field(io, "value_range", type == FLOAT ? "f32 low high" : "s32 low high");
    } else if (type == BOOLEAN) {
        xr_field(io, "value", "u32");
    } else if (type == CHOICE) {
        xr_field(io, "value", "u32");
        XR_ENTRIES (io, "choice_id", xr_counted(io, XR_U32)) {
            xr_field(io, "choice_id", "u32");
            xr_padded_string(io, "choice_text", VALUE_SIZE);
        }
    } else if (type != HEADING) {
        xr_reject(io, "the property type %lld is not one of 0 to 7", (long long)type);
    }
}

static void shader(xr_io *io)
{
    shader_class(io);
    const char *const name = xr_padded_item_name(io, NAME_SIZE);
    xr_padded_string(io, "computer", COMPUTER_SIZE);
    xr_field(io, "modification_time", "u32");
    xr_field(io, "class_version", "u16");
    xr_field(io, "unused", "u16");
    XR_ITEMS (io, xr_to_end())
        property(io);
    xr_strings *const names = xr_context(io);
    if (!xr_stopped(io))
        XR_APPEND(xr_arena_of(io), *names, name);
}

static void shaders(xr_io *io)
{
    xr_numbered_chunks(io, shader);
}

static bool lists_exactly(xr_bytes list, const xr_strings *names)
{
    size_t at = 4;
    for (size_t i = 0; i < names->count; i++) {
        const size_t size = strlen(names->items[i]) + 1;
        if (at + size > list.size || memcmp(list.data + at, names->items[i], size) != 0)
            return false;
        at += size;
    }
    return at == list.size && xr_u32(list.data) == names->count;
}

/* The editor's second copy of the names. It is derived, unless the file has other names in it. */
static void name_list(xr_io *io)
{
    const xr_strings *const names = xr_context(io);
    if (xr_choice(io, "name_list", "derived,listed", !lists_exactly(xr_bytes_ahead(io), names))) {
        XR_ENTRIES (io, "listed_name", xr_counted(io, XR_U32))
            xr_asset(io, "listed_name");
        return;
    }
    xr_constant(io, XR_U32, (uint32_t)names->count);
    for (size_t i = 0; i < names->count; i++)
        xr_name_copy(io, names->items[i]);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {CONSTANTS, "constants", constants, 0},
        {MATRICES, "matrices", matrices, 0},
        {SHADERS, "shaders", shaders, 0},
        {NAME_LIST, "name_list", name_list, XR_NO_BRANCH | XR_GAME_IGNORES},
        {0},
    };
    xr_chunks_with_context(io, chunks, &(xr_strings){0});
}

static bool recognise(xr_bytes bytes)
{
    if (xr_first_chunk_id(bytes) != CONSTANTS || !xr_top_chunk(bytes, MATRICES).data)
        return false;
    const xr_bytes list = xr_top_chunk(bytes, SHADERS), names = xr_top_chunk(bytes, NAME_LIST);
    if (list.size == 0)
        return list.data && names.size == 4 && xr_u32(names.data) == 0 &&
               names.data + names.size == bytes.data + bytes.size;
    const xr_bytes first = xr_top_chunk(list, 0);
    return first.size >= HEAD_SIZE && xr_plausible_name(first, 0, NAME_SIZE) > CLASS_SIZE;
}

static void check(xr_checker *checker, const xr_node *root)
{
    xr_names seen = {.arena = checker->arena, .is_exact = true};
    XR_BRANCHES (item, xr_branch(root, "shaders")) {
        const xr_node *const name = xr_record(item, "name");
        if (name && xr_names_add(&seen, name->text)->value++ > 0)
            xr_report(checker, "shader_repeated", name, 0,
                      "an earlier shader is called `%s` too; rename or delete one of them",
                      xr_escaped(checker->arena, name->text, XR_AS_STRING));
    }
}

XR_FORMAT(shaders, ".xr,shaders.xr", recognise, .layout = layout, .kind = XR_KIND_LIBRARY,
          .check = check, .list_references = xr_refer_to_textures);
