/* The commands and their default keys. Any other item of a menu is a command too, with no key. */
#include <glib/gi18n.h>

#include "widgets/keymap.h"
#include "window/window-private.h"

#define ANYWHERE NS_KEY_ANYWHERE
#define UNLESS_TYPING NS_KEY_UNLESS_TYPING
#define IN_VIEWPORT NS_KEY_IN_VIEWPORT
#define DESCRIBED NS_KEY_DESCRIBED
#define RESERVED NS_KEY_RESERVED

/* A row with only a label starts a group. */
typedef struct Command {
    const char *label;
    const char *keys; /* alternatives, with blanks between; "" for none */
    const char *action;
    NsKeyScope scope;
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
    {N_("Import a Mesh"), "<Control>i", "win.import", ANYWHERE},
    {N_("Import a Heightmap"), "", "win.import-heightmap", ANYWHERE},
    {N_("Add the Quake Player as an Agent Type"), "", "win.add-quake-player", ANYWHERE},
    {N_("Save"), "<Control>s", "win.save", ANYWHERE},
    {N_("Save As"), "<Control><Shift>s", "win.save-as", ANYWHERE},
    {N_("Bake"), "<Control>b", "win.bake", ANYWHERE},
    {N_("Live Baking"), "<Control>l", "win.live", ANYWHERE},
    {N_("Problems"), "F9", "win.show-problems", ANYWHERE},
    {N_("Clear the Navmesh"), "", "win.clear", ANYWHERE},
    {N_("Cancel the Bake"), "", "win.cancel-bake", ANYWHERE},
    {N_("Export"), "<Control>e", "win.export", ANYWHERE},
    {N_("Export Again"), "<Control><Shift>e", "win.export-again", ANYWHERE},
    {N_("Command Palette"), "<Control>k <Control><Shift>p", "win.palette", UNLESS_TYPING},
    {N_("Help"), "F1", "win.help", ANYWHERE},
    {N_("Keyboard Shortcuts"), "<Shift>F1 <Control>question", "win.shortcuts", ANYWHERE},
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
    {N_("Select All"), "<Control>a", "win.select-all", UNLESS_TYPING},
    {N_("Cancel or Deselect"), "Escape", "win.escape", UNLESS_TYPING},

    GROUP(N_("Organise")),
    {N_("Search"), "<Control>f", "win.search", ANYWHERE},
    {N_("Rename"), "F2", "win.rename", UNLESS_TYPING},
    {N_("Group"), "<Control>g", "win.group", UNLESS_TYPING},
    {N_("Ungroup"), "<Control><Shift>g", "win.ungroup", UNLESS_TYPING},
    {N_("Hide or Show"), "h", "win.hide", UNLESS_TYPING},
    {N_("Isolate"), "<Shift>h", "win.isolate", UNLESS_TYPING},
    {N_("Show All"), "<Alt>h", "win.show-all", UNLESS_TYPING},
    {N_("Lock or Unlock"), "l", "win.lock", UNLESS_TYPING},

    GROUP(N_("Prefabs")),
    {N_("Make Prefab"), "<Control>p", "win.make-prefab", UNLESS_TYPING},
    {N_("Place Prefab"), "<Control><Alt>p", "win.place-prefab", UNLESS_TYPING},
    {N_("Open Prefab"), "<Control>Return", "win.open-prefab", UNLESS_TYPING},
    {N_("Close Prefab"), "", "win.close-prefab", UNLESS_TYPING},
    {N_("Unpack Prefab"), "", "win.unpack-prefab", UNLESS_TYPING},
    {N_("Revert Overrides"), "", "win.revert-overrides", UNLESS_TYPING},

    GROUP(N_("Arrange")),
    {N_("Linear Array"), "<Control><Shift>d", "win.array::linear", UNLESS_TYPING},
    {N_("Radial Array"), "<Control><Shift>r", "win.array::radial", UNLESS_TYPING},
    {N_("Mirror X"), "<Control>m", "win.mirror::x", UNLESS_TYPING},
    {N_("Mirror Y"), "", "win.mirror::y", UNLESS_TYPING},
    {N_("Mirror Z"), "<Control><Shift>m", "win.mirror::z", UNLESS_TYPING},

    GROUP(N_("Move and Snap")),
    {N_("Nudge Left"), "Left", "win.nudge((-1,0,0))", IN_VIEWPORT},
    {N_("Nudge Right"), "Right", "win.nudge((1,0,0))", IN_VIEWPORT},
    {N_("Nudge Away"), "Up", "win.nudge((0,1,0))", IN_VIEWPORT},
    {N_("Nudge Nearer"), "Down", "win.nudge((0,-1,0))", IN_VIEWPORT},
    {N_("Nudge Up"), "Page_Up", "win.nudge((0,0,1))", IN_VIEWPORT},
    {N_("Nudge Down"), "Page_Down", "win.nudge((0,0,-1))", IN_VIEWPORT},
    {N_("Snap to Floor"), "End", "win.drop", IN_VIEWPORT},
    {N_("Remove Clips"), "", "win.remove-clips", UNLESS_TYPING},
    {N_("Finer Grid"), "bracketleft", "win.step-grid(-1)", UNLESS_TYPING},
    {N_("Coarser Grid"), "bracketright", "win.step-grid(1)", UNLESS_TYPING},
    {N_("Snapping"), "y", "win.snap", UNLESS_TYPING},
    {N_("World or Local Axes"), "t", "win.local", UNLESS_TYPING},
    {N_("Hold to Snap to Geometry"), "v", NULL, RESERVED},

    GROUP(N_("View")),
    {N_("Frame Selection"), "f", "win.frame", UNLESS_TYPING},
    {N_("Top"), "KP_7 <Alt>7", "win.view::top", UNLESS_TYPING},
    {N_("Front"), "KP_1 <Alt>1", "win.view::front", UNLESS_TYPING},
    {N_("Side"), "KP_3 <Alt>3", "win.view::side", UNLESS_TYPING},
    {N_("Perspective"), "KP_5 <Alt>5", "win.view::perspective", UNLESS_TYPING},
    {N_("Height Cut"), "c", "win.height-cut", UNLESS_TYPING},
    {N_("Storey Above"), "<Control>Page_Up <Alt>Up", "win.step-storey(1)", UNLESS_TYPING},
    {N_("Storey Below"), "<Control>Page_Down <Alt>Down", "win.step-storey(-1)", UNLESS_TYPING},
    {N_("Split View"), "F4", "win.split", ANYWHERE},
    {N_("First Person"), "F3", "win.first-person", ANYWHERE},
    {N_("Bookmark This View"), "<Control><Shift>b", "win.add-bookmark", UNLESS_TYPING},
    {N_("Go to a Bookmark"),
     "<Control>1 <Control>2 <Control>3 <Control>4 <Control>5 <Control>6 <Control>7 <Control>8 <Control>9",
     NULL, RESERVED},
    {N_("Navmesh"), "n", "win.show-navmesh", UNLESS_TYPING},
    {N_("Generated Links"), "<Shift>n", "win.show-generated-links", UNLESS_TYPING},
    {N_("Unwalkable Surfaces"), "<Shift>x", "win.show-rejected", UNLESS_TYPING},
    {N_("Stealth Path"), "<Alt>p", "win.unseen-path", UNLESS_TYPING},
    {N_("Markup"), "<Shift>m", "win.show-markup", UNLESS_TYPING},
    {N_("Walk the Path Again"), "space", "win.walk", IN_VIEWPORT},
    {N_("Fly, with the Right Button Held"), "w a s d q e", NULL, DESCRIBED},

    GROUP(N_("Play")),
    {N_("Play or Pause"), "F5", "win.play", ANYWHERE},
    {N_("Step"), "F7", "win.step", ANYWHERE},
    {N_("Stop"), "F8", "win.stop", ANYWHERE},
    {N_("Follow the Agent"), "<Shift>f", "win.follow", UNLESS_TYPING},
    {N_("Move the Controlled Agent"), "w a s d", NULL, DESCRIBED},
    {N_("Attack"), "space", NULL, DESCRIBED},
    {N_("Damage the Selected Agents"), "x", NULL, DESCRIBED},
};

