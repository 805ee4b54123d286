#include "town.h"

#include "document/edit/objects.h"
#include "export/export.h"
#include "file/level-file.h"
#include "file/property-json.h"

#define HUT_A COPY("A", "hut", ", 'position': [10, 0, 0]")
#define HUT_B COPY("B", "hut", ", 'position': [0, 0, 20], 'rotation': [0, 90, 0], 'scale': [-1, 1, 1]")
#define TWO_HUTS COPY("Pair", "pair", ", 'position': [-20, 0, 0], 'rotation': [0, 37, 0]")
#define PLAYER "{'name': 'Player', 'position': [0, 0, 0], 'route': 'A/Round'}"
#define TOWN LEVEL("'objects': [" FLOOR "," HUT_A "," HUT_B "," TWO_HUTS "], 'agents': [" PLAYER "]")

NsDocument *open_town(void)
{
    write_file("hut.navlevel", HUT);
    write_file("pair.navlevel", PAIR);
    return open_text(TOWN);
}

void keep_text(char **kept, const char *text)
{
    g_free(*kept);
    *kept = g_strdup(text);
}

void set_value(NsDocument *document, const char *name, const NsProperty *property, double value)
{
    select_named(document, name);
    g_assert_true(ns_edit_property(document, ns_document_get_selection(document), property, 0, value, NULL));
}

void open_copy(NsDocument *document, const char *name)
{
    g_assert_true(ns_document_open_copy(document, find_named(document, name)->id, NULL));
}

void add_box(NsDocument *document, NavVec3 position)
{
    NsObject *box = ns_object_new("Crate", NS_SHAPE_BOX);
    box->position = position;
    ns_edit_add(document, box);
}

void add_box_in(NsDocument *document, const char *copy)
{
    open_copy(document, copy);
    add_box(document, V(0, 0, 0));
    ns_document_close_copy(document);
}

gboolean has_item(NsDocument *document, const char *name)
{
    ns_foreach_object (object, ns_document_get_level(document))
        if (g_str_equal(object->name, name))
            return TRUE;
    return FALSE;
}

const char *area_of(NsDocument *document, const char *name)
{
    return ns_level_find_area(ns_document_get_level(document),
                              find_named(document, name)->instances[0].surface.area)
        ->name;
}

static void append_item(GString *text, const NsLevel *level, const NsObject *item)
{
    const NsObject *parent = ns_level_find_object(level, item->parent);
    g_string_append_printf(text, "%s under %s:", item->name, parent ? parent->name : "");
    ns_foreach_property (property, item->kind) {
        g_autoptr(json_t) value = ns_property_can_be_overridden(property)
                                      ? ns_object_property_to_json(item, property, level)
                                      : NULL;
        if (value && ns_property_applies(property, item))
            ns_json_append(text, value);
    }
    if (item->properties)
        ns_json_append(text, item->properties);
    /* Rounded off the grid, on which halves would go either way. */
    NavVec3 low = ns_vec3_add(item->bounds.min, V(0.00123, 0.00123, 0.00123)),
            size = ns_bounds_size(item->bounds);
    if (item->shape != NS_SHAPE_GROUP && item->shape != NS_SHAPE_PREFAB)
        g_string_append_printf(text, " %.0f %.0f %.0f %.0f", floor(low.x * 10), floor(low.y * 10),
                               floor(low.z * 10), floor(ns_vec3_length(size) * 10 + 0.0123));
    g_string_append_c(text, '\n');
}

/* All that the level has in it, whether saved or worked out. */
static char *describe(const NsLevel *level)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) items = ns_level_list_as_reopened(level);
    g_assert_cmpuint(items->len, ==, ns_level_get_object_count(level));
    for (guint i = 0; i < items->len; i++)
        append_item(text, level, items->pdata[i]);
    return g_string_free(text, FALSE);
}

void assert_same(NsDocument *a, NsDocument *b)
{
    g_autofree char *first = describe(ns_document_get_level(a));
    g_autofree char *second = describe(ns_document_get_level(b));
    g_auto(GStrv) lines = g_strsplit(first, "\n", -1);
    g_auto(GStrv) others = g_strsplit(second, "\n", -1);
    for (guint i = 0; lines[i]; i++)
        g_assert_cmpstr(lines[i], ==, others[i]);
}

GBytes *hash_inputs(NsDocument *document)
{
    uint8_t hash[NAV_HASH_SIZE];
    g_autoptr(NsLevel) level = ns_level_as_reopened(ns_document_get_level(document));
    ns_level_hash_inputs(level, hash);
    return g_bytes_new(hash, sizeof hash);
}

/* With another hash, `bake --check` would call the window's export out of date. */
void assert_survives_saving(NsDocument *document)
{
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    for (const char *const *warning = ns_document_get_warnings(reopened); *warning; warning++)
        g_test_message("%s", *warning);
    assert_same(document, reopened);
    g_autoptr(GBytes) hash = hash_inputs(document);
    g_autoptr(GBytes) reopened_hash = hash_inputs(reopened);
    g_assert_true(g_bytes_equal(hash, reopened_hash));
    g_assert_false(ns_document_get_modified(document));
    g_assert_false(ns_document_get_modified(reopened));
}
