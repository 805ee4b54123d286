#include "base/class.h"

#define CHANGED_KEY g_quark_from_static_string("ns-changed")

guint ns_class_add_signal(gpointer class, const char *name, guint argument_count, GType argument)
{
    return g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        argument_count, argument, argument);
}

/* A property's id is its offset. */
static void get_field(GObject *object, guint offset, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
    if (G_VALUE_HOLDS_BOOLEAN(value))
        g_value_set_boolean(value, G_STRUCT_MEMBER(gboolean, object, offset));
    else if (G_VALUE_HOLDS_UINT(value))
        g_value_set_uint(value, G_STRUCT_MEMBER(guint, object, offset));
    else if (G_VALUE_HOLDS_DOUBLE(value))
        g_value_set_double(value, G_STRUCT_MEMBER(double, object, offset));
    else
        g_value_set_string(value, G_STRUCT_MEMBER(char *, object, offset));
}

static void set_field(GObject *object, guint offset, const GValue *value, GParamSpec *spec)
{
    if (G_VALUE_HOLDS_BOOLEAN(value)) {
        G_STRUCT_MEMBER(gboolean, object, offset) = g_value_get_boolean(value);
    } else if (G_VALUE_HOLDS_UINT(value)) {
        G_STRUCT_MEMBER(guint, object, offset) = g_value_get_uint(value);
    } else if (G_VALUE_HOLDS_DOUBLE(value)) {
        G_STRUCT_MEMBER(double, object, offset) = g_value_get_double(value);
    } else {
        g_free(G_STRUCT_MEMBER(char *, object, offset));
        G_STRUCT_MEMBER(char *, object, offset) = g_value_dup_string(value);
    }
    void (*changed)(gpointer self) = g_param_spec_get_qdata(spec, CHANGED_KEY);
    if (changed)
        changed(object);
}

void ns_class_add_field(gpointer class, GParamSpec *spec, gsize offset, GCallback changed)
{
    G_OBJECT_CLASS(class)->get_property = get_field;
    G_OBJECT_CLASS(class)->set_property = set_field;
    g_param_spec_set_qdata(spec, CHANGED_KEY, changed);
    g_object_class_install_property(class, (guint)offset, spec);
}

void ns_class_add_switch(gpointer class, const char *name, gsize offset, gboolean initial, GCallback changed)
{
    ns_class_add_field(class,
                       g_param_spec_boolean(name, NULL, NULL, initial, G_PARAM_READWRITE | G_PARAM_CONSTRUCT),
                       offset, changed);
}
