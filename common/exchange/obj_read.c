#include "exchange/obj_read.h"

#include "base/parse_number.h"
#include "exchange/obj_read_lists.h"
#include "model/maths_grouping.h"

#include <ctype.h>

#define IGNORED                                                                                    \
    "#,vp,cstype,deg,bmat,step,parm,trim,hole,scrv,sp,end,con,mg,bevel,c_interp,d_interp,lod,"     \
    "maplib,usemap,shadow_obj,trace_obj,ctech,stech"

enum { NO_MESH = INT32_MAX, LONGEST_NAME = 1000 };

typedef struct {
    xr_obj obj;
    xr_buffer corners, faces; /* those of `obj`, while they grow */
    xr_statements text;
    const char *group, *material;
    uint32_t mesh, smoothing; /* `mesh` is NO_MESH until the first face after a new name */
    size_t triangle_count;
    xr_names mesh_numbers;          /* numbers the pairs of group and material */
    const char *unknown_statements; /* the message about them, which names the first */
} reader;

static bool fail(const reader *in, const char *expected, xr_text found)
{
    size_t shown = 0;
    while (shown < xr_min(found.size, 40) && isprint((uint8_t)found.data[shown]))
        shown++;
    return xr_fail(
        in->obj.import->error,
        "line %zu: expected %s, found %s%.*s%s; correct the line, or export the model again",
        in->text.line, expected, shown ? "`" : "", (int)shown, found.data,
        shown        ? "`"
        : found.size ? "bytes that are not text"
                     : "the end of the line");
}

/* Older C libraries of Microsoft print NaN and infinity as 1.#QNAN, -1.#IND, 1.#INF and, rounded to
 * fewer places, as 1.#J or 1.#R. */
static bool is_windows_nan(xr_text word)
{
    const size_t sign = word.size > 0 && word.data[0] == '-';
    const char *const at = word.data + sign;
    return word.size > sign + 3 && at[0] == '1' && (at[1] == '.' || at[1] == ',') && at[2] == '#' &&
           at[3] >= 'A' && at[3] <= 'Z';
}

/* Returns the statement's next word, which is empty at its end or at a comment. */
static xr_text next_value(reader *in)
{
    xr_text word = xr_next_word(&in->text.values);
    const char *const comment = word.size ? memchr(word.data, '#', word.size) : NULL;
    if (comment && !is_windows_nan(word)) {
        word = xr_between(word.data, comment);
        in->text.values.size = 0;
    }
    return word;
}

static bool parse_number(xr_text word, float *value)
{
    char padded[32 + XR_SCAN_PADDING] = {0};
    uint32_t bits = 0;
    const bool is_short = word.size > 0 && word.size < 32;
    if (is_short)
        memcpy(padded, word.data, word.size);
    if ((is_short && xr_scan_float(padded, &bits) == padded + word.size) ||
        xr_parse_float_bits(word, &bits) != XR_NOT_A_NUMBER) {
        *value = xr_f32(&bits);
        return true;
    }
    *value = NAN;
    return is_windows_nan(word) || xr_word_index("nan(ind),-nan(ind),nan(snan)", word) >= 0;
}

static bool take_vector(reader *in, size_t list)
{
    float values[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        const xr_text word = next_value(in);
        if (word.size == 0 && list == XR_OBJ_UV && i > 0)
            break;
        if (!parse_number(word, &values[i]))
            return fail(in, "a number", word);
        if (list == XR_OBJ_POSITION && !isfinite(values[i]))
            return fail(in, "a finite coordinate", word);
    }
    xr_put(&in->obj.lists[list], values, sizeof values);
    /* What follows the x y z of a position is a weight, which only curves use, or a colour. */
    size_t more = 0;
    for (xr_text word; list == XR_OBJ_POSITION && (word = next_value(in)).size > 0; more++)
        if (!parse_number(word, &(float){0}))
            return fail(in, "a colour or the end of the line", word);
    xr_add_warning(in->obj.import->warnings, more > 1, "vertex colours are left out");
    return true;
}

