/* Brush maps of the three Quakes and Half-Life. Layers, groups and entities become nodes, the last named by
 * their class, so that rules go by name for a class and by material for a texture. */
#include "import/child/map-floors.h"
#include "import/child/map-measure.h"

enum {
    MAX_GROUP_DEPTH = 100,
    FLAG_NOT_ON_NORMAL = 512, /* the middle skill, in Quake and Quake 2 */
    FLAG_PASSABLE = 8,        /* of Half-Life's doors and trains */
};

/* The node under its entity's for each contents but the first. */
static const struct {
    const char *name, *area;
    gboolean is_concealed;
    NsOmission omission;
} contents_nodes[NS_CONTENTS_COUNT] = {
    [NS_CONTENTS_OUTSIDE] = {"outside", "Not Walkable"},
    [NS_CONTENTS_ROOF] = {"roof", "Not Walkable", TRUE},
    [NS_CONTENTS_CEILING] = {"ceiling", NULL, TRUE},
    [NS_CONTENTS_SKY] = {"sky", "Not Walkable", TRUE},
    [NS_CONTENTS_MONSTER_CLIP] = {"monsterclip", NULL, TRUE},
    [NS_CONTENTS_CLIP] = {"clip", NULL, TRUE},
    [NS_CONTENTS_WATER] = {"water", .omission = NS_OMISSION_ITEM},
    [NS_CONTENTS_SLIME] = {"slime", .omission = NS_OMISSION_ITEM},
    [NS_CONTENTS_LAVA] = {"lava", .omission = NS_OMISSION_ITEM},
    [NS_CONTENTS_EMPTY] = {"hint", .omission = NS_OMISSION_TRIGGER},
};

static gboolean is_holder(const NsMapEntity *entity)
{
    return *ns_map_get_text(entity, "_tb_type") && *ns_map_get_text(entity, "_tb_id");
}

static gboolean is_layer(const NsMapEntity *entity)
{
    return g_str_equal(ns_map_get_text(entity, "_tb_type"), "_tb_layer") && is_holder(entity);
}

/* TrenchBroom keeps this layer's settings in the worldspawn. */
static NsMapEntity *add_default_layer(NsMap *map)
{
    static const char *const own[][2] = {
        {"_tb_type", "_tb_layer"}, {"_tb_id", "default"}, {"_tb_name", "Default Layer"}};
    static const char *const settings[] = {"_tb_layer_hidden", "_tb_layer_omit_from_export"};
    const NsMapEntity *world = map->entities->pdata[0];
    NsMapEntity *layer = ns_map_add_entity(map, world->line);
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        g_hash_table_insert(layer->values, g_strdup(own[i][0]), g_strdup(own[i][1]));
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        g_hash_table_insert(layer->values, g_strdup(settings[i]),
                            g_strdup(ns_map_get_text(world, settings[i])));
    return layer;
}

static void find_holders(NsMap *map)
{
    NsMapEntity *default_layer = add_default_layer(map);
    g_autoptr(GHashTable) holders = g_hash_table_new(g_str_hash, g_str_equal);
    ns_foreach_entity (entity, map)
        if (is_holder(entity))
            g_hash_table_insert(holders, (gpointer)ns_map_get_text(entity, "_tb_id"), entity);
    ns_foreach_entity (entity, map) {
        const char *group = ns_map_get_text(entity, "_tb_group");
        entity->holder = g_hash_table_lookup(holders, *group ? group : ns_map_get_text(entity, "_tb_layer"));
        if (!entity->holder && !is_layer(entity))
            entity->holder = default_layer;
    }
    ns_foreach_entity (entity, map) {
        guint depth = 0;
        for (const NsMapEntity *above = entity->holder; above; above = above->holder)
            if (++depth > MAX_GROUP_DEPTH)
                ns_refuse_line(NS_IMPORT_ERROR_LIMIT, entity->line,
                               "groups hold one another, or are nested deeper than the limit of %d",
                               MAX_GROUP_DEPTH);
    }
}

/* It gives way when it is touched, and would otherwise be in the way of a lift that it calls. */
static gboolean is_wall_button(const NsMapEntity *entity)
{
    return ns_map_is_class(entity, "func_button") && ns_map_get_direction(entity).y == 0;
}

static gboolean is_in_omitted_layer(const NsMapEntity *entity)
{
    for (; entity; entity = entity->holder)
        if (is_holder(entity) && ns_map_get_number(entity, "_tb_layer_omit_from_export", 0) != 0)
            return TRUE;
    return FALSE;
}

/* A trigger stays one in an omitted layer, so that bringing the layer back does not bake it. */
static NsOmission find_omission(const NsMap *map, const NsMapEntity *entity)
{
    static const char *const triggers[] = {"trigger_*",
                                           "func_areaportal",
                                           "func_killbox",
                                           "func_ladder",
                                           "func_*zone",
                                           "func_*controls",
                                           "func_friction",
                                           "func_mortar_field",
                                           "func_bomb_target",
                                           "func_hostage_rescue",
                                           "env_*",
                                           "game_zone*",
                                           NULL};
    static const char *const movers[] = {"func_door*", "func_train", NULL};
    if (map->game <= NS_GAME_QUAKE_2 && ns_map_has_flag(entity, FLAG_NOT_ON_NORMAL) &&
        !ns_map_is_class(entity, "worldspawn"))
        return NS_OMISSION_OTHER_MODE;
    if (ns_map_is_any_class(entity, triggers))
        return NS_OMISSION_TRIGGER;
    if (ns_map_is_class(entity, "*illusionary*") || is_wall_button(entity) ||
        (map->game == NS_GAME_HALF_LIFE && ns_map_is_any_class(entity, movers) &&
         ns_map_has_flag(entity, FLAG_PASSABLE)))
        return NS_OMISSION_ILLUSION;
    return is_in_omitted_layer(entity) ? NS_OMISSION_LAYER : NS_OMISSION_NONE;
}

