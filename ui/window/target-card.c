#include "window/target-card.h"

#include <glib/gi18n.h>

#include "base/files.h"
#include "base/servers.h"
#include "export/target-edits.h"
#include "widgets/common.h"

struct _NsTargetCard {
    GtkBox parent_instance;
    GtkLabel *format_name, *file, *state, *warnings;
    GtkWidget *move, *remove, *notes, *severity;
    GtkBox *options;

    NsWorkspace *workspace;
    guint index;
    const NsExportFormat *format; /* NULL if there is none for its extension */
    GtkWidget *agent_type;
    GPtrArray *controls; /* one for each of the format's options */
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(NsTargetCard, ns_target_card, GTK_TYPE_BOX)

static void control_changed(NsTargetCard *self, GParamSpec *spec, GtkWidget *control)
{
    if (self->updating)
        return;
    NsDocument *document = ns_workspace_get_document(self->workspace);
    guint option, value = GTK_IS_DROP_DOWN(control)
                              ? gtk_drop_down_get_selected(GTK_DROP_DOWN(control))
                              : (guint)gtk_check_button_get_active(GTK_CHECK_BUTTON(control));
    if (g_ptr_array_find(self->controls, control, &option))
        ns_edit_target_option(document, self->index, &self->format->options[option], value);
    else
        ns_edit_target_agent_type(document, self->index, value);
}

static GtkWidget *add_choice(NsTargetCard *self, const char *label, const GPtrArray *names)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8), *choice = ns_name_drop_down_new(label);
    ns_name_drop_down_set_names(choice, names);
    gtk_widget_set_size_request(choice, 200, -1);
    gtk_box_append(GTK_BOX(row),
                   g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "width-chars", 12, NULL));
    gtk_box_append(GTK_BOX(row), choice);
    gtk_box_append(self->options, row);
    ns_connect(choice, "notify::selected", control_changed, self);
    return choice;
}

static void add_option(NsTargetCard *self, const NsExportOption *option)
{
    GtkWidget *control;
    if (option->choices) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (guint i = 0; option->choices[i]; i++)
            g_ptr_array_add(names,
                            option->choice_labels ? _(option->choice_labels[i]) : (char *)option->choices[i]);
        control = add_choice(self, _(option->label), names);
    } else {
        control =
            g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(option->label), "halign", GTK_ALIGN_START, NULL);
        gtk_box_append(self->options, control);
        ns_connect(control, "notify::active", control_changed, self);
    }
    ns_widget_set_tooltip(control, option->description ? _(option->description) : NULL);
    g_ptr_array_add(self->controls, control);
}

static void show_file(NsTargetCard *self, const char *path)
{
    const char *level_path = ns_document_get_path(ns_workspace_get_document(self->workspace));
    g_autofree char *folder = level_path ? ns_path_get_real_folder(level_path) : NULL;
    g_autofree char *shorter =
        folder && ns_path_check_not_blocked(path, NULL) ? ns_path_get_relative(folder, path) : g_strdup(path);
    g_autofree char *shown = ns_path_get_display_name(shorter), *whole = ns_path_get_display_name(path);
    gtk_label_set_text(self->file, shown);
    ns_widget_set_tooltip(self->file, whole);
}

static void show_options(NsTargetCard *self, const NsLevel *level, const NsTarget *target)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++)
        g_ptr_array_add(names, (char *)ns_level_get_agent_type_name(level, i));
    gboolean has_types = names->len > 1 && self->format && !self->format->all_agent_types;
    ns_name_drop_down_set_names(self->agent_type, names);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->agent_type), target->agent_type);
    gtk_widget_set_visible(gtk_widget_get_parent(self->agent_type), has_types);
    gtk_widget_set_visible(GTK_WIDGET(self->options), has_types || self->controls->len > 0);
    for (guint i = 0, value; self->format && self->format->options && i < self->controls->len; i++) {
        const NsExportOption *option = &self->format->options[i];
        ns_export_option_read(option, json_object_get(target->options, option->key), &value, NULL);
        g_object_set(self->controls->pdata[i], option->choices ? "selected" : "active", value, NULL);
    }
}

