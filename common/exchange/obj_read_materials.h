/* Finds and reads the material libraries (MTL files) that an OBJ names, and looks materials up in
 * them. A library or material that is missing causes a warning, not an error. */
#ifndef XR_EXCHANGE_OBJ_READ_MATERIALS_H
#define XR_EXCHANGE_OBJ_READ_MATERIALS_H

#include "exchange/import.h"
#include "exchange/obj_read_statements.h"

typedef struct {
    const char *texture, *shader;
    float scale[2], offset[2];        /* UVs are multiplied by the one, then moved by the other */
    size_t other_maps, other_options; /* how many it has that the game has no place for */
    bool is_reported;                 /* the user has been told what it lacks or loses */
} xr_obj_material;

/* The materials of all libraries so far. Free `materials` at the end. */
typedef struct {
    const xr_import *import;
    xr_buffer materials; /* of xr_obj_material */
    /* These map a material's name, as it is or after xr_caseless, to its number plus 1. */
    xr_names exact_names, caseless_names;
    xr_names libraries;
    bool has_library, lacks_library; /* some library was read; some library could not be */
    size_t warnings;
} xr_mtl;

xr_mtl xr_start_mtl(const xr_import *import);
/* Reads the files that a `mtllib` statement names. */
void xr_read_mtl_libraries(xr_mtl *mtl, const xr_statements *statement);
/* Returns the material that the OBJ uses at `line`. If no library gives it a picture, its name is
 * taken as the name of its texture. */
xr_obj_material xr_use_obj_material(xr_mtl *mtl, const char *name, size_t line);

#endif
