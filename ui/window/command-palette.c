#include "window/command-palette.h"

#include <glib/gi18n.h>

#include "widgets/common.h"
#include "widgets/keymap.h"

/* Only the rows in view are widgets, so that opening it and typing cost little. */
enum {
    ROWS = 12
};

typedef struct Match {
    const NsCommand *command;
    gboolean is_enabled;
    int rank; /* the lower comes first */
} Match;

struct _NsCommandPalette {
    GtkBox parent_instance;
    GtkWidget *search, *bar, *nothing;
    GtkListBox *list;
    GtkAdjustment *scroll; /* counts rows */
    GArray *matches;
    int chosen;
    const NsCommand *last_run;
};

G_DEFINE_FINAL_TYPE(NsCommandPalette, ns_command_palette, GTK_TYPE_BOX)

static int get_top(NsCommandPalette *self)
{
    return (int)round(gtk_adjustment_get_value(self->scroll));
}

static void show_matches(NsCommandPalette *self)
{
    gtk_list_box_unselect_all(self->list);
    for (int i = 0, index = get_top(self); i < ROWS; i++, index++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, i);
        gtk_widget_set_visible(GTK_WIDGET(row), index < (int)self->matches->len);
        if (index >= (int)self->matches->len)
            continue;
        const Match *match = &g_array_index(self->matches, Match, index);
        g_autofree char *key = ns_key_describe(ns_command_get_key(match->command));
        const char *const texts[] = {match->command->label, match->command->group, key};
        GtkWidget *label = gtk_widget_get_first_child(gtk_list_box_row_get_child(row));
        for (gsize k = 0; k < G_N_ELEMENTS(texts); k++, label = gtk_widget_get_next_sibling(label))
            gtk_label_set_text(GTK_LABEL(label), texts[k]);
        gtk_widget_set_sensitive(gtk_list_box_row_get_child(row), match->is_enabled);
        if (index == self->chosen)
            gtk_list_box_select_row(self->list, row);
    }
    gtk_widget_set_visible(self->bar, self->matches->len > ROWS);
    gtk_widget_set_visible(self->nothing, self->matches->len == 0);
}

static gboolean is_enabled(NsCommandPalette *self, const NsCommand *command)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
    g_autofree char *name = g_strndup(command->action, strcspn(command->action, ":("));
    return !g_str_has_prefix(name, "win.") ||
           g_action_group_get_action_enabled(G_ACTION_GROUP(window), name + strlen("win."));
}

static int rank_name(const char *name, const char *search)
{
    if (!name || !g_str_match_string(search, name, TRUE))
        return G_MAXINT16;
    g_autofree char *folded = g_utf8_casefold(name, -1), *wanted = g_utf8_casefold(search, -1);
    return (int)strlen(name) + (g_str_has_prefix(folded, wanted) ? 0 : G_MAXINT8);
}

static int compare_matches(gconstpointer first, gconstpointer second)
{
    const Match *a = first, *b = second;
    return a->is_enabled != b->is_enabled ? b->is_enabled - a->is_enabled : a->rank - b->rank;
}

static void search_changed(NsCommandPalette *self)
{
    const char *search = gtk_editable_get_text(GTK_EDITABLE(self->search));
    const GPtrArray *commands = ns_keymap_get_commands(ns_keymap_get());
    g_array_set_size(self->matches, 0);
    for (guint i = 0; i < commands->len; i++) {
        const NsCommand *command = commands->pdata[i];
        if (!command->action || !ns_command_matches(command, search))
            continue;
        Match match = {command, is_enabled(self, command), command != self->last_run};
        if (*search)
            match.rank = MIN(rank_name(command->label, search), rank_name(command->other_name, search));
        g_array_append_val(self->matches, match);
    }
    g_array_sort(self->matches, compare_matches);
    self->chosen = 0;
    gtk_adjustment_configure(self->scroll, 0, 0, self->matches->len, 1, ROWS, MIN(ROWS, self->matches->len));
    show_matches(self);
}

