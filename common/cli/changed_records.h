/* Lists the changes of an editing tool that touches too many records to list them as it goes. */
#ifndef XR_CLI_CHANGED_RECORDS_H
#define XR_CLI_CHANGED_RECORDS_H

#include "cli/editing.h"

/* Loads the file for editing, and returns a copy of its tree to compare with later. Returns NULL if
 * a part of the file cannot be decoded, since that part could not follow the change. */
const xr_node *xr_load_for_comparing(xr_job *job, xr_file *file);
/* Calls xr_list_change for each record that differs from the copy. A table is listed as its number
 * of rows, and of a motion only the first change is listed. The edit may have added records and
 * given records new data, but may not have removed any or written to the old data. */
void xr_list_changed_records(xr_job *job, xr_buffer *changes, const xr_node *before,
                             const xr_node *after);

#endif
