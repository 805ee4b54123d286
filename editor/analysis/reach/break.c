/* Dijkstra's search over the parts of the mesh, in which a link is free. A gap costs more than its width, and
 * far more if a ray at knee height cannot cross it. */

#include "analysis/reach/open-list.h"
#include "analysis/reach/parts.h"
#include "base/nav-autoptr.h"
#include "model/pick.h"

/* In agent heights. */
#define GAP_REACH 3.0
#define FAR_GAP_REACH 12.0
#define GAP_COST 1.0
#define WALL_COST 100.0
#define KNEE 0.25
#define FAR_SPARSENESS 16 /* wide gaps need fewer samples, and each sample costs more */
/* Only enough to choose, along an even ledge, the place that is on the way. */
#define DETOUR_COST 0.01

typedef struct Step {
    NsGap gap;
    gboolean is_link, is_ray_cast;
    NsId wall;
    guint next; /* from the same part */
} Step;

typedef struct Search {
    const NsLevel *level;
    const NsParts *parts;
    NavVec3 from, to;
    GArray *steps, *open;
    guint *first_steps, *arrivals; /* by part */
} Search;

static Step *step_at(const Search *search, guint index)
{
    return &g_array_index(search->steps, Step, index);
}

static void add_step(Search *search, NsGap gap, gboolean is_link)
{
    Step step = {
        .gap = gap, .is_link = is_link, .is_ray_cast = is_link, .next = search->first_steps[gap.from]};
    search->first_steps[gap.from] = search->steps->len;
    g_array_append_val(search->steps, step);
}

static NsId find_object_between(const NsLevel *level, NavVec3 a, NavVec3 b)
{
    NsHit hit;
    NsRay ray = {a, ns_vec3_normalize(ns_vec3_sub(b, a))};
    gboolean is_hit =
        !ns_vec3_equal(a, b) && ns_level_pick(level, ray, ns_vec3_distance(a, b), NS_PICK_STATIC, &hit);
    return is_hit ? hit.object->id : 0;
}

/* A gap is open if a line at knee height crosses it: straight, or up and then over. */
static NsId find_wall(const Search *search, const NsGap *gap)
{
    NavVec3 knee = {0, KNEE * search->parts->settings.height, 0};
    NavVec3 low = ns_vec3_add(gap->start.y < gap->end.y ? gap->start : gap->end, knee);
    NavVec3 high = ns_vec3_add(gap->start.y < gap->end.y ? gap->end : gap->start, knee);
    NavVec3 over = {low.x, high.y, low.z};
    NsId wall = find_object_between(search->level, low, high);
    return wall && (find_object_between(search->level, low, over) ||
                    find_object_between(search->level, over, high))
               ? wall
               : 0;
}

static void expand(Search *search, guint part, double cost)
{
    for (guint i = search->first_steps[part]; i != NS_NO_INDEX; i = step_at(search, i)->next) {
        const NsGap *gap = &step_at(search, i)->gap;
        double detour = ns_vec3_distance(search->from, gap->start) +
                        ns_vec3_distance(gap->start, search->to) - ns_vec3_distance(search->from, search->to);
        /* Squared, so that stepping stones are preferred to one jump over them all. */
        double height = search->parts->settings.height, width = ns_vec3_distance(gap->start, gap->end);
        double price =
            width + width * width / (GAP_REACH * height) + GAP_COST * height + DETOUR_COST * detour;
        if (search->arrivals[gap->to] == NS_NO_INDEX)
            ns_open_list_push(search->open, step_at(search, i)->is_link ? cost : cost + price, i);
    }
}

/* Ray casts are slow, so a gap is tested for a wall only when it leaves the open list. */
static void run(Search *search, guint start, guint goal, GCancellable *cancellable)
{
    search->arrivals[start] = 0;
    expand(search, start, 0);
    for (NsOpenItem item; search->arrivals[goal] == NS_NO_INDEX && !g_cancellable_is_cancelled(cancellable) &&
                          ns_open_list_pop(search->open, &item);) {
        Step *step = step_at(search, item.index);
        if (search->arrivals[step->gap.to] != NS_NO_INDEX)
            continue;
        gboolean is_new = !step->is_ray_cast;
        step->is_ray_cast = TRUE;
        if (is_new)
            step->wall = find_wall(search, &step->gap);
        if (is_new && step->wall) {
            ns_open_list_push(search->open, item.key + WALL_COST * search->parts->settings.height,
                              item.index);
        } else {
            search->arrivals[step->gap.to] = item.index;
            expand(search, step->gap.to, item.key);
        }
    }
}

static void add_gaps(Search *search, double reach, double sparseness, GCancellable *cancellable)
{
    g_autoptr(GArray) gaps =
        ns_parts_list_gaps(search->parts, reach * search->parts->settings.height, sparseness, cancellable);
    for (guint i = 0; i < gaps->len; i++)
        add_step(search, g_array_index(gaps, NsGap, i), FALSE);
}

static void add_steps(Search *search, GCancellable *cancellable)
{
    const NsParts *parts = search->parts;
    add_gaps(search, GAP_REACH, 1, cancellable);
    add_gaps(search, FAR_GAP_REACH, FAR_SPARSENESS, cancellable);
    for (guint i = 0; i < parts->crossings->len; i++) {
        const NsCrossing *crossing = &g_array_index(parts->crossings, NsCrossing, i);
        add_step(
            search,
            (NsGap){.from = parts->polygons[crossing->from].part, .to = parts->polygons[crossing->to].part},
            TRUE);
    }
}

GArray *ns_find_breaks(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 from, NavVec3 to,
                       GCancellable *cancellable)
{
    GArray *breaks = g_array_new(FALSE, FALSE, sizeof(NsBreak));
    g_autoptr(NsParts) parts = ns_parts_new(mesh, filter);
    NavPoint first, last;
    if (!nav_query_snap(parts->query, from, NS_SNAP_DISTANCE, &first) ||
        !nav_query_snap(parts->query, to, NS_SNAP_DISTANCE, &last) ||
        nav_query_reachable(parts->query, first, last))
        return breaks;
    guint start = parts->polygons[ns_parts_get_index(parts, first.polygon)].part;
    guint goal = parts->polygons[ns_parts_get_index(parts, last.polygon)].part;
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_autoptr(GArray) open = ns_open_list_new();
    g_autofree guint *first_steps = g_new(guint, parts->part_count);
    g_autofree guint *arrivals = g_new(guint, parts->part_count);
    for (guint i = 0; i < parts->part_count; i++)
        first_steps[i] = arrivals[i] = NS_NO_INDEX;

    Search search = {level, parts, first.position, last.position, steps, open, first_steps, arrivals};
    add_steps(&search, cancellable);
    add_step(&search, ns_parts_find_gap(parts, first, last), FALSE);
    run(&search, start, goal, cancellable);
    for (guint part = goal; part != start && arrivals[goal] != NS_NO_INDEX;) {
        const Step *step = step_at(&search, arrivals[part]);
        NsBreak gap = {step->gap.start, step->gap.end, step->wall};
        if (!step->is_link)
            g_array_prepend_val(breaks, gap);
        part = step->gap.from;
    }
    return breaks;
}
