#include "model/kinds/kind.h"

#include "model/kinds/object.h"
#include "model/shape.h"

/* What is worked out once for each kind. */
typedef struct Derived {
    GPtrArray *properties; /* NULL-terminated */
    NsObject *defaults;
} Derived;

guint ns_kind_get_count(void)
{
    return ns_kind_get_index(NULL);
}

guint ns_kind_get_index(const NsKind *kind)
{
    guint index = 0;
    while (ns_kinds[index] && ns_kinds[index] != kind)
        index++;
    return index;
}

static void add_properties(GPtrArray *all, const NsProperty *list, guint32 shapes)
{
    for (; list && (list->key || list->shared || list->shared_list); list++) {
        const NsProperty *property = list->shared ? list->shared : list;
        if (list->shared_list)
            add_properties(all, list->shared_list, shapes);
        else if (!property->shapes || property->shapes & shapes)
            g_ptr_array_add(all, (gpointer)property);
    }
}

static void set_initial_values(NsObject *object, const GPtrArray *properties)
{
    for (guint i = 0; i < properties->len; i++) {
        const NsProperty *property = properties->pdata[i];
        for (guint k = 0; k < ns_property_get_component_count(property); k++)
            ns_object_set_property(object, property, k, property->initial);
    }
}

static Derived derive(const NsKind *kind)
{
    Derived derived = {g_ptr_array_new_null_terminated(0, NULL, TRUE),
                       g_malloc0(sizeof(NsObject) + kind->payload_size)};
    if (kind->can_change_shape)
        g_ptr_array_add(derived.properties, (gpointer)&ns_property_shape);
    add_properties(derived.properties, ns_shape_properties, kind->shapes);
    if (kind->has_round_cylinder)
        g_ptr_array_remove(derived.properties, (gpointer)&ns_property_sides);
    if (!kind->is_geometry)
        g_ptr_array_remove(derived.properties, (gpointer)&ns_property_railings);
    add_properties(derived.properties, kind->properties, kind->shapes);
    g_ptr_array_add(derived.properties, (gpointer)&ns_property_hidden);
    g_ptr_array_add(derived.properties, (gpointer)&ns_property_locked);

    /* Fields of NsObject that the kind does not show are still read, as its scale and its surface are. */
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    add_properties(fields, ns_shape_properties, G_MAXUINT32);
    add_properties(fields, ns_kind_object.properties, G_MAXUINT32);
    set_initial_values(derived.defaults, fields);
    set_initial_values(derived.defaults, derived.properties);
    derived.defaults->kind = kind;
    derived.defaults->bounds = ns_bounds_empty();
    if (kind->init)
        kind->init(derived.defaults);
    return derived;
}

static const Derived *get_derived(const NsKind *kind)
{
    static Derived *all;
    if (g_once_init_enter(&all)) {
        Derived *made = g_new0(Derived, ns_kind_get_count() + 1);
        for (guint i = 0; ns_kinds[i]; i++)
            made[i] = derive(ns_kinds[i]);
        g_once_init_leave(&all, made);
    }
    return &all[ns_kind_get_index(kind)];
}

const NsProperty *const *ns_kind_get_properties(const NsKind *kind)
{
    return (const NsProperty *const *)get_derived(kind)->properties->pdata;
}

const NsObject *ns_kind_get_defaults(const NsKind *kind)
{
    return get_derived(kind)->defaults;
}

const NsProperty *ns_kind_find_property(const NsKind *kind, const char *key)
{
    ns_foreach_property (property, kind)
        if (g_str_equal(property->key, key))
            return property;
    return NULL;
}

GPtrArray *ns_list_all_properties(void)
{
    GPtrArray *all = g_ptr_array_new();
    ns_foreach_kind (kind) {
        const GPtrArray *own = get_derived(kind)->properties;
        guint place = all->len;
        for (guint i = own->len, found; i-- > 0;) {
            if (g_ptr_array_find(all, own->pdata[i], &found))
                place = found;
            else
                g_ptr_array_insert(all, (int)place, own->pdata[i]);
        }
    }
    return all;
}

const NsKind *ns_kind_find_by_section(const char *section)
{
    ns_foreach_kind (kind)
        if (g_str_equal(kind->section, section))
            return kind;
    return NULL;
}

const NsKind *ns_kind_of_asset_item(const NavItem *item)
{
    ns_foreach_kind (kind)
        if (kind->asset_kind == item->kind)
            return kind;
    return &ns_kind_object;
}

size_t ns_kind_find_asset_entry(const NsKind *kind, const NavAsset *asset, const NavItem *item)
{
    return kind->find_entry ? kind->find_entry(asset, item->reference) : item->reference;
}

const char *ns_get_label(const NsKind *kind, NsShape shape)
{
    return _(kind->is_geometry ? ns_shape_get_info(shape)->label : kind->label);
}

const char *ns_object_get_icon(const NsObject *object)
{
    if (ns_object_is_markup(object))
        return object->kind->icon;
    if (object->shape == NS_SHAPE_OPENING && object->opening_style != NS_OPENING_DOOR)
        return object->opening_style == NS_OPENING_WINDOW ? "ns-window-opening-symbolic"
                                                          : "ns-subtract-symbolic";
    return ns_shape_get_info(object->ground ? NS_SHAPE_MESH : object->shape)->icon;
}

gboolean ns_object_can_hold(const NsObject *parent, const NsObject *child)
{
    return !parent || parent->shape == NS_SHAPE_GROUP ||
           (!ns_object_is_markup(parent) &&
            (ns_object_is_markup(child) ||
             (ns_shape_attaches(child->shape) && !ns_shape_attaches(parent->shape))));
}
