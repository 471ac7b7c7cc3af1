/* This splits the text of a scene into tokens. Most are commands: a letter and an argument in
 * parentheses, such as X(1.5). */
#ifndef XR_SCENE_TOKENS_H
#define XR_SCENE_TOKENS_H

#include "scene/entity.h"

/* These stand in `letter` for tokens that are not commands. */
enum {
    XR_SCENE_END = 0,
    XR_SCENE_REMARK = '"',
    XR_SCENE_COMMENT = '/',
    XR_SCENE_JUNK = '?',
    XR_SCENE_BROKEN = '!'
};

typedef struct {
    /* Other spellings are normalised: `k` becomes `j`, and a line's `d` and `e` become `e` and
     * `f`. */
    char letter;
    xr_text all;
    xr_text argument;      /* trimmed */
    xr_text quoted;        /* the text between the quotes of K, S or a remark */
    const char *complaint; /* why it is broken, or a warning about junk */
} xr_scene_token;

typedef struct {
    const char *at, *end;
    bool on_line, line_has_d;
} xr_scene_tokens;

xr_scene_tokens xr_scene_tokens_of(xr_text text);
void xr_scene_next_token(xr_scene_tokens *tokens, xr_scene_token *token);
/* Returns the kind of entity that a command creates or selects, or XR_SCENE_ROOT if it does
 * neither. */
xr_scene_kind xr_scene_kind_of(char letter);

#endif
