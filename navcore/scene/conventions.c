/* What the names of nodes say of them, by the customs of Unreal, Godot and Unity. */
#include "base/error.h"
#include "base/map.h"
#include "base/numbers.h"

#include <navcore/scene.h>
#include <string.h>

#define ANY_PARENT (NAV_NODE_NONE - 1)
#define SAYS_STATIC (NAV_NODE_STATIC | NAV_NODE_NOT_STATIC)

/* Where the node that a collider replaces is looked for, in order. */
typedef enum Place {
    PLACE_PARENT,
    PLACE_SIBLINGS,
    PLACE_ANYWHERE,
} Place;

/* Part of a name. Its case is ignored. */
typedef struct Text {
    const char *start;
    size_t length;
} Text;

/* A node's name, taken apart. */
typedef struct Name {
    Text stem;  /* without what follows here */
    Text copy;  /* Blender's ".001", or nothing */
    int detail; /* the number after "LOD", or -1 */
    bool is_collider;
    NavOmission omission;
    struct Name *next_sibling, *next_anywhere; /* of the same name */
} Name;

typedef struct Tree {
    NavPool pool;
    NavNode *nodes;
    Name *names;
    size_t count;
} Tree;

/* Whatever the locale. */
static int to_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

static bool starts_with(const char *text, const char *word)
{
    while (*word && to_lower(*text) == *word)
        text++, word++;
    return !*word;
}

/* Cuts off a last word, and the separator before it. */
static bool cut_word(Text *text, const char *word, const char *separators, bool may_be_all)
{
    if (text->length < strlen(word))
        return false;
    size_t rest = text->length - strlen(word);
    if (!starts_with(text->start + rest, word) ||
        (rest == 0 ? !may_be_all : !strchr(separators, text->start[rest - 1])))
        return false;
    text->length = rest - (rest > 0);
    return true;
}

/* Cuts off a word and the digits after it. Returns their value, or -1. */
static int cut_number(Text *text, const char *word, const char *separators)
{
    Text rest = *text;
    int value = 0, scale = 1;
    for (; rest.length > 0 && rest.start[rest.length - 1] >= '0' && rest.start[rest.length - 1] <= '9';
         scale *= 10) {
        if (text->length - rest.length == 8)
            return -1;
        value += scale * (rest.start[--rest.length] - '0');
    }
    if (rest.length == text->length || !cut_word(&rest, word, separators, *word != '\0'))
        return -1;
    *text = rest;
    return value;
}

static Name parse_name(const char *text)
{
    static const char prefixes[][5] = {"ucx_", "ubx_", "usp_", "ucp_"};
    size_t length = strlen(text);
    Name name = {.stem = {text, length}};
    cut_number(&name.stem, "", ".");
    name.copy = (Text){text + name.stem.length, length - name.stem.length};
    if (cut_word(&name.stem, "noimp", "-_", false) || cut_word(&name.stem, "occonly", "-_", false))
        name.omission = NAV_OMISSION_NO_IMPORT;
    else if (cut_word(&name.stem, "navmesh", "-_", true))
        name.omission = NAV_OMISSION_NAVMESH;
    name.is_collider =
        cut_word(&name.stem, "colonly", "-_", false) || cut_word(&name.stem, "convcolonly", "-_", false);
    name.detail = cut_number(&name.stem, "lod", "-_ .");
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (name.stem.length >= 4 && starts_with(name.stem.start, prefixes[i])) {
            name.stem = (Text){name.stem.start + 4, name.stem.length - 4};
            name.is_collider = true;
        }
    }
    return name;
}

static uint64_t hash_text(uint64_t hash, Text text)
{
    for (size_t i = 0; i < text.length; i++)
        hash = nav_hash(hash, (uint64_t)to_lower(text.start[i]));
    return hash;
}

/* The two parts are one text here, so that UCX_Rock.001_00 is of Rock.001. */
static uint64_t make_key(uint32_t parent, Text stem, Text copy)
{
    return hash_text(hash_text(nav_hash(nav_hash(0, parent), 1), stem), copy);
}

/* Of siblings that differ only in their level of detail, the finest stays. A mesh with no number is finer
 * than any but LOD0. */
static bool omit_coarse_levels(Tree *tree)
{
    NavMap finest = {0};
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < tree->count; i++) {
            Name *name = &tree->names[i];
            const NavNode *node = &tree->nodes[i];
            if (name->is_collider || name->omission || (node->flags & NAV_NODE_HIDDEN) ||
                (name->detail < 0 && (!(node->flags & NAV_NODE_HAS_MESH) || !name->stem.length)))
                continue;
            uint64_t key = make_key(node->parent, name->stem, name->copy);
            const Name *best = nav_map_get(&finest, key);
            bool is_coarser = best && name->detail > nav_max_int(best->detail, 0);
            if (round == 0 && !is_coarser && !nav_map_set(&tree->pool, &finest, key, name))
                return false;
            if (round == 1 && is_coarser)
                name->omission = NAV_OMISSION_DETAIL;
        }
    }
    return true;
}

static void hand_down(Tree *tree, bool keeps_navmeshes)
{
    for (size_t i = 0; i < tree->count; i++) {
        NavNode *node = &tree->nodes[i];
        uint32_t own = tree->names[i].omission;
        if (own == NAV_OMISSION_NAVMESH && keeps_navmeshes)
            own = NAV_OMISSION_NONE;
        if (node->flags & SAYS_STATIC)
            own = node->flags & NAV_NODE_STATIC ? NAV_OMISSION_NONE : NAV_OMISSION_NOT_STATIC;
        else if (!own && node->parent != NAV_NODE_NONE)
            own = tree->nodes[node->parent].omission;
        node->omission = own;
    }
}

