#include "document/edit/markup.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "model/kinds/link.h"

#define LADDER_DEPTH 0.08
#define HANDHOLD 0.3 /* over the top */

static const NsObject *find(NsDocument *document, NsId id)
{
    return ns_level_find_object(ns_document_get_level(document), id);
}

gboolean ns_edit_points(NsDocument *document, const char *step_name, NsId id, const GArray *points,
                        GError **error)
{
    g_autoptr(NsObject) object = ns_object_copy(find(document, id));
    ns_object_set_points(object, points);
    ns_object_edited(object, find(document, id));
    if (!ns_object_check_points(object, error) || !ns_object_check(object, error))
        return ns_error_prefix(error, object->name);
    ns_edit_replace(document, step_name, g_steal_pointer(&object));
    return TRUE;
}

gboolean ns_edit_remove_point(NsDocument *document, NsId id, guint index, GError **error)
{
    g_autoptr(GArray) points = ns_object_get_points(find(document, id));
    g_return_val_if_fail(ns_object_has_point_list(find(document, id)) && index < points->len, FALSE);
    return ns_edit_points(document, _("Delete Point"), id, g_array_remove_index(points, index), error);
}

void ns_edit_swap_points(NsDocument *document, NsId id, guint index)
{
    g_autoptr(GArray) points = ns_object_get_points(find(document, id));
    g_return_if_fail(index + 1 < points->len);
    NsWaypoint moved = g_array_index(points, NsWaypoint, index);
    g_array_insert_val(g_array_remove_index(points, index), index + 1, moved);
    ns_edit_points(document, _("Reorder Waypoints"), id, points, NULL);
}

void ns_edit_reverse_points(NsDocument *document, NsId id)
{
    g_autoptr(GArray) points = ns_object_get_points(find(document, id));
    g_autoptr(GArray) reversed = ns_points_new();
    for (guint i = points->len; i-- > 0;)
        g_array_append_val(reversed, g_array_index(points, NsWaypoint, i));
    ns_edit_points(document, _("Reverse Direction"), id, reversed, NULL);
}

gboolean ns_edit_wait(NsDocument *document, NsId id, guint index, double seconds, GError **error)
{
    g_autoptr(GArray) points = ns_object_get_points(find(document, id));
    g_return_val_if_fail(index < points->len, FALSE);
    g_array_index(points, NsWaypoint, index).wait = ns_number_tidy(seconds);
    return ns_edit_points(document, _("Change Wait"), id, points, error);
}

gboolean ns_edit_facing(NsDocument *document, NsId id, guint index, double yaw, GError **error)
{
    g_autoptr(GArray) points = ns_object_get_points(find(document, id));
    g_return_val_if_fail(index < points->len, FALSE);
    ns_waypoint_set_facing(&g_array_index(points, NsWaypoint, index), yaw);
    return ns_edit_points(document, _("Change Facing"), id, points, error);
}

static NavVec3 middle_of(const NavVec3 line[2])
{
    return ns_vec3_tidy(ns_vec3_lerp(line[0], line[1], 0.5));
}

void ns_edit_take_over_link(NsDocument *document, const NavLink *generated, gboolean suppress)
{
    const char *const names[2][3] = {{_("Drop"), _("Jump"), _("Vault")},
                                     {_("No Drop"), _("No Jump"), _("No Vault")}};
    g_return_if_fail(generated->kind >= NAV_LINK_DROP && generated->kind <= NAV_LINK_VAULT);
    NsObject *object = ns_object_new_of_kind(names[suppress != FALSE][generated->kind - NAV_LINK_DROP],
                                             &ns_kind_link, NS_SHAPE_LINE);
    NsLinkValues *link = ns_as_editable_link(object);
    link->start = middle_of(generated->start);
    link->end = middle_of(generated->end);
    link->width = ns_number_tidy(
        hypot(generated->start[1].x - generated->start[0].x, generated->start[1].z - generated->start[0].z));
    link->motion = generated->kind == NAV_LINK_VAULT ? NS_LINK_VAULT : NS_LINK_JUMP;
    if (generated->kind == NAV_LINK_VAULT)
        link->apex = ns_number_tidy(generated->apex);
    link->is_two_way = !(generated->flags & NAV_LINK_ONE_WAY);
    link->is_active = !suppress;
    link->replaces_generated = TRUE;
    object->surface.area = generated->area;
    ns_document_begin(document, suppress ? _("Suppress Link") : _("Make Link Manual"));
    ns_edit_add(document, object);
    ns_document_commit(document);
}

static NsObject *make_gap(const NsLadderSite *site, NavVec3 rotation)
{
    NsObject *gap = ns_object_new(_("Gap"), NS_SHAPE_OPENING);
    gap->position = ns_vec3_tidy(ns_vec3_add(site->gap_foot, ns_vec3(0, site->gap_size.y / 2, 0)));
    gap->rotation = rotation;
    gap->size = ns_vec3_tidy(site->gap_size);
    gap->parent = site->railing;
    return gap;
}

void ns_edit_add_ladder(NsDocument *document, const NsLadderSite *site)
{
    double height = site->end.y - site->foot.y + HANDHOLD;
    NsObject *rungs = ns_object_new(_("Ladder"), NS_SHAPE_LADDER);
    rungs->position = ns_vec3_tidy(ns_vec3_add(
        ns_vec3_add_scaled(site->foot, site->outward, LADDER_DEPTH / 2), ns_vec3(0, height / 2, 0)));
    rungs->rotation.y = ns_number_tidy(ns_degrees(atan2(site->outward.x, site->outward.z)));
    rungs->size = ns_vec3_tidy(ns_vec3(NS_LADDER_WIDTH, height, LADDER_DEPTH));
    rungs->parent = site->wall;
    NsId id = rungs->id;

    NsObject *link = ns_object_new_of_kind(_("Climb"), &ns_kind_link, NS_SHAPE_LINE);
    link->parent = id;
    ns_as_editable_link(link)->start = ns_vec3_tidy(site->start);
    ns_as_editable_link(link)->end = ns_vec3_tidy(site->end);
    ns_as_editable_link(link)->motion = NS_LINK_CLIMB;
    link->surface.area = NAV_AREA_CLIMB;

    ns_document_begin(document, _("Add Ladder"));
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_edit_make_name_unique(document, draft, site->wall);
    if (site->railing != site->wall)
        ns_edit_make_name_unique(document, draft, site->railing);
    ns_document_apply(document, "", draft);
    if (site->railing)
        ns_edit_add(document, make_gap(site, rungs->rotation));
    ns_edit_add(document, rungs);
    ns_edit_add(document, link);
    ns_document_select(document, ns_selection_new(&id, 1));
    ns_document_commit(document);
}
