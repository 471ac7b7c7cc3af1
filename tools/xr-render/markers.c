/* This draws what has no surface as lines and dots: bones, faults, placed objects and camera
 * paths. */
#include "camera.h"
#include "subject.h"

/* Colours that show on black and on white. */
enum { RED = 0xe0402c, ORANGE = 0xf08c28, YELLOW = 0xe6c229, BLUE = 0x3d8bd9, GREY = 0x8c9096 };

void mark_skeleton(stage *set, const xr_model *model)
{
    for (size_t i = 0; i < model->bone_count; i++) {
        const xr_bone *const bone = &model->bones[i];
        const xr_vec3 joint = bone->world.position;
        if (bone->parent != XR_NO_PARENT)
            XR_APPEND(set->arena, set->strokes,
                      (stroke){model->bones[bone->parent].world.position, joint, ORANGE, 2, true});
        XR_APPEND(set->arena, set->strokes, (stroke){joint, joint, ORANGE, 6, true});
    }
}

/* A faulty face is too thin to see, so it gets an outline. */
void mark_faults(stage *set, const xr_model *model)
{
    for (size_t i = 0; i < model->point_count; i++)
        add_line(set, model->points[i], model->points[i], BLUE, 6);
    for (size_t i = 0; i < model->edge_count; i++)
        add_line(set, model->edges[2 * i], model->edges[2 * i + 1], ORANGE, 3);
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        const bool is_faulty = mesh->material && strcmp(mesh->material, "faces") == 0;
        for (size_t i = 0; is_faulty && i < 3 * mesh->triangle_count; i++)
            add_line(set, mesh->vertices[mesh->indices[i]].position,
                     mesh->vertices[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]].position, RED, 3);
    }
}

/* Adds a dot for each light, each object that the library lacks, and anything else without a
 * mesh. */
void mark_places(stage *set, const xr_model *model)
{
    size_t count = 0;
    for (const xr_placement *at = model->placements; at; at = at->next)
        count += !at->model;
    const float width = clamp(60 / sqrtf((float)count + 1), 3, 10);
    for (const xr_placement *at = model->placements; at; at = at->next) {
        const bool is_missing = xr_get_string(at->records, "reference")[0];
        if (!at->model)
            add_line(set, at->origin, at->origin,
                     is_missing  ? ORANGE
                     : at->light ? YELLOW
                                 : BLUE,
                     width);
    }
}

/* A camera is drawn as a pyramid that opens the way it looks, with a peak to show which way is
 * up. */
static void mark_camera(stage *set, xr_pose pose, float size, uint32_t rgb, float width)
{
    static const xr_vec3 rim[] = {{0.5F, 0.35F, 1},  {0.5F, -0.35F, 1}, {-0.5F, -0.35F, 1},
                                  {-0.5F, 0.35F, 1}, {0.5F, 0.35F, 1},  {0, 0.65F, 1},
                                  {-0.5F, 0.35F, 1}};
    for (size_t i = 0; i + 1 < XR_COUNT(rim); i++) {
        const xr_vec3 corner = xr_apply(pose, xr_scale(rim[i], size));
        add_line(set, corner, xr_apply(pose, xr_scale(rim[i + 1], size)), rgb, width);
        if (i < 4)
            add_line(set, pose.position, corner, rgb, width);
    }
}

static xr_pose pose_along(const xr_motion *motion, size_t step, size_t steps)
{
    const double last = (double)xr_max(motion->frame_count, 1) - 1;
    return xr_pose_at(motion, motion->tracks, last * (double)step / (double)steps);
}

static float longest_side(xr_extent box)
{
    return fmaxf(fmaxf(box.high.x - box.low.x, box.high.y - box.low.y), box.high.z - box.low.z);
}

void mark_camera_path(stage *set, moment when)
{
    enum { STEPS = 1024, GHOSTS = 8 };
    for (size_t i = 0; i < STEPS; i++)
        add_line(set, pose_along(when.motion, i, STEPS).position,
                 pose_along(when.motion, i + 1, STEPS).position, BLUE, 3);
    /* Many cameras only shake on the spot. */
    const float size = fmaxf(longest_side(measure_stage(set, NULL).box) / 10, 0.25F);
    mark_camera(set, xr_pose_at(when.motion, when.motion->tracks, when.frame), size * 1.25F, ORANGE,
                2.5F);
    for (size_t i = 0; i <= GHOSTS; i++)
        mark_camera(set, pose_along(when.motion, i, GHOSTS), size, BLUE, 1);
}

/* The grid lines are at round coordinates, 1, 2 or 5 times a power of ten apart. */
void mark_floor(stage *set)
{
    enum { MOST_CELLS = 12 };
    const xr_extent box = measure_stage(set, NULL).box;
    if (box.low.x > box.high.x)
        return;
    const float least = fmaxf(longest_side(box), 0.5F) / (MOST_CELLS - 2);
    const float power = xr_pow(10, ceilf(xr_log10(least)));
    const float gap = power / (power >= 5 * least ? 5.0F : power >= 2 * least ? 2.0F : 1);
    const float x = gap * floorf(box.low.x / gap), z = gap * floorf(box.low.z / gap);
    const float y = box.low.y - gap / 8;
    const size_t columns = (size_t)clamp((box.high.x - x) / gap + 1, 1, MOST_CELLS);
    const size_t rows = (size_t)clamp((box.high.z - z) / gap + 1, 1, MOST_CELLS);
    for (size_t i = 0; i <= columns; i++)
        add_line(set, (xr_vec3){x + gap * (float)i, y, z},
                 (xr_vec3){x + gap * (float)i, y, z + gap * (float)rows}, GREY, 0.7F);
    for (size_t i = 0; i <= rows; i++)
        add_line(set, (xr_vec3){x, y, z + gap * (float)i},
                 (xr_vec3){x + gap * (float)columns, y, z + gap * (float)i}, GREY, 0.7F);
}
