/* The engines and editors of X-Ray agree on most of LTX, the language of their configs. A dialect
 * lists the points on which they differ, and the parser asks only for those. */
#ifndef XR_CONFIG_DIALECT_H
#define XR_CONFIG_DIALECT_H

#include <stdbool.h>
#include <stddef.h>

/* What double quotes do to comment signs and line ends. */
typedef enum {
    /* Nothing: a comment may start inside them, and every value ends with its line. */
    XR_QUOTES_ARE_TEXT,
    /* The line's first pair hides a comment sign, and a value runs on until its quotes pair up. */
    XR_QUOTES_RUN_ON,
    /* The same, but a value that would run over a section header ends with its own line. */
    XR_QUOTES_STOP_AT_HEADER,
    /* Every pair hides all that it holds. Besides, only LF ends a line, and `//` starts a comment
     * anywhere. This is for the scenes of the level editor, whose values hold whole configs. */
    XR_QUOTES_HIDE_ALL,
} xr_quote_rule;

typedef struct {
    xr_quote_rule quotes;
    /* The size of the buffer for the name in an #include, or 0 if there is no such statement. */
    size_t include_buffer;
    /* Whether an #include with `*.ltx` in it reads all the files that match. */
    bool has_wildcards;
    /* Whether the marks of DLTX work, as in `![section]`, and mod_ROOT_*.ltx is read after a root.
     */
    bool has_overrides;
    /* Whether a section may inherit one that is defined after it. Even if not, it may in a config
     * that uses overrides, since every engine that has those allows it. */
    bool has_late_parents;
    /* Whether a UTF-8 byte order mark is passed over. If not, it is part of the first line. */
    bool skips_byte_order_mark;
} xr_dialect;

extern const xr_dialect xr_soc_dialect, xr_cop_dialect, xr_openxray_dialect, xr_dltx_dialect;
extern const xr_dialect xr_editor_dialect;
/* For text whose engine is not known. These accept what any engine that descends from Shadow of
 * Chernobyl does, and what any later one does. */
extern const xr_dialect xr_any_early_dialect, xr_any_late_dialect;

#endif
