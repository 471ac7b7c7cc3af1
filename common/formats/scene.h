/* What decoding and encoding an AbTim scene have in common. */
#ifndef XR_FORMATS_SCENE_H
#define XR_FORMATS_SCENE_H

#include "record/io.h"
#include "scene/tokens.h"

#define XR_SCENE_NEWLINES "lf,crlf"

/* Whether the file is a scene. It must be read to tell, since scenes are .txt files like any other.
 */
bool xr_is_scene_file(const char *path);

/* The key of the record for each letter of a command that sets a value; NULL for other letters. */
extern const char *const xr_scene_keys[128];
/* The label of the branch that holds the things of each kind, such as `vertices`. */
extern const char *const xr_scene_groups[XR_SCENE_KINDS];

/* Keeps track of where the editor would put line ends. Zero it at the start of a file. */
typedef struct {
    char last;
    bool selected; /* the last command chose an item that was there already */
    size_t section;
} xr_scene_spacing;

/* Returns how many line ends the editor puts before the next command, which has this letter. */
size_t xr_scene_usual_breaks(xr_scene_spacing *spacing, char letter, bool selects);

void xr_scene_decode(xr_io *io);
void xr_scene_encode(xr_io *io);

#endif
