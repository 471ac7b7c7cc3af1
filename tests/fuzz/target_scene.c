/* AbTim scenes, and scripts run on one. Without a folder, they can reach no file. */
#include "../../tools/xr-scene-run/machine.h"
#include "targets.h"

static void check_shape(void *context, const xr_scene_shape *shape)
{
    (void)context;
    must(shape->count >= 1 && shape->count <= 4, "a shape has one to four corners", "");
}

void fuzz_scene(xr_bytes input, xr_arena *arena)
{
    (void)arena;
    xr_scene_host host = XR_SCENE_HOST;
    xr_error error = {0};
    xr_buffer text = {0};
    xr_scene *const scene = xr_scene_load(&host, input, NULL, &error);
    if (!scene)
        return;
    if (xr_scene_visit(scene, check_shape, NULL, &error) &&
        xr_scene_write(scene, NULL, &text, &error)) {
        xr_scene *const again = xr_scene_load(&host, xr_contents(&text), NULL, &error);
        must(again != NULL, "a written scene loads", error.text);
        xr_scene_free(again);
    }
    xr_scene_free(scene);
    xr_buffer_free(&text);
}

void fuzz_script(xr_bytes input, xr_arena *arena)
{
    (void)arena;
    static const char stick[] = "O(stick)V(a)V(b)X(9)L(l)e(a)f(b) K(up)\"z(1.5708)\"";
    machine vm = {
        .host.heap.limit = 16 << 20, .most_steps = 20000, .printed = fopen("/dev/null", "w")};
    for (size_t i = 0; i < XR_SCENE_LIMITS; i++)
        vm.limits[i] = xr_scene_limits[i].usual;
    must(vm.printed && start_machine(&vm), "the machine starts", vm.error.text);
    vm.scene = xr_scene_load(&vm.host, (xr_bytes){(const uint8_t *)stick, sizeof stick - 1}, "",
                             &vm.error);
    must(vm.scene != NULL, "the scene loads", vm.error.text);
    run_text(&vm, (xr_text){(const char *)input.data, input.size}, "script");
    free_machine(&vm);
    fclose(vm.printed);
}
