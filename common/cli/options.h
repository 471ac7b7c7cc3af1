/* A tool's command line. Its table of options drives getopt_long and --help, and the shell
 * completions are made from that help. */
#ifndef XR_CLI_OPTIONS_H
#define XR_CLI_OPTIONS_H

#include "formats/format_table.h"
#include "game/pattern_index.h"

#define XR_VERSION "1.0.0"

enum { XR_EXIT_OK, XR_EXIT_BAD_INPUT, XR_EXIT_USAGE };

/* The values of -m or -b. */
typedef struct {
    size_t count;
    xr_pattern_index index;
} xr_globs;

typedef struct {
    char letter; /* 0 for none */
    const char *name;
    const char *argument; /* NULL for none; `a|b` lists all that is allowed */
    const char *help;
    /* Where the value goes: one of these. */
    bool *flag;
    const char **text;
    int64_t *number;                                                  /* not negative */
    xr_strings *list;                                                 /* repeatable */
    xr_globs *globs;                                                  /* repeatable */
    void (*take)(void *context, const char *name, const char *value); /* in order, with others */
    void *context;
} xr_option;

typedef struct {
    const char *name, *usage, *summary, *example;
    xr_formats formats; /* those that it reads */
    bool edits;         /* its result is a new version of its input, which -o may thus replace */

    /* Set by the options below. */
    const char *output, *directory, *format_name;
    bool in_place, dry_run, overwrites;
    int64_t jobs;

    const xr_signature *format; /* the value of -f, or NULL */
    xr_strings operands;
    xr_strings option_files; /* the values of options that name a file to read */
    xr_arena arena;          /* for what lives as long as the run */
} xr_tool;

/* A letter means the same in every tool, so each is defined once. */
#define XR_OPTION_OUTPUT(tool)                                                                     \
    {                                                                                              \
        'o', "output", "FILE", "write to FILE", .text = &(tool).output                             \
    }
#define XR_OPTION_DIRECTORY(tool)                                                                  \
    {                                                                                              \
        'C', "directory", "DIR", "write under DIR, mirroring the inputs",                          \
            .text = &(tool).directory                                                              \
    }
#define XR_OPTION_IN_PLACE(tool)                                                                   \
    {                                                                                              \
        'i', "in-place", NULL, "replace the files that change", .flag = &(tool).in_place           \
    }
#define XR_OPTION_DRY_RUN(tool)                                                                    \
    {                                                                                              \
        'n', "dry-run", NULL, "only say what would be written", .flag = &(tool).dry_run            \
    }
#define XR_OPTION_OVERWRITE(tool)                                                                  \
    {                                                                                              \
        0, "overwrite", NULL, "keep no .bak of a file that the input's names lead to",             \
            .flag = &(tool).overwrites                                                             \
    }
#define XR_OPTION_FORMAT(tool)                                                                     \
    {                                                                                              \
        'f', "format", "FORMAT", "read the input as FORMAT", .text = &(tool).format_name           \
    }
#define XR_OPTION_JOBS(tool)                                                                       \
    {                                                                                              \
        'j', "jobs", "N", "use N threads (default: one a core)", .number = &(tool).jobs            \
    }
#define XR_OPTION_PATHS(globs)                                                                     \
    {                                                                                              \
        'p', "path", "GLOB", "only records at or under these paths", .list = &(globs)              \
    }
#define XR_OPTION_MOTIONS(chosen)                                                                  \
    {                                                                                              \
        'm', "motion", "GLOB", "only these motions", .globs = &(chosen)                            \
    }
#define XR_OPTION_BONES(chosen)                                                                    \
    {                                                                                              \
        'b', "bone", "GLOB", "only these bones", .globs = &(chosen)                                \
    }
#define XR_OPTION_HEADER(wanted)                                                                   \
    {                                                                                              \
        0, "header", NULL, "name the columns in a first row", .flag = &(wanted)                    \
    }
#define XR_OPTION_GAME(name)                                                                       \
    {                                                                                              \
        0, "game", "soc|cop", "the target game (default: cop)", .text = &(name)                    \
    }

/* `options` ends with a zeroed row. Exits on --help, --version and wrong usage. */
void xr_parse_options(xr_tool *tool, const xr_option *options, int argc, char **argv);
_Noreturn void xr_usage_error(const xr_tool *tool, const char *format, ...) XR_PRINTF(2, 3);
/* Takes the first operand off, or exits saying that `what` is missing. */
const char *xr_take_operand(xr_tool *tool, const char *what);
/* The value of an option such as --fps, or `otherwise` if it is NULL. Exits if it is no such. */
double xr_positive_number(const xr_tool *tool, const char *name, const char *value,
                          double otherwise);
/* Whether a name from a file matches one of the globs, or there are none. */
bool xr_is_selected(xr_globs globs, const char *cp1251);

#endif
