/* Dijkstra's search over the parts of the mesh, in which a link is free. A gap costs more than its width, and
 * more again if a ray at knee height cannot cross it. */

#include "analysis/reach/open-list.h"
#include "analysis/reach/parts.h"
#include "base/nav-autoptr.h"
#include "model/pick.h"

/* In agent heights. */
#define GAP_REACH 3.0
#define FAR_GAP_REACH 12.0
#define GAP_COST 1.0
#define WALL_COST 4.0
#define KNEE 0.25
#define FAR_SPARSENESS 16 /* wide gaps need fewer samples, and each sample costs more */
/* Only enough to choose, along an even ledge, the place that is on the way. */
#define DETOUR_COST 0.01

typedef struct Step {
    NsGap gap;
    double price; /* 0 for a link; with that of its wall, once the ray is cast */
    gboolean is_ray_cast;
    NsId wall;
    guint next[2]; /* from the same part, and to the same part */
} Step;

typedef struct Search {
    const NsLevel *level;
    const NsParts *parts;
    NavVec3 from, to;
    GCancellable *cancellable;
    GArray *steps;
    guint *first_steps[2]; /* by part */
} Search;

/* The cheapest ways from one part or, backward, to it. */
typedef struct Tree {
    guint *arrivals; /* by part, a step */
    double *costs;
} Tree;

