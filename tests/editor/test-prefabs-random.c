/* Random edits in and among prefab instances. */
#include "document/edit/arrange.h"
#include "document/edit/copies.h"
#include "document/edit/prefabs.h"
#include "model/kinds/object.h"
#include "rounds.h"
#include "town.h"

static void select_any(NsDocument *document, GRand *random)
{
    const NsLevel *level = ns_document_get_level(document);
    for (int try = 0; try < 20 && ns_level_get_object_count(level) > 0; try++) {
        const NsObject *item = ns_level_get_object_at(
            level, (guint)g_rand_int_range(random, 0, (int)ns_level_get_object_count(level)));
        if (try == 19 || (level->open_copy ? ns_level_is_under(level, item, level->open_copy)
                                           : !item->origin || try > 2)) {
            ns_document_select(document, ns_selection_new(&item->id, 1));
            return;
        }
    }
}

static void edit_at_random(NsDocument *document, GRand *random, int step)
{
    select_any(document, random);
    const NsSelection *selection = ns_document_get_selection(document);
    NsId id = selection->count ? selection->ids[0] : 0;
    g_autofree char *name = g_strdup_printf("Thing %d", step);
    g_autofree char *file = g_strconcat(name, ".navlevel", NULL);
    g_autofree char *copied = NULL;
    int choice = g_rand_int_range(random, 0, 23);
    g_test_message("step %d: %d on %s", step, choice, id ? ns_edit_get_single(document)->name : "");
    switch (choice) {
    case 0:
        ns_edit_nudge(document, V(1, 0, -2));
        break;
    case 1:
        ns_edit_delete(document);
        break;
    case 2:
        add_box(document, V(step, 0, 3));
        break;
    case 3:
        ns_edit_property(document, selection, &ns_property_area, 0, g_rand_int_range(random, 0, 4), NULL);
        break;
    case 4:
        ns_edit_property(document, selection, &ns_property_hidden, 0, g_rand_boolean(random), NULL);
        break;
    case 5:
        ns_edit_property(document, selection, &ns_property_rotation, 1, step * 25, NULL);
        break;
    case 6:
        ns_edit_rename(document, id, name, NULL);
        break;
    case 7:
        ns_edit_duplicate_again(document, V(2, 0, 0));
        break;
    case 8:
        copied = copy_selection(document);
        paste_text(document, copied, NULL);
        break;
    case 9:
        ns_edit_group(document, NULL);
        break;
    case 10:
        ns_edit_unpack(document, NULL);
        break;
    case 11:
        ns_edit_make_prefab(document, test_path(file), NULL);
        break;
    case 12:
        ns_document_close_copy(document);
        break;
    case 13:
        ns_edit_reparent(document, 0, NULL);
        break;
    case 14:
        select_any(document, random);
        ns_edit_reparent(document, id, NULL);
        break;
    case 15:
        ns_edit_mirror(document, step % 2 * 2, FALSE, NULL);
        break;
    case 16: {
        NsMotion turn = ns_motion_none();
        turn.degrees = 70;
        ns_edit_array(document, 3, &turn, NULL);
        break;
    }
    case 17:
        ns_edit_property(document, selection, &ns_property_locked, 0, g_rand_boolean(random), NULL);
        break;
    case 18:
        ns_document_undo(document);
        break;
    case 19:
        ns_document_begin(document, "Cancelled");
        ns_edit_delete(document);
        add_box(document, V(0, 0, 0));
        ns_document_cancel(document);
        break;
    default:
        for (const NsObject *above = ns_edit_get_single(document);
             above && !ns_document_open_copy(document, above->id, NULL);)
            above = ns_level_find_object(ns_document_get_level(document), above->parent);
    }
}

/* Whatever is done, the window holds what the files will give, and undo takes all of it back. */
static void test_random_edits(void)
{
    for (guint seed = 0; seed < count_rounds(3, 12, 600); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(NsDocument) document = open_town();
        g_autoptr(NsDocument) start = ns_document_open(ns_document_get_path(document), NULL, NULL);
        for (int step = 0; step < 40; step++) {
            edit_at_random(document, random, step);
            if (g_test_thorough() || step % 10 == 9)
                assert_survives_saving(document);
        }
        while (ns_document_get_undo_name(document))
            ns_document_undo(document);
        assert_same(document, start);
        assert_survives_saving(document);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/prefabs/random-edits", test_random_edits);
    return g_test_run();
}
