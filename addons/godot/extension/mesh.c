/* NavsmithMesh: a navmesh from a bake or a `.navmesh`, with its areas' costs. */
#include "instances.h"

#define BUILT_IN_AREAS 0xfU
/* In metres: a drawing is this far above the ground, so as not to flicker in it. */
#define DRAWING_LIFT 0.02F

typedef enum Part {
    PART_GROUND,
    PART_BORDER,
    PART_LINKS,
} Part;

NavStatus ns_check_mesh(void *instance, const NsMesh *mesh)
{
    return mesh && mesh->mesh ? NAV_OK
                              : gd_fail(&((GdInstance *)instance)->error, NAV_ERROR_INVALID,
                                        "no NavsmithMesh has been loaded");
}

NavStatus ns_set_cost(void *instance, NavFilter *filter, const GdValue *area, const GdValue *cost)
{
    if (gd_unsigned(area) >= NAV_MAX_AREAS || !(cost->as.number >= 1 && cost->as.number <= NAV_MAX_AREA_COST))
        return gd_fail(&((GdInstance *)instance)->error, NAV_ERROR_INVALID,
                       "an area must be below %d, and its cost from 1 to %.0f", NAV_MAX_AREAS,
                       NAV_MAX_AREA_COST);
    filter->costs[gd_unsigned(area)] = cost->as.number;
    return NAV_OK;
}

const NavObstacle *ns_get_standing_obstacle(const NavAsset *asset, size_t item)
{
    const NavItem *found = nav_asset_item(asset, item);
    bool stands = found->kind == NAV_ITEM_OBSTACLE && !(found->route && found->speed > 0);
    return stands ? nav_asset_obstacle(asset, found->reference) : NULL;
}

static void clear(void *instance)
{
    NsMesh *self = instance;
    ns_layout_clear(&self->layout);
    nav_mesh_unref(self->mesh);
    nav_asset_destroy(self->asset);
}

/* It takes the asset. */
static GdValue replace(NsMesh *self, NavMesh *mesh, NavAsset *asset, size_t type)
{
    clear(self);
    *self = (NsMesh){{.class = self->base.class}, nav_mesh_ref(mesh),        asset, (uint32_t)type,
                     nav_filter_defaults(),       .area_ids = BUILT_IN_AREAS};
    if (asset)
        nav_asset_get_filter(asset, &self->filter);
    for (size_t i = 0; asset && i < nav_asset_area_count(asset); i++)
        self->area_ids |= 1U << nav_asset_area(asset, i)->id;
    return gd_bool(true);
}

static GdValue load_bytes(void *instance, const GdValue *arguments)
{
    NsMesh *self = instance;
    NavAsset *asset = NULL;
    const void *bytes = gd_items(&arguments[0]);
    if (nav_asset_read(bytes ? bytes : "", gd_size(&arguments[0]), NULL, &asset, &self->base.error) != NAV_OK)
        return GD_NOTHING;
    char *type = gd_text(&arguments[1]);
    size_t index = 0;
    while (type && *type && index < nav_asset_mesh_count(asset) &&
           strcmp(nav_asset_agent_type(asset, index), type) != 0)
        index++;
    bool is_found = type && index < nav_asset_mesh_count(asset);
    if (!is_found) {
        gd_fail(&self->base.error, NAV_ERROR_INVALID, "there is no agent type \"%.60s\"", type ? type : "");
        nav_asset_destroy(asset);
    }
    free(type);
    return is_found ? replace(self, nav_asset_mesh(asset, index), asset, index) : GD_NOTHING;
}

static GdValue load_bake(void *instance, const GdValue *arguments)
{
    NsMesh *self = instance;
    NsBaker *baker = arguments[0].as.object;
    if (baker)
        ns_bake_job_wait(&baker->job);
    if (!baker || !baker->job.mesh) {
        gd_fail(&self->base.error, NAV_ERROR_INVALID, "%s",
                baker && baker->job.error.status ? baker->job.error.message : "nothing has been baked");
        return GD_NOTHING;
    }
    replace(self, baker->job.mesh, NULL, 0);
    if (baker->job.layout.faces) {
        self->layout = baker->job.layout;
        baker->job.layout = (NsLayout){0};
    }
    return gd_bool(true);
}

static GdValue set_area_cost(void *instance, const GdValue *arguments)
{
    NsMesh *self = instance;
    if (ns_check_mesh(self, self) != NAV_OK ||
        ns_set_cost(self, &self->filter, &arguments[0], &arguments[1]) != NAV_OK)
        return GD_NOTHING;
    self->area_ids |= 1U << gd_unsigned(&arguments[0]) % NAV_MAX_AREAS;
    return gd_bool(true);
}

