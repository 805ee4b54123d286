/* One table of keys, from which the shortcuts and the window that lists them are both made. */
#include <glib/gi18n.h>

#include "widgets/common.h"
#include "window/window-private.h"

typedef enum Scope {
    ANYWHERE,
    UNLESS_TYPING, /* the focused widget comes first, so that a text field keeps its keys */
    IN_VIEWPORT,
    DESCRIBED, /* handled elsewhere, and only listed here */
} Scope;

/* A row with only a label starts a group. */
typedef struct Command {
    const char *label;
    const char *keys; /* alternatives, with blanks between */
    const char *action;
    Scope scope;
} Command;

#define GROUP(title)                                                                                         \
    {                                                                                                        \
        .label = (title)                                                                                     \
    }

static const char TOOLS[] = N_("Tools");

static const Command COMMANDS[] = {
    GROUP(N_("Level")),
    {N_("New"), "<Control>n", "win.new", ANYWHERE},
    {N_("Open"), "<Control>o", "win.open", ANYWHERE},
    {N_("Import a mesh"), "<Control>i", "win.import", ANYWHERE},
    {N_("Save"), "<Control>s", "win.save", ANYWHERE},
    {N_("Save as"), "<Control><Shift>s", "win.save-as", ANYWHERE},
    {N_("Bake"), "<Control>b", "win.bake", ANYWHERE},
    {N_("Live baking"), "<Control>l", "win.live", ANYWHERE},
    {N_("Problems"), "F9", "win.show-problems", ANYWHERE},
    {N_("Export"), "<Control>e", "win.export", ANYWHERE},
    {N_("Export again"), "<Control><Shift>e", "win.export-again", ANYWHERE},
    {N_("Shortcuts"), "<Control>question F1", "win.shortcuts", ANYWHERE},
    {N_("Close"), "<Control>w", "window.close", ANYWHERE},
    {N_("Quit"), "<Control>q", "app.quit", ANYWHERE},

    GROUP(TOOLS),

    GROUP(N_("Edit")),
    {N_("Undo"), "<Control>z", "win.undo", UNLESS_TYPING},
    {N_("Redo"), "<Control><Shift>z <Control>y", "win.redo", UNLESS_TYPING},
    {N_("Cut"), "<Control>x", "win.cut", UNLESS_TYPING},
    {N_("Copy"), "<Control>c", "win.copy", UNLESS_TYPING},
    {N_("Paste"), "<Control>v", "win.paste", UNLESS_TYPING},
    {N_("Duplicate"), "<Control>d", "win.duplicate", UNLESS_TYPING},
    {N_("Delete"), "Delete", "win.delete", UNLESS_TYPING},
    {N_("Select all"), "<Control>a", "win.select-all", UNLESS_TYPING},
    {N_("Cancel, or deselect"), "Escape", "win.escape", UNLESS_TYPING},

    GROUP(N_("Organise")),
    {N_("Search"), "<Control>f", "win.search", ANYWHERE},
    {N_("Rename"), "F2", "win.rename", UNLESS_TYPING},
    {N_("Group"), "<Control>g", "win.group", UNLESS_TYPING},
    {N_("Ungroup"), "<Control><Shift>g", "win.ungroup", UNLESS_TYPING},
    {N_("Hide or show"), "h", "win.hide", UNLESS_TYPING},
    {N_("Isolate"), "<Shift>h", "win.isolate", UNLESS_TYPING},
    {N_("Show all"), "<Alt>h", "win.show-all", UNLESS_TYPING},
    {N_("Lock or unlock"), "l", "win.lock", UNLESS_TYPING},

    GROUP(N_("Move and Snap")),
    {N_("Linear array"), "<Control><Shift>d", "win.array::linear", UNLESS_TYPING},
    {N_("Radial array"), "<Control><Shift>r", "win.array::radial", UNLESS_TYPING},
    {N_("Mirror X"), "<Control>m", "win.mirror::x", UNLESS_TYPING},
    {N_("Mirror Z"), "<Control><Shift>m", "win.mirror::z", UNLESS_TYPING},
    {N_("Nudge left"), "Left", "win.nudge((-1,0,0))", IN_VIEWPORT},
    {N_("Nudge right"), "Right", "win.nudge((1,0,0))", IN_VIEWPORT},
    {N_("Nudge away"), "Up", "win.nudge((0,1,0))", IN_VIEWPORT},
    {N_("Nudge nearer"), "Down", "win.nudge((0,-1,0))", IN_VIEWPORT},
    {N_("Nudge up"), "Page_Up", "win.nudge((0,0,1))", IN_VIEWPORT},
    {N_("Nudge down"), "Page_Down", "win.nudge((0,0,-1))", IN_VIEWPORT},
    {N_("Drop to the floor"), "End", "win.drop", IN_VIEWPORT},
    {N_("Finer grid"), "bracketleft", "win.step-grid(-1)", UNLESS_TYPING},
    {N_("Coarser grid"), "bracketright", "win.step-grid(1)", UNLESS_TYPING},
    {N_("Snapping"), "y", "win.snap", UNLESS_TYPING},
    {N_("World or local axes"), "t", "win.local", UNLESS_TYPING},
    {N_("Hold to snap to geometry"), "v", NULL, DESCRIBED},

    GROUP(N_("View")),
    {N_("Frame"), "f", "win.frame", UNLESS_TYPING},
    {N_("Top"), "KP_7 <Alt>7", "win.view::top", UNLESS_TYPING},
    {N_("Front"), "KP_1 <Alt>1", "win.view::front", UNLESS_TYPING},
    {N_("Side"), "KP_3 <Alt>3", "win.view::side", UNLESS_TYPING},
    {N_("Perspective"), "KP_5 <Alt>5", "win.view::perspective", UNLESS_TYPING},
    {N_("Height cut"), "c", "win.height-cut", UNLESS_TYPING},
    {N_("Storey above"), "<Control>Page_Up <Alt>Up", "win.step-storey(1)", UNLESS_TYPING},
    {N_("Storey below"), "<Control>Page_Down <Alt>Down", "win.step-storey(-1)", UNLESS_TYPING},
    {N_("Split view"), "F4", "win.split", ANYWHERE},
    {N_("Walk the level"), "F3", "win.first-person", ANYWHERE},
    {N_("Bookmark this view"), "<Control><Shift>b", "win.add-bookmark", UNLESS_TYPING},
    {N_("Go to bookmark 1, and so on to 9"), "<Control>1", NULL, DESCRIBED},
    {N_("Navmesh"), "n", "win.show-navmesh", UNLESS_TYPING},
    {N_("Generated links"), "<Shift>n", "win.show-generated-links", UNLESS_TYPING},
    {N_("Rejected ground"), "<Shift>x", "win.show-rejected", UNLESS_TYPING},
    {N_("Markup"), "<Shift>m", "win.show-markup", UNLESS_TYPING},
    {N_("Walk the path again"), "space", "win.walk", IN_VIEWPORT},
    {N_("Fly, with the right button held"), "w a s d q e", NULL, DESCRIBED},

    GROUP(N_("Play")),
    {N_("Play or pause"), "F5", "win.play", ANYWHERE},
    {N_("Step"), "F7", "win.step", ANYWHERE},
    {N_("Stop"), "F8", "win.stop", ANYWHERE},
    {N_("Follow the agent"), "<Shift>f", "win.follow", UNLESS_TYPING},
    {N_("Drive the player"), "w a s d", NULL, DESCRIBED},
    {N_("Strike"), "space", NULL, DESCRIBED},
    {N_("Hurt the selected agents"), "x", NULL, DESCRIBED},
};

