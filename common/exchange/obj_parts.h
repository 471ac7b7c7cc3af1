/* For the files that make up the OBJ reader. */
#ifndef XR_EXCHANGE_OBJ_PARTS_H
#define XR_EXCHANGE_OBJ_PARTS_H

#include "exchange/obj_read.h"

/* The statements of an OBJ or MTL text. Set `rest` and zero the others. */
typedef struct {
    xr_text rest;
    size_t line, lines_taken; /* the first is where the statement starts */
    xr_text keyword, values;
    xr_buffer joined;
} xr_statements;

/* Joins continued lines and passes over blank ones. A comment has the keyword `#`. */
bool xr_next_statement(xr_statements *text);
/* The values of a statement that names something, without a comment after them. */
xr_text xr_without_comment(xr_text values, bool names_files);
xr_text xr_without_quotes(xr_text name);

enum { XR_OBJ_POSITION, XR_OBJ_UV, XR_OBJ_NORMAL, XR_OBJ_LISTS };

/* Places in the three lists, from 1; 0 for none. */
typedef struct {
    uint32_t indices[XR_OBJ_LISTS];
} xr_obj_corner;

typedef struct {
    uint32_t first_corner, corner_count;
    uint32_t part, smoothing, line; /* smoothing 0 is flat */
} xr_obj_face;

typedef struct {
    const char *group, *material;
    size_t triangle_count;
    size_t line; /* of its first face */
} xr_obj_part;

typedef struct {
    const char *texture, *shader;
    float scale[2], offset[2];        /* of the texture coordinates, in that order */
    size_t other_maps, other_options; /* what the game has no place for */
    bool is_reported;                 /* what it lacks or loses has been said */
} xr_obj_material;

typedef struct {
    const xr_import *import;
    xr_buffer lists[XR_OBJ_LISTS]; /* of xr_vec3, as the file has them */
    xr_buffer corners, faces, parts, materials;
    xr_names libraries;
    bool has_library, lacks_library; /* some library was read; some could not be */
    /* Both give a material's number plus 1: by its name as it is, and by xr_caseless of it. */
    xr_names exact_materials, caseless_materials;
    size_t warnings;
} xr_obj;

/* Tells of what does not stop the work, up to a limit. */
void xr_obj_warn(xr_obj *obj, const char *format, ...) XR_PRINTF(2, 3);
/* Reads what a `mtllib` statement names; a file that cannot be read is a warning. */
void xr_read_libraries(xr_obj *obj, const xr_statements *statement);
void xr_read_materials(xr_obj *obj, const char *library, xr_text whole);
/* A material that no library gives a picture is taken to be named after its texture. */
xr_obj_material xr_obj_material_of(xr_obj *obj, const xr_obj_part *part);
bool xr_make_obj_meshes(xr_obj *obj, xr_model *model);

#endif