static bool is_baked(const NavNode *node)
{
    return (node->flags & NAV_NODE_HAS_MESH) && !node->omission && !(node->flags & NAV_NODE_HIDDEN);
}

/* The collider takes over what the designer chose for the node. */
static void replace(NavNode *node, NavNode *collider)
{
    if (collider->area == NAV_NODE_NONE)
        collider->area = node->area;
    if (node->omission == NAV_OMISSION_NOT_STATIC && !(collider->flags & SAYS_STATIC))
        collider->omission = NAV_OMISSION_NOT_STATIC;
    else if (!node->omission && !(node->flags & SAYS_STATIC))
        node->omission = NAV_OMISSION_REPLACED;
}

/* False if no node there has the name. */
static bool replace_named(Tree *tree, const NavMap *named, NavNode *collider, Text stem, Text copy,
                          Place place)
{
    uint64_t key = make_key(place == PLACE_SIBLINGS ? collider->parent : ANY_PARENT, stem, copy);
    if (place == PLACE_PARENT) {
        const Name *above = collider->parent != NAV_NODE_NONE ? &tree->names[collider->parent] : NULL;
        if (!above || make_key(ANY_PARENT, above->stem, above->copy) != key ||
            !(tree->nodes[collider->parent].flags & NAV_NODE_HAS_MESH))
            return false;
        replace(&tree->nodes[collider->parent], collider);
        return true;
    }
    Name *first = nav_map_get(named, key);
    for (Name *found = first; found;) {
        replace(&tree->nodes[found - tree->names], collider);
        Name **next = place == PLACE_SIBLINGS ? &found->next_sibling : &found->next_anywhere;
        found = *next;
        /* All but the first are done with, however many more colliders there are. */
        *next = NULL;
    }
    return first != NULL;
}

static void replace_by_collider(Tree *tree, const NavMap *named, NavNode *collider, const Name *name)
{
    Text unnumbered = name->stem, none = {"", 0};
    cut_number(&unnumbered, "", "_");
    for (Place place = PLACE_PARENT; place <= PLACE_ANYWHERE; place++)
        if (replace_named(tree, named, collider, name->stem, name->copy, place) ||
            replace_named(tree, named, collider, unnumbered, name->copy, place))
            return;
    /* Blender numbers a second collider of one node as it would a copy. */
    if (name->copy.length && !replace_named(tree, named, collider, unnumbered, none, PLACE_PARENT))
        replace_named(tree, named, collider, unnumbered, none, PLACE_SIBLINGS);
}

/* A collider that is itself left out replaces nothing, or there would be a hole. */
static bool replace_by_colliders(Tree *tree)
{
    NavMap named = {0};
    for (size_t i = tree->count; i-- > 0;) {
        Name *name = &tree->names[i];
        if (name->is_collider || !name->stem.length || !(tree->nodes[i].flags & NAV_NODE_HAS_MESH))
            continue;
        uint64_t siblings = make_key(tree->nodes[i].parent, name->stem, name->copy);
        uint64_t anywhere = make_key(ANY_PARENT, name->stem, name->copy);
        name->next_sibling = nav_map_get(&named, siblings);
        name->next_anywhere = nav_map_get(&named, anywhere);
        if (!nav_map_set(&tree->pool, &named, siblings, name) ||
            !nav_map_set(&tree->pool, &named, anywhere, name))
            return false;
    }
    for (size_t i = 0; i < tree->count; i++)
        if (tree->names[i].is_collider && is_baked(&tree->nodes[i]))
            replace_by_collider(tree, &named, &tree->nodes[i], &tree->names[i]);
    return true;
}

static bool apply(Tree *tree)
{
    tree->names = nav_pool_allocate(&tree->pool, tree->count, sizeof *tree->names);
    if (!tree->names)
        return false;
    bool has_levels = false, has_colliders = false, has_ground = false;
    for (size_t i = 0; i < tree->count; i++) {
        tree->names[i] = parse_name(tree->nodes[i].name ? tree->nodes[i].name : "");
        has_levels |= tree->names[i].detail >= 0;
        has_colliders |= tree->names[i].is_collider;
    }
    if (has_levels && !omit_coarse_levels(tree))
        return false;
    hand_down(tree, false);
    for (size_t i = 0; i < tree->count; i++)
        has_ground |= is_baked(&tree->nodes[i]);
    /* A scene that holds only a navmesh was brought in for that. */
    if (!has_ground)
        hand_down(tree, true);
    return !has_colliders || replace_by_colliders(tree);
}

NavStatus nav_nodes_apply_conventions(NavNode *nodes, size_t count, const NavAllocator *allocator,
                                      NavError *error)
{
    for (size_t i = 0; i < count; i++)
        if (nodes[i].parent != NAV_NODE_NONE && nodes[i].parent >= i)
            return nav_fail(error, NAV_ERROR_INVALID, "node %zu does not come after its parent", i);
    Tree tree = {.pool = {.allocator = nav_allocator_or_default(allocator)}, .nodes = nodes, .count = count};
    bool is_done = apply(&tree);
    nav_pool_clear(&tree.pool);
    return is_done ? NAV_OK : nav_fail_memory(error);
}
