/* Reads LTX text, such as the userdata of a model, the way the engine's config parser does, and
 * reports the lines that the parser would stop at or misread. */
#ifndef XR_GAME_CONFIG_CHECK_H
#define XR_GAME_CONFIG_CHECK_H

#include "base/text.h"
#include "game/engine_limits.h"
#include "record/tree.h"

/* One text that is being checked, and how far the check has come in it. */
typedef struct {
    xr_text rest;
    size_t line, next_line, section_line;
    const char *path;    /* of an included file, escaped for messages; NULL for the userdata */
    const char *folder;  /* inside the game's configs; its own includes are relative to this */
    const char *section; /* the name of the section that is being read, or NULL */
    size_t depth;        /* how many #include lines led here */
} xr_config_text;

typedef struct xr_config_checker xr_config_checker;
struct xr_config_checker {
    xr_arena *arena;
    const xr_game *game;
    /* Receives each fault. The game stops at a severe one, and otherwise misreads the text. */
    void (*report)(void *context, const char *rule, bool is_severe, const char *message);
    /* Looks for the file that an #include names, and passes it to xr_check_config. Returns whether
     * it was found. If this is NULL, includes are not followed. */
    bool (*include)(xr_config_checker *config, const xr_config_text *text, xr_text name);
    void *context;

    xr_names sections; /* the sections that have ended; only they can be inherited */
    bool is_partial;   /* an included file was not read, so any section may exist */
};

/* Checks the `userdata` branch of a model, which may be NULL. */
void xr_check_userdata(xr_config_checker *config, const xr_node *userdata);
void xr_check_config(xr_config_checker *config, xr_config_text *text);
/* Reports a fault, with the number of the current line and its file in front of the message. */
void xr_report_line(const xr_config_checker *config, const xr_config_text *text, const char *rule,
                    bool is_severe, const char *format, ...) XR_PRINTF(5, 6);

#endif
