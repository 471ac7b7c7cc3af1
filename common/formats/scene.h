/* What the two directions of the scene format share. */
#ifndef XR_FORMATS_SCENE_H
#define XR_FORMATS_SCENE_H

#include "record/io.h"
#include "scene/tokens.h"

#define XR_SCENE_NEWLINES "lf,crlf"

/* For walking folders, where a scene is one .txt file among others. */
bool xr_is_scene_file(const char *path);

/* The key of a command that sets something, and the reverse; NULL and 0 if there is none. */
const char *xr_scene_key_of(char letter);
char xr_scene_letter_of(xr_text key);
/* The step of a path under which items of this kind are. */
const char *xr_scene_group_of(xr_scene_kind kind);

/* The editor's layout of a file. Zeroed, it is at the start. */
typedef struct {
    char last;
    bool selected; /* the last command chose an item that was there already */
    size_t section;
} xr_scene_spacing;

/* How many line ends the editor puts before this token, which then becomes the last. */
size_t xr_scene_usual_breaks(xr_scene_spacing *spacing, char letter, bool selects);

void xr_scene_decode(xr_io *io);
void xr_scene_encode(xr_io *io);

#endif
