/* Editing custom properties. */
#include "document/edit/custom.h"
#include "document/edit/objects.h"
#include "file/json.h"
#include "support.h"

#define DEN "{'name': 'Den', 'position': [3, 0, 3], 'properties': {'wave': 2, 'boss': true, 'loot': 'a <b>'}}"

static void assert_properties(NsDocument *document, const char *name, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ns_json_append(text, find_named(document, name)->properties);
    g_assert_cmpstr(g_strdelimit(text->str, "\"", '\''), ==, expected);
}

static void test_editing_custom_properties(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "], 'spawns': [" DEN "]"));
    g_autoptr(NsSelection) both =
        ns_selection_new((NsId[]){find_named(document, "Floor")->id, find_named(document, "Den")->id}, 2);
    ns_edit_custom(document, both, "boss", ns_custom_parse("false"));
    g_autoptr(json_t) shared = ns_level_gather_custom(ns_document_get_level(document), both);
    g_assert_true(json_is_false(json_object_get(shared, "boss")) &&
                  json_is_null(json_object_get(shared, "wave")));
    g_assert_false(ns_edit_rename_custom(document, both, "wave", "loot", NULL));
    g_assert_false(ns_edit_rename_custom(document, both, "wave", " ", NULL));
    g_assert_true(ns_edit_rename_custom(document, both, "wave", "round", NULL));
    ns_edit_custom(document, both, "loot", NULL);
    assert_properties(document, "Den", "{'round': 2, 'boss': false}");
    assert_properties(document, "Floor", "{'boss': false}");

    select_named(document, "Den");
    g_autofree char *copied = copy_selection(document);
    g_autoptr(NsDocument) other = ns_document_new();
    g_assert_true(paste_text(other, copied, NULL));
    assert_properties(other, "Den", "{'round': 2, 'boss': false}");
    for (int i = 0; i < 3; i++)
        ns_document_undo(document);
    g_assert_false(ns_document_get_modified(document));
    g_assert_null(find_named(document, "Floor")->properties);
}

static void test_a_field_keeps_a_value_as_it_is(void)
{
    g_autoptr(json_t) values =
        json_pack("[ssssssss fib]", "", "12", "true", "null", "[1]", "\"a\"", "a\nb", "007", 2.0, 3, 1);
    for (size_t i = 0; i < json_array_size(values); i++) {
        g_autofree char *text = ns_custom_format(json_array_get(values, i));
        g_autoptr(json_t) back = ns_custom_parse(text);
        g_assert_true(json_equal(back, json_array_get(values, i)));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/custom/editing-custom-properties", test_editing_custom_properties);
    g_test_add_func("/custom/a-field-keeps-a-value-as-it-is", test_a_field_keeps_a_value_as_it_is);
    return g_test_run();
}
