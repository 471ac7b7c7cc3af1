/* The contents of an OBJ file and its MTL files as lists, on their way to a model. The declarations
 * are grouped by file, and a file calls only those that come before it. */
#ifndef XR_EXCHANGE_OBJ_READ_LISTS_H
#define XR_EXCHANGE_OBJ_READ_LISTS_H

#include "exchange/material.h"

/* To start, set `rest` to the whole text and zero the other fields. Free `joined` at the end. */
typedef struct {
    xr_text rest;
    size_t line, lines_taken; /* `line` is the one where the current statement starts */
    xr_text keyword, values;
    xr_buffer joined;
} xr_statements;

/* Moves to the next statement, or returns false at the end. A comment has the keyword `#`. */
bool xr_next_statement(xr_statements *text);
/* Cuts a trailing comment off the name of a group or material, or off the names of files. */
xr_text xr_without_comment(xr_text values, bool names_files);
xr_text xr_without_quotes(xr_text name);

typedef struct {
    xr_material look;
    float scale[2], offset[2];        /* UVs are multiplied by the one, then moved by the other */
    size_t other_maps, other_options; /* how many it has that an .object has no place for */
    bool is_used;
    bool needs_uv; /* it has a picture, or a name that may be a texture's */
} xr_obj_material;

/* A material library while it is read. */
typedef struct {
    const xr_import *import;
    const char *path;
    xr_statements text;
    bool is_from_blender;
    size_t odd_line; /* 0, or a line whose `odd_path` may start with an unknown option */
    const char *odd_path;
} xr_mtl_library;

/* Reads the statements under a `newmtl` into `material`. Returns whether another `newmtl` follows.
 */
bool xr_read_obj_maps(xr_mtl_library *library, xr_obj_material *material);

/* The materials of all libraries so far. */
typedef struct {
    const xr_import *import;
    struct {
        xr_obj_material **items;
        size_t count;
    } materials;
    xr_materials used; /* those that faces have */
    /* These map a material's name, as it is or after xr_caseless, to its number plus 1. */
    xr_names exact_names, caseless_names;
    xr_names libraries;
    bool has_library, lacks_library; /* some library was read; some library could not be */
    size_t warnings;
} xr_mtl;

/* Reads the files that a `mtllib` statement names. */
void xr_read_mtl_libraries(xr_mtl *mtl, const xr_statements *statement);
/* Returns the material that the OBJ uses at `line`. If no library gives it a picture, its name is
 * taken as the name of its texture. */
const xr_obj_material *xr_use_obj_material(xr_mtl *mtl, const char *name, size_t line);

enum { XR_OBJ_POSITION, XR_OBJ_UV, XR_OBJ_NORMAL, XR_OBJ_LISTS };

typedef struct {
    uint32_t indices[XR_OBJ_LISTS]; /* into each list, counting from 1; 0 for none */
} xr_obj_corner;

typedef struct {
    uint32_t first_corner, corner_count;
    uint32_t mesh, smoothing, line; /* smoothing group 0 means flat shading */
} xr_obj_face;

/* The faces that share a group and a material. */
typedef struct {
    const char *group, *material;
    size_t corner_count, triangle_count;
    size_t line;                    /* of its first face */
    const xr_obj_material *surface; /* this and `result` are set by xr_make_obj_meshes */
    xr_mesh *result;
} xr_obj_mesh;

typedef struct {
    const xr_import *import;
    xr_buffer lists[XR_OBJ_LISTS]; /* of xr_vec3, in the file's axes */
    const xr_obj_corner *corners;
    const xr_obj_face *faces;
    size_t corner_count, face_count;
    struct {
        xr_obj_mesh *items;
        size_t count;
    } meshes;
    xr_mtl mtl;
    xr_vec3 *places;  /* of each corner, in the file's axes */
    xr_vec3 *normals; /* of each corner, by smoothing group; NULL if the file gives them all */
} xr_obj;

/* Each corner of a face becomes a vertex of its own. */
bool xr_make_obj_meshes(xr_obj *obj, xr_model *model);

#endif
