/* What the tools that convert have in common. */
#ifndef XR_CONVERT_CONVERTED_H
#define XR_CONVERT_CONVERTED_H

#include "cli/result.h"
#include "model/losses.h"

#define XR_OPTIONS_OF_CONVERTER(tool)                                                              \
    XR_OPTION_OUTPUT(tool), XR_OPTION_DIRECTORY(tool), XR_OPTION_DRY_RUN(tool),                    \
        XR_OPTION_FORMAT(tool), XR_OPTION_JOBS(tool)

/* Says `what: count`, which reads well with any count, unless that is 0. */
void xr_say_count(xr_job *job, size_t count, const char *what);
void xr_say_losses(xr_job *job, const xr_losses *losses);
/* Like xr_write_records, and then says what was lost. `root` is NULL after an error. */
bool xr_write_converted(xr_job *job, const char *path, const xr_node *root,
                        const xr_losses *losses);

#define XR_OPTION_PARTITIONS(path)                                                                 \
    {                                                                                              \
        0, "partitions", "FILE", "take the partitions from this .omf or model", .text = &(path)    \
    }
/* Sets `root` to that of the option's file, unless `path` is NULL. */
bool xr_load_partitions(xr_job *job, const char *path, const xr_node **root);

#define XR_OPTION_HQ(wanted)                                                                       \
    {                                                                                              \
        0, "hq", NULL, "make all keys of translation 16-bit (not for soc)", .flag = &(wanted)      \
    }
/* Exits if the game has no such keys. */
void xr_check_hq(const xr_tool *tool, const char *game, bool high_quality);

/* For the value of --game, which is NULL by default. */
bool xr_names_soc(const char *game);

#endif
