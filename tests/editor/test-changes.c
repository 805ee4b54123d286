/* What a gesture has changed. */
#include "hand.h"
#include "live/change-preview.h"

#define V ns_vec3
#define GATE "[{'name': 'Gate', 'shape': 'box', 'position': [0, 1, 30], 'size': [0.5, 2, 24], 'carve': true}]"
#define WALL "{'name': 'Wall', 'shape': 'box', 'position': [0, 1, 0], 'size': [0.5, 2, 24]}"

static void assert_islands(NsChangePreview *preview, const char *expected)
{
    wait_until(ns_change_preview_get_change(preview));
    g_autofree char *text = ns_change_describe_islands(ns_change_preview_get_change(preview));
    g_assert_cmpstr(text, ==, expected);
}

static void test_a_drag(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': [" FLOOR "," WALL "]"));
    g_autoptr(NsChangePreview) preview = ns_change_preview_new(1);
    ns_change_preview_update(preview, hand_bake(hand), TRUE, FALSE);
    move_object(hand->document, "Wall", V(0, 1, 6));
    ns_change_preview_update(preview, hand_bake(hand), TRUE, FALSE);
    assert_islands(preview, "2 islands join into 1");
    g_assert_cmpfloat_with_epsilon(ns_change_preview_get_change(preview)->gained, 1.5 * 3, 0.4);

    /* Each step is held against the start, not against the step before. */
    move_object(hand->document, "Wall", V(0, 1, 0));
    ns_change_preview_update(preview, hand_bake(hand), TRUE, FALSE);
    wait_until(!ns_change_preview_get_tints(preview));

    /* The last step's bake comes after the button is let go. */
    ns_change_preview_update(preview, ns_markup_preview_get_mesh(hand->preview), FALSE, TRUE);
    move_object(hand->document, "Wall", V(3, 1, 0));
    ns_change_preview_update(preview, hand_bake(hand), FALSE, FALSE);
    assert_islands(preview, NULL);
    wait_until(!ns_change_preview_get_tints(preview));
}

static void test_an_obstacle_parts_an_island(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': [" FLOOR "], 'obstacles': " GATE));
    g_autoptr(NsChangePreview) preview = ns_change_preview_new(60000);
    ns_change_preview_update(preview, hand_bake(hand), TRUE, FALSE);
    move_object(hand->document, "Gate", V(0, 1, 0));
    ns_change_preview_update(preview, hand_bake(hand), FALSE, FALSE);
    assert_islands(preview, "1 island splits into 2");
    g_assert_cmphex(ns_tints_get_kinds(ns_change_preview_get_tints(preview)), ==, 1 << NAV_CHANGE_LOST);

    ns_document_undo(hand->document);
    ns_change_preview_update(preview, hand_bake(hand), FALSE, FALSE);
    g_assert_null(ns_change_preview_get_tints(preview));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/changes/a-drag", test_a_drag);
    g_test_add_func("/changes/an-obstacle-parts-an-island", test_an_obstacle_parts_an_island);
    return g_test_run();
}
