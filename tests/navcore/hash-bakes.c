/* Prints a hash of each of some bakes, for comparing one build with another. */
#include "scene.h"

int main(void)
{
    for (guint32 seed = 1; seed <= 12; seed++) {
        g_autoptr(Scene) scene = scene_new_linked(seed);
        scene_bake(scene);
        g_autoptr(GBytes) bytes = mesh_to_bytes(scene->mesh);
        g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
        g_print("%u %s\n", seed, hash);
    }
    return 0;
}
