/* Parses a tool's command line. Each tool has one table of options, which drives both the parsing
 * and --help. The shell completions are generated from that help. */
#ifndef XR_CLI_OPTIONS_H
#define XR_CLI_OPTIONS_H

#include "cli/tool.h"
#include "game/engine_limits.h"
#include "game/pattern_index.h"

/* The wildcard patterns given with a repeatable option such as -m. */
typedef struct {
    size_t count;
    xr_pattern_index index;
} xr_globs;

typedef struct {
    char letter; /* 0 if it has only the long name */
    const char *name;
    /* What --help calls the value, or NULL if there is none. `a|b` lists all allowed values. The
     * words FILE, MODEL, PLACE and SCRIPT mark a file to read, which no result may replace. */
    const char *argument;
    const char *help;
    /* Set one of these to say where the value goes. */
    bool *flag;
    const char **text;
    int64_t *number;  /* a whole number that is not negative */
    xr_strings *list; /* for a repeatable option */
    xr_globs *globs;
    void (*take)(void *context, const char *name, const char *value); /* called at each use */
    void *context;
} xr_option;

/* Rows for option tables. A letter means the same in every tool, so each is defined once. */
// clang-format off
#define XR_OPTION_OUTPUT(tool) \
    {'o', "output", "FILE", "write to FILE", .text = &(tool).output}
#define XR_OPTION_DIRECTORY(tool) \
    {'C', "directory", "DIR", "write under DIR, mirroring the inputs", .text = &(tool).directory}
#define XR_OPTION_IN_PLACE(tool) \
    {'i', "in-place", NULL, "replace the files that change", .flag = &(tool).in_place}
#define XR_OPTION_DRY_RUN(tool) \
    {'n', "dry-run", NULL, "only say what would be written", .flag = &(tool).dry_run}
#define XR_OPTION_OVERWRITE(tool) \
    {0, "overwrite", NULL, "keep no .bak copy of a file that is in the way", \
     .flag = &(tool).overwrites}
#define XR_OPTION_FORMAT(tool) \
    {'f', "format", "FORMAT", "read the input as FORMAT", .text = &(tool).format_name}
#define XR_OPTION_JOBS(tool) \
    {'j', "jobs", "N", "use N threads (default: one per core)", .number = &(tool).jobs}
#define XR_OPTION_PATHS(globs) \
    {'p', "path", "GLOB", "only records at or under these paths", .list = &(globs)}
#define XR_OPTION_MOTIONS(chosen) \
    {'m', "motion", "GLOB", "only these motions", .globs = &(chosen)}
#define XR_OPTION_BONES(chosen) \
    {'b', "bone", "GLOB", "only these bones", .globs = &(chosen)}
#define XR_OPTION_HEADER(wanted) \
    {0, "header", NULL, "name the columns in a first row", .flag = &(wanted)}
#define XR_OPTION_GAME(name) \
    {0, "game", XR_GAME_NAMES, "the target game (default: cop)", .text = &(name)}
// clang-format on

/* The table `options` ends with a zeroed row. Exits on --help, --version and wrong usage. */
void xr_parse_options(xr_tool *tool, const xr_option *options, int argc, char **argv);
/* Prints the message and the usage line, and exits with status 2. */
_Noreturn void xr_usage_error(const xr_tool *tool, const char *format, ...) XR_PRINTF(2, 3);
/* Removes the first operand and returns it, or exits saying that `what` is missing. */
const char *xr_take_operand(xr_tool *tool, const char *what);
/* Parses the `value` of an option such as --fps, and exits unless it is a positive number. Returns
 * `otherwise` if the value is NULL. */
double xr_positive_number(const xr_tool *tool, const char *name, const char *value,
                          double otherwise);
/* Returns whether a name from a file matches one of the globs, or there are no globs. */
bool xr_is_selected(xr_globs globs, const char *cp1251);

#endif
