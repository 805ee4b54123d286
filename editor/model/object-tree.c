#include "model/object-tree.h"

#include "model/kinds/spawn.h"

enum {
    BRANCH_BITS = 4,
    BRANCHES = 1 << BRANCH_BITS,
    ROOT_SHIFT = 32 - BRANCH_BITS,
};

struct NsObjectTree {
    gatomicrefcount references;
    guint shift; /* of an id's bits that choose a branch here; 0 in a leaf */
    guint count;
    NavBounds bounds;
    NsTally tally;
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

static void add_tally(NsTally *sum, NsTally part)
{
    sum->pieces += part.pieces;
    sum->triangles += part.triangles;
    sum->agents += part.agents;
}

static NsTally tally_object(const NsObject *object)
{
    NsTally tally = {.pieces = object->instance_count, .triangles = object->triangle_count};
    if (ns_as_agent(object))
        tally.agents = ns_as_spawn(object) ? ns_as_spawn(object)->most_alive : 1;
    return tally;
}

static void summarise(NsObjectTree *tree)
{
    tree->count = 0;
    tree->bounds = ns_bounds_empty();
    tree->tally = (NsTally){0};
    for (guint i = 0; i < BRANCHES; i++) {
        guint count = count_in_branch(tree, i);
        if (count == 0)
            continue;
        tree->count += count;
        add_tally(&tree->tally, tree->shift > 0 ? tree->children[i]->tally : tally_object(tree->objects[i]));
        tree->bounds = ns_bounds_union(tree->bounds, tree->shift > 0 ? tree->children[i]->bounds
                                                                     : tree->objects[i]->bounds);
    }
}

static NsObjectTree *set(NsObjectTree *tree, guint shift, NsId id, const NsObject *object)
{
    tree = make_own(tree, shift);
    guint branch = (id >> shift) % BRANCHES;
    if (shift > 0) {
        tree->children[branch] = set(tree->children[branch], shift - BRANCH_BITS, id, object);
    } else {
        g_clear_pointer(&tree->objects[branch], ns_object_unref);
        tree->objects[branch] = object;
    }
    summarise(tree);
    if (tree->count == 0)
        g_clear_pointer(&tree, ns_object_tree_unref);
    return tree;
}

NsObjectTree *ns_object_tree_set(NsObjectTree *tree, NsId id, const NsObject *object)
{
    return set(tree, ROOT_SHIFT, id, object);
}

guint ns_object_tree_get_count(const NsObjectTree *tree)
{
    return tree ? tree->count : 0;
}

NavBounds ns_object_tree_get_bounds(const NsObjectTree *tree)
{
    return tree ? tree->bounds : ns_bounds_empty();
}

NsTally ns_object_tree_get_tally(const NsObjectTree *tree)
{
    return tree ? tree->tally : (NsTally){0};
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
    if (!tree || (filter && !filter(&tree->bounds, user)))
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
    if (!tree || !ns_bounds_overlap(tree->bounds, *bounds))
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
