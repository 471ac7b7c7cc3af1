/* A cross table gives, for each node of a level's AI map, the nearest vertex of the game graph.
 * Shadow of Chernobyl keeps it in level.gct; later games keep one for each level in the graph. */
#ifndef XR_FORMATS_CROSS_TABLE_H
#define XR_FORMATS_CROSS_TABLE_H

#include "record/layout.h"

/* A cross table as a graph holds it, without chunks. */
void xr_cross_table(xr_io *io);

#endif
