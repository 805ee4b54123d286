#include "tools/height-cut.h"

#include "base/number.h"
#include "model/walls.h"
#include "tools/building.h"

#define NEW_STOREY_SHARE 1.5 /* in agent heights: the rise to a new storey where no wall gives one */

GArray *ns_toolbox_list_storeys(NsToolbox *self)
{
    return ns_find_storeys(ns_markup_preview_get_mesh(self->preview));
}

double ns_toolbox_get_storey_reach(NsToolbox *box)
{
    return NS_PLAN_CUT_SHARE * ns_toolbox_agent(box).height / 3;
}

int ns_toolbox_find_storey(NsToolbox *self, const GArray *storeys)
{
    return ns_storeys_find_nearest(storeys, self->floor_height, ns_toolbox_get_storey_reach(self));
}

double ns_toolbox_get_floor_height(NsToolbox *self)
{
    return self->cut ? self->floor_height : 0;
}

static double find_first_floor(NsToolbox *box)
{
    g_autoptr(GArray) storeys = ns_toolbox_list_storeys(box);
    NavBounds level = ns_level_get_bounds(ns_toolbox_level(box));
    if (storeys->len > 0)
        return ns_storeys_get_floor(storeys, ns_storeys_find_ground(storeys));
    return ns_bounds_is_empty(level) ? 0 : CLAMP(0, level.min.y, level.max.y);
}

void ns_toolbox_place_cut(NsToolbox *box)
{
    NavBounds level = ns_level_get_bounds(ns_toolbox_level(box));
    if (box->has_floor && box->floor_height + box->cut_height > level.min.y &&
        box->floor_height < level.max.y + box->cut_height)
        return;
    g_object_set(box, "floor-height", find_first_floor(box), NULL);
}

