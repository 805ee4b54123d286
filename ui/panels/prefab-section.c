#include <glib/gi18n.h>

#include "panels/inspector-parts.h"
#include "widgets/common.h"

struct _NsPrefabSection {
    GtkBox parent_instance;
    GtkWidget *summary, *overrides, *open, *unpack, *relink;
};

G_DEFINE_FINAL_TYPE(NsPrefabSection, ns_prefab_section, GTK_TYPE_BOX)

static char *summarise(const NsLevel *level, const NsObject *item)
{
    const NsObject *copy = item;
    while (copy->shape != NS_SHAPE_PREFAB && (copy->origin || !copy->mesh_path))
        copy = ns_level_find_object(level, copy->parent);
    g_autofree char *file = g_filename_display_basename(ns_object_get_file(copy));
    if (copy->mesh_path)
        return g_strdup_printf(_("It follows %s. A value that you change here is an override"), file);
    guint count = ns_level_count_copies(level, copy->prefab_path);
    if (!copy->prefab)
        return g_strdup_printf(_("%s is missing, or cannot be read"), file);
    if (copy == item)
        return g_strdup_printf(
            ngettext("%s, with %'u instance in this level", "%s, with %'u instances in this level", count),
            file, count);
    if (ns_level_find_closed_copy(level, item))
        return g_strdup_printf(
            _("Part of %s. A value that you change is an override, for this instance only"), file);
    return g_strdup_printf(_("Part of %s, which is open. Changes go to every instance"), file);
}

static void add_to_list(GString *list, const char *label)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", label);
}

/* NULL if there are none. */
static char *list_overrides(const NsLevel *level, const NsObject *item)
{
    guint count = 0;
    for (guint i = 0; item->members && i < item->members->len; i++)
        count += ns_level_find_object(level, g_array_index(item->members, NsId, i))->overridden != 0;
    if (count > 0)
        return g_strdup_printf(ngettext("%'u item has overrides", "%'u items have overrides", count), count);
    g_autoptr(GString) list = g_string_new(NULL);
    if (item->overridden & NS_OVERRIDDEN_NAME)
        add_to_list(list, _("Name"));
    ns_foreach_property (property, item->kind)
        if (item->overridden & ns_property_get_override_bit(property, item->kind))
            add_to_list(list, _(property->label));
    if (item->overridden & NS_OVERRIDDEN_CUSTOM)
        add_to_list(list, _("Custom Properties"));
    return list->len ? g_strdup_printf(_("Overrides: %s"), list->str) : NULL;
}

void ns_prefab_section_update(NsPrefabSection *self, const NsLevel *level, const NsObject *item)
{
    gtk_widget_set_visible(GTK_WIDGET(self), item && (item->origin || item->prefab_path));
    if (!item || !(item->origin || item->prefab_path))
        return;
    g_autofree char *summary = summarise(level, item), *overrides = list_overrides(level, item);
    gboolean is_closed_in = ns_level_find_closed_copy(level, item) != NULL;
    gtk_label_set_text(GTK_LABEL(self->summary), summary);
    ns_widget_toggle_class(self->summary, "warning", item->prefab_path && !item->prefab);
    gtk_label_set_text(GTK_LABEL(self->overrides), overrides ? overrides : "");
    gtk_widget_set_visible(gtk_widget_get_parent(self->overrides), overrides != NULL);
    gboolean is_prefab = item->prefab_path && item->prefab;
    gtk_widget_set_visible(self->open, is_prefab || (is_closed_in && !item->membership->copy->mesh_path));
    gtk_widget_set_visible(self->unpack, is_prefab && !is_closed_in);
    gtk_widget_set_visible(self->relink, item->prefab_path && !is_closed_in);
}

static GtkWidget *new_text(void)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, NULL);
}

static GtkWidget *new_button(const char *label, const char *action, const char *tooltip)
{
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "tooltip-text", tooltip,
                        "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);
}

static void ns_prefab_section_class_init(NsPrefabSectionClass *klass)
{
}

static void ns_prefab_section_init(NsPrefabSection *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "hexpand", FALSE, NULL);
    self->summary = new_text();
    self->overrides = new_text();
    self->open = new_button(_("Open"), "win.open-prefab",
                            _("Edit the prefab in place, and see every instance update"));
    self->unpack =
        new_button(_("Unpack"), "win.unpack-prefab", _("Turn this instance into a group of ordinary items"));
    self->relink = new_button(_("Relink…"), "win.relink-prefab",
                              _("Choose another file for every instance of this prefab"));
    GtkWidget *revert = new_button(_("Revert"), "win.revert-overrides", _("Go back to the prefab’s values"));
    g_object_set(self->open, "hexpand", TRUE, NULL);
    g_object_set(self->unpack, "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(self),
                   ns_box_new(GTK_ORIENTATION_HORIZONTAL, 6, self->summary, self->relink, NULL));
    gtk_box_append(GTK_BOX(self), ns_box_new(GTK_ORIENTATION_HORIZONTAL, 6, self->open, self->unpack, NULL));
    gtk_box_append(GTK_BOX(self), ns_box_new(GTK_ORIENTATION_HORIZONTAL, 6, self->overrides, revert, NULL));
    gtk_box_append(GTK_BOX(self), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
}