static void foreach_command(void (*visit)(const Command *command, gpointer user), gpointer user)
{
    for (const Command *command = COMMANDS; command < COMMANDS + G_N_ELEMENTS(COMMANDS); command++) {
        visit(command, user);
        const NsToolInfo *tool;
        for (guint i = 0; command->label == TOOLS && (tool = ns_tool_get_info(i)); i++) {
            g_autofree char *action = g_strconcat("win.tool::", tool->key, NULL);
            visit(&(Command){tool->label, tool->shortcut, action, UNLESS_TYPING}, user);
        }
    }
}

static void add_shortcut(const Command *command, gpointer controllers)
{
    if (!command->action)
        return;
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_autofree char *trigger = g_strdelimit(g_strdup(command->keys), " ", '|');
    g_action_parse_detailed_name(command->action, &name, &target, NULL);
    GtkShortcut *shortcut =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(((GtkShortcutController **)controllers)[command->scope], shortcut);
}

typedef struct Listing {
    GtkGrid *columns[4];
    int groups, rows;
} Listing;

static void add_to_list(const Command *command, gpointer user)
{
    Listing *listing = user;
    listing->groups += !command->keys;
    GtkGrid *column = listing->columns[(int[]){0, 1, 0, 2, 2, 3, 3}[listing->groups - 1]];
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(command->label), "xalign", 0.0, NULL);
    gtk_grid_attach(column, label, 0, ++listing->rows, 1, 1);
    if (!command->keys) {
        gtk_widget_add_css_class(label, "heading");
        gtk_widget_set_margin_top(label, 10);
        return;
    }
    g_auto(GStrv) keys = g_strsplit(command->keys, " ", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; keys[i]; i++) {
        guint key = 0;
        GdkModifierType modifiers = 0;
        gtk_accelerator_parse(keys[i], &key, &modifiers);
        g_autofree char *name = gtk_accelerator_get_label(key, modifiers);
        g_string_append_printf(text, "%s%s", i ? ", " : "", name);
    }
    GtkWidget *shown = g_object_new(GTK_TYPE_LABEL, "label", text->str, "xalign", 1.0, NULL);
    gtk_widget_add_css_class(shown, "accent");
    gtk_grid_attach(column, shown, 1, listing->rows, 1, 1);
}

