/* An off-mesh link drawn by hand. nav/markup.c gives the links their ids, which depend on all their names,
 * and from there they go to the bake and the asset as one list. */
#include "model/kinds/link.h"

#include "base/error.h"
#include "model/kinds/object.h"

#define LEAST_LENGTH 1e-3
#define LEAST_DURATION 0.01
#define VALUE(type, field) NS_PAYLOAD(type, NsLinkValues, field)

static const char *const motions[] = {"auto", "climb", "jump", "walk", "teleport", "vault", NULL};
static const char *const motion_labels[] = {N_("Auto"),     N_("Climb"), N_("Jump"), N_("Walk"),
                                            N_("Teleport"), N_("Vault"), NULL};

static gboolean has_apex(const NsObject *object)
{
    NsLinkMotion motion = ns_as_link(object)->motion;
    return motion == NS_LINK_AUTOMATIC || motion == NS_LINK_JUMP || motion == NS_LINK_VAULT;
}

static const NsProperty properties[] = {
    {"start", N_("Start"), "m", VALUE(VECTOR, start), NS_LINE_END},
    {"end", N_("End"), "m", VALUE(VECTOR, end), NS_LINE_END},
    {.shared = &ns_property_area},
    {"motion", N_("Motion"), NULL, VALUE(CHOICE, motion), .choices = motions, .choice_labels = motion_labels,
     .description =
         N_("How an agent crosses the link. Auto climbs if it is steeper than 45°, and otherwise jumps")},
    {"apex", N_("Apex"), "m", VALUE(NUMBER, apex), .initial = NS_UNSET, .max = NAV_MAX_LINK_APEX,
     .unset_label = N_("Agent’s"), .matters = has_apex,
     .description = N_("How far a jump or a vault rises above its higher end")},
    {"width", N_("Width"), "m", VALUE(NUMBER, width), .max = 10000,
     .description = N_("How wide the link is. A path crosses a wide link at the best point")},
    {"cost", N_("Cost Override"), NULL, VALUE(NUMBER, cost), .max = NAV_MAX_LINK_COST,
     .unset_label = N_("By length"),
     .description =
         N_("The cost of the whole crossing. Leave it empty to use the link’s length times its area’s cost")},
    {"duration", N_("Duration"), "s", VALUE(NUMBER, duration), .min = LEAST_DURATION,
     .max = NAV_MAX_LINK_DURATION, .unset_label = N_("By speed"),
     .description = N_("How long any agent takes to cross. It does not change the cost")},
    {"bidirectional", N_("Bidirectional"), NULL, VALUE(FLAG, is_two_way), .unblocking_value = TRUE,
     .unblock_label = N_("Make the link “%s” two-way"),
     .description = N_("Agents can also cross from the end to the start")},
    {"active", N_("Active"), NULL, VALUE(FLAG, is_active), .unblocking_value = TRUE,
     .unblock_label = N_("Activate the link “%s”"),
     .description = N_("Paths use it only while it is active. A game can switch it without baking again")},
    {"replaces_generated", N_("Replaces Generated Links"), NULL, VALUE(FLAG, replaces_generated),
     .description = N_("No drop, jump or vault is generated where this link runs")},
    {0},
};

/* All but the motion and the apex, which by default follow the link's slope and the agent type. */
static void take_values(NsObject *object, const NavLink *link)
{
    NsLinkValues *values = ns_as_editable_link(object);
    object->surface.area = link->area;
    values->start = ns_vec3_lerp(link->start[0], link->start[1], 0.5);
    values->end = ns_vec3_lerp(link->end[0], link->end[1], 0.5);
    values->width = ns_vec3_distance(link->start[0], link->start[1]);
    values->cost = link->cost < 0 ? NS_UNSET : link->cost;
    values->duration = nav_link_duration(link) > 0 ? nav_link_duration(link) : NS_UNSET;
    values->is_two_way = !(link->flags & NAV_LINK_ONE_WAY);
    values->is_active = !(link->flags & NAV_LINK_OFF);
    values->replaces_generated = (link->flags & NAV_LINK_REPLACES_GENERATED) != 0;
}

static void init(NsObject *object)
{
    NavLink defaults = nav_link_defaults();
    take_values(object, &defaults);
}

static gboolean check(const NsObject *object, GError **error)
{
    return ns_vec3_distance(ns_as_link(object)->start, ns_as_link(object)->end) >= LEAST_LENGTH ||
           ns_error_invalid(error, _("\"start\" and \"end\" are the same point, so the link has no length"));
}