static GdValue prepare(void *instance, const GdValue *arguments)
{
    (void)arguments;
    NsMesh *self = instance;
    return gd_bool(ns_check_mesh(self, self) == NAV_OK &&
                   nav_mesh_prepare(self->mesh, &self->filter, &self->base.error) == NAV_OK);
}

static GdValue get_polygon_count(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NsMesh *self = instance;
    return gd_int(self->mesh ? (int64_t)nav_mesh_polygon_count(self->mesh) : 0);
}

static GdValue get_surface_area(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NsMesh *self = instance;
    return gd_float(self->mesh ? nav_mesh_area(self->mesh) : 0);
}

static GdValue get_area_names(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NavAsset *asset = ((NsMesh *)instance)->asset;
    GdValue names = gd_new(GD_DICTIONARY);
    for (size_t i = 0; asset && i < nav_asset_area_count(asset); i++)
        gd_put_at(&names, gd_int(nav_asset_area(asset, i)->id), gd_string(nav_asset_area(asset, i)->name));
    return names;
}

static GdValue describe_item(const NavItem *item)
{
    GdValue entry = gd_new(GD_DICTIONARY), properties = gd_new(GD_DICTIONARY);
    for (size_t i = 0; i < item->property_count; i++) {
        const NavProperty *property = &item->properties[i];
        gd_put(&properties, property->key,
               property->type == NAV_PROPERTY_TEXT   ? gd_string(property->text)
               : property->type == NAV_PROPERTY_FLAG ? gd_bool(property->number != 0)
                                                     : gd_float(property->number));
    }
    gd_put(&entry, "name", gd_string(item->name));
    gd_put(&entry, "kind", gd_int(item->kind));
    gd_put(&entry, "id", gd_int((int64_t)item->reference));
    gd_put(&entry, "position", gd_vector(item->position));
    gd_put(&entry, "rotation",
           gd_vector(item->agent ? (NavVec3){0, item->agent->yaw + 180, 0} : item->rotation));
    gd_put(&entry, "properties", properties);
    return entry;
}

static GdValue get_items(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NavAsset *asset = ((NsMesh *)instance)->asset;
    GdValue items = gd_new(GD_ARRAY);
    for (size_t i = 0; asset && i < nav_asset_item_count(asset); i++)
        gd_append(&items, describe_item(nav_asset_item(asset, i)));
    return items;
}

static bool has_layout(NsMesh *self)
{
    if (ns_check_mesh(self, self) != NAV_OK)
        return false;
    if (self->layout.faces)
        return true;
    NavError *error = &self->base.error;
    NavStatus status = ns_layout_start(&self->layout, self->mesh, NULL, error);
    for (size_t i = 0; self->asset && i < nav_asset_item_count(self->asset) && status == NAV_OK; i++) {
        const NavObstacle *obstacle = ns_get_standing_obstacle(self->asset, i);
        if (obstacle && obstacle->flags & NAV_OBSTACLE_CARVES)
            status = ns_layout_add_obstacle(&self->layout, nav_asset_item(self->asset, i)->reference,
                                            obstacle, error);
    }
    if (status == NAV_OK && ns_layout_finish(&self->layout, error) == NAV_OK)
        return true;
    ns_layout_clear(&self->layout);
    return false;
}

static GdValue get_layout(void *instance, const GdValue *arguments)
{
    (void)arguments;
    NsMesh *self = instance;
    return has_layout(self) ? ns_layout_describe(&self->layout, &self->filter, self->area_ids) : GD_NOTHING;
}

static GdValue get_layout_link(void *instance, const GdValue *arguments)
{
    NsMesh *self = instance;
    size_t index = gd_unsigned(&arguments[0]);
    return has_layout(self) && index < self->layout.passages.count
               ? ns_layout_describe_link(&self->layout, index, &self->filter, self->area_ids)
               : GD_NOTHING;
}

static size_t draw(const NavMesh *mesh, int64_t part, NavDrawVertex *vertices, size_t capacity)
{
    if (part == PART_LINKS)
        return nav_mesh_draw_links(mesh, vertices, capacity);
    size_t count = 0;
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++)
        count += (part == PART_GROUND ? nav_tile_draw_ground : nav_tile_draw_border)(
            nav_mesh_tile(mesh, i), vertices ? vertices + count : NULL, vertices ? capacity - count : 0);
    return count;
}