static void add_tools(const char *group)
{
    const NsToolInfo *tool;
    for (guint i = 0; (tool = ns_tool_get_info(i)); i++) {
        g_autofree char *action = g_strconcat("win.tool::", tool->key, NULL);
        ns_keymap_add(ns_keymap_get(), &(NsCommand){_(tool->label), group, action, tool->shortcut,
                                                    UNLESS_TYPING, .other_name = _(tool->name)});
    }
}

/* Without its mnemonic and its ellipsis. NULL if it has none. */
static char *get_menu_label(GMenuModel *menu, int index)
{
    g_autofree char *label = NULL;
    if (!g_menu_model_get_item_attribute(menu, index, G_MENU_ATTRIBUTE_LABEL, "s", &label))
        return NULL;
    GString *text = g_string_new(NULL);
    for (const char *at = label; *at && !g_str_equal(at, "…"); at++)
        if (*at != '_' || at[1] == '_')
            g_string_append_c(text, *at == '_' ? *at++ : *at);
    return g_string_free(text, FALSE);
}

static void add_menu(GMenuModel *menu, const char *group, const char *section)
{
    for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
        g_autofree char *label = get_menu_label(menu, i), *name = NULL;
        g_autoptr(GMenuModel) inner = g_menu_model_get_item_link(menu, i, G_MENU_LINK_SECTION);
        if (inner)
            add_menu(inner, group, label);
        if (!label || !g_menu_model_get_item_attribute(menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &name))
            continue;
        g_autoptr(GVariant) target =
            g_menu_model_get_item_attribute_value(menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
        g_autofree char *action = g_action_print_detailed_name(name, target);
        g_autofree char *whole = section ? g_strdup_printf("%s: %s", section, label) : g_strdup(label);
        ns_keymap_add(ns_keymap_get(), &(NsCommand){whole, group, action, "", .scope = UNLESS_TYPING});
    }
}

static void add_menus_in(GtkWidget *widget)
{
    if (GTK_IS_MENU_BUTTON(widget) && gtk_menu_button_get_menu_model(GTK_MENU_BUTTON(widget)))
        add_menu(gtk_menu_button_get_menu_model(GTK_MENU_BUTTON(widget)), _("View"), NULL);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        add_menus_in(child);
}

void ns_window_list_commands(NsWindow *self)
{
    const char *group = NULL;
    for (const Command *row = COMMANDS; row < COMMANDS + G_N_ELEMENTS(COMMANDS); row++) {
        if (row->keys)
            ns_keymap_add(ns_keymap_get(),
                          &(NsCommand){_(row->label), group, row->action, row->keys, .scope = row->scope});
        else
            group = _(row->label);
        if (row->label == TOOLS)
            add_tools(group);
    }
    add_menu(G_MENU_MODEL(self->edit_menu), _("Edit"), NULL);
    add_menu(G_MENU_MODEL(self->arrange_menu), _("Arrange"), NULL);
    add_menu(G_MENU_MODEL(self->plugin_commands), _("Plugins"), NULL);
    add_menu(G_MENU_MODEL(self->main_menu), _("Level"), NULL);
    add_menu(G_MENU_MODEL(self->export_menu), _("Level"), NULL);
    add_menus_in(GTK_WIDGET(self->viewport_pane));
}