static void hide(NsCommandPalette *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static void close_palette(NsCommandPalette *self)
{
    ns_widget_return_keys(self);
    hide(self);
}

static void run(NsCommandPalette *self, int index)
{
    if (index >= (int)self->matches->len || !g_array_index(self->matches, Match, index).is_enabled)
        return;
    self->last_run = g_array_index(self->matches, Match, index).command;
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(self->last_run->action, &name, &target, NULL);
    close_palette(self);
    gtk_widget_activate_action_variant(GTK_WIDGET(self), name, target);
}

static void run_chosen(NsCommandPalette *self)
{
    run(self, self->chosen);
}

static void row_activated(NsCommandPalette *self, GtkListBoxRow *row)
{
    run(self, get_top(self) + gtk_list_box_row_get_index(row));
}

static gboolean key_pressed(NsCommandPalette *self, guint key)
{
    int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
               ROWS * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
    if (key == GDK_KEY_Escape)
        close_palette(self);
    if (step == 0)
        return key == GDK_KEY_Escape;
    self->chosen = MAX(0, MIN(self->chosen + step, (int)self->matches->len - 1));
    gtk_adjustment_clamp_page(self->scroll, self->chosen, self->chosen + 1);
    show_matches(self);
    return GDK_EVENT_STOP;
}

static gboolean scrolled(NsCommandPalette *self, double dx, double dy)
{
    gtk_adjustment_set_value(self->scroll, gtk_adjustment_get_value(self->scroll) + 3 * dy);
    return GDK_EVENT_STOP;
}

static gboolean hide_if_left(gpointer palette)
{
    GtkRoot *root = gtk_widget_get_root(palette);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (root && !(focus && gtk_widget_is_ancestor(focus, palette)))
        hide(palette);
    return G_SOURCE_REMOVE;
}

/* Hiding it while GTK moves the focus would lose the focus. */
static void focus_left(NsCommandPalette *self)
{
    g_idle_add_full(G_PRIORITY_HIGH_IDLE, hide_if_left, g_object_ref(self), g_object_unref);
}

static void ns_command_palette_finalize(GObject *object)
{
    g_array_unref(NS_COMMAND_PALETTE(object)->matches);
    G_OBJECT_CLASS(ns_command_palette_parent_class)->finalize(object);
}

static void ns_command_palette_class_init(NsCommandPaletteClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_command_palette_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "palette");
}

static GtkWidget *new_row(void)
{
    GtkWidget *name =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 36, NULL);
    GtkWidget *group = ns_label_new(""), *key = gtk_label_new(NULL);
    gtk_widget_add_css_class(group, "dim-label");
    gtk_widget_add_css_class(group, "caption");
    gtk_widget_add_css_class(key, "accent");
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child",
                        ns_box_new(GTK_ORIENTATION_HORIZONTAL, 10, name, group, key, NULL), "focusable",
                        FALSE, NULL);
}

static GtkEventController *add_controller(NsCommandPalette *self, GtkEventController *controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

static void ns_command_palette_init(NsCommandPalette *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "visible", FALSE,
                 "width-request", 520, NULL);
    self->matches = g_array_new(FALSE, FALSE, sizeof(Match));
    self->search =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search commands and tools"), NULL);
    ns_widget_set_accessible_name(self->search, _("Search commands and tools"));
    self->nothing =
        g_object_new(GTK_TYPE_LABEL, "label", _("No command has that name"), "margin-bottom", 6, NULL);
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "hexpand", TRUE, NULL);
    for (int i = 0; i < ROWS; i++)
        gtk_list_box_append(self->list, new_row());
    self->scroll = gtk_adjustment_new(0, 0, 0, 0, 0, 0);
    self->bar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, self->scroll);
    gtk_box_append(GTK_BOX(self), self->search);
    gtk_box_append(GTK_BOX(self),
                   ns_box_new(GTK_ORIENTATION_HORIZONTAL, 0, GTK_WIDGET(self->list), self->bar, NULL));
    gtk_box_append(GTK_BOX(self), self->nothing);

    ns_connect(self->search, "changed", search_changed, self);
    ns_connect(self->search, "activate", run_chosen, self);
    ns_connect(self->list, "row-activated", row_activated, self);
    ns_connect(self->scroll, "value-changed", show_matches, self);
    GtkEventController *keys = add_controller(self, gtk_event_controller_key_new());
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    ns_connect(keys, "key-pressed", key_pressed, self);
    ns_connect(add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                                    GTK_EVENT_CONTROLLER_SCROLL_DISCRETE)),
               "scroll", scrolled, self);
    ns_connect(add_controller(self, gtk_event_controller_focus_new()), "leave", focus_left, self);
}

void ns_command_palette_toggle(NsCommandPalette *self)
{
    if (gtk_widget_get_visible(GTK_WIDGET(self))) {
        close_palette(self);
        return;
    }
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    search_changed(self);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gtk_widget_grab_focus(self->search);
}
