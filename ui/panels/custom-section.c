#include "panels/inspector-parts.h"

#include <glib/gi18n.h>

#include "document/edit/custom.h"
#include "widgets/common.h"

#define MOST_ROWS 100

typedef struct Row {
    GtkWidget *box, *key, *value, *remove;
} Row;

struct _NsCustomSection {
    GtkBox parent_instance;
    NsWorkspace *workspace;
    NsSelection *ids; /* whose properties the rows have */
    GArray *rows;     /* those from `count` on are hidden */
    guint count;
    GtkWidget *list, *add, *more;
};

G_DEFINE_FINAL_TYPE(NsCustomSection, ns_custom_section, GTK_TYPE_BOX)

void ns_custom_section_commit(NsCustomSection *self)
{
    for (guint i = 0; i < self->count; i++) {
        Row row = g_array_index(self->rows, Row, i);
        g_autofree char *key = g_strdup(ns_entry_get_shown(row.key));
        g_autofree char *name = ns_entry_take_typing(row.key), *value = ns_entry_take_typing(row.value);
        g_autoptr(NsSelection) ids = ns_selection_ref(self->ids);
        GError *error = NULL;
        if (value)
            ns_edit_custom(ns_workspace_get_document(self->workspace), ids, key, ns_custom_parse(value));
        if (name)
            ns_edit_rename_custom(ns_workspace_get_document(self->workspace), ids, key, name, &error);
        ns_workspace_report(self->workspace, error);
    }
}

static void field_entered(NsCustomSection *self, GtkWidget *field)
{
    ns_custom_section_commit(self);
    /* A new property is not finished until it has a value. */
    GtkWidget *value = gtk_widget_get_prev_sibling(field) ? NULL : gtk_widget_get_next_sibling(field);
    if (value && !*gtk_editable_get_text(GTK_EDITABLE(value)))
        gtk_widget_grab_focus(value);
    else
        ns_widget_return_keys(field);
}

static void remove_clicked(NsCustomSection *self, GtkWidget *button)
{
    ns_custom_section_commit(self);
    g_autofree char *key =
        g_strdup(ns_entry_get_shown(gtk_widget_get_first_child(gtk_widget_get_parent(button))));
    ns_edit_custom(ns_workspace_get_document(self->workspace), self->ids, key, NULL);
}

static void add_clicked(NsCustomSection *self)
{
    ns_custom_section_commit(self);
    ns_edit_add_custom(ns_workspace_get_document(self->workspace), self->ids);
    if (self->count > 0)
        gtk_widget_grab_focus(g_array_index(self->rows, Row, self->count - 1).key);
}

static GtkWidget *new_field(NsCustomSection *self, const char *name)
{
    GtkWidget *field = g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, "max-width-chars", 4,
                                    "enable-undo", FALSE, NULL);
    ns_widget_set_accessible_name(field, name);
    ns_entry_watch(field, G_CALLBACK(ns_custom_section_commit), self);
    ns_connect(field, "activate", field_entered, self);
    return field;
}

static void add_row(NsCustomSection *self)
{
    Row row = {.key = new_field(self, _("Property Name")),
               new_field(self, _("Property Value")),
               ns_icon_button_new("window-close-symbolic", _("Delete Property"))};
    row.box = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 4, row.key, row.value, row.remove, NULL);
    ns_widget_set_tooltip(row.value, _("Text, a number, true or false. Quotes make it text"));
    ns_connect(row.remove, "clicked", remove_clicked, self);
    gtk_box_append(GTK_BOX(self->list), row.box);
    g_array_append_val(self->rows, row);
}

static void show_row(Row row, const char *key, json_t *value, gboolean is_new_selection, gboolean is_editable)
{
    g_autofree char *text = json_is_null(value) ? g_strdup("") : ns_custom_format(value);
    ns_entry_show(row.key, key, is_new_selection);
    ns_entry_show(row.value, text, is_new_selection);
    gtk_entry_set_placeholder_text(GTK_ENTRY(row.value), json_is_null(value) ? _("Mixed") : _("Value"));
    gtk_editable_set_editable(GTK_EDITABLE(row.key), is_editable);
    gtk_editable_set_editable(GTK_EDITABLE(row.value), is_editable);
    gtk_widget_set_visible(row.remove, is_editable);
}

void ns_custom_section_update(NsCustomSection *self, NsWorkspace *workspace)
{
    NsDocument *document = ns_workspace_get_document(workspace);
    const NsSelection *ids = ns_document_get_selection(document);
    gboolean is_new = !ns_selection_equal(ids, self->ids), is_editable = !ns_document_is_read_only(document);
    g_autoptr(NsSelection) old_ids = self->ids;
    self->ids = ns_selection_ref(ids);
    self->workspace = workspace;

    g_autoptr(json_t) all = ns_level_gather_custom(ns_document_get_level(document), ids);
    self->count = MIN(json_object_size(all), MOST_ROWS);
    while (self->rows->len < self->count)
        add_row(self);
    void *at = json_object_iter(all);
    for (guint i = 0; i < self->count; i++, at = json_object_iter_next(all, at))
        show_row(g_array_index(self->rows, Row, i), json_object_iter_key(at), json_object_iter_value(at),
                 is_new, is_editable);
    for (guint i = 0; i < self->rows->len; i++)
        gtk_widget_set_visible(g_array_index(self->rows, Row, i).box, i < self->count);
    gtk_widget_set_visible(self->more, at != NULL);
    gtk_widget_set_visible(self->add, is_editable && !at);
    /* They belong to the whole of a mesh. */
    gtk_widget_set_visible(GTK_WIDGET(self), (is_editable || self->count > 0) &&
                                                 ns_workspace_get_node(workspace) == NS_MODEL_NONE);
}

static void ns_custom_section_finalize(GObject *object)
{
    g_array_unref(NS_CUSTOM_SECTION(object)->rows);
    ns_selection_unref(NS_CUSTOM_SECTION(object)->ids);
    G_OBJECT_CLASS(ns_custom_section_parent_class)->finalize(object);
}

static void ns_custom_section_class_init(NsCustomSectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_custom_section_finalize;
}

static void ns_custom_section_init(NsCustomSection *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->ids = ns_selection_new(NULL, 0);
    self->list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    self->add = ns_icon_button_new("list-add-symbolic", _("Add a Custom Property"));
    self->more = g_object_new(GTK_TYPE_LABEL, "label", _("The rest are not shown"), "xalign", 0.0, NULL);
    GtkWidget *heading =
        ns_box_new(GTK_ORIENTATION_HORIZONTAL, 0, ns_label_new(_("Custom Properties")), self->add, NULL);
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    gtk_box_append(GTK_BOX(self), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(GTK_BOX(self), heading);
    gtk_box_append(GTK_BOX(self), self->list);
    gtk_box_append(GTK_BOX(self), self->more);
    ns_connect(self->add, "clicked", add_clicked, self);
}