static int compare_heights(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The commonest height at which the things that the plan's cut goes through end, or NAN. A room that is
 * stacked on a room has its slab on those walls, and so its floor that much higher. */
static double find_wall_tops(NsToolbox *box)
{
    double plane = box->floor_height + NS_PLAN_CUT_SHARE * ns_toolbox_agent(box).height, commonest = NAN;
    g_autoptr(GArray) tops = g_array_new(FALSE, FALSE, sizeof(double));
    ns_foreach_object (object, ns_toolbox_level(box)) {
        double slab = ns_object_has_walls(object) ? ns_walls_get_floor(object) + object->size.y / 2 : 0;
        for (guint i = 0; i < object->instance_count; i++) {
            const NsInstance *instance = &object->instances[i];
            double top = round((instance->bounds.max.y + slab) * 1000) / 1000;
            if (instance->is_static && instance->bounds.min.y < plane && instance->bounds.max.y > plane)
                g_array_append_val(tops, top);
        }
    }
    g_array_sort(tops, compare_heights);
    for (guint i = 0, run = 0, longest = 0; i < tops->len; i++) {
        run = i > 0 && g_array_index(tops, double, i) == g_array_index(tops, double, i - 1) ? run + 1 : 1;
        if (run > longest) {
            longest = run;
            commonest = g_array_index(tops, double, i);
        }
    }
    return commonest;
}

static double find_new_floor(NsToolbox *box)
{
    double tops = find_wall_tops(box);
    if (!isnan(tops))
        return tops;
    NavBounds level = ns_level_get_bounds(ns_toolbox_level(box));
    gboolean is_in_the_air = box->floor_height > level.max.y + ns_toolbox_get_storey_reach(box);
    return box->floor_height + (is_in_the_air ? 0 : NEW_STOREY_SHARE * ns_toolbox_agent(box).height);
}

static gboolean spans_storeys(const NsToolClass *tool)
{
    return tool == &ns_line_tool || tool == &ns_lift_tool || tool == &ns_ruler_tool;
}

void ns_toolbox_step_storey(NsToolbox *self, int steps)
{
    if (!spans_storeys(self->tool->class))
        ns_toolbox_cancel(self);
    if (!self->cut)
        g_object_set(self, "height-cut", TRUE, NULL);
    g_autoptr(GArray) storeys = ns_toolbox_list_storeys(self);
    double next = NAN, way = steps > 0 ? 1 : -1;
    for (int i = 0; i < (int)storeys->len; i++) {
        double floor = ns_storeys_get_floor(storeys, i);
        if (way * (floor - self->floor_height) > ns_toolbox_get_storey_reach(self) &&
            (isnan(next) || way * floor < way * next))
            next = floor;
    }
    /* Walls may stand on the ground's grid, with no floor under them yet. */
    if (isnan(next))
        next = steps > 0 ? find_new_floor(self) : MIN(self->floor_height, find_first_floor(self));
    g_object_set(self, "floor-height", ns_number_tidy(next), NULL);
    if (self->is_busy)
        ns_toolbox_refresh(self);
}

void ns_toolbox_show_height(NsToolbox *self, double height)
{
    double reach = ns_toolbox_get_storey_reach(self), floor = -INFINITY;
    if (!self->cut || (height > self->floor_height - reach && height < ns_toolbox_get_cut_height(self)))
        return;
    g_autoptr(GArray) storeys = ns_toolbox_list_storeys(self);
    for (int i = 0; i < (int)storeys->len; i++)
        if (ns_storeys_get_floor(storeys, i) < height + reach)
            floor = MAX(floor, ns_storeys_get_floor(storeys, i));
    /* A ledge between two storeys would be cut away from the lower. */
    g_object_set(self, "floor-height", ns_number_tidy(height < floor + self->cut_height ? floor : height),
                 NULL);
}

static gboolean is_drawn(const NsObject *object, gpointer box)
{
    return ns_toolbox_is_shown(box, object);
}

/* Only by what the cut would take away. Faces do not show from behind. */
static gboolean is_covered(NsToolbox *box, NavVec3 feet, NavVec3 eye)
{
    NavVec3 head = ns_vec3_add(feet, ns_vec3(0, box->cut_height, 0));
    NsRay ray = {eye, ns_vec3_normalize(ns_vec3_sub(head, eye))};
    NsRay up = {head, {0, 1, 0}};
    NsHit hit;
    return eye.y > head.y &&
           (ns_level_pick_filtered(ns_toolbox_level(box), ray, ns_vec3_distance(eye, head),
                                   NS_PICK_STATIC | NS_PICK_FRONT_FACES | NS_PICK_SHOWN_PARTS, is_drawn, box,
                                   &hit) ||
            ns_level_pick_filtered(ns_toolbox_level(box), up, eye.y - head.y,
                                   NS_PICK_STATIC | NS_PICK_FRONT_FACES | NS_PICK_SHOWN_PARTS, is_drawn, box,
                                   &hit));
}

/* On stairs the cut moves in stages, since each move slices the level again. On level ground it catches up.
 */
static void follow_feet(NsToolbox *box, NsCutFollower *follower, NavVec3 feet)
{
    double reach = ns_toolbox_get_storey_reach(box);
    if (!follower->is_following || fabs(feet.y - box->floor_height) > reach ||
        (fabs(feet.y - box->floor_height) > 1e-3 && fabs(feet.y - follower->level_at.y) < 1e-3 &&
         ns_plan_distance(feet, follower->level_at) > 2 * reach))
        g_object_set(box, "floor-height", round(feet.y * 1000) / 1000 + 0.0, NULL);
    if (!follower->is_following || fabs(feet.y - follower->level_at.y) >= 1e-3)
        follower->level_at = feet;
    follower->is_following = TRUE;
}

void ns_toolbox_follow_with_cut(NsToolbox *self, NsCutFollower *follower, NavVec3 feet, const NavVec3 *eye)
{
    gboolean covered = eye && is_covered(self, feet, *eye), turns_on = covered && !follower->was_covered;
    follower->was_covered = covered;
    follower->has_turned_on &= self->cut;
    if (self->cut || turns_on)
        follow_feet(self, follower, feet);
    else
        follower->is_following = FALSE;
    if (self->cut ? follower->has_turned_on && !covered : turns_on) {
        follower->has_turned_on = turns_on;
        g_object_set(self, "height-cut", turns_on, NULL);
    }
}

void ns_toolbox_stop_following(NsToolbox *self, NsCutFollower *follower)
{
    gboolean turns_off = follower->has_turned_on && self->cut;
    *follower = (NsCutFollower){0};
    if (turns_off)
        g_object_set(self, "height-cut", FALSE, NULL);
}