/* Gives the vertices and their colours. `palette` has one for each area, and then each's crouch ground. */
static GdValue get_drawing(void *instance, const GdValue *arguments)
{
    const NsMesh *self = instance;
    const GdColor *palette =
        gd_size(&arguments[1]) == 2 * (size_t)NAV_MAX_AREAS ? gd_items(&arguments[1]) : NULL;
    size_t count = self->mesh && palette ? draw(self->mesh, arguments[0].as.whole, NULL, 0) : 0;
    NavDrawVertex *vertices = count > 0 ? calloc(count, sizeof *vertices) : NULL;
    count = vertices ? draw(self->mesh, arguments[0].as.whole, vertices, count) : 0;
    GdValue result = gd_new(GD_ARRAY), points, colors;
    GdVector3 *point_items = gd_new_packed(GD_POINTS, count, &points);
    GdColor *color_items = gd_new_packed(GD_COLORS, count, &colors);
    for (size_t i = 0; point_items && color_items && i < count; i++) {
        point_items[i] = (GdVector3){vertices[i].x, vertices[i].y + DRAWING_LIFT, vertices[i].z};
        color_items[i] = palette[vertices[i].area + NAV_MAX_AREAS * vertices[i].is_crouched];
    }
    free(vertices);
    gd_append(&result, points);
    gd_append(&result, colors);
    return result;
}

static const GdMethod methods[] = {
    {"load_bytes", load_bytes, GD_BOOL, {{"bytes", GD_BYTES}, {"agent_type", GD_STRING}}},
    {"load_bake", load_bake, GD_BOOL, {{"baker", GD_OBJECT, &ns_baker_class}}},
    {"set_area_cost", set_area_cost, GD_BOOL, {{"area", GD_INT}, {"cost", GD_FLOAT}}},
    {"prepare", prepare, GD_BOOL},
    {"get_polygon_count", get_polygon_count, GD_INT},
    {"get_surface_area", get_surface_area, GD_FLOAT},
    {"get_area_names", get_area_names, GD_DICTIONARY},
    {"get_items", get_items, GD_ARRAY},
    {"get_layout", get_layout, GD_DICTIONARY},
    {"get_layout_link", get_layout_link, GD_DICTIONARY, {{"index", GD_INT}}},
    {"get_drawing", get_drawing, GD_ARRAY, {{"part", GD_INT}, {"palette", GD_COLORS}}},
    {"get_error", gd_get_error, GD_STRING},
    {0},
};

static const GdConstant constants[] = {
    {"DoorState", "DOOR_CLOSED", NAV_DOOR_CLOSED},
    {"DoorState", "DOOR_OPEN", NAV_DOOR_OPEN},
    {"DoorState", "DOOR_LOCKED", NAV_DOOR_LOCKED},
    {"Shape", "SHAPE_BOX", NAV_OBSTACLE_BOX},
    {"Shape", "SHAPE_CYLINDER", NAV_OBSTACLE_CYLINDER},
    {"Shape", "SHAPE_CAPSULE", NAV_OBSTACLE_CAPSULE},
    {"LinkKind", "LINK_MANUAL", NAV_LINK_MANUAL},
    {"LinkKind", "LINK_DROP", NAV_LINK_DROP},
    {"LinkKind", "LINK_JUMP", NAV_LINK_JUMP},
    {"LinkKind", "LINK_VAULT", NAV_LINK_VAULT},
    {"LinkKind", "LINK_LIFT", NAV_LINK_LIFT},
    {"ItemKind", "ITEM_OBJECT", NAV_ITEM_OBJECT},
    {"ItemKind", "ITEM_LINK", NAV_ITEM_LINK},
    {"ItemKind", "ITEM_OBSTACLE", NAV_ITEM_OBSTACLE},
    {"ItemKind", "ITEM_AGENT", NAV_ITEM_AGENT},
    {"ItemKind", "ITEM_SPAWN", NAV_ITEM_SPAWN},
    {"ItemKind", "ITEM_DOOR", NAV_ITEM_DOOR},
    {"ItemKind", "ITEM_KEY", NAV_ITEM_KEY},
    {"Part", "PART_GROUND", PART_GROUND},
    {"Part", "PART_BORDER", PART_BORDER},
    {"Part", "PART_LINKS", PART_LINKS},
    {0},
};

const GdClass ns_mesh_class = {"NavsmithMesh", sizeof(NsMesh), clear, methods, constants};