/* A file has millions of indices, nearly all a few plain digits, so those take a short cut. */
static bool parse_index(xr_text text, int64_t *index)
{
    size_t at = 0;
    for (*index = 0; at < xr_min(text.size, 9) && text.data[at] >= '0' && text.data[at] <= '9';
         at++)
        *index = 10 * *index + (text.data[at] - '0');
    return at == text.size || xr_parse_integer(text, -INT32_MAX, INT32_MAX, index) == XR_PARSED;
}

/* A positive index may name what comes later in the file, so it is checked at the end. Some
 * programs write 0 for a texture coordinate or normal that a corner lacks. */
static bool take_corner(reader *in, xr_text word)
{
    xr_obj_corner corner = {0};
    xr_text rest = word;
    for (size_t list = 0; list < XR_OBJ_LISTS && rest.data; list++) {
        const xr_text piece = xr_next_piece(&rest, '/');
        const int64_t count = (int64_t)(in->obj.lists[list].size / sizeof(xr_vec3));
        int64_t index = 0;
        if (piece.size == 0 && list != XR_OBJ_POSITION)
            continue;
        if (!parse_index(piece, &index) || (index == 0 && list == XR_OBJ_POSITION))
            return fail(in, "indices like 1/2/3, which count from 1", word);
        if (index < 0 && count == 0 && list == XR_OBJ_NORMAL)
            continue;
        if (index < -count)
            return fail(in, "a negative index that reaches no further back than the first vertex",
                        word);
        corner.indices[list] = (uint32_t)(index < 0 ? count + 1 + index : index);
    }
    xr_put(&in->corners, &corner, sizeof corner);
    return !rest.data || fail(in, "at most three indices", word);
}

static xr_obj_mesh *current_mesh(reader *in)
{
    if (in->mesh == NO_MESH) {
        const char *const key =
            xr_sprintf(in->obj.import->arena, "%s\n%s", in->group, in->material);
        const xr_obj_mesh mesh = {in->group, in->material, .line = in->text.line};
        in->mesh = xr_number_key(&in->mesh_numbers, key);
        if (in->mesh == in->obj.meshes.count)
            XR_APPEND(in->obj.import->arena, in->obj.meshes, mesh);
    }
    return &in->obj.meshes.items[in->mesh];
}

static bool take_face(reader *in)
{
    xr_obj_mesh *const mesh = current_mesh(in);
    xr_obj_face face = {(uint32_t)in->obj.corner_count, 0, in->mesh, in->smoothing,
                        (uint32_t)in->text.line};
    for (xr_text word; (word = next_value(in)).size > 0; face.corner_count++) {
        if (!take_corner(in, word))
            return false;
        in->triangle_count += face.corner_count >= 2;
        if (in->triangle_count > XR_MOST_IMPORTED_TRIANGLES || in->mesh >= XR_MOST_IMPORTED_MESHES)
            return xr_fail(in->obj.import->error,
                           "line %zu: the model is past the limit of %d triangles or %d pairs of "
                           "group and material; export it in pieces",
                           in->text.line, XR_MOST_IMPORTED_TRIANGLES, XR_MOST_IMPORTED_MESHES);
    }
    if (face.corner_count < 3)
        return fail(in, "a face's third corner", xr_text_of(""));
    mesh->corner_count += face.corner_count;
    mesh->triangle_count += face.corner_count - 2;
    in->obj.corner_count += face.corner_count;
    in->obj.face_count++;
    xr_put(&in->faces, &face, sizeof face);
    return true;
}

static bool take_smoothing(reader *in)
{
    const xr_text word = next_value(in);
    int64_t group = xr_is_any_case(word, "on");
    if (word.size > 0 && xr_word_index("on,off,null", word) < 0 &&
        xr_parse_integer(word, INT32_MIN, UINT32_MAX, &group) != XR_PARSED)
        return fail(in, "a smoothing group's number, or `off`", word);
    in->smoothing = (uint32_t)group;
    return true;
}

