#include "targets.h"

#include <stdio.h>
#include <stdlib.h>

fuzz_target *target_named(const char *name)
{
    static const struct {
        const char *name;
        fuzz_target *run;
    } targets[] = {
        {"layout", fuzz_layout}, {"records", fuzz_records}, {"lzhuf", fuzz_lzhuf},
        {"lzo", fuzz_lzo},       {"dds", fuzz_dds},         {"archive", fuzz_archive},
        {"scene", fuzz_scene},   {"script", fuzz_script},   {"obj", fuzz_obj},
        {"gltf", fuzz_gltf},     {"png", fuzz_png},         {"tga", fuzz_tga},
        {"jpeg", fuzz_jpeg},     {"config", fuzz_config},   {"text", fuzz_text},
    };
    for (size_t i = 0; name && i < XR_COUNT(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].run;
    fprintf(stderr, "there is no target `%s`\n", name ? name : "");
    exit(EXIT_FAILURE);
}

void must(bool holds, const char *claim, const char *detail)
{
    if (holds)
        return;
    fprintf(stderr, "it does not hold that %s: %s\n", claim, detail);
    abort();
}
