/* Scene text, one command at a time. */
#ifndef XR_SCENE_TOKENS_H
#define XR_SCENE_TOKENS_H

#include "scene/items.h"

/* What a token is when it is no command. */
enum {
    XR_SCENE_END = 0,
    XR_SCENE_REMARK = '"',
    XR_SCENE_COMMENT = '/',
    XR_SCENE_JUNK = '?',
    XR_SCENE_BROKEN = '!'
};

typedef struct {
    /* A command's usual letter: `j` for `k`, and `e` and `f` for the `d` and `e` of a line. */
    char letter;
    xr_text all;
    xr_text argument;      /* trimmed */
    xr_text quoted;        /* of K, S and a remark, as it stands between the quotes */
    const char *complaint; /* why it is broken, or a warning about junk */
} xr_scene_token;

typedef struct {
    const char *at, *end;
    bool on_line, line_has_d;
} xr_scene_tokens;

xr_scene_tokens xr_scene_tokens_of(xr_text text);
void xr_scene_next_token(xr_scene_tokens *tokens, xr_scene_token *token);
/* Passes over comments and junk. */
char xr_scene_next_letter(xr_scene_tokens *tokens);
/* What O, E, V, L, P, K and S select; the root for any other. */
xr_scene_kind xr_scene_kind_of(char letter);

/* Told of each token that has been read, and of the item that it made, selected or changed. */
typedef void xr_scene_observer(void *context, const xr_scene_token *token,
                               const xr_scene_item *item, bool is_new);
/* Like loading, but it reads on past a bad value; the error is the first. It stops short of the
 * end only at broken text or an item that cannot be made. */
void xr_scene_observe(xr_text text, xr_scene_observer *observer, void *context, xr_error *error);

#endif
