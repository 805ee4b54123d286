#include "model/object-tree.h"

#include "model/kinds/door.h"
#include "model/kinds/spawn.h"

enum {
    BRANCH_BITS = 4,
    BRANCHES = 1 << BRANCH_BITS,
    ROOT_SHIFT = 32 - BRANCH_BITS,
};

typedef struct Summary {
    guint count;
    NavBounds bounds;
    NsTally tally;
} Summary;

struct NsObjectTree {
    gatomicrefcount references;
    guint shift; /* of an id's bits that choose a branch here; 0 in a leaf */
    Summary summary;
    union {
        NsObjectTree *children[BRANCHES];
        const NsObject *objects[BRANCHES]; /* in a leaf */
    };
};

NsObjectTree *ns_object_tree_ref(NsObjectTree *tree)
{
    if (tree)
        g_atomic_ref_count_inc(&tree->references);
    return tree;
}

void ns_object_tree_unref(NsObjectTree *tree)
{
    if (!tree || !g_atomic_ref_count_dec(&tree->references))
        return;
    for (guint i = 0; i < BRANCHES; i++) {
        if (tree->shift > 0)
            ns_object_tree_unref(tree->children[i]);
        else if (tree->objects[i])
            ns_object_unref(tree->objects[i]);
    }
    g_free(tree);
}

/* Takes over `tree`, and returns a node with the same contents that nobody else holds. */
static NsObjectTree *make_own(NsObjectTree *tree, guint shift)
{
    if (tree && g_atomic_ref_count_compare(&tree->references, 1))
        return tree;
    NsObjectTree *own = g_new0(NsObjectTree, 1);
    g_atomic_ref_count_init(&own->references);
    own->shift = shift;
    own->summary = tree ? tree->summary : (Summary){.bounds = ns_bounds_empty()};
    for (guint i = 0; tree && i < BRANCHES; i++) {
        if (shift > 0)
            own->children[i] = ns_object_tree_ref(tree->children[i]);
        else if (tree->objects[i])
            own->objects[i] = ns_object_ref(tree->objects[i]);
    }
    ns_object_tree_unref(tree);
    return own;
}

static guint count_in_branch(const NsObjectTree *tree, guint branch)
{
    return tree->shift > 0 ? ns_object_tree_get_count(tree->children[branch]) : tree->objects[branch] != NULL;
}

void ns_tally_add(NsTally *sum, const NsTally *part, int sign)
{
    sum->pieces += sign * part->pieces;
    sum->triangles += sign * part->triangles;
    sum->agents += sign * part->agents;
    sum->points += sign * part->points;
    sum->nesting += sign * part->nesting;
    sum->doors += sign * part->doors;
    sum->keys += sign * part->keys;
    sum->lifts += sign * part->lifts;
    sum->rides += sign * part->rides;
}

static NsTally tally_object(const NsObject *object)
{
    NsTally tally = {.pieces = object->instance_count,
                     .triangles = object->triangle_count,
                     .points = object->points ? object->points->len : 0,
                     .doors = ns_as_door(object) != NULL,
                     .keys = object->kind->is_key,
                     .lifts = object->kind->has_stops};
    tally.rides = tally.lifts * tally.points * (tally.points + 1);
    for (const NsObject *item = object->origin; item; item = item->origin)
        tally.nesting++;
    if (ns_as_agent(object))
        tally.agents = ns_as_spawn(object) ? ns_as_spawn(object)->most_alive : 1;
    return tally;
}

static Summary summarise_branch(const NsObjectTree *tree, guint branch)
{
    if (count_in_branch(tree, branch) == 0)
        return (Summary){.bounds = ns_bounds_empty()};
    if (tree->shift > 0)
        return tree->children[branch]->summary;
    return (Summary){1, tree->objects[branch]->bounds, tally_object(tree->objects[branch])};
}

/* Whether a part that reached a side of the whole no longer does. */
static gboolean has_drawn_back(NavBounds whole, NavBounds before, NavBounds after)
{
    for (int axis = 0; axis < 3; axis++) {
        double min = ns_vec3_axis(whole.min, axis), max = ns_vec3_axis(whole.max, axis);
        if ((ns_vec3_axis(before.min, axis) == min && ns_vec3_axis(after.min, axis) > min) ||
            (ns_vec3_axis(before.max, axis) == max && ns_vec3_axis(after.max, axis) < max))
            return TRUE;
    }
    return FALSE;
}

/* An edit of many items comes here for each, at each depth, so it looks at the other branches only if it
 * must. */
static void update_summary(NsObjectTree *tree, const Summary *before, const Summary *after)
{
    Summary *sum = &tree->summary;
    sum->count += after->count - before->count;
    ns_tally_add(&sum->tally, &after->tally, 1);
    ns_tally_add(&sum->tally, &before->tally, -1);
    if (!has_drawn_back(sum->bounds, before->bounds, after->bounds)) {
        sum->bounds = ns_bounds_union(sum->bounds, after->bounds);
        return;
    }
    sum->bounds = ns_bounds_empty();
    for (guint i = 0; i < BRANCHES; i++)
        if (count_in_branch(tree, i) > 0)
            sum->bounds = ns_bounds_union(sum->bounds, tree->shift > 0 ? tree->children[i]->summary.bounds
                                                                       : tree->objects[i]->bounds);
}

