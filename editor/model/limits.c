#include "model/limits.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/node-rules.h"
#include "model/prefab.h"
#include "model/shape.h"

static gboolean check_total(guint64 total, int limit, const char *things, GError **error)
{
    if (total <= (guint64)limit)
        return TRUE;
    g_set_error(error, NS_ERROR, NS_ERROR_LIMIT, _("the limit for a level is %d %s"), limit, things);
    return FALSE;
}

gboolean ns_check_item_count(guint64 count, GError **error)
{
    return check_total(count, NS_MAX_ITEMS, _("items"), error);
}

gboolean ns_check_nesting(guint64 count, GError **error)
{
    return check_total(count, NS_MAX_NESTING, _("items in prefabs, each counted for every prefab round it"),
                       error);
}

static gboolean check_tally(const NsTally *tally, GError **error)
{
    return check_total(tally->pieces, NS_MAX_PIECES, _("placed shapes and mesh nodes"), error) &&
           check_total(tally->triangles, NS_MAX_TRIANGLES, _("triangles"), error) &&
           check_total(tally->agents, NS_MAX_AGENTS, _("agents, with those of its spawn points"), error) &&
           check_total(tally->points, NS_MAX_ALL_POINTS, _("points of routes, outlines and walls"), error) &&
           check_total(tally->doors, NS_MAX_DOORS, _("doors"), error) &&
           check_total(tally->keys, NS_MAX_KEYS, _("keys"), error) &&
           check_total(tally->lifts, NS_MAX_LIFTS, _("lifts"), error) &&
           check_total(tally->rides, NS_MAX_RIDES, _("rides from one stop of a lift to another"), error) &&
           ns_check_nesting(tally->nesting, error);
}

gboolean ns_forecast_add(NsForecast *forecast, const NsLevel *level, const NsPrefab *prefab, GError **error)
{
    NsTally members = ns_object_tree_get_tally(prefab->level->objects),
            whole = ns_object_tree_get_tally(level->objects);
    members.nesting += prefab->items->len;
    forecast->items += prefab->items->len;
    ns_tally_add(&forecast->tally, &members, 1);
    ns_tally_add(&whole, &forecast->tally, 1);
    return ns_check_item_count(ns_level_get_object_count(level) + forecast->items, error) &&
           check_tally(&whole, error);
}

gboolean ns_level_check_totals(const NsLevel *level, GError **error)
{
    NsTally tally = ns_object_tree_get_tally(level->objects);
    return ns_check_item_count(ns_level_get_object_count(level), error) && check_tally(&tally, error) &&
           check_total(ns_object_tree_get_count(level->cuts), NS_MAX_CUTS, _("cuts"), error);
}

gboolean ns_level_check_limits(const NsLevel *level, GError **error)
{
    if (!ns_level_check_totals(level, error))
        return FALSE;
    if (ns_object_tree_get_count(level->cuts) <= NS_MAX_CUTS_OF_OBJECT)
        return TRUE;
    ns_foreach_in_tree (object, level->pending, NS_ANY_KIND) {
        g_autoptr(GPtrArray) cuts = ns_object_tree_find_overlaps(level->cuts, object->bounds);
        if (cuts->len > NS_MAX_CUTS_OF_OBJECT) {
            g_set_error(error, NS_ERROR, NS_ERROR_LIMIT,
                        _("the limit for one object is %d cuts, and more reach \"%s\"; divide it"),
                        NS_MAX_CUTS_OF_OBJECT, object->name);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ns_object_check_limits(const NsObject *object, GError **error)
{
    if (object->origin)
        return strlen(object->name) <= NS_MAX_MEMBER_NAME ||
               ns_error_invalid(error,
                                _("\"name\", with its instance's, is longer than the limit of %d bytes"),
                                NS_MAX_MEMBER_NAME);
    guint patterns = 0;
    for (guint i = 0; object->rules && i < object->rules->len; i++)
        patterns += ns_object_get_rule(object, i)->kind != NS_RULE_NODE;
    return patterns <= NS_MAX_PATTERNS ||
           ns_error_invalid(error, _("\"nodes\" has more than the limit of %d rules by pattern or material"),
                            NS_MAX_PATTERNS);
}

static gboolean is_within_reach(NavVec3 point)
{
    return fabs(point.x) <= NAV_MAX_PLAN_COORDINATE && fabs(point.z) <= NAV_MAX_PLAN_COORDINATE &&
           fabs(point.y) <= NAV_MAX_HEIGHT;
}

gboolean ns_check_reach(NavBounds bounds, const char *key, GError **error)
{
    if (is_within_reach(bounds.min) && is_within_reach(bounds.max))
        return TRUE;
    return ns_error_invalid(
        error, _("\"%s\" reaches beyond the limit of %.0f km from the origin, or %.0f km in height"), key,
        NAV_MAX_PLAN_COORDINATE / 1000, NAV_MAX_HEIGHT / 1000);
}

gboolean ns_object_check_reach(const NsObject *object, GError **error)
{
    if (!ns_check_reach((NavBounds){object->position, object->position}, "position", error))
        return FALSE;
    if (ns_shape_has_size(object->shape)) {
        NsTransform frame = ns_object_get_frame(object);
        return ns_check_reach(ns_transform_bounds(&frame, ns_object_get_local_bounds(object)), "size", error);
    }
    return object->instance_count == 0 ||
           ns_check_reach(object->bounds, ns_vec3_equal(object->scale, ns_vec3(1, 1, 1)) ? "file" : "scale",
                          error);
}

gboolean ns_object_fail(const NsObject *object, const NavError *cause, GError **error)
{
    if (cause->status == NAV_ERROR_NO_MEMORY || ns_object_check_reach(object, error))
        ns_error_from_nav(error, cause);
    g_prefix_error(error, "%s \"%s\": ", _(object->kind->noun), object->name);
    return FALSE;
}