static NavMotion motion_of(const NsLinkValues *link)
{
    static const NavMotion chosen[] = {[NS_LINK_CLIMB] = NAV_MOTION_CLIMB,
                                       [NS_LINK_JUMP] = NAV_MOTION_JUMP,
                                       [NS_LINK_WALK] = NAV_MOTION_WALK,
                                       [NS_LINK_TELEPORT] = NAV_MOTION_TELEPORT,
                                       [NS_LINK_VAULT] = NAV_MOTION_VAULT};
    NavVec3 run = ns_vec3_sub(link->end, link->start);
    if (link->motion != NS_LINK_AUTOMATIC)
        return chosen[link->motion];
    return fabs(run.y) > hypot(run.x, run.z) ? NAV_MOTION_CLIMB : NAV_MOTION_JUMP;
}

NavLink ns_object_to_link(const NsObject *object, double agent_apex)
{
    const NsLinkValues *values = ns_as_link(object);
    NavLink link = nav_link_defaults();
    nav_link_set_ends(&link, values->start, values->end, values->width);
    link.cost = values->cost;
    link.apex = values->apex == NS_UNSET ? agent_apex : values->apex;
    link.area = object->surface.area;
    link.motion = motion_of(values);
    link.flags = (values->is_two_way ? 0 : NAV_LINK_ONE_WAY) | (values->is_active ? 0 : NAV_LINK_OFF) |
                 (values->replaces_generated ? NAV_LINK_REPLACES_GENERATED : 0);
    nav_link_set_duration(&link, values->duration);
    return link;
}

static guint area_for_motion(const NsObject *object)
{
    NavMotion motion = motion_of(ns_as_link(object));
    if (motion == NAV_MOTION_JUMP || motion == NAV_MOTION_VAULT)
        return NAV_AREA_JUMP;
    return motion == NAV_MOTION_CLIMB ? NAV_AREA_CLIMB : NAV_AREA_WALKABLE;
}

static void place(NsObject *object, G_GNUC_UNUSED const NsPlacement *placement)
{
    object->surface.area = area_for_motion(object);
}

/* The area follows the motion, unless the designer has chosen another. */
static void edited(NsObject *object, const NsObject *before)
{
    if (object->surface.area == before->surface.area && before->surface.area == area_for_motion(before))
        object->surface.area = area_for_motion(object);
}

static NsObject *read_entry(const NavAsset *asset, size_t index)
{
    static const NsLinkMotion chosen[] = {
        [NAV_MOTION_JUMP] = NS_LINK_JUMP,   [NAV_MOTION_CLIMB] = NS_LINK_CLIMB,
        [NAV_MOTION_WALK] = NS_LINK_WALK,   [NAV_MOTION_TELEPORT] = NS_LINK_TELEPORT,
        [NAV_MOTION_VAULT] = NS_LINK_VAULT, [NAV_MOTION_RIDE] = NS_LINK_WALK};
    const NavMesh *mesh = nav_asset_mesh(asset, 0);
    if (index >= nav_mesh_link_count(mesh) || nav_mesh_link(mesh, index)->kind != NAV_LINK_MANUAL)
        return NULL;
    const NavLink *link = nav_mesh_link(mesh, index);
    const char *name = nav_asset_link_name(asset, link->id);
    NsObject *object = ns_object_new_of_kind(name ? name : _("Link"), &ns_kind_link, NS_SHAPE_LINE);
    NsLinkValues *values = ns_as_editable_link(object);
    take_values(object, link);
    values->apex = link->apex;
    values->motion = chosen[link->motion];
    values->baked_id = link->id + 1;
    return object;
}

static size_t find_entry(const NavAsset *asset, uint64_t reference)
{
    return nav_mesh_find_link(nav_asset_mesh(asset, 0), reference);
}

static void trace(const NsObject *object, double agent_apex, NsLineFunc line, gpointer user)
{
    NavLink link = ns_object_to_link(object, agent_apex);
    ns_trace_link(&link, line, user);
}

const NsKind ns_kind_link = {
    .key = "link",
    .section = "links",
    .label = N_("Link"),
    .noun = N_("link"),
    .icon = "ns-link-symbolic",
    .shapes = NS_SHAPE_BIT(LINE),
    .payload_size = sizeof(NsLinkValues),
    .properties = properties,
    .init = init,
    .check = check,
    .edited = edited,
    .affects_bake = TRUE,
    .is_same_for_all_agents = TRUE,
    .asset_kind = NAV_ITEM_LINK,
    .read_entry = read_entry,
    .find_entry = find_entry,
    .trace = trace,
    .has_own_overlay = TRUE,
    .selected_hint = N_("Drag an end over the ground, or the link to move all of it"),
    .tool = {N_("Draw a Link"), "k",
             N_("Click where the link starts, on or near the navmesh · {Ctrl}: snap off or on"),
             N_("Click where the link ends · {Ctrl}: snap off or on · Esc: cancel"), N_("Draw Link")},
    .place = place,
};
