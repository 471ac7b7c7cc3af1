/* xr-fit makes the bounds of a model anew from its vertices, and can give bones collision shapes.
 */
#include "cli/changed_records.h"
#include "model/fit.h"
#include "model/read.h"

enum { NO_SHAPE, BOX, SPHERE, CYLINDER };

#define USUAL_MASS 10.0F /* kilograms, as the SDK gives a new bone */

typedef struct {
    xr_editor editor;
    xr_strings bones; /* the values of -b */
    bool adds_shapes;
    float mass; /* of all new shapes together, or 0 */
} settings;

static float volume_of_shape(const xr_node *bone)
{
    const xr_vec3 half = xr_get_vec3(bone, "box_half_size");
    const float ball = xr_get_float(bone, "sphere_radius");
    const float round = xr_get_float(bone, "cylinder_radius");
    switch (xr_get_integer(bone, "shape_type")) {
    case BOX:
        return 8 * half.x * half.y * half.z;
    case SPHERE:
        return 4 * (float)XR_PI / 3 * ball * ball * ball;
    case CYLINDER:
        return (float)XR_PI * round * round * xr_get_float(bone, "cylinder_height");
    default:
        return 0;
    }
}

/* Returns the kilograms in a cubic metre of the shapes that the bones have, or 0 without any. */
static float density_of(xr_nodes bones)
{
    float mass = 0, volume = 0;
    for (size_t i = 0; i < bones.count; i++) {
        const float own_mass = xr_get_float(bones.items[i], "mass");
        const float own_volume = volume_of_shape(bones.items[i]);
        if (own_mass > 0 && own_volume > 0 && isnormal(own_mass / own_volume)) {
            mass += own_mass;
            volume += own_volume;
        }
    }
    return volume > 0 ? mass / volume : 0;
}

/* The joint of a bone without a shape may hold junk, which the physics would start to read. */
static size_t mend_limits(xr_tree *tree, xr_node *bone)
{
    size_t mended = 0;
    for (const xr_node *record = bone->first; record; record = record->next) {
        float limit[4];
        if (record->kind != XR_FIELD || !strstr(record->key, "limit_"))
            continue;
        xr_get_floats(bone, record->key, limit, XR_COUNT(limit));
        if (!isfinite(limit[0]) || !xr_is_finite((xr_vec3){limit[1], limit[2], limit[3]})) {
            xr_set_floats(tree, bone, record->key, (const float[]){0, 0, 1, 1}, XR_COUNT(limit));
            mended++;
        }
    }
    return mended;
}

/* Returns which bones -b chooses, or NULL. Of several files, each may have only some of them. */
static const bool *choose_bones(xr_job *job, const xr_model *model)
{
    const xr_strings globs = ((const settings *)job->context)->bones;
    bool *const is_chosen = XR_NEW(job->arena, bool, model->bone_count);
    memset(is_chosen, globs.count == 0, model->bone_count);
    for (size_t i = 0; i < globs.count; i++) {
        bool is_found = false;
        for (size_t bone = 0; bone < model->bone_count; bone++)
            if (xr_glob(globs.items[i], model->bones[bone].name))
                is_found = is_chosen[bone] = true;
        const bool has_none = i + 1 == globs.count && !memchr(is_chosen, true, model->bone_count);
        if (!is_found && (!job->several || has_none)) {
            xr_fail(&job->error, "no bone matches -b `%s`; xr-dump -k name -p bones lists them",
                    globs.items[i]);
            return NULL;
        }
    }
    return is_chosen;
}

static bool add_shapes(xr_job *job, xr_file *file)
{
    const settings *const chosen = job->context;
    const xr_nodes bones = xr_list_branches(job->arena, xr_newest_branch(file->tree.root, "bones"));
    if (bones.count == 0 || !xr_record(bones.items[0], "shape_type"))
        return xr_fail(&job->error, "--shapes needs bones that can hold a shape, and the model has "
                                    "none; xr-object2ogf --rigid compiles an .object with one");
    xr_model model;
    if (!xr_read_model(file, &model, &job->error))
        return false;
    const bool *const is_chosen = choose_bones(job, &model);
    if (!is_chosen)
        return false;
    const xr_points *const points = xr_points_of_bones(job->arena, &model);
    const float known_density = density_of(bones);
    float *const volumes = XR_NEW(job->arena, float, bones.count), all = 0;
    size_t bare = 0, mended = 0;
    for (size_t i = 0; i < bones.count; i++) {
        xr_node *const bone = bones.items[i];
        if (!is_chosen[i] || xr_get_integer(bone, "shape_type") != NO_SHAPE)
            continue;
        bare += points[i].count == 0;
        if (points[i].count > 0) {
            xr_set_floats(&file->tree, bone, "mass", &(float){0}, 1); /* it precedes its centre */
            all += volumes[i] = xr_set_bone_shape(&file->tree, bone, points[i]);
            mended += mend_limits(&file->tree, bone);
        }
    }
    const float total = chosen->mass > 0    ? chosen->mass
                        : known_density > 0 ? known_density * all
                                            : USUAL_MASS;
    for (size_t i = 0; i < bones.count; i++)
        if (volumes[i] > 0)
            xr_set_floats(&file->tree, bones.items[i], "mass", &(float){volumes[i] / all * total},
                          1);
    if (all == 0 && bare == 0)
        xr_say(job, "no shape is added, since the bones have theirs; to replace them, first run "
                    "xr-set shape_type=none");
    xr_say_count(job, bare, "bones without vertices of their own get no shape");
    xr_say_count(job, mended, "joint limits that were not numbers are set to 0");
    return true;
}

static bool fit(xr_job *job, xr_file *file, xr_buffer *changes)
{
    settings *const chosen = job->context;
    const xr_node *const before = xr_load_for_comparing(job, file);
    if (!before || !xr_refit_bounds(file, &job->error) ||
        (chosen->adds_shapes && !add_shapes(job, file)))
        return false;
    chosen->editor.matched = true;
    xr_list_changed_records(job, changes, before, file->tree.root);
    return true;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-fit",
        .usage = "[-i | -o FILE | -C DIR] [-n] [--overwrite] [--shapes [-b GLOB] [--mass KG]] "
                 "[-f FORMAT] [-j N] [FILE|DIR...]",
        .summary = "Make a model's boxes, spheres and bone boxes anew from its vertices.",
        .example = "xr-fit -i --shapes --mass 25 crate.ogf",
        .formats = {{&xr_ogf_format, &xr_object_format}},
        .edits = true,
    };
    settings chosen = {.editor.edit = fit};
    const char *mass = NULL;
    const xr_option table[] = {
        XR_OPTION_IN_PLACE(tool),
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        {0, "shapes", NULL, "give a collision shape and a mass to bones that have no shape",
         .flag = &chosen.adds_shapes},
        {'b', "bone", "GLOB", "only these bones", .list = &chosen.bones},
        {0, "mass", "KG", "the mass of all new shapes together", .text = &mass},
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if ((mass || chosen.bones.count > 0) && !chosen.adds_shapes)
        xr_usage_error(&tool, "--mass and -b need --shapes; xr-set mass=KG changes a bone's mass");
    chosen.mass = (float)xr_positive_number(&tool, "mass", mass, 0);
    return xr_run_editor(&tool, &chosen.editor, "there is no model among the inputs");
}
