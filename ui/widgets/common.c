#include "widgets/common.h"

#include <glib/gi18n.h>
#include <string.h>

char *ns_format_number(double value, int decimals)
{
    char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    size_t length = strlen(g_ascii_formatd(text, sizeof text, format, value));
    if (strchr(text, '.')) {
        while (text[length - 1] == '0')
            length--;
        length -= text[length - 1] == '.';
    }
    text[length] = '\0';
    return g_strdup(g_str_equal(text, "-0") ? "0" : text);
}

void ns_widget_set_accessible_name(gpointer widget, const char *name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void ns_widget_toggle_class(gpointer widget, const char *css_class, gboolean on)
{
    if (on)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

void ns_widget_return_keys(gpointer widget)
{
    GtkWidget *popover = gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER);
    if (popover)
        gtk_popover_popdown(GTK_POPOVER(popover));
    gtk_widget_activate_action(widget, "win.focus-viewport", NULL);
}

/* GTK 4.8 lets go of a dialog's parent only when the dialog is disposed, even if the parent is gone by then.
 */
static void keep_parent(GtkWindow *dialog)
{
    GtkWindow *parent = gtk_window_get_transient_for(dialog);
    if (parent)
        g_object_set_data_full(G_OBJECT(dialog), "parent", g_object_ref(parent), g_object_unref);
}

AdwMessageDialog *ns_message_new(GtkWindow *parent, const char *heading)
{
    GtkWidget *dialog = adw_message_dialog_new(parent, heading, NULL);
    g_signal_connect(dialog, "response", G_CALLBACK(keep_parent), NULL);
    return ADW_MESSAGE_DIALOG(dialog);
}

static void hide_path_bar_arrows(GtkWidget *widget)
{
    gboolean is_path_bar = g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkPathBar");
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (is_path_bar)
            gtk_widget_set_child_visible(child, FALSE);
        else
            hide_path_bar_arrows(child);
    }
}

/* A GtkFileChooserNative keeps its dialog to itself, so it is found among the toplevels. */
static void toplevels_changed(GListModel *toplevels, guint position, guint removed, guint added)
{
    for (guint i = position; i < position + added; i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(toplevels, i);
        if (GTK_IS_FILE_CHOOSER_DIALOG(window))
            hide_path_bar_arrows(window);
    }
}

void ns_hide_early_path_bar_arrows(void)
{
    g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(toplevels_changed), NULL);
}

void ns_show_severity(GtkWidget *image, gboolean has_errors, gboolean has_warnings)
{
    const char *icon = has_warnings ? "ns-warning-symbolic" : "ns-check-symbolic";
    if (has_errors)
        icon = "ns-error-symbolic";
    if (g_strcmp0(icon, gtk_image_get_icon_name(GTK_IMAGE(image))) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), icon);
    ns_widget_toggle_class(image, "error", has_errors);
    ns_widget_toggle_class(image, "warning", has_warnings && !has_errors);
}

const NsPalette *ns_palette_get_current(void)
{
    return ns_palette_get(adw_style_manager_get_dark(adw_style_manager_get_default()));
}

void ns_widget_follow_palette(gpointer widget)
{
    ns_connect(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, widget);
}

void ns_cairo_set_color(cairo_t *cr, NsColor color)
{
    float channels[4];
    ns_color_unpack(color, channels);
    cairo_set_source_rgba(cr, channels[0], channels[1], channels[2], channels[3]);
}

GtkWidget *ns_name_drop_down_new(const char *accessible_name)
{
    g_autoptr(GtkListItemFactory) factory =
        gtk_builder_list_item_factory_new_from_resource(NULL, NS_RESOURCE_PATH "/panels/name-item.ui");
    GtkWidget *drop_down = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    gtk_drop_down_set_factory(GTK_DROP_DOWN(drop_down), factory);
    ns_widget_set_accessible_name(drop_down, accessible_name);
    return drop_down;
}

