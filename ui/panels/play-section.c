#include "panels/inspector-parts.h"

#include <glib/gi18n.h>

#include "document/edit/objects.h"
#include "model/kinds/agent.h"
#include "model/kinds/link.h"
#include "model/kinds/obstacle.h"
#include "model/kinds/route.h"
#include "nav/play/actors.h"
#include "widgets/common.h"

#define REFRESH_MS 100

struct _NsPlaySection {
    GtkBox parent_instance;
    GtkLabel *trouble, *facts;
    GtkWidget *carve_moving, *live, *stop, *reset, *warp, *complete;
    NsWorkspace *workspace;
    guint refresh;
};

G_DEFINE_FINAL_TYPE(NsPlaySection, ns_play_section, GTK_TYPE_BOX)

static const NsObject *selected_item(NsPlaySection *self)
{
    return ns_edit_get_single(ns_workspace_get_document(self->workspace));
}

/* NULL unless the agent that is directed is the selected one, or is from the selected spawn point. */
static const NavAgentState *selected_agent(NsPlaySection *self)
{
    const NsObject *item = selected_item(self);
    const NavAgentState *agent =
        item ? ns_toolbox_get_lead_agent(ns_workspace_get_toolbox(self->workspace)) : NULL;
    return agent && (agent->id == item->id || agent->spawn == item->id) ? agent : NULL;
}

static void add_place(GString *text, const char *label, NavVec3 place)
{
    g_string_append_printf(text, "\n%s %.2f, %.2f, %.2f", label, place.x, place.y, place.z);
}

/* It has the same lines whatever the agent does, so that the panel keeps its size. */
static char *describe(const NavAgentState *agent)
{
    const char *const statuses[] = {_("No path"), _("Partial path"), _("Complete path")};
    const char *const motions[] = {_("Jump"), _("Climb"), _("Walk"), _("Teleport"), _("Vault"), _("Ride")};
    const char *state = ns_behavior_state_get_label(agent->state);
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("%s%s%s · %.1f m/s · health %g"), state ? state : "", state ? " · " : "",
                    ns_locomotion_get_label(agent->locomotion), ns_vec3_length(agent->velocity),
                    agent->health);
    if (agent->flags & NAV_AGENT_ARRIVED)
        g_string_append_printf(text, "\n%s", _("Arrived"));
    else
        g_string_append_printf(text, _("\n%s · %.1f m to go"), statuses[agent->path_status],
                               agent->remaining_distance);
    if (agent->flags & NAV_AGENT_BLOCKED) {
        add_place(text, _("At"), agent->position);
        add_place(text, _("Blocked at"), agent->blocked_at);
    } else if (agent->flags & NAV_AGENT_AT_LINK) {
        g_autofree char *label = g_strdup_printf(_("%s from"), motions[agent->link.motion]);
        add_place(text, label, agent->link_from);
        add_place(text, _("to"), agent->link_to);
    } else {
        add_place(text, _("At"), agent->position);
        add_place(text, _("Velocity"), agent->velocity);
    }
    return g_string_free(text, FALSE);
}

/* A line of those that the level names, or nothing if it names none. */
static char *describe_keys(NsPlaySection *self, const NavAgentState *agent)
{
    g_autoptr(GPtrArray) names = ns_level_list_key_names(ns_workspace_get_level(self->workspace));
    size_t count;
    const uint64_t *keys = nav_sim_agent_keys(ns_playback_get_sim(ns_workspace_get_playback(self->workspace)),
                                              agent->id, &count);
    g_autoptr(GString) held = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        for (size_t k = 0; k < count; k++)
            if (keys[k] == nav_name_id(names->pdata[i]))
                g_string_append_printf(held, "%s%s", held->len ? ", " : "", (const char *)names->pdata[i]);
    return names->len ? g_strdup_printf(_("\nKeys: %s"), held->len ? held->str : _("none")) : g_strdup("");
}

static const char *find_trouble(NsPlaySection *self, const NsObject *item, const NavAgentState *agent)
{
    if (!item)
        return NULL;
    if (ns_as_obstacle(item) && ns_object_get_route(item) && ns_as_obstacle(item)->carves &&
        ns_as_obstacle(item)->only_stationary)
        return _("It will not carve while it travels");
    if (agent || !ns_as_agent(item))
        return agent ? ns_agent_describe_trouble(agent) : NULL;
    gboolean is_shown_type = ns_as_agent(item)->type == ns_workspace_get_agent_type(self->workspace) &&
                             ns_live_bake_get_current_mesh(ns_workspace_get_bake(self->workspace));
    return ns_item_describe_trouble(
        ns_workspace_get_level(self->workspace), item,
        is_shown_type ? ns_markup_preview_get_mesh(ns_workspace_get_markup(self->workspace)) : NULL);
}

