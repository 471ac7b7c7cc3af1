/* A spawn packet describes one object of the game world: a header that all objects share, and then
 * a state whose layout depends on the object's class. */
#ifndef XR_FORMATS_SPAWN_PACKET_H
#define XR_FORMATS_SPAWN_PACKET_H

#include "formats/format.h"

/* A packet, up to the end of the chunk. It gives the current item the object's name as its label.
 */
void xr_spawn_packet(xr_io *io);
/* For recognisers. Whether the bytes start as a packet does. */
bool xr_starts_spawn_packet(xr_bytes bytes);
/* Visits what the objects under `root` refer to, in their records and in their custom data. */
void xr_refer_as_spawn(const xr_reference_visitor *visitor, const xr_node *root);

#endif
