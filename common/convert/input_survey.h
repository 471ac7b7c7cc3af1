/* Looks over all inputs of a tool before it edits any of them. A file of motions does not tell the
 * parents of its bones, so it borrows them from a model that is edited along with it. And a message
 * should not ask the user to edit a file that is among the inputs anyway. */
#ifndef XR_CONVERT_INPUT_SURVEY_H
#define XR_CONVERT_INPUT_SURVEY_H

#include "cli/job.h"
#include "model/model.h"

/* Folders and archives count with the files that the tool takes from them. */
typedef struct {
    xr_file_set files;
    xr_names base_names;
    struct {
        xr_model *items; /* only bones, and those without their records */
        size_t count;
    } skeletons;
} xr_input_survey;

/* The survey lives in the tool's arena. Skeletons are read only if they are wanted and some input
 * may hold motions. A model that cannot be read is left for its own job to report. */
xr_input_survey xr_survey_inputs(xr_tool *tool, bool wants_skeletons);
/* Adds the skeleton of an .ogf or .object that need not be an input. */
bool xr_add_to_survey(xr_input_survey *survey, const char *path, xr_error *error);

#endif
