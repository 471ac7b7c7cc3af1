/* What the command line asks for. */
#ifndef XR_RENDER_SETTINGS_H
#define XR_RENDER_SETTINGS_H

#include "picture.h"
#include "subject.h"

typedef struct {
    staging how;
    shot shot;
    bool has_view; /* else each input gets one that suits it */
    bool as_text, has_true_colour;
} settings;

/* Exits on wrong usage. */
void read_settings(settings *asked, xr_tool *tool, int argc, char **argv);

#endif