static NsObjectTree *set(NsObjectTree *tree, guint shift, NsId id, const NsObject *object)
{
    tree = make_own(tree, shift);
    guint branch = (id >> shift) % BRANCHES;
    Summary before = summarise_branch(tree, branch);
    if (shift > 0) {
        tree->children[branch] = set(tree->children[branch], shift - BRANCH_BITS, id, object);
    } else {
        g_clear_pointer(&tree->objects[branch], ns_object_unref);
        tree->objects[branch] = object;
    }
    Summary after = summarise_branch(tree, branch);
    update_summary(tree, &before, &after);
    if (tree->summary.count == 0)
        g_clear_pointer(&tree, ns_object_tree_unref);
    return tree;
}

NsObjectTree *ns_object_tree_set(NsObjectTree *tree, NsId id, const NsObject *object)
{
    return set(tree, ROOT_SHIFT, id, object);
}

guint ns_object_tree_get_count(const NsObjectTree *tree)
{
    return tree ? tree->summary.count : 0;
}

NavBounds ns_object_tree_get_bounds(const NsObjectTree *tree)
{
    return tree ? tree->summary.bounds : ns_bounds_empty();
}

NsTally ns_object_tree_get_tally(const NsObjectTree *tree)
{
    return tree ? tree->summary.tally : (NsTally){0};
}

const NsObject *ns_object_tree_find(const NsObjectTree *tree, NsId id)
{
    while (tree && tree->shift > 0)
        tree = tree->children[(id >> tree->shift) % BRANCHES];
    return tree ? tree->objects[id % BRANCHES] : NULL;
}

const NsObject *ns_object_tree_get_at(const NsObjectTree *tree, guint index)
{
    for (guint i = 0; tree && i < BRANCHES; i++) {
        guint count = count_in_branch(tree, i);
        if (index < count)
            return tree->shift > 0 ? ns_object_tree_get_at(tree->children[i], index) : tree->objects[i];
        index -= count;
    }
    return NULL;
}

/* The object with the least id from `least` on. */
static const NsObject *find_from(const NsObjectTree *tree, NsId least)
{
    for (guint i = tree ? (least >> tree->shift) % BRANCHES : BRANCHES; i < BRANCHES; i++, least = 0) {
        const NsObject *found = tree->shift > 0 ? find_from(tree->children[i], least) : tree->objects[i];
        if (found)
            return found;
    }
    return NULL;
}

const NsObject *ns_object_tree_next(const NsObjectTree *tree, const NsKind *kind, NsId *id)
{
    for (const NsObject *object; (object = find_from(tree, *id + 1));) {
        *id = object->id;
        if (kind == NS_ANY_KIND || ns_object_is_of_kind(object, kind))
            return object;
    }
    return NULL;
}

void ns_object_tree_foreach(const NsObjectTree *tree, NsBoundsFilter filter, NsObjectFunc visit,
                            gpointer user)
{
    if (!tree || (filter && !filter(&tree->summary.bounds, user)))
        return;
    for (guint i = 0; i < BRANCHES; i++) {
        if (tree->shift > 0)
            ns_object_tree_foreach(tree->children[i], filter, visit, user);
        else if (tree->objects[i] && (!filter || filter(&tree->objects[i]->bounds, user)))
            visit(tree->objects[i], user);
    }
}

static void add_overlaps(const NsObjectTree *tree, const NavBounds *bounds, GPtrArray *found)
{
    if (!tree || !ns_bounds_overlap(tree->summary.bounds, *bounds))
        return;
    for (guint i = 0; i < BRANCHES; i++) {
        if (tree->shift > 0)
            add_overlaps(tree->children[i], bounds, found);
        else if (tree->objects[i] && ns_bounds_overlap(tree->objects[i]->bounds, *bounds))
            g_ptr_array_add(found, (gpointer)tree->objects[i]);
    }
}

GPtrArray *ns_object_tree_find_overlaps(const NsObjectTree *tree, NavBounds bounds)
{
    GPtrArray *found = g_ptr_array_new();
    add_overlaps(tree, &bounds, found);
    return found;
}

gboolean ns_object_tree_match(const NsObjectTree *a, const NsObjectTree *b, NsObjectMatch match,
                              gpointer user)
{
    static const NsObjectTree empty;
    if (a == b)
        return TRUE;
    gboolean leaf = (a ? a : b)->shift == 0;
    a = a ? a : &empty;
    b = b ? b : &empty;
    for (guint i = 0; i < BRANCHES; i++) {
        if (leaf ? a->objects[i] != b->objects[i] && !match(a->objects[i], b->objects[i], user)
                 : !ns_object_tree_match(a->children[i], b->children[i], match, user))
            return FALSE;
    }
    return TRUE;
}
