/* What decoding and encoding an AbTim scene have in common. */
#ifndef XR_FORMATS_SCENE_H
#define XR_FORMATS_SCENE_H

#include "record/io.h"
#include "scene/tokens.h"

#define XR_SCENE_NEWLINES "lf,crlf"

/* Whether the file is a scene. It must be read to tell, since scenes are .txt files like any other.
 */
bool xr_is_scene_file(const char *path);

/* These convert between the letter of a command that sets a value and the key of its record. They
 * return NULL and 0 if there is no such command. */
const char *xr_scene_key_of(char letter);
char xr_scene_letter_of(xr_text key);
/* Returns the label of the branch that holds the things of this kind, such as `vertices`. */
const char *xr_scene_group_of(xr_scene_kind kind);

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
