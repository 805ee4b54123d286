/* Small helpers that many widgets share. */
#ifndef NS_WIDGETS_COMMON_H
#define NS_WIDGETS_COMMON_H

#include <adwaita.h>

#include "model/object.h"
#include "render/palette.h"
#include "workspace/workspace.h"

/* Calls callback(receiver, arguments...) for as long as the receiver lives. */
#define ns_connect(instance, signal, callback, receiver)                                                     \
    g_signal_connect_object(instance, signal, G_CALLBACK(callback), receiver, G_CONNECT_SWAPPED)

/* With a point in any locale, and without trailing zeros. */
char *ns_format_number(double value, int decimals);
/* The folder of a path, which may be NULL, with ~ for home. */
char *ns_describe_folder(const char *path);

void ns_widget_set_accessible_name(gpointer widget, const char *name);
/* Unlike GTK's own, it costs no trip to the display server. `text` may be NULL. */
void ns_widget_set_tooltip(gpointer widget, const char *text);
void ns_widget_toggle_class(gpointer widget, const char *css_class, gboolean on);
/* For when the user has finished with an entry: closes the popover that it is in, and gives the keys to the
 * viewport. In a dialog it does nothing. */
void ns_widget_return_keys(gpointer widget);
/* A drop-down list that a long name cannot widen. Setting the names that it has already changes nothing. */
GtkWidget *ns_name_drop_down_new(const char *accessible_name);
void ns_name_drop_down_set_names(gpointer drop_down, const GPtrArray *names);
/* The children end with NULL. */
GtkWidget *ns_box_new(GtkOrientation orientation, int spacing, ...) G_GNUC_NULL_TERMINATED;
/* It is at the left, and takes a row's spare room. */
GtkWidget *ns_label_new(const char *text);

/* For an entry that shows text from the level. Esc drops what was typed, and leaving calls commit(receiver).
 */
void ns_entry_watch(gpointer entry, GCallback commit, gpointer receiver);
/* Text that it shows already leaves the typing alone, unless told otherwise. */
void ns_entry_show(gpointer entry, const char *text, gboolean drops_typing);
const char *ns_entry_get_shown(gpointer entry);
/* NULL if nothing was typed. The entry goes back to what it showed, until the level says otherwise. */
char *ns_entry_take_typing(gpointer entry);

GtkWidget *ns_icon_button_new(const char *icon, const char *name);
/* A dialog whose answer may close `parent`. */
AdwMessageDialog *ns_message_new(GtkWindow *parent, const char *heading);
/* Call it once. GTK 4.8's file chooser does not lay out its path bar's arrows until it has read its folder,
 * and warns if it is drawn before that. This hides them; the bar shows them itself when it needs them. */
void ns_hide_early_path_bar_arrows(void);
/* Sets a GtkImage to the sign of the worst there is: errors, warnings or neither. */
void ns_show_severity(GtkWidget *image, gboolean has_errors, gboolean has_warnings);

/* The palette for the current style, light or dark. */
const NsPalette *ns_palette_get_current(void);
/* Redraws the widget when that changes. */
void ns_widget_follow_palette(gpointer widget);
void ns_cairo_set_color(cairo_t *cr, NsColor color);

/* Makes a widget insensitive whenever the workspace's document is read-only. */
void ns_disable_when_read_only(gpointer widget, NsWorkspace *workspace);

#endif