/* What is left out as a whole stays whole. */
static NsContents choose_node(const NsMapEntity *entity, const NsMapShape *shape)
{
    return entity->omission && entity->omission != NS_OMISSION_LAYER ? NS_CONTENTS_SOLID : shape->contents;
}

static void add_patch(NsSoup *soup, const NsSoup *patch)
{
    for (guint i = 0; i < patch->triangles->len; i++) {
        NsSoupTriangle triangle = g_array_index(patch->triangles, NsSoupTriangle, i);
        for (int k = 0; k < 3; k++)
            triangle.corners[k] += soup->positions->len;
        g_array_append_val(soup->triangles, triangle);
    }
    g_array_append_vals(soup->positions, patch->positions->data, patch->positions->len);
}

/* Brushes are not welded, so that each is a solid of its own. */
static uint32_t add_mesh(NsMap *map, const NsMapEntity *entity, NsContents contents)
{
    g_autoptr(NsSoup) soup = ns_soup_new();
    ns_foreach_shape (shape, entity) {
        if (choose_node(entity, shape) != contents)
            continue;
        if (shape->patch)
            add_patch(soup, shape->patch);
        else
            ns_brush_add_to_soup(&shape->brush, soup, shape->texture);
    }
    ns_soup_drop_degenerate(soup);
    return ns_scene_add_triangles(map->scene, soup, 0, soup->triangles->len);
}

static int compare_textures(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(g_quark_to_string(((const NsMapShape *)a)->texture),
                     g_quark_to_string(((const NsMapShape *)b)->texture));
}

uint32_t ns_map_get_node(NsMap *map, NsMapEntity *entity)
{
    if (entity->node != NS_MODEL_NONE)
        return entity->node;
    uint32_t parent = entity->holder ? ns_map_get_node(map, entity->holder) : NS_MODEL_NONE;
    entity->node =
        ns_scene_add_node(map->scene, is_holder(entity) ? ns_map_get_text(entity, "_tb_name") : entity->class,
                          parent, add_mesh(map, entity, NS_CONTENTS_SOLID), NS_SCENE_IDENTITY, FALSE);
    NsNodeMarks marks = {entity->omission,
                         .is_concealed =
                             is_holder(entity) && ns_map_get_number(entity, "_tb_layer_hidden", 0) != 0};
    if (entity->shapes->len == 0 && !is_holder(entity))
        marks.omission = NS_OMISSION_ITEM;
    ns_scene_mark(map->scene, entity->node, marks);
    for (NsContents contents = NS_CONTENTS_SOLID + 1; contents < NS_CONTENTS_COUNT; contents++) {
        uint32_t mesh = add_mesh(map, entity, contents);
        entity->contents_nodes[contents] = NS_MODEL_NONE;
        if (mesh == NS_MODEL_NONE)
            continue;
        entity->contents_nodes[contents] = ns_scene_add_node(map->scene, contents_nodes[contents].name,
                                                             entity->node, mesh, NS_SCENE_IDENTITY, FALSE);
        NsOmission own = contents_nodes[contents].omission;
        ns_scene_mark(map->scene, entity->contents_nodes[contents],
                      (NsNodeMarks){own ? own : entity->omission, contents_nodes[contents].area,
                                    contents_nodes[contents].is_concealed, NS_STATIC_UNSAID});
    }
    return entity->node;
}

static void free_entity(gpointer data)
{
    g_autofree NsMapEntity *entity = data;
    ns_foreach_shape (shape, entity) {
        ns_brush_clear(&shape->brush);
        g_clear_pointer(&shape->patch, ns_soup_free);
    }
    g_array_unref(entity->shapes);
    g_hash_table_unref(entity->values);
}

void ns_read_map(NsScene *scene, GBytes *bytes)
{
    g_autofree char *text = ns_scene_decode_text(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(GPtrArray) entities = g_ptr_array_new_null_terminated(1, free_entity, TRUE);
    NsMap map = {scene, .entities = entities};
    ns_scene_set_format(scene, NS_FORMAT_BRUSHES);
    ns_map_parse(&map, text);
    if (entities->len == 0)
        return;
    find_holders(&map);
    ns_map_classify_shapes(&map);
    ns_foreach_entity (entity, &map) {
        entity->omission = find_omission(&map, entity);
        entity->is_absent = entity->omission == NS_OMISSION_OTHER_MODE || is_in_omitted_layer(entity);
        g_array_sort(entity->shapes, compare_textures);
    }
    map.index = ns_map_index_new(&map);
    ns_map_choose_movers(&map);
    ns_map_find_outside(&map);
    ns_foreach_entity (entity, &map)
        if (entity->shapes->len > 0)
            ns_map_get_node(&map, entity);
    ns_map_add_items(&map);
    ns_map_index_free(map.index);
}
