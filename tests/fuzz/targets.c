#include "targets.h"

const FuzzTarget fuzz_targets[] = {
    {"asset", fuzz_asset, FALSE},
    {"bake", fuzz_bake, FALSE},
    {"clipboard", fuzz_clipboard, TRUE},
    {"level", fuzz_level, TRUE},
    {"map", fuzz_map, FALSE},
    {"queries", fuzz_queries, FALSE},
    {"reply", fuzz_reply, FALSE},
    {"shapes", fuzz_shapes, FALSE},
    {"obj", fuzz_obj, FALSE},
    {"gltf", fuzz_gltf, TRUE},
    {"glb", fuzz_gltf, FALSE},
    {"meshopt", fuzz_meshopt, FALSE},
    {"fbx-visibility", fuzz_fbx_visibility, FALSE},
    {"brushes", fuzz_brushes, FALSE},
    {"heightmap", fuzz_heightmap, FALSE},
    {NULL, NULL, FALSE},
};
