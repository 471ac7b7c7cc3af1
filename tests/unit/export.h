/* The tests of export write small models as glTF and OBJ, and compare all numbers with ones worked
 * out separately. This is what they share. */
#ifndef XR_TESTS_EXPORT_H
#define XR_TESTS_EXPORT_H

#include "exchange/gltf_write.h"
#include "exchange/json.h"
#include "unit.h"

/* The targets of a buffer view. */
enum { VERTICES = 34962, INDICES = 34963 };

extern xr_arena arena;
extern xr_warnings warnings;

/* These write a .glb, which the functions after them look into. */
bool write_source(xr_glb_source source);
void write_model(const xr_model *model);
/* A path has the keys and indices that lead to a value of the JSON, such as nodes/0/scale. */
const xr_json *find(const char *path);
/* Checks a number or an array. `wanted` is empty if there must be neither. */
void check(const char *path, const char *wanted);
void check_text(const char *path, const char *wanted);
/* Checks the numbers of the accessor that `path` names, and the target of its buffer view. */
void check_data(const char *path, size_t target, const char *wanted);
/* Returns the count of the warning that has this word. */
size_t warned(const char *word);
/* Returns a number from -1 to 1. */
float random_part(uint64_t *state);
xr_mesh *add_triangle(xr_model *model, const char *name, const char *texture);

#endif