static void update(NsPlaySection *self)
{
    const NsObject *item = selected_item(self);
    const NavAgentState *agent = selected_agent(self);
    const char *trouble = find_trouble(self, item, agent);
    const char *all_well = agent ? _("In play") : _("Ready to play");
    gtk_widget_set_visible(GTK_WIDGET(self), trouble || (item && ns_as_agent(item)));
    ns_widget_toggle_class(self->trouble, "error", trouble != NULL);
    ns_widget_toggle_class(self->trouble, "dim-label", trouble == NULL);
    gtk_widget_set_visible(self->carve_moving, trouble && ns_as_obstacle(item));
    gtk_widget_set_visible(self->live, agent != NULL);
    gtk_label_set_text(self->trouble, trouble ? trouble : all_well);
    if (!agent)
        return;
    g_autofree char *doings = describe(agent), *keys = describe_keys(self, agent);
    g_autofree char *facts = g_strconcat(doings, keys, NULL);
    gtk_label_set_text(self->facts, facts);
    gtk_button_set_label(GTK_BUTTON(self->stop), agent->flags & NAV_AGENT_STOPPED ? _("Resume") : _("Stop"));
    gtk_widget_set_visible(self->complete, !ns_as_agent(item)->auto_traverse);
    gtk_widget_set_sensitive(self->complete, agent->locomotion == NAV_LOCOMOTION_WAIT);
}

static gboolean refresh(gpointer user)
{
    NS_PLAY_SECTION(user)->refresh = 0;
    update(user);
    return G_SOURCE_REMOVE;
}

static void update_soon(NsPlaySection *self)
{
    if (!self->refresh && selected_item(self))
        self->refresh = g_timeout_add(REFRESH_MS, refresh, self);
}

static void ordered(NsPlaySection *self, GtkWidget *button)
{
    const NavAgentState *agent = selected_agent(self);
    if (!agent)
        return;
    NsOrder order = {.kind = NS_ORDER_COMPLETE_LINK, .vector = selected_item(self)->position};
    if (button == self->stop)
        order.kind = agent->flags & NAV_AGENT_STOPPED ? NS_ORDER_RESUME : NS_ORDER_STOP;
    else if (button != self->complete)
        order.kind = button == self->warp ? NS_ORDER_WARP : NS_ORDER_RESET_PATH;
    ns_toolbox_give_order(ns_workspace_get_toolbox(self->workspace), order);
}

static void carve_while_moving(NsPlaySection *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    ns_edit_property(document, ns_document_get_selection(document),
                     ns_kind_find_property(&ns_kind_obstacle, "carve_only_stationary"), 0, FALSE, NULL);
}

static void ns_play_section_dispose(GObject *object)
{
    g_clear_handle_id(&NS_PLAY_SECTION(object)->refresh, g_source_remove);
    G_OBJECT_CLASS(ns_play_section_parent_class)->dispose(object);
}

static void ns_play_section_class_init(NsPlaySectionClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ns_play_section_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/play-section.ui");
    gtk_widget_class_bind_template_child(widget_class, NsPlaySection, trouble);
    gtk_widget_class_bind_template_child(widget_class, NsPlaySection, facts);
    gtk_widget_class_bind_template_child(widget_class, NsPlaySection, carve_moving);
    gtk_widget_class_bind_template_child(widget_class, NsPlaySection, live);
    gtk_widget_class_bind_template_child(widget_class, NsPlaySection, stop);
    gtk_widget_class_bind_template_child(widget_class, NsPlaySection, reset);
    gtk_widget_class_bind_template_child(widget_class, NsPlaySection, warp);
    gtk_widget_class_bind_template_child(widget_class, NsPlaySection, complete);
    gtk_widget_class_bind_template_callback(widget_class, ordered);
    gtk_widget_class_bind_template_callback(widget_class, carve_while_moving);
}

static void ns_play_section_init(NsPlaySection *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ns_play_section_new(NsWorkspace *workspace)
{
    NsPlaySection *self = g_object_new(NS_TYPE_PLAY_SECTION, NULL);
    self->workspace = workspace;
    ns_connect(workspace, "selection-changed", update, self);
    ns_connect(workspace, "level-changed", update_soon, self);
    ns_connect(workspace, "mesh-changed", update_soon, self);
    ns_connect(ns_workspace_get_playback(workspace), "advanced", update_soon, self);
    update(self);
    return GTK_WIDGET(self);
}
