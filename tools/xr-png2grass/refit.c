/* Sets the heights and the light of the slots, by the rules of the SDK: the level editor's for the
 * heights, and those of its grass compiler, xrDO, for the light. */
#include "grass.h"

#include "cli/progress.h"
#include "model/daylight.h"

/* The slot reaches this far past its ground, in metres, at the bottom and at the top. */
#define MARGIN 0.03
/* The light is measured this far above the collision, since the visible ground differs a little. */
#define LIFT 0.05F
enum { FULL_LIGHT = 15, OPEN_SUN = 7, OPEN_SKY = 12 };

typedef struct {
    xr_grass_slot *slot;
    size_t sample_count;
} slot_to_light;

typedef struct {
    xr_arena *arena;
    const xr_slot_grid *grid;
    struct {
        slot_to_light *items;
        size_t count;
    } slots;
    struct {
        xr_light_sample *items;
        size_t count;
    } samples;
    size_t grounded;
    size_t groundless, out_of_range, too_steep, layered; /* these count only slots with grass */
} fitting;

/* Returns false if the format cannot hold such heights. */
static bool set_heights(fitting *work, xr_grass_slot *slot, const slot_ground *ground, bool grows)
{
    const double bottom = (double)ground->low - MARGIN, top = (double)ground->high + MARGIN;
    if (work->grid->version == 2) {
        slot->y_bottom = (float)bottom;
        slot->y_top = (float)top;
        return true;
    }
    const double base = fmin(fmax(floor((bottom - LOWEST_GROUND) / BASE_STEP), 1), LAST_BASE);
    const double height = ceil((top - (LOWEST_GROUND + base * BASE_STEP)) / HEIGHT_STEP);
    if (height <= 0 || bottom > LOWEST_GROUND + LAST_BASE * BASE_STEP + LAST_HEIGHT * HEIGHT_STEP)
        return false;
    slot->y_base = (uint16_t)base;
    slot->y_height = (uint16_t)fmin(height, LAST_HEIGHT);
    work->too_steep += grows && height > LAST_HEIGHT;
    return true;
}

/* Like xrDO, this leaves a slot without grass dark. */
static void fit_slot(void *context, xr_grass_slot *slot, const slot_ground *ground)
{
    fitting *const work = context;
    const bool grows = has_grass(work->grid, slot);
    slot->y_bottom = slot->y_top = 0;
    slot->y_base = slot->y_height = slot->sun = slot->hemi = 0;
    if (ground->low > ground->high) {
        work->groundless += grows;
        return;
    }
    if (!set_heights(work, slot, ground, grows)) {
        work->out_of_range += grows;
        return;
    }
    work->grounded++;
    work->layered += grows && ground->has_other_floors;
    if (!grows || work->grid->version == 2)
        return;
    XR_APPEND(work->arena, work->slots, (slot_to_light){slot, ground->point_count});
    for (size_t i = 0; i < ground->point_count; i++)
        XR_APPEND(work->arena, work->samples,
                  (xr_light_sample){xr_add(ground->points[i], (xr_vec3){0, LIFT, 0}),
                                    .normal = ground->normals[i]});
}

static void bake(const xr_job *job, const grass_level *level, const fitting *work)
{
    xr_progress progress = {job->tool, .what = " points of the ground lit"};
    const xr_daylight day = {.casters = level->casters,
                             .sun_direction = level->sun_direction,
                             .is_draft = true, /* a slot stores only four bits of each light */
                             .threads = xr_thread_count(job->tool),
                             .show_progress = xr_show_progress,
                             .context = &progress};
    xr_measure_daylight(&day, work->samples.items, work->samples.count);
    const xr_light_sample *sample = work->samples.items;
    for (size_t i = 0; i < work->slots.count; i++) {
        const slot_to_light lit = work->slots.items[i];
        float sun = 0, sky = 0;
        for (size_t point = 0; point < lit.sample_count; point++, sample++) {
            sun += sample->sun;
            sky += sample->sky;
        }
        lit.slot->sun = (uint16_t)(FULL_LIGHT * sun / (float)lit.sample_count);
        lit.slot->hemi = (uint16_t)(FULL_LIGHT * sky / (float)lit.sample_count);
    }
}

bool refit(xr_job *job, const grass_level *level, bool prefers_highest, const xr_slot_grid *grid)
{
    fitting work = {job->arena, .grid = grid};
    find_ground(job->arena, &(ground_search){level, grid, prefers_highest, fit_slot, &work});
    if (work.grounded == 0)
        return xr_fail(&job->error,
                       "no slot has ground in %s: the grid is that of another level, or the ground "
                       "is not between the heights -200 and 644 m that grass can have",
                       level->folder);
    xr_say_count(job, work.groundless, "slots have grass but no ground, so nothing grows there");
    xr_say_count(job, work.out_of_range,
                 "slots have their ground below -200 m or above 644 m, where nothing can grow");
    xr_say_count(
        job, work.too_steep,
        "slots rise by more than the 25.5 m that the format allows, so their upper part is bare");
    if (!prefers_highest)
        xr_say_count(job, work.layered,
                     "slots have surfaces over one another, such as a roof over a floor, and only "
                     "one gets grass (--highest takes the top one)");
    if (grid->version == 2)
        xr_say(job, "the light is kept as it is, since xr cannot bake that of version 2");
    else if (!job->tool->dry_run)
        bake(job, level, &work);
    return true;
}

void settle_new_grass(xr_job *job, const xr_slot_grid *before, const xr_slot_grid *grid)
{
    size_t groundless = 0, unlit = 0;
    for (size_t i = 0; i < grid->columns * grid->rows; i++) {
        xr_grass_slot *const slot = &grid->slots[i];
        float bottom, top;
        if (has_grass(before, &before->slots[i]) || !has_grass(grid, slot))
            continue;
        if (!get_heights(grid, slot, &bottom, &top)) {
            groundless++;
        } else if (grid->version == 3 && slot->sun == 0 && slot->hemi == 0) {
            slot->sun = OPEN_SUN;
            slot->hemi = OPEN_SKY;
            unlit++;
        }
    }
    xr_say_count(
        job, groundless,
        "slots have new grass but no ground, so nothing grows there (--level looks for the "
        "ground again)");
    xr_say_count(job, unlit,
                 "slots have new grass but no baked light, and get that of open ground (--level "
                 "bakes the shadows)");
}
