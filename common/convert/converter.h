/* What all tools that convert from one format to another share: their common options, and telling
 * the user what a conversion had to leave out. */
#ifndef XR_CONVERT_CONVERTER_H
#define XR_CONVERT_CONVERTER_H

#include "cli/result.h"
#include "model/warnings.h"

// clang-format off
#define XR_OPTIONS_OF_CONVERTER(tool) \
    XR_OPTION_OUTPUT(tool), XR_OPTION_DIRECTORY(tool), XR_OPTION_DRY_RUN(tool), \
    XR_OPTION_FORMAT(tool), XR_OPTION_JOBS(tool)
#define XR_OPTION_PARTITIONS(path) \
    {0, "partitions", "FILE", "take the partitions (bone parts) from this .omf or model", \
     .text = &(path)}
#define XR_OPTION_HQ(wanted) \
    {0, "hq", NULL, "make all translation keys 16-bit (not for soc)", .flag = &(wanted)}
// clang-format on

/* Prints a warning for each kind of loss, with its count. */
void xr_say_warnings(xr_job *job, const xr_warnings *warnings);
/* Calls xr_write_records, and then says what was lost. `root` is NULL after an error. */
bool xr_write_converted(xr_job *job, const char *path, const xr_node *root,
                        const xr_warnings *warnings);

/* Loads the file of --partitions and sets `root` to its records. Does nothing if `path` is NULL. */
bool xr_load_partitions(xr_job *job, const char *path, const xr_node **root);
/* Exits if --hq is given for a game without 16-bit keys. `game` is the value of --game, or NULL. */
void xr_check_hq(const xr_tool *tool, const char *game, bool high_quality);

#endif