/* GtkShortcutsWindow warns when it needs several pages, and newer GTK deprecates it. */
void ns_window_show_shortcuts(NsWindow *self)
{
    Listing listing = {0};
    GtkWidget *columns = g_object_new(GTK_TYPE_BOX, "spacing", 36, "margin-start", 24, "margin-end", 24,
                                      "margin-bottom", 18, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(listing.columns); i++) {
        listing.columns[i] = g_object_new(GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 3, NULL);
        gtk_box_append(GTK_BOX(columns), GTK_WIDGET(listing.columns[i]));
    }
    foreach_command(add_to_list, &listing);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", columns, "propagate-natural-width",
                                       TRUE, "propagate-natural-height", TRUE, NULL);
    GtkWidget *list =
        g_object_new(GTK_TYPE_WINDOW, "title", _("Keyboard Shortcuts"), "titlebar", adw_header_bar_new(),
                     "child", scroller, "transient-for", self, "destroy-with-parent", TRUE, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_named_action_new("window.close")));
    gtk_widget_add_controller(list, keys);
    gtk_window_present(GTK_WINDOW(list));
}

/* The editor's keys belong to the whole window, since a menu or a toast can leave the focus outside the
 * editor. */
static void follow_editor(GtkEventController *keys, GParamSpec *property, GtkWidget *editor)
{
    gtk_event_controller_set_propagation_phase(keys, gtk_widget_get_sensitive(editor) ? GTK_PHASE_BUBBLE
                                                                                      : GTK_PHASE_NONE);
}

void ns_window_init_keys(NsWindow *self)
{
    GtkWidget *const owners[DESCRIBED] = {GTK_WIDGET(self), GTK_WIDGET(self),
                                          GTK_WIDGET(ns_window_get_viewport(self))};
    GtkEventController *controllers[DESCRIBED];
    for (Scope scope = 0; scope < DESCRIBED; scope++)
        controllers[scope] = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controllers[ANYWHERE], GTK_PHASE_CAPTURE);
    ns_connect(self->editor, "notify::sensitive", follow_editor, controllers[UNLESS_TYPING]);
    follow_editor(controllers[UNLESS_TYPING], NULL, self->editor);
    foreach_command(add_shortcut, controllers);
    for (Scope scope = 0; scope < DESCRIBED; scope++)
        gtk_widget_add_controller(owners[scope], controllers[scope]);
}
