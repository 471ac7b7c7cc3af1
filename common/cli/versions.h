/* What xr-diff and xr-merge share. Their operands are versions of one file, or versions of one
 * folder whose files belong together by their names. An archive counts as a folder. */
#ifndef XR_CLI_VERSIONS_H
#define XR_CLI_VERSIONS_H

#include "cli/run.h"

enum { XR_MOST_VERSIONS = 3 };

/* The versions of one file, in the order of the operands. Both are NULL where a folder lacks it. */
typedef struct {
    const xr_asset_file *files[XR_MOST_VERSIONS];
    const char *names[XR_MOST_VERSIONS]; /* the paths below the folders */
} xr_versions;

typedef struct {
    xr_versions *items;
    size_t count;
    size_t width; /* how many operands there are */
    bool in_folders;
    xr_places *archives[XR_MOST_VERSIONS]; /* NULL for an operand that is on the disk */
} xr_version_list;

/* Lists the files of the tool's `width` operands, and exits on wrong usage. Names in folders are
 * compared as the game does, without regard to case. Prints a message if it fails. */
bool xr_list_versions(xr_tool *tool, size_t width, xr_version_list *list);
/* Does the work once for each file of the list, which is item `job->index`. Messages are named
 * after the second version, if that exists. Closes the archives, and returns the exit status. */
int xr_run_on_versions(xr_tool *tool, const xr_version_list *list, const xr_work *work);

/* Reads the versions of the job's file without decoding them; an operand may be records. All get
 * the same format, and it is an error if they cannot. A version that is absent gets no name. */
bool xr_read_versions(xr_job *job, const xr_version_list *list, xr_file *files);

#endif
