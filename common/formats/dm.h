/* A detail model is a tuft of grass or the like. It is a .dm file, or one model of a level's
 * .details. */
#ifndef XR_FORMATS_DM_H
#define XR_FORMATS_DM_H

#include "formats/format.h"

void xr_detail_model(xr_io *io);
void xr_check_detail_model(xr_checker *checker, const xr_node *model);
/* Appends the records of the model `from` to `to`, without those about the file or the chunk that
 * holds it. Each is the root of a .dm, or a model of a .details. */
void xr_copy_detail_model(xr_tree *tree, xr_node *to, const xr_node *from);

#endif
