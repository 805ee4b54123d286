#include "analysis/markup-preview.h"

#include <glib/gi18n.h>

#include "analysis/reach/times.h"
#include "base/class.h"
#include "base/nav-autoptr.h"
#include "base/number.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "model/references.h"
#include "model/wireframe.h"
#include "nav/ribbons.h"

struct _NsMarkupPreview {
    GObject parent_instance;
    NsLevel *level;
    double apex;
    NavMesh *baked, *carved;
    NavCarver *carver;
    NsLevel *carved_for; /* whose obstacles the carver has */
    GArray *links;
    GArray *ribbons;   /* NULL until asked for */
    GHashTable *walks; /* by route */
};

G_DEFINE_FINAL_TYPE(NsMarkupPreview, ns_markup_preview, G_TYPE_OBJECT)

static guint changed_signal;

static void clear_leg(gpointer leg)
{
    g_array_unref(((NsLeg *)leg)->line);
}

static void free_walk(gpointer walk)
{
    g_array_unref(((NsRouteWalk *)walk)->legs);
    g_free(walk);
}

static double time_path(const NavPath *path)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    double seconds = nav_path_length(path) / NS_WALK_SPEED;
    for (size_t i = 0; i < nav_path_link_count(path); i++) {
        const NavPathLink *step = nav_path_link(path, i);
        NavVec3 from = corners[step->corner], to = corners[step->corner + 1];
        seconds += ns_link_get_seconds(&step->link, from, to) - ns_vec3_distance(from, to) / NS_WALK_SPEED;
    }
    return seconds;
}

static gboolean is_on_mesh(NavQuery *query, NavPath *scratch, NavVec3 point)
{
    nav_query_path(query, point, point, NS_SNAP_DISTANCE, scratch, NULL);
    return nav_path_status(scratch) != NAV_PATH_INVALID;
}

static void add_leg(NsRouteWalk *walk, NavQuery *query, NavPath *path, const GArray *points, guint from,
                    guint to)
{
    NsLeg leg = {g_array_new(FALSE, FALSE, sizeof(NavVec3)), from, to, .at_fault = to};
    const NavVec3 ends[] = {ns_point_at(points, from), ns_point_at(points, to)};
    if (walk->is_straight)
        g_array_append_vals(leg.line, ends, 2);
    else if (nav_query_path(query, ends[0], ends[1], NS_SNAP_DISTANCE, path, NULL) == NAV_OK)
        ns_path_get_line(path, leg.line, NULL);
    leg.is_walkable = walk->is_straight || nav_path_status(path) == NAV_PATH_COMPLETE;
    walk->length += walk->is_straight ? ns_vec3_distance(ends[0], ends[1]) : nav_path_length(path);
    walk->seconds +=
        (walk->is_straight ? ns_vec3_distance(ends[0], ends[1]) / NS_WALK_SPEED : time_path(path)) +
        g_array_index(points, NsWaypoint, from).wait;
    if (!leg.is_walkable && nav_path_status(path) == NAV_PATH_INVALID && !is_on_mesh(query, path, ends[0]))
        leg.at_fault = from;
    g_array_append_val(walk->legs, leg);
}

static NsRouteWalk *walk_route(NavQuery *query, NavPath *path, const NsObject *route, gboolean is_straight)
{
    NsRouteWalk *walk = g_new0(NsRouteWalk, 1);
    walk->is_straight = is_straight;
    guint last = route->points->len - 1;
    walk->legs = g_array_new(FALSE, FALSE, sizeof(NsLeg));
    g_array_set_clear_func(walk->legs, clear_leg);
    for (guint i = 0; i < last; i++)
        add_leg(walk, query, path, route->points, i, i + 1);
    for (guint i = last; i > 0 && ns_as_route(route)->mode == NAV_ROUTE_PING_PONG; i--)
        add_leg(walk, query, path, route->points, i, i - 1);
    if (last == 0 || ns_as_route(route)->mode == NAV_ROUTE_LOOP ||
        ns_as_route(route)->mode == NAV_ROUTE_RANDOM)
        add_leg(walk, query, path, route->points, last, 0);
    for (guint i = walk->legs->len; i-- > 0;)
        if (!g_array_index(walk->legs, NsLeg, i).is_walkable)
            walk->first_broken = &g_array_index(walk->legs, NsLeg, i);
    return walk;
}

/* Keeps the walks of routes that are the very same in `before`, which may be NULL. */
static void walk_routes(NsMarkupPreview *self, const NsLevel *before)
{
    g_autoptr(GHashTable) old = self->walks;
    g_autoptr(GPtrArray) routes = ns_level_list_markup(self->level, &ns_kind_route);
    NavFilter filter = ns_level_get_filter(self->level);
    self->walks = g_hash_table_new_full(NULL, NULL, NULL, free_walk);
    if (routes->len == 0 || !self->carved)
        return;
    g_autoptr(NavQuery) query = ns_query_new(self->carved, &filter);
    g_autoptr(NavPath) path = ns_path_new();
    for (guint i = 0; i < routes->len; i++) {
        const NsObject *route = routes->pdata[i];
        gpointer key = GUINT_TO_POINTER(route->id), walk = NULL;
        gboolean is_straight = ns_level_is_route_straight(self->level, route->id);
        if (before && ns_level_find_object(before, route->id) == route &&
            ns_level_is_route_straight(before, route->id) == is_straight)
            g_hash_table_steal_extended(old, key, NULL, &walk);
        g_hash_table_insert(self->walks, key, walk ? walk : walk_route(query, path, route, is_straight));
    }
}