static bool take_name(reader *in, const char **name)
{
    const xr_text given = xr_without_quotes(xr_without_comment(in->text.values, false));
    if (given.size > LONGEST_NAME)
        return xr_fail(in->obj.import->error,
                       "line %zu: a name of %zu bytes is past the limit of %d; shorten it",
                       in->text.line, given.size, LONGEST_NAME);
    *name = xr_copy(in->obj.import->arena, given.data, given.size);
    in->mesh = NO_MESH;
    return !xr_failed(in->obj.import->error);
}

/* Programs add statements of their own. A keyword that is not a word means that this is no OBJ. */
static bool take_unknown(reader *in)
{
    const xr_text keyword = in->text.keyword;
    for (size_t i = 0; i < keyword.size; i++)
        if (!isalpha((uint8_t)keyword.data[i]) && keyword.data[i] != '_')
            return fail(in, "an OBJ statement such as v or f", keyword);
    if (!in->unknown_statements)
        in->unknown_statements = xr_sprintf(
            in->obj.import->arena, "line %zu: `%.*s` and other unknown statements are left out",
            in->text.line, XR_SHOW(keyword));
    xr_add_warning(in->obj.import->warnings, 1, in->unknown_statements);
    return true;
}

static bool take_statement(reader *in)
{
    const xr_text keyword = in->text.keyword;
    const int32_t list = xr_word_index("v,vt,vn", keyword);
    if (list >= 0)
        return take_vector(in, (size_t)list);
    if (xr_is_any_case(keyword, "f"))
        return take_face(in);
    if (xr_is_any_case(keyword, "s"))
        return take_smoothing(in);
    if (xr_word_index("g,o", keyword) >= 0)
        return take_name(in, &in->group);
    if (xr_is_any_case(keyword, "usemtl"))
        return take_name(in, &in->material);
    if (xr_is_any_case(keyword, "mtllib"))
        xr_read_mtl_libraries(&in->obj.mtl, &in->text);
    else if (xr_word_index("p,l", keyword) >= 0)
        xr_add_warning(in->obj.import->warnings, 1, "points and lines are left out");
    else if (xr_word_index("curv,curv2,surf", keyword) >= 0)
        xr_add_warning(in->obj.import->warnings, 1, "free-form curves and surfaces are left out");
    else if (xr_word_index(IGNORED, keyword) < 0 && !xr_is(keyword, "\x1a"))
        return take_unknown(in);
    return true;
}

/* ZBrush ends its files with a line that holds a NUL. */
static bool is_closing_nul(const xr_statements *text)
{
    return text->rest.size == 0 && text->keyword.size == 1 && text->keyword.data[0] == '\0';
}

bool xr_read_obj(const xr_import *import, xr_model *model, xr_materials *materials)
{
    const xr_names none = {.arena = import->arena, .is_exact = true};
    const xr_mtl mtl = {import, .exact_names = none, .caseless_names = none, .libraries = none};
    reader in = {
        {import, .mtl = mtl}, .group = "", .material = "", .mesh = NO_MESH, .mesh_numbers = none};
    xr_obj *const obj = &in.obj;
    xr_buffer *const buffers[] = {&obj->lists[0], &obj->lists[1], &obj->lists[2],
                                  &in.corners,    &in.faces,      &in.text.joined};
    *model = (xr_model){0};
    if (xr_plain_text(import->bytes, &in.text.rest, import->error))
        while (xr_next_statement(&in.text) && !is_closing_nul(&in.text) && take_statement(&in))
            ;
    if (in.triangle_count == 0)
        xr_fail(import->error, import->bytes.size ? "there is no face in it, which is a line that "
                                                    "starts with `f`; export the model as polygons"
                                                  : "the input is empty");
    obj->corners = (const void *)in.corners.data;
    obj->faces = (const void *)in.faces.data;
    const bool done = !xr_failed(import->error) && xr_make_obj_meshes(obj, model);
    *materials = obj->mtl.used;
    for (size_t i = 0; i < XR_COUNT(buffers); i++)
        xr_buffer_free(buffers[i]);
    return done;
}