gboolean ns_target_card_update(NsTargetCard *self)
{
    const NsLevel *level = ns_workspace_get_level(self->workspace);
    const NsTarget *target =
        self->index < ns_level_get_target_count(level) ? ns_level_get_target(level, self->index) : NULL;
    if (!target || ns_export_find_format(target->path, NULL) != self->format)
        return FALSE;
    self->updating = TRUE;
    show_file(self, target->path);
    show_options(self, level, target);
    self->updating = FALSE;
    return TRUE;
}

void ns_target_card_set_outcome(NsTargetCard *self, const NsOutcome *outcome)
{
    const char *const states[] = {
        [NS_TARGET_CURRENT] = _("Up to date"),        [NS_TARGET_STALE] = _("Out of date"),
        [NS_TARGET_MISSING] = _("Not written yet"),   [NS_TARGET_FAILED] = _("Cannot be exported"),
        [NS_TARGET_EMPTY] = _("Nothing is walkable"), [NS_TARGET_FOREIGN] = _("Not written by Navsmith")};
    gboolean has_failed = outcome && outcome->state == NS_TARGET_FAILED;
    gtk_label_set_text(self->state, outcome ? states[outcome->state] : _("Checking…"));
    ns_widget_toggle_class(self->state, "success", outcome && outcome->state == NS_TARGET_CURRENT);
    ns_widget_toggle_class(self->state, "warning",
                           outcome &&
                               (outcome->state == NS_TARGET_STALE || outcome->state == NS_TARGET_EMPTY ||
                                outcome->state == NS_TARGET_FOREIGN));
    ns_widget_toggle_class(self->state, "error", has_failed);
    /* The last warnings stay meanwhile, so that the cards do not jump. */
    if (!outcome)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < outcome->warnings->len; i++) {
        const char *warning = outcome->warnings->pdata[i];
        g_string_append(text, i > 0 ? "\n" : "");
        g_string_append_c(text, has_failed ? warning[0] : g_ascii_toupper(warning[0]));
        g_string_append(text, warning + (warning[0] != '\0'));
    }
    gtk_label_set_text(self->warnings, text->str);
    gtk_widget_set_visible(self->notes, text->len > 0);
    ns_show_severity(self->severity, has_failed, TRUE);
}

static void ns_target_card_finalize(GObject *object)
{
    g_ptr_array_unref(NS_TARGET_CARD(object)->controls);
    G_OBJECT_CLASS(ns_target_card_parent_class)->finalize(object);
}

static void ns_target_card_class_init(NsTargetCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_target_card_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/window/target-card.ui");
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, format_name);
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, file);
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, state);
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, warnings);
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, move);
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, remove);
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, notes);
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, severity);
    gtk_widget_class_bind_template_child(widget_class, NsTargetCard, options);
}

static void ns_target_card_init(NsTargetCard *self)
{
    self->controls = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ns_target_card_new(NsWorkspace *workspace, guint index)
{
    NsTargetCard *self = g_object_new(NS_TYPE_TARGET_CARD, NULL);
    g_autoptr(GPtrArray) no_names = g_ptr_array_new();
    self->workspace = workspace;
    self->index = index;
    self->format =
        ns_export_find_format(ns_level_get_target(ns_workspace_get_level(workspace), index)->path, NULL);
    self->agent_type = add_choice(self, _("Agent Type"), no_names);
    for (const NsExportOption *option = self->format ? self->format->options : NULL; option && option->key;
         option++)
        add_option(self, option);
    gtk_label_set_text(self->format_name, self->format ? _(self->format->label) : _("Unknown format"));
    gtk_widget_set_visible(self->move, self->format != NULL);
    g_object_set(self->move, "action-target", g_variant_new_uint32(index), "action-name", "export.move",
                 NULL);
    g_object_set(self->remove, "action-target", g_variant_new_uint32(index), "action-name", "export.remove",
                 NULL);
    ns_target_card_update(self);
    return GTK_WIDGET(self);
}
