/* The actions that repeat, mirror and line up objects, and their menu. */
#include <glib/gi18n.h>

#include "document/edit/arrange.h"
#include "document/edit/copies.h"
#include "window/window-private.h"

static int axis_of(GVariant *letter)
{
    return CLAMP(*g_variant_get_string(letter, NULL) - 'x', 0, 2);
}

static void duplicate(NsWindow *self)
{
    double grid = ns_toolbox_get_grid(ns_workspace_get_toolbox(self->workspace));
    ns_edit_duplicate_again(ns_window_get_document(self), ns_vec3(grid, 0, grid));
}

static void array(NsWindow *self, GVariant *kind)
{
    ns_array_card_open(self->array_card, g_str_equal(g_variant_get_string(kind, NULL), "radial"));
}

static void mirror(NsWindow *self, GVariant *axis)
{
    GError *error = NULL;
    gboolean is_local;
    g_object_get(ns_workspace_get_toolbox(self->workspace), "local", &is_local, NULL);
    ns_edit_mirror(ns_window_get_document(self), axis_of(axis), is_local, &error);
    ns_workspace_report(self->workspace, error);
}

static void align(NsWindow *self, GVariant *axis, GAction *action)
{
    GError *error = NULL;
    NsAlignment alignment =
        g_str_has_suffix(g_action_get_name(action), "min") ? NS_ALIGN_MIN : NS_ALIGN_CENTER;
    if (g_str_has_suffix(g_action_get_name(action), "max"))
        alignment = NS_ALIGN_MAX;
    ns_edit_align(ns_window_get_document(self), axis_of(axis), alignment, &error);
    ns_workspace_report(self->workspace, error);
}

static void distribute(NsWindow *self, GVariant *axis)
{
    GError *error = NULL;
    ns_edit_distribute(ns_window_get_document(self), axis_of(axis), &error);
    ns_workspace_report(self->workspace, error);
}

static void center_pivot(NsWindow *self)
{
    GError *error = NULL;
    ns_edit_center_pivot(ns_window_get_document(self), &error);
    ns_workspace_report(self->workspace, error);
}

#define ARRANGES                                                                                             \
    .needs = (NS_NEEDS_WRITABLE | NS_NEEDS_NO_GESTURE | NS_NEEDS_SELECTION | NS_NEEDS_FINISHED_INPUT)

const NsAction ns_arrange_actions[] = {
    {"duplicate", .run = G_CALLBACK(duplicate), ARRANGES},
    {"array", .run = G_CALLBACK(array), ARRANGES, .parameter_type = "s"},
    {"mirror", .run = G_CALLBACK(mirror), ARRANGES, .parameter_type = "s"},
    {"align-min", .run = G_CALLBACK(align), ARRANGES, .parameter_type = "s"},
    {"align-center", .run = G_CALLBACK(align), ARRANGES, .parameter_type = "s"},
    {"align-max", .run = G_CALLBACK(align), ARRANGES, .parameter_type = "s"},
    {"distribute", .run = G_CALLBACK(distribute), ARRANGES, .parameter_type = "s"},
    {"center-pivot", .run = G_CALLBACK(center_pivot), ARRANGES},
    {0},
};

static void add_axis_buttons(GMenu *menu, const char *label, const char *action)
{
    g_autoptr(GMenu) axes = g_menu_new();
    for (int i = 0; i < 3; i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new((const char *[]){"X", "Y", "Z"}[i], NULL);
        g_menu_item_set_action_and_target(item, action, "s", (const char *[]){"x", "y", "z"}[i]);
        /* A button has no room for its key. */
        g_menu_item_set_attribute(item, "accel", "s", "");
        g_menu_append_item(axes, item);
    }
    g_autoptr(GMenuItem) section = g_menu_item_new_section(label, G_MENU_MODEL(axes));
    g_menu_item_set_attribute(section, "display-hint", "s", "inline-buttons");
    g_menu_append_item(menu, section);
}

void ns_window_init_arrange(NsWindow *self)
{
    ns_array_card_bind(self->array_card, self->workspace);
    g_autoptr(GMenu) by_axis = g_menu_new();
    add_axis_buttons(by_axis, _("Align Minimum"), "win.align-min");
    add_axis_buttons(by_axis, _("Align Centre"), "win.align-center");
    add_axis_buttons(by_axis, _("Align Maximum"), "win.align-max");
    add_axis_buttons(by_axis, _("Distribute"), "win.distribute");
    g_menu_append_section(self->arrange_menu, NULL, G_MENU_MODEL(by_axis));
}