static void tree_clear(Tree *tree)
{
    g_free(tree->arrivals);
    g_free(tree->costs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tree, tree_clear)

static Step *step_at(const Search *search, guint index)
{
    return &g_array_index(search->steps, Step, index);
}

static double price_gap(const Search *search, const NsGap *gap)
{
    double detour = ns_vec3_distance(search->from, gap->start) + ns_vec3_distance(gap->start, search->to) -
                    ns_vec3_distance(search->from, search->to);
    /* Squared, so that stepping stones are preferred to one jump over them all. */
    double height = search->parts->settings.height, width = ns_vec3_distance(gap->start, gap->end);
    return width + width * width / (GAP_REACH * height) + GAP_COST * height + DETOUR_COST * MAX(detour, 0);
}

static void add_step(Search *search, NsGap gap, gboolean is_link)
{
    Step step = {.gap = gap,
                 .price = is_link ? 0 : price_gap(search, &gap),
                 .is_ray_cast = is_link,
                 .next = {search->first_steps[0][gap.from], search->first_steps[1][gap.to]}};
    search->first_steps[0][gap.from] = search->first_steps[1][gap.to] = search->steps->len;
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

/* Ray casts are slow, so a gap is tested for a wall only when it leaves an open list. It goes back there if
 * it turns out dearer, which gives TRUE. */
static gboolean defer_for_wall(const Search *search, GArray *open, NsOpenItem item)
{
    Step *step = step_at(search, item.index);
    if (step->is_ray_cast)
        return FALSE;
    step->is_ray_cast = TRUE;
    step->wall = find_wall(search, &step->gap);
    if (!step->wall)
        return FALSE;
    step->price += WALL_COST * search->parts->settings.height;
    ns_open_list_push(open, item.key + WALL_COST * search->parts->settings.height, item.index);
    return TRUE;
}

static guint get_head(const Step *step, gboolean is_backward)
{
    return is_backward ? step->gap.from : step->gap.to;
}

static void expand(const Search *search, Tree *tree, GArray *open, guint part, gboolean is_backward)
{
    for (guint i = search->first_steps[is_backward][part]; i != NS_NO_INDEX;
         i = step_at(search, i)->next[is_backward])
        if (isinf(tree->costs[get_head(step_at(search, i), is_backward)]))
            ns_open_list_push(open, tree->costs[part] + step_at(search, i)->price, i);
}

/* It goes on until it has reached `goal` and twice its cost. It looks for walls only until the first of
 * those. */
static Tree grow_tree(const Search *search, guint root, guint goal, gboolean is_backward)
{
    guint count = search->parts->part_count;
    Tree tree = {ns_new_indices(count), g_new(double, count)};
    g_autoptr(GArray) open = ns_open_list_new();
    for (guint i = 0; i < count; i++)
        tree.costs[i] = i == root ? 0 : INFINITY;
    expand(search, &tree, open, root, is_backward);
    for (NsOpenItem item; !g_cancellable_is_cancelled(search->cancellable) && ns_open_list_pop(open, &item) &&
                          item.key <= 2 * tree.costs[goal];) {
        guint part = get_head(step_at(search, item.index), is_backward);
        if (!isinf(tree.costs[part]) || (isinf(tree.costs[goal]) && defer_for_wall(search, open, item)))
            continue;
        tree.arrivals[part] = item.index;
        tree.costs[part] = item.key;
        expand(search, &tree, open, part, is_backward);
    }
    return tree;
}

/* By the cost of the cheapest way over each. A gap that leads no nearer to the goal is left out. */
static void rank_gaps(const Search *search, const Tree *forward, const Tree *backward,
                      gboolean (*consider)(const NsGap *gap, gpointer user), gpointer user)
{
    g_autoptr(GArray) open = ns_open_list_new();
    for (guint i = 0; i < search->steps->len; i++) {
        const Step *step = step_at(search, i);
        guint from = step->gap.from, to = step->gap.to;
        if (forward->costs[from] < forward->costs[to] && backward->costs[to] < backward->costs[from])
            ns_open_list_push(open, forward->costs[from] + step->price + backward->costs[to], i);
    }
    for (NsOpenItem item; !g_cancellable_is_cancelled(search->cancellable) && ns_open_list_pop(open, &item);)
        if (step_at(search, item.index)->price > 0 && !defer_for_wall(search, open, item) &&
            !consider(&step_at(search, item.index)->gap, user))
            return;
}

static void add_gaps(Search *search, double reach, double sparseness)
{
    g_autoptr(GArray) gaps = ns_parts_list_gaps(search->parts, reach * search->parts->settings.height,
                                                sparseness, search->cancellable);
    for (guint i = 0; i < gaps->len; i++)
        add_step(search, g_array_index(gaps, NsGap, i), FALSE);
}

static void add_steps(Search *search)
{
    const NsParts *parts = search->parts;
    add_gaps(search, GAP_REACH, 1);
    add_gaps(search, FAR_GAP_REACH, FAR_SPARSENESS);
    for (guint i = 0; i < parts->crossings->len; i++) {
        const NsCrossing *crossing = &g_array_index(parts->crossings, NsCrossing, i);
        add_step(
            search,
            (NsGap){.from = parts->polygons[crossing->from].part, .to = parts->polygons[crossing->to].part},
            TRUE);
    }
}

GArray *ns_parts_find_breaks(const NsParts *parts, const NsLevel *level, NavPoint from, NavPoint to,
                             gboolean (*consider)(const NsGap *gap, gpointer user), gpointer user,
                             GCancellable *cancellable)
{
    guint start = ns_parts_get_part(parts, from.polygon), goal = ns_parts_get_part(parts, to.polygon);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_autofree guint *first_steps = ns_new_indices(2 * (gsize)parts->part_count);
    Search search = {level,
                     parts,
                     from.position,
                     to.position,
                     cancellable,
                     steps,
                     {first_steps, first_steps + parts->part_count}};
    add_steps(&search);
    add_step(&search, ns_parts_find_gap(parts, from, to), FALSE);
    g_auto(Tree) forward = grow_tree(&search, start, goal, FALSE);
    GArray *breaks = g_array_new(FALSE, FALSE, sizeof(NsBreak));
    for (guint part = goal; forward.arrivals[part] != NS_NO_INDEX;) {
        const Step *step = step_at(&search, forward.arrivals[part]);
        NsBreak gap = {step->gap.start, step->gap.end, step->wall};
        if (step->price > 0)
            g_array_prepend_val(breaks, gap);
        part = step->gap.from;
    }
    if (consider) {
        g_auto(Tree) backward = grow_tree(&search, goal, start, TRUE);
        rank_gaps(&search, &forward, &backward, consider, user);
    }
    return breaks;
}

GArray *ns_find_breaks(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 from, NavVec3 to,
                       GCancellable *cancellable)
{
    g_autoptr(NsParts) parts = ns_parts_new(mesh, filter);
    NavPoint first, last;
    if (!nav_query_snap(parts->query, from, NS_SNAP_DISTANCE, &first) ||
        !nav_query_snap(parts->query, to, NS_SNAP_DISTANCE, &last) ||
        nav_query_reachable(parts->query, first, last))
        return g_array_new(FALSE, FALSE, sizeof(NsBreak));
    return ns_parts_find_breaks(parts, level, first, last, NULL, NULL, cancellable);
}