/* What cannot be carved is shown as baked. */
static NavMesh *carve(NsMarkupPreview *self)
{
    g_autoptr(NsLevel) before = g_steal_pointer(&self->carved_for);
    if (!self->carver)
        self->carver = ns_carver_new();
    NavMesh *carved = ns_level_carve(self->carver, before, self->level, self->baked, NULL);
    if (carved)
        self->carved_for = ns_level_ref(self->level);
    else
        g_clear_pointer(&self->carver, nav_carver_destroy);
    return carved ? carved : nav_mesh_ref(self->baked);
}

void ns_markup_preview_update(NsMarkupPreview *self, const NsLevel *level, guint agent_type, NavMesh *baked)
{
    double apex = ns_level_get_settings(level, agent_type).jump_apex;
    if (baked == self->baked && apex == self->apex && ns_level_shares_markup(self->level, level))
        return;
    g_autoptr(NsLevel) before = self->level;
    g_autoptr(NavMesh) old_baked = self->baked;
    g_autoptr(NavMesh) old_carved = self->carved;
    g_array_unref(self->links);
    self->level = ns_level_ref(level);
    self->apex = apex;
    self->links = ns_level_list_links(level, agent_type);
    self->baked = nav_mesh_ref(baked);
    self->carved = baked ? carve(self) : NULL;
    if (self->carved != old_carved)
        g_clear_pointer(&self->ribbons, g_array_unref);
    walk_routes(self,
                before && self->carved == old_carved && ns_level_areas_equal(before, level) ? before : NULL);
    g_signal_emit(self, changed_signal, 0);
}

static void ns_markup_preview_finalize(GObject *object)
{
    NsMarkupPreview *self = NS_MARKUP_PREVIEW(object);
    g_clear_pointer(&self->level, ns_level_unref);
    g_clear_pointer(&self->carved_for, ns_level_unref);
    nav_mesh_unref(self->baked);
    nav_mesh_unref(self->carved);
    nav_carver_destroy(self->carver);
    g_array_unref(self->links);
    g_clear_pointer(&self->ribbons, g_array_unref);
    g_hash_table_unref(self->walks);
    G_OBJECT_CLASS(ns_markup_preview_parent_class)->finalize(object);
}

static void ns_markup_preview_class_init(NsMarkupPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_markup_preview_finalize;
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

static void ns_markup_preview_init(NsMarkupPreview *self)
{
    self->links = g_array_new(FALSE, FALSE, sizeof(NsLevelLink));
    self->walks = g_hash_table_new(NULL, NULL);
}

NsMarkupPreview *ns_markup_preview_new(void)
{
    return g_object_new(NS_TYPE_MARKUP_PREVIEW, NULL);
}

NavMesh *ns_markup_preview_get_mesh(NsMarkupPreview *self)
{
    return self->carved;
}

const GArray *ns_markup_preview_get_links(NsMarkupPreview *self)
{
    return self->links;
}

const GArray *ns_markup_preview_get_ribbons(NsMarkupPreview *self)
{
    if (!self->ribbons)
        self->ribbons = ns_list_ribbons(self->carved);
    return self->ribbons;
}

size_t ns_markup_preview_find_link(NsMarkupPreview *self, const NsLevelLink *link)
{
    size_t index = self->carved ? nav_mesh_find_link(self->carved, link->link.id) : SIZE_MAX;
    for (int k = 0; k < 2 && index != SIZE_MAX; k++) {
        const NavLink *baked = nav_mesh_link(self->carved, index);
        if (!ns_vec3_equal(baked->start[k], link->link.start[k]) ||
            !ns_vec3_equal(baked->end[k], link->link.end[k]))
            index = SIZE_MAX;
    }
    return index;
}

const NsRouteWalk *ns_markup_preview_get_walk(NsMarkupPreview *self, NsId route)
{
    return g_hash_table_lookup(self->walks, GUINT_TO_POINTER(route));
}

static char *describe_walk(const NsRouteWalk *walk)
{
    const NsLeg *broken = walk->first_broken;
    if (broken && broken->line->len == 0)
        return g_strdup_printf(_("Waypoint %u is off the navmesh"), broken->at_fault + 1);
    if (broken)
        return g_strdup_printf(_("No way from %u to %u"), broken->from + 1, broken->to + 1);
    return g_strdup_printf(_("%s m in %s s"), ns_number_format_rounded(walk->length, 1).text,
                           ns_number_format_rounded(walk->seconds, 1).text);
}

char *ns_markup_preview_describe(NsMarkupPreview *self, const NsObject *object, gboolean *is_sound)
{
    const NsRouteWalk *walk = ns_markup_preview_get_walk(self, object->id);
    *is_sound = !walk || !walk->first_broken;
    if (walk)
        return describe_walk(walk);
    for (guint i = 0; ns_as_link(object) && i < self->links->len; i++) {
        const NsLevelLink *link = &g_array_index(self->links, NsLevelLink, i);
        size_t index = link->object->id == object->id ? ns_markup_preview_find_link(self, link) : SIZE_MAX;
        const char *fault = index == SIZE_MAX
                                ? NULL
                                : ns_describe_link_faults(object, nav_mesh_link_faults(self->carved, index));
        *is_sound = !fault;
        if (fault)
            return g_strdup_printf(_("Not usable: %s"), fault);
    }
    return NULL;
}
