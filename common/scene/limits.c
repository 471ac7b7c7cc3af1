#include "scene/limits.h"

const xr_scene_limit xr_scene_limits[XR_SCENE_LIMITS] = {
    {"MinRasInMir", 1, XR_SCENE_ROOT, false},
    {"MaxRasInMir", 32768, XR_SCENE_ROOT, false},
    {"GMaxRasInMir", 524288, XR_SCENE_ROOT, false},
    {"MaxKolObjInObj", 128, XR_SCENE_ROOT, false},
    {"MaxKolVerInEle", 512, XR_SCENE_VERTEX, true},
    {"MaxKolLinInObj", 512, XR_SCENE_LINE, true},
    {"MaxKolPloInObj", 512, XR_SCENE_PLANE, true},
    {"MaxKolEleInEle", 16, XR_SCENE_ELEMENT, true},
    {"MaxKolVerInMir", 65536, XR_SCENE_VERTEX, false},
    {"MaxKolLinInMir", 65536, XR_SCENE_LINE, false},
    {"MaxKolPloInMir", 65536, XR_SCENE_PLANE, false},
    {"MaxKolEleInMir", 65536, XR_SCENE_ELEMENT, false},
    {"MaxKolObjInMir", 65536, XR_SCENE_OBJECT, false},
    {"MaxKolAniInMir", 4096, XR_SCENE_ANIMATION, false},
    {"MaxKolScrInMir", 4096, XR_SCENE_SCRIPT, false},
};

bool xr_scene_has_room(const xr_scene *scene, const xr_scene_entity *owner, xr_scene_kind kind,
                       size_t more, xr_error *error)
{
    const double *const limits = scene->host->limits;
    for (size_t i = 0; limits && more > 0 && i < XR_SCENE_LIMITS; i++) {
        const xr_scene_limit *const limit = &xr_scene_limits[i];
        if (limit->kind != kind || (limit->in_owner && !owner))
            continue;
        const size_t count =
            limit->in_owner ? xr_scene_children(owner, kind).count : scene->counts[kind];
        if ((double)(count + more) > limits[i])
            return xr_fail(error, "one %s too many: the limit %s is %.15g; --limit changes it",
                           xr_scene_kind_name(kind), limit->name, limits[i]);
    }
    return true;
}
