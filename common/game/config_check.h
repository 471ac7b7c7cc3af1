/* What the engine's config parser cannot take, in a model's userdata or another LTX text. */
#ifndef XR_GAME_CONFIG_CHECK_H
#define XR_GAME_CONFIG_CHECK_H

#include "base/text.h"
#include "game/engine_limits.h"
#include "record/tree.h"

/* One text, and the place that has been reached in it. */
typedef struct {
    xr_text rest;
    size_t line, next_line, section_line;
    const char *path;    /* fit for a message; NULL for the userdata itself */
    const char *folder;  /* in the configs */
    const char *section; /* the one that is open, or NULL */
    size_t depth;
} xr_config_text;

typedef struct xr_config_checker xr_config_checker;
struct xr_config_checker {
    xr_arena *arena;
    const xr_game *game;
    bool is_soc; /* stands in for `game` if that is NULL */
    /* The engine stops at a severe fault, and misreads the text at another. */
    void (*report)(void *context, const char *rule, bool is_severe, const char *message);
    /* Passes the file that `text` includes to xr_check_config, and returns whether it was found.
     * May be NULL. */
    bool (*include)(xr_config_checker *config, const xr_config_text *text, xr_text name);
    void *context;

    xr_names sections; /* those that have ended; only they can be inherited */
    bool is_partial;   /* some include was not at hand, and may hold any section */
};

void xr_check_userdata(xr_config_checker *config, const xr_node *userdata);
void xr_check_config(xr_config_checker *config, xr_config_text *text);
/* Reports a message that starts with the line that has been reached. */
void xr_report_line(const xr_config_checker *config, const xr_config_text *text, const char *rule,
                    bool is_severe, const char *format, ...) XR_PRINTF(5, 6);

#endif
