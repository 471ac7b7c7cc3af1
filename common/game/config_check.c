#include "game/config_check.h"

static xr_text text_of(xr_arena *arena, const xr_node *userdata)
{
    const xr_node *const tail = xr_record(userdata, "raw");
    xr_buffer text = {0};
    XR_RECORDS (line, userdata, "text") {
        xr_puts(&text, line->text);
        xr_put_byte(&text, xr_record_from(line->next, "text") ? '\n' : '\0');
    }
    if (tail) /* the parser reads the whole chunk, and so goes on after the NUL */
        xr_put(&text, tail->data, tail->count);
    text.size -= !tail && text.size > 0;
    const size_t size = text.size;
    return (xr_text){xr_keep_string(arena, &text), size};
}

xr_config xr_read_userdata(xr_arena *arena, const xr_game *game, xr_config_source source,
                           const xr_node *userdata)
{
    static const xr_config_file root = {.name = "configs\\"};
    /* Models pass from mod to mod, so what some fork of the game's engine takes is not fatal. */
    xr_dialect *const dialect = XR_NEW(arena, xr_dialect, 1);
    *dialect = *game->dialect;
    if (dialect->quotes == XR_QUOTES_RUN_ON)
        dialect->quotes = XR_QUOTES_STOP_AT_HEADER;
    xr_config config = {arena, dialect, .source = source};
    xr_read_config(&config, &root, text_of(arena, userdata));
    size_t kept = 0;
    for (size_t i = 0; i < config.faults.count; i++) {
        xr_config_fault fault = config.faults.items[i];
        fault.is_fatal &= fault.kind != XR_FAULT_WILDCARD;
        if (fault.kind != XR_FAULT_MISSING_PARENT || !config.is_partial)
            config.faults.items[kept++] = fault;
    }
    config.faults.count = kept;
    return config;
}
