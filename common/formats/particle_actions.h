/* A particle effect is a list of actions, such as a source that emits particles and a gravity that
 * pulls them. particles.xr stores the list twice: compiled for the game, and as the editor shows
 * it. A value that means the same in both has the same key, so one edit changes both. */
#ifndef XR_FORMATS_PARTICLE_ACTIONS_H
#define XR_FORMATS_PARTICLE_ACTIONS_H

#include "record/layout.h"

/* After Shadow of Chernobyl the action `target_color` has two more fields, time_from and time_to.
 * Nothing in a file tells which form it has, so each list starts with a `layout` record. */
#define XR_TIMED_COLOR "timed_color"
#define XR_PLAIN_COLOR "plain_color"
/* The editor's list has a third form, without `action_version`. */
#define XR_UNVERSIONED "unversioned"
enum { XR_TARGET_COLOR = 23 };

void xr_compiled_actions(xr_io *io);
void xr_editor_actions(xr_io *io);

#endif
