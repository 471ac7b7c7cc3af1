/* The game graph joins all levels into one coarse net, on which creatures travel while the player
 * is elsewhere. It is game.graph in Shadow of Chernobyl, and a chunk of all.spawn in later games. A
 * level.graph is the compiler's graph of one level. */
#ifndef XR_FORMATS_GRAPH_H
#define XR_FORMATS_GRAPH_H

#include "formats/format.h"

void xr_graph(xr_io *io);
/* Checks the branch that holds the records of a graph. */
void xr_check_graph(xr_checker *checker, const xr_node *graph);

#endif
