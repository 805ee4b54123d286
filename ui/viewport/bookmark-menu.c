/* Lists the viewport's bookmarks, to go to, rename or remove. */
#include "viewport/view-bar.h"

#include <glib/gi18n.h>

#include "widgets/common.h"
#include "widgets/keymap.h"
#include "workspace/view-file.h"

#define TALLEST_LIST 360

static NsViewport *viewport_of(gpointer widget)
{
    return g_object_get_data(G_OBJECT(gtk_widget_get_parent(widget)), "ns-viewport");
}

static guint index_of(gpointer widget)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(gtk_widget_get_parent(widget)), "ns-index"));
}

static void go(GtkWidget *button)
{
    ns_viewport_go_to_bookmark(viewport_of(button), index_of(button));
    ns_widget_return_keys(button);
}

static void take_name(GtkWidget *entry)
{
    g_autofree char *name = ns_entry_take_typing(entry);
    if (!name || !*g_strstrip(name))
        return;
    ns_viewport_rename_bookmark(viewport_of(entry), index_of(entry), name);
    ns_entry_show(entry, name, TRUE);
}

static void remove_bookmark(GtkWidget *button)
{
    /* A name that is being typed goes to its bookmark while the numbers still hold. */
    gtk_widget_grab_focus(button);
    ns_viewport_remove_bookmark(viewport_of(button), index_of(button));
}

static GtkWidget *new_row(NsViewport *viewport, guint index, const char *name)
{
    g_autofree char *keys = index < NS_BOOKMARK_KEYS
                                ? g_strdup_printf(_("Go (%s+%u)"), ns_key_get_primary_name(), index + 1)
                                : g_strdup(_("Go"));
    GtkWidget *button = gtk_button_new_with_label(keys);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 18, "hexpand", TRUE, NULL);
    GtkWidget *remove = ns_icon_button_new("list-remove-symbolic", _("Remove the Bookmark"));
    GtkWidget *row = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 6, entry, button, remove, NULL);
    g_object_set_data(G_OBJECT(row), "ns-viewport", viewport);
    g_object_set_data(G_OBJECT(row), "ns-index", GUINT_TO_POINTER(index));
    ns_widget_set_accessible_name(entry, _("Bookmark’s Name"));
    ns_entry_watch(entry, G_CALLBACK(take_name), entry);
    ns_entry_show(entry, name, TRUE);
    g_signal_connect(entry, "activate", G_CALLBACK(take_name), NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(go), NULL);
    g_signal_connect(remove, "clicked", G_CALLBACK(remove_bookmark), NULL);
    return row;
}

static void fill(GtkWidget *list, NsViewport *viewport)
{
    const GArray *bookmarks = ns_viewport_get_bookmarks(viewport);
    GtkWidget *scroller = gtk_widget_get_ancestor(list, GTK_TYPE_SCROLLED_WINDOW);
    if (gtk_widget_get_focus_child(list))
        gtk_widget_grab_focus(gtk_widget_get_next_sibling(scroller));
    while (gtk_widget_get_first_child(list))
        gtk_box_remove(GTK_BOX(list), gtk_widget_get_first_child(list));
    for (guint i = 0; i < bookmarks->len; i++)
        gtk_box_append(GTK_BOX(list), new_row(viewport, i, g_array_index(bookmarks, NsBookmark, i).name));
    gtk_widget_set_visible(scroller, bookmarks->len > 0);
}

GtkWidget *ns_bookmark_menu_new(NsViewport *viewport)
{
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    GtkWidget *scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER, "vscrollbar-policy",
        GTK_POLICY_EXTERNAL, "propagate-natural-height", TRUE, "max-content-height", TALLEST_LIST, NULL);
    GtkWidget *add = g_object_new(GTK_TYPE_BUTTON, "label", _("Bookmark This View"), "action-name",
                                  "win.add-bookmark", NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child",
                                      ns_box_new(GTK_ORIENTATION_VERTICAL, 8, scroller, add, NULL), NULL);
    GtkWidget *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "starred-symbolic", "popover", popover,
                                   "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    ns_widget_set_tooltip(menu, _("Bookmarks"));
    ns_widget_set_accessible_name(menu, _("Bookmarks"));
    ns_connect(viewport, "bookmarks-changed", fill, list);
    fill(list, viewport);
    return menu;
}
