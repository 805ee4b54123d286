#include "targets.h"

const FuzzTarget fuzz_targets[] = {
    {"asset", fuzz_asset, FALSE}, {"bake", fuzz_bake, FALSE},     {"clipboard", fuzz_clipboard, TRUE},
    {"level", fuzz_level, TRUE},  {"map", fuzz_map, FALSE},       {"queries", fuzz_queries, FALSE},
    {"reply", fuzz_reply, FALSE}, {"shapes", fuzz_shapes, FALSE}, {NULL, NULL, FALSE},
};
