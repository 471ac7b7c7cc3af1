/* Checks the userdata of a model, which is LTX text, together with the files that it includes. */
#include "lint.h"

#include "game/config_check.h"
#include "game/config_files.h"

static const char *rule_for(const lint *file, const xr_config_fault *fault)
{
    if (fault->kind == XR_FAULT_MISSING_INCLUDE)
        return is_format(file, "ogf") ? "missing_file" : "missing_extra";
    return fault->kind == XR_FAULT_NAME_LENGTH ? "name_length" : "userdata";
}

void check_userdata(lint *file)
{
    const xr_node *const userdata = xr_branch(file->root, "userdata");
    if (!userdata)
        return;
    xr_config_places places = {
        {xr_job_places(file->job, &file->run->gamedata)}, file->arena, &file->job->error};
    const xr_config config =
        xr_read_userdata(file->arena, file->game, xr_source_of_places(&places), userdata);
    for (size_t i = 0; i < config.faults.count; i++) {
        const xr_config_fault *const fault = &config.faults.items[i];
        const char *const path = fault->place.file->path;
        /* references.c reports the files that the userdata itself includes. */
        if (fault->kind != XR_FAULT_MISSING_INCLUDE || (path && file->run->gamedata.given))
            report_at(file, rule_for(file, fault), fault->is_fatal,
                      (site){userdata, .absent = fault->kind == XR_FAULT_MISSING_INCLUDE
                                                     ? fault->subject
                                                     : NULL},
                      "line %u%s%s: %s", fault->place.line, path ? " of " : "",
                      path ? escaped_path(file, path) : "", fault->message);
    }
}
