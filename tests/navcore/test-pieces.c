/* The cutting of a cell's ground into pieces. */
#include <glib.h>

#include "bake/heightfield/pieces.h"

/* A difference in the last bit can round to the next lattice point, and the contours then cross. */
static void test_both_parts_of_a_piece_get_the_same_corners(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 100; i++) {
        NavPiece piece = {.count = 3}, parts[2];
        double distances[2][3];
        for (int k = 0; k < 3; k++) {
            piece.corners[k] = (NavVec2){g_rand_double(random), g_rand_double(random)};
            distances[0][k] = g_rand_double_range(random, 0.1, 1) * (k == 0 ? 1 : -1);
            distances[1][k] = -distances[0][k];
        }
        nav_clip_piece(&piece, distances[0], 0, &parts[0]);
        nav_clip_piece(&piece, distances[1], 0, &parts[1]);
        int shared = 0;
        for (size_t a = 0; a < parts[0].count; a++)
            for (size_t b = 0; b < parts[1].count; b++)
                shared += parts[0].corners[a].x == parts[1].corners[b].x &&
                          parts[0].corners[a].z == parts[1].corners[b].z;
        g_assert_cmpint(shared, ==, 2);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pieces/both-parts-get-the-same-corners",
                    test_both_parts_of_a_piece_get_the_same_corners);
    return g_test_run();
}
