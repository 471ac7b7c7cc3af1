/* The three packets that start an Ogg Vorbis sound: what kind of audio it is, its comments, and the
 * codec's tables. X-Ray keeps a sound's distances and volume in a binary first comment. */
#ifndef XR_FORMATS_VORBIS_H
#define XR_FORMATS_VORBIS_H

#include "record/layout.h"

#define XR_VORBIS_MARK "\1vorbis"

/* Version 2 of the X-Ray comment adds `volume`, and version 3 `max_ai_distance`. */
enum { XR_COMMENT_WITH_VOLUME = 2, XR_COMMENT_WITH_AI_DISTANCE = 3 };

/* Each is the layout of one whole packet. */
void xr_vorbis_identification(xr_io *io);
void xr_vorbis_comments(xr_io *io);
void xr_vorbis_setup(xr_io *io);

#endif
