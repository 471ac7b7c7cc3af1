/* These are xr-render's command-line options. */
#ifndef XR_RENDER_SETTINGS_H
#define XR_RENDER_SETTINGS_H

#include "picture.h"
#include "subject.h"

typedef struct {
    staging how;
    shot shot;
    bool has_view; /* if not, a view is chosen for each input */
    bool as_text, has_true_colour;
} settings;

/* Exits on wrong usage. */
void read_settings(settings *asked, xr_tool *tool, int argc, char **argv);

#endif