void ns_name_drop_down_set_names(gpointer drop_down, const GPtrArray *names)
{
    GListModel *list = gtk_drop_down_get_model(drop_down);
    guint shown = g_list_model_get_n_items(list);
    g_autofree const char **wanted = g_new0(const char *, names->len + 1);
    gboolean same = names->len == shown;
    for (guint i = 0; i < names->len; i++) {
        wanted[i] = names->pdata[i];
        same = same && g_str_equal(wanted[i], gtk_string_list_get_string(GTK_STRING_LIST(list), i));
    }
    if (!same)
        gtk_string_list_splice(GTK_STRING_LIST(list), 0, shown, wanted);
}

GtkWidget *ns_icon_button_new(const char *icon, const char *name)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE, "valign",
                                     GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(button, "small");
    ns_widget_set_tooltip(button, name);
    ns_widget_set_accessible_name(button, name);
    return button;
}

char *ns_describe_folder(const char *path)
{
    if (!path)
        return g_strdup("");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    g_autofree char *relative = g_file_get_relative_path(home, file);
    if (g_file_equal(home, file))
        return g_strdup(_("Home Folder"));
    g_autofree char *short_folder = relative ? g_build_filename("~", relative, NULL) : g_strdup(folder);
    return g_filename_display_name(short_folder);
}

static gboolean tooltip_wanted(GObject *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, g_object_get_data(widget, "ns-tooltip"));
    return g_object_get_data(widget, "ns-tooltip") != NULL;
}

void ns_widget_set_tooltip(gpointer widget, const char *text)
{
    if (!gtk_widget_get_has_tooltip(widget)) {
        gtk_widget_set_has_tooltip(widget, TRUE);
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(tooltip_wanted), NULL);
    }
    g_object_set_data_full(widget, "ns-tooltip", g_strdup(text), g_free);
}

static void follow_read_only(GtkWidget *widget, NsWorkspace *workspace)
{
    gtk_widget_set_sensitive(widget, !ns_document_is_read_only(ns_workspace_get_document(workspace)));
}

void ns_disable_when_read_only(gpointer widget, NsWorkspace *workspace)
{
    g_signal_connect_object(workspace, "opened", G_CALLBACK(follow_read_only), widget, G_CONNECT_SWAPPED);
    follow_read_only(widget, workspace);
}

GtkWidget *ns_box_new(GtkOrientation orientation, int spacing, ...)
{
    GtkWidget *box = gtk_box_new(orientation, spacing);
    va_list children;
    va_start(children, spacing);
    for (GtkWidget *child; (child = va_arg(children, GtkWidget *));)
        gtk_box_append(GTK_BOX(box), child);
    va_end(children);
    return box;
}

GtkWidget *ns_label_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, NULL);
}

const char *ns_entry_get_shown(gpointer entry)
{
    return g_object_get_data(entry, "ns-shown");
}

void ns_entry_show(gpointer entry, const char *text, gboolean drops_typing)
{
    if (!drops_typing && g_strcmp0(text, ns_entry_get_shown(entry)) == 0)
        return;
    g_object_set_data_full(entry, "ns-shown", g_strdup(text), g_free);
    gtk_editable_set_text(entry, ns_entry_get_shown(entry));
}

char *ns_entry_take_typing(gpointer entry)
{
    if (g_str_equal(gtk_editable_get_text(entry), ns_entry_get_shown(entry)))
        return NULL;
    char *typed = g_strdup(gtk_editable_get_text(entry));
    gtk_editable_set_text(entry, ns_entry_get_shown(entry));
    return typed;
}

static gboolean entry_key_pressed(GtkEditable *entry, guint key)
{
    if (key == GDK_KEY_Escape)
        gtk_editable_set_text(entry, ns_entry_get_shown(entry));
    return GDK_EVENT_PROPAGATE;
}

void ns_entry_watch(gpointer entry, GCallback commit, gpointer receiver)
{
    GtkEventController *focus = gtk_event_controller_focus_new(), *keys = gtk_event_controller_key_new();
    ns_entry_show(entry, "", TRUE);
    ns_connect(focus, "leave", commit, receiver);
    ns_connect(keys, "key-pressed", entry_key_pressed, entry);
    gtk_widget_add_controller(entry, focus);
    gtk_widget_add_controller(entry, keys);
}
