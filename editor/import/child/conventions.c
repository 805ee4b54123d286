#include "import/child/conventions.h"

#include <string.h>

#define ANY_PARENT (NS_MODEL_NONE - 1)

/* Where the node that a collider replaces is looked for, in order. */
typedef enum Place {
    PLACE_PARENT,
    PLACE_SIBLINGS,
    PLACE_ANYWHERE,
} Place;

/* A node's name, in lower case and taken apart. */
typedef struct Name {
    char *stem;       /* without what follows here */
    const char *copy; /* Blender's ".001", or nothing */
    int detail;       /* the number after "LOD", or -1 */
    gboolean is_collider;
    NsOmission omission;
} Name;

typedef struct Tree {
    NsReplyNode *nodes;
    Name *names;
    uint32_t count;
} Tree;

static gsize count_last_digits(const char *text)
{
    gsize length = strlen(text), count = 0;
    while (count < length && g_ascii_isdigit(text[length - 1 - count]))
        count++;
    return count;
}

/* Cuts off a last word, and the separator before it. */
static gboolean cut_word(char *text, const char *word, const char *separators, gboolean may_be_all)
{
    gsize rest = strlen(text) - strlen(word);
    if (!g_str_has_suffix(text, word) || (rest == 0 ? !may_be_all : !strchr(separators, text[rest - 1])))
        return FALSE;
    text[rest - (rest > 0)] = '\0';
    return TRUE;
}

/* Cuts off a word and the digits after it. Returns their value, or -1. */
static int cut_number(char *text, const char *word, const char *separators)
{
    gsize count = count_last_digits(text);
    if (count == 0 || count > 8)
        return -1;
    g_autofree char *digits = g_strdup(text + strlen(text) - count);
    g_autofree char *whole = g_strconcat(word, digits, NULL);
    return cut_word(text, whole, separators, *word != '\0') ? (int)g_ascii_strtoll(digits, NULL, 10) : -1;
}

static Name parse_name(const char *text)
{
    static const char *const prefixes[] = {"ucx_", "ubx_", "usp_", "ucp_"};
    Name name = {.stem = g_ascii_strdown(text, -1), .copy = ""};
    if (cut_number(name.stem, "", ".") >= 0)
        name.copy = text + strlen(name.stem);
    if (cut_word(name.stem, "noimp", "-_", FALSE) || cut_word(name.stem, "occonly", "-_", FALSE))
        name.omission = NS_OMISSION_NO_IMPORT;
    else if (cut_word(name.stem, "navmesh", "-_", TRUE))
        name.omission = NS_OMISSION_NAVMESH;
    name.is_collider =
        cut_word(name.stem, "colonly", "-_", FALSE) || cut_word(name.stem, "convcolonly", "-_", FALSE);
    name.detail = cut_number(name.stem, "lod", "-_ .");
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (g_str_has_prefix(name.stem, prefixes[i])) {
            memmove(name.stem, name.stem + 4, strlen(name.stem + 4) + 1);
            name.is_collider = TRUE;
        }
    }
    return name;
}

static char *make_key(uint32_t parent, const char *stem, const char *copy)
{
    return g_strdup_printf("%u/%s%s", parent, stem, copy);
}

/* Of siblings that differ only in their level of detail, the finest stays. A mesh with no number is finer
 * than any but LOD0. */
static void omit_coarse_levels(Tree *tree)
{
    g_autoptr(GHashTable) finest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < tree->count; i++) {
            Name *name = &tree->names[i];
            const NsReplyNode *node = &tree->nodes[i];
            if (name->is_collider || name->omission || node->is_hidden ||
                (name->detail < 0 && (node->mesh == NS_MODEL_NONE || !*name->stem)))
                continue;
            g_autofree char *key = make_key(node->parent, name->stem, name->copy);
            const Name *best = g_hash_table_lookup(finest, key);
            gboolean is_coarser = best && MAX(name->detail, 0) > MAX(best->detail, 0);
            if (round == 0 && !is_coarser)
                g_hash_table_insert(finest, g_steal_pointer(&key), name);
            else if (round == 1 && is_coarser)
                name->omission = NS_OMISSION_DETAIL;
        }
    }
}

/* A node's extras outweigh its name and its ancestors. */
static void hand_down(Tree *tree, gboolean keeps_navmeshes)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        NsReplyNode *node = &tree->nodes[i];
        NsOmission own = tree->names[i].omission;
        if (own == NS_OMISSION_NAVMESH && keeps_navmeshes)
            own = NS_OMISSION_NONE;
        if (node->says_static != NS_STATIC_UNSAID)
            own = node->says_static == NS_STATIC_YES ? NS_OMISSION_NONE : NS_OMISSION_NOT_STATIC;
        else if (!own && node->parent != NS_MODEL_NONE)
            own = tree->nodes[node->parent].omission;
        node->omission = own;
    }
}

