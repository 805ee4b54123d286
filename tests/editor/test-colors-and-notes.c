/* The values that are spelt as text: objects' colours, and what notes say. */
#include "document/edit/objects.h"
#include "file/level-file.h"
#include "model/kinds/note.h"
#include "model/kinds/object.h"
#include "nav/level-baker.h"
#include "support.h"

static gboolean type_in(NsDocument *document, const NsProperty *property, const char *text, GError **error)
{
    double value = 0;
    return ns_property_parse(property, text, &value, error) &&
           ns_edit_property(document, ns_document_get_selection(document), property, 0, value, error);
}

static void test_a_group_colours_its_objects(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'groups': [{'name': 'Room'}], 'objects': [" FLOOR
                                                     ", {'name': 'Wall', 'shape': 'box',"
                                                     "'parent': 'Room', 'color': '#C8A070'}]"));
    g_autoptr(NsLevel) before = ns_level_ref(ns_document_get_level(document));
    g_assert_cmphex(find_named(document, "Wall")->instances->color, ==, 0xc8a070ff);

    select_named(document, "Room");
    g_assert_true(type_in(document, &ns_property_color, "#000000", NULL));
    g_assert_true(ns_level_bakes_alike(before, 0, ns_document_get_level(document), 0));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmphex(find_named(reopened, "Wall")->instances->color, ==, 0x000000ff);
    g_assert_cmphex(find_named(reopened, "Floor")->instances->color, ==, 0);

    g_assert_true(type_in(document, &ns_property_color, "", NULL));
    g_autofree char *text = encode_level(document);
    g_assert_null(strstr(strstr(text, "\"objects\""), "color"));
    ns_document_undo(document);
    ns_document_undo(document);
    g_assert_cmphex(find_named(document, "Wall")->color, ==, 0xc8a070ff);
}

static void test_bad_text_is_refused(void)
{
    g_autofree char *endless = g_strnfill(NS_MAX_TEXT_LENGTH + 1, 'a');
    g_autofree char *long_note = g_strdup_printf(LEVEL("'notes': [{'text': '%s'}]"), endless);
    const char *const cases[][2] = {
        {LEVEL("'objects': [{'shape': 'box', 'color': 'red'}]"), "\"color\" must be like"},
        {LEVEL("'objects': [{'shape': 'box', 'color': '#-12345'}]"), "\"color\" must be like"},
        {LEVEL("'notes': [{'text': 5}]"), "\"text\" must be"},
        {long_note, "at most 2000 characters"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
        g_assert_null(ns_level_parse_excerpt(text, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_a_note_keeps_its_text(void)
{
    static const char text[] = "<b>Boss</b> & \"loot\"\n100%s ü";
    g_autoptr(NsDocument) document = open_text(LEVEL("'notes': [{'name': 'Plan', 'position': [1, 2, 3]}]"));
    select_named(document, "Plan");
    g_assert_true(type_in(document, ns_kind_find_property(&ns_kind_note, "text"), text, NULL));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpstr(ns_note_get_text(find_named(reopened, "Plan")), ==, text);

    g_autofree char *copied = copy_selection(document);
    g_autoptr(NsDocument) other = ns_document_new();
    g_assert_true(paste_text(other, copied, NULL));
    g_assert_cmpstr(ns_note_get_text(find_named(other, "Plan")), ==, text);
    ns_document_undo(document);
    g_assert_cmpstr(ns_note_get_text(find_named(document, "Plan")), ==, "Plan");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/colors/a-group-colours-its-objects", test_a_group_colours_its_objects);
    g_test_add_func("/colors/bad-text-is-refused", test_bad_text_is_refused);
    g_test_add_func("/notes/a-note-keeps-its-text", test_a_note_keeps_its_text);
    return g_test_run();
}
