/* Hints and tooltips that name the key that is bound. */
#include "widgets/common.h"
#include "widgets/keymap.h"

#define OPENING "{win."
#define PRIMARY "{Ctrl}"
#define DIVIDER " · "

/* FALSE if it makes no sense without a key that is not bound. */
static gboolean append_part(GString *out, const char *part)
{
    const char *start, *end;
    while ((start = strstr(part, OPENING)) && (end = strchr(start, '}'))) {
        g_autofree char *action = g_strndup(start + 1, end - start - 1);
        const NsCommand *command = ns_keymap_find(ns_keymap_get(), action);
        g_autofree char *key =
            command ? ns_key_describe(ns_command_get_key(command)) : g_strndup(start, end + 1 - start);
        g_string_append_len(out, part, start - part);
        g_string_append(out, key);
        part = end + 1;
        if (*key)
            continue;
        if (*part != ')' || !g_str_has_suffix(out->str, " ("))
            return FALSE;
        g_string_truncate(out, out->len - strlen(" ("));
        part++;
    }
    g_string_append(out, part);
    return TRUE;
}

char *ns_text_with_keys(const char *text)
{
    g_autoptr(GString) named = g_string_new(text);
    g_string_replace(named, PRIMARY, ns_key_get_primary_name(), 0);
    g_auto(GStrv) parts = g_strsplit(named->str, DIVIDER, -1);
    GString *out = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        gsize length = out->len;
        g_string_append(out, length > 0 ? DIVIDER : "");
        if (!append_part(out, *part))
            g_string_truncate(out, length);
    }
    return g_string_free(out, FALSE);
}

/* The text with its braces is the widget's data under the property's name. */
static const char *const PROPERTIES[] = {"tooltip-text", "label", "description"};

static void refresh(GObject *widget)
{
    for (gsize i = 0; i < G_N_ELEMENTS(PROPERTIES); i++) {
        const char *pattern = g_object_get_data(widget, PROPERTIES[i]);
        g_autofree char *text = pattern ? ns_text_with_keys(pattern) : NULL;
        if (text)
            g_object_set(widget, PROPERTIES[i], text, NULL);
    }
}

static gboolean keep_pattern(GObject *widget, const char *property)
{
    g_autofree char *text = NULL;
    const GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(widget), property);
    if (spec && spec->value_type == G_TYPE_STRING)
        g_object_get(widget, property, &text, NULL);
    if (!text || (!strstr(text, OPENING) && !strstr(text, PRIMARY)))
        return FALSE;
    g_object_set_data_full(widget, property, g_steal_pointer(&text), g_free);
    return TRUE;
}

void ns_widget_show_keys(gpointer widget)
{
    gboolean names_key = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(PROPERTIES); i++)
        names_key |= keep_pattern(widget, PROPERTIES[i]);
    if (names_key) {
        ns_connect(ns_keymap_get(), "changed", refresh, widget);
        refresh(widget);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        ns_widget_show_keys(child);
}
