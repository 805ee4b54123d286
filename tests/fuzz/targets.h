/* Each target takes any bytes, and aborts if the product does wrong by them. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <glib.h>
#include <stdint.h>

typedef struct FuzzTarget {
    const char *name;
    /* Whether the input was accepted, so that a replay can tell that it gets past the first check. */
    gboolean (*run)(const uint8_t *bytes, size_t size);
    gboolean is_json;
} FuzzTarget;

extern const FuzzTarget fuzz_targets[]; /* ends with a NULL name */

gboolean fuzz_asset(const uint8_t *bytes, size_t size);
gboolean fuzz_shapes(const uint8_t *bytes, size_t size);
gboolean fuzz_bake(const uint8_t *bytes, size_t size);
gboolean fuzz_level(const uint8_t *bytes, size_t size);
gboolean fuzz_clipboard(const uint8_t *bytes, size_t size);
gboolean fuzz_map(const uint8_t *bytes, size_t size);
gboolean fuzz_queries(const uint8_t *bytes, size_t size);
gboolean fuzz_reply(const uint8_t *bytes, size_t size);
gboolean fuzz_obj(const uint8_t *bytes, size_t size);
gboolean fuzz_gltf(const uint8_t *bytes, size_t size);
gboolean fuzz_meshopt(const uint8_t *bytes, size_t size);
gboolean fuzz_fbx_visibility(const uint8_t *bytes, size_t size);
gboolean fuzz_brushes(const uint8_t *bytes, size_t size);
gboolean fuzz_heightmap(const uint8_t *bytes, size_t size);

#endif