static gboolean is_baked(const NsReplyNode *node)
{
    return node->mesh != NS_MODEL_NONE && !node->omission && !node->is_hidden;
}

/* The collider takes over what the node's extras say. */
static void replace(NsReplyNode *node, NsReplyNode *collider)
{
    if (collider->area == NS_MODEL_NONE)
        collider->area = node->area;
    if (node->omission == NS_OMISSION_NOT_STATIC && collider->says_static == NS_STATIC_UNSAID)
        collider->omission = NS_OMISSION_NOT_STATIC;
    else if (!node->omission && node->says_static == NS_STATIC_UNSAID)
        node->omission = NS_OMISSION_REPLACED;
}

/* FALSE if no node there has the name. */
static gboolean replace_named(Tree *tree, GHashTable *named, uint32_t collider, const char *stem,
                              const char *copy, Place place)
{
    NsReplyNode *node = &tree->nodes[collider];
    g_autofree char *key = make_key(place == PLACE_SIBLINGS ? node->parent : ANY_PARENT, stem, copy);
    if (place == PLACE_PARENT) {
        const Name *above = node->parent != NS_MODEL_NONE ? &tree->names[node->parent] : NULL;
        g_autofree char *parent = above ? make_key(ANY_PARENT, above->stem, above->copy) : NULL;
        if (g_strcmp0(parent, key) != 0 || tree->nodes[node->parent].mesh == NS_MODEL_NONE)
            return FALSE;
        replace(&tree->nodes[node->parent], node);
        return TRUE;
    }
    GPtrArray *found = g_hash_table_lookup(named, key);
    for (guint i = 0; found && i < found->len; i++)
        replace(found->pdata[i], node);
    /* The rest are done with, however many more colliders there are. */
    if (found)
        g_ptr_array_set_size(found, 1);
    return found != NULL;
}

static void list_under(GHashTable *named, char *key, NsReplyNode *node)
{
    GPtrArray *list = g_hash_table_lookup(named, key);
    list = list ? g_ptr_array_ref(list) : g_ptr_array_new();
    g_ptr_array_add(list, node);
    g_hash_table_replace(named, key, list);
}

static void replace_by_collider(Tree *tree, GHashTable *named, uint32_t collider)
{
    const Name *name = &tree->names[collider];
    g_autofree char *unnumbered = g_strdup(name->stem);
    cut_number(unnumbered, "", "_");
    for (Place place = PLACE_PARENT; place <= PLACE_ANYWHERE; place++)
        if (replace_named(tree, named, collider, name->stem, name->copy, place) ||
            replace_named(tree, named, collider, unnumbered, name->copy, place))
            return;
    /* Blender numbers a second collider of one node as it would a copy. */
    if (*name->copy && !replace_named(tree, named, collider, unnumbered, "", PLACE_PARENT))
        replace_named(tree, named, collider, unnumbered, "", PLACE_SIBLINGS);
}

/* A collider that is itself left out replaces nothing, or there would be a hole. */
static void replace_by_colliders(Tree *tree)
{
    g_autoptr(GHashTable) named =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Name *name = &tree->names[i];
        if (name->is_collider || !*name->stem || tree->nodes[i].mesh == NS_MODEL_NONE)
            continue;
        list_under(named, make_key(tree->nodes[i].parent, name->stem, name->copy), &tree->nodes[i]);
        list_under(named, make_key(ANY_PARENT, name->stem, name->copy), &tree->nodes[i]);
    }
    for (uint32_t i = 0; i < tree->count; i++)
        if (tree->names[i].is_collider && is_baked(&tree->nodes[i]))
            replace_by_collider(tree, named, i);
}

void ns_apply_conventions(NsReplyNode *nodes, uint32_t count, const char *text)
{
    g_autofree Name *names = g_new(Name, count);
    Tree tree = {nodes, names, count};
    gboolean has_levels = FALSE, has_colliders = FALSE;
    for (uint32_t i = 0; i < count; i++) {
        names[i] = parse_name(text + nodes[i].name);
        has_levels |= names[i].detail >= 0;
        has_colliders |= names[i].is_collider;
    }
    if (has_levels)
        omit_coarse_levels(&tree);
    hand_down(&tree, FALSE);
    gboolean has_ground = FALSE;
    for (uint32_t i = 0; i < count; i++)
        has_ground |= is_baked(&nodes[i]);
    /* A file that holds only a navmesh was imported for that. */
    if (!has_ground)
        hand_down(&tree, TRUE);
    if (has_colliders)
        replace_by_colliders(&tree);
    for (uint32_t i = 0; i < count; i++)
        g_free(names[i].stem);
}
