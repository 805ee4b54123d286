/* Works out an object's instances. */
#include "model/clips.h"
#include "model/node-rules.h"
#include "model/points.h"
#include "model/prefab.h"
#include "model/shape.h"
#include "model/walls.h"

#define PLACEHOLDER_SIZE 2.0

/* Takes over the instance's geometry. */
static void add_instance(GArray *instances, NsInstance instance)
{
    instance.bounds = ns_transform_bounds(&instance.transform, instance.geometry->bounds);
    g_array_append_val(instances, instance);
}

static NsInstance with_node_values(NsInstance instance, const NsNodeValues *values, const char *material)
{
    instance.is_static = ns_node_values_get(values, instance.node, material, &ns_property_static) != 0;
    instance.is_hidden = ns_node_values_get(values, instance.node, material, &ns_property_hidden) != 0;
    instance.surface = (NsSurface){
        (guint)ns_node_values_get(values, instance.node, material, &ns_property_area),
        ns_node_values_get(values, instance.node, material, &ns_property_generate_links) != 0,
        ns_node_values_get(values, instance.node, material, &ns_property_drop_height),
        ns_node_values_get(values, instance.node, material, &ns_property_jump_distance),
        ns_node_values_get(values, instance.node, material, &ns_property_jump_height),
        ns_node_values_get(values, instance.node, material, &ns_property_solid) != 0,
    };
    return instance;
}

gboolean ns_surface_equal(const NsSurface *a, const NsSurface *b)
{
    return a->area == b->area && a->is_solid == b->is_solid && a->generates_links == b->generates_links &&
           a->drop_height == b->drop_height && a->jump_distance == b->jump_distance &&
           a->jump_height == b->jump_height;
}

/* `part` is NS_MODEL_NONE for all of the mesh. */
static void add_part(GArray *instances, const NsObject *object, NsInstance instance, uint32_t mesh,
                     uint32_t part)
{
    NsOmission omission = ns_model_get_node(ns_mesh_file_get_model(object->mesh), instance.node)->omission;
    if (!instance.is_static && omission >= NS_OMISSION_NO_IMPORT)
        return;
    /* Its collision nodes are drawn in its place. */
    instance.is_hidden |= !instance.is_static && omission == NS_OMISSION_REPLACED;
    instance.geometry =
        ns_geometry_ref(ns_mesh_file_get_geometry(object->mesh, mesh, part, &instance.transform));
    add_instance(instances, instance);
}

/* A mesh stays whole if it can, since only then can it be a closed solid. */
static void add_node(GArray *instances, const NsObject *object, const NsNodeValues *values, NsInstance node,
                     uint32_t mesh)
{
    const NsModelMesh *source = ns_model_get_mesh(ns_mesh_file_get_model(object->mesh), mesh);
    NsInstance whole = with_node_values(node, values, source->parts[0].material);
    gboolean is_uniform = TRUE;
    for (uint32_t i = 1; is_uniform && i < source->part_count; i++) {
        NsInstance part = with_node_values(node, values, source->parts[i].material);
        is_uniform = part.is_static == whole.is_static && part.is_hidden == whole.is_hidden &&
                     ns_surface_equal(&part.surface, &whole.surface);
    }
    if (is_uniform)
        add_part(instances, object, whole, mesh, NS_MODEL_NONE);
    for (uint32_t i = 0; !is_uniform && i < source->part_count; i++)
        add_part(instances, object, with_node_values(node, values, source->parts[i].material), mesh, i);
}

static void add_mesh(GArray *instances, const NsObject *object, const NsTransform *transform)
{
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    g_autoptr(NsNodeValues) values = ns_node_values_new(object);
    for (uint32_t node = 0; node < model->node_count; node++) {
        uint32_t mesh = ns_model_get_node(model, node)->mesh;
        if (mesh == NS_MODEL_NONE || ns_node_values_is_hidden(values, node))
            continue;
        NsTransform placement;
        ns_model_get_placement(model, node, object->up, placement.m);
        add_node(instances, object, values,
                 (NsInstance){.transform = ns_transform_multiply(transform, &placement),
                              .node = node,
                              .look = object->kind->look},
                 mesh);
    }
}

/* Where a member has the prefab's value, each part keeps its own, which a rule may have given it. */
static NsInstance with_overrides(NsInstance instance, const NsObject *member)
{
    const NsSurface *own = &member->surface, *given = &member->origin->surface;
    const guint *areas = member->membership->areas;
    NsSurface *surface = &instance.surface;
    if (member->is_static != member->origin->is_static)
        instance.is_static = member->is_static && !instance.is_ghost;
    surface->area = own->area != areas[given->area] ? own->area : areas[surface->area];
    surface->is_solid = own->is_solid != given->is_solid ? own->is_solid : surface->is_solid;
    surface->generates_links =
        own->generates_links != given->generates_links ? own->generates_links : surface->generates_links;
    surface->drop_height = own->drop_height != given->drop_height ? own->drop_height : surface->drop_height;
    surface->jump_distance =
        own->jump_distance != given->jump_distance ? own->jump_distance : surface->jump_distance;
    surface->jump_height = own->jump_height != given->jump_height ? own->jump_height : surface->jump_height;
    return instance;
}

/* A member's own fields only come near to its place if its copy is stretched. These are exact, and share the
 * geometry that the prefab's own cuts have left. */
static GArray *make_member_instances(const NsObject *member)
{
    GArray *instances = g_array_sized_new(FALSE, FALSE, sizeof(NsInstance), member->origin->instance_count);
    for (guint i = 0; i < member->origin->instance_count; i++) {
        NsInstance instance = with_overrides(member->origin->instances[i], member);
        ns_geometry_ref(instance.geometry);
        instance.transform = ns_transform_multiply(&member->membership->transform, &instance.transform);
        instance.uncut = NULL;
        instance.recipe = NULL;
        add_instance(instances, instance);
    }
    return instances;
}

static NavBounds bound_copy(const NsObject *copy)
{
    NsTransform transform = ns_object_get_transform(copy);
    NavBounds bounds = ns_bounds_empty();
    ns_foreach_object (item, copy->prefab->level)
        if (!ns_object_is_markup(item) && !ns_shape_cuts(item->shape) && item->instance_count > 0)
            bounds = ns_bounds_union(bounds, ns_transform_bounds(&transform, item->bounds));
    return ns_bounds_is_empty(bounds) ? (NavBounds){copy->position, copy->position} : bounds;
}

static GArray *make_instances(const NsObject *object)
{
    GArray *instances = g_array_sized_new(FALSE, FALSE, sizeof(NsInstance), 1);
    NsInstance instance = {.transform = ns_object_get_transform(object),
                           .node = NS_MODEL_NONE,
                           .look = object->kind->look,
                           .surface = object->surface};
    if (ns_shape_is_primitive(object->shape)) {
        instance.geometry = ns_object_get_solid(object);
        instance.wall_thickness = ns_object_has_walls(object) ? object->thickness : 0;
        instance.is_ghost = ns_shape_cuts(object->shape) || ns_object_is_markup(object);
        instance.is_static = object->is_static && !instance.is_ghost && object->shape != NS_SHAPE_LADDER;
        if (instance.geometry)
            add_instance(instances, instance);
    } else if (object->ground) {
        instance.geometry = ns_geometry_ref(object->ground);
        instance.is_static = TRUE;
        add_instance(instances, instance);
    } else if (object->mesh) {
        add_mesh(instances, object, &instance.transform);
    }
    /* The file is missing, or all of it is hidden. */
    if ((object->mesh_path || (object->prefab_path && !object->prefab)) && instances->len == 0) {
        instance.geometry = ns_solid_box(object);
        instance.transform =
            ns_transform_compose(object->position, object->rotation,
                                 ns_vec3(PLACEHOLDER_SIZE, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE));
        instance.is_ghost = TRUE;
        add_instance(instances, instance);
    }
    return instances;
}

/* Round its box at each of them. */
static NavBounds bound_stops(const NsObject *object)
{
    NavBounds first = object->bounds, all = first;
    for (guint i = 0; i < object->points->len; i++) {
        NavVec3 offset = ns_vec3_sub(ns_point_at(object->points, i), object->position);
        all =
            ns_bounds_union(all, (NavBounds){ns_vec3_add(first.min, offset), ns_vec3_add(first.max, offset)});
    }
    return all;
}

void ns_object_place(NsObject *object)
{
    ns_object_clear_instances(object);
    GArray *made = object->membership ? make_member_instances(object) : make_instances(object);
    object->instance_count = made->len;
    object->instances = (NsInstance *)g_array_free(made, FALSE);
    object->triangle_count = 0;
    for (guint i = 0; i < object->instance_count; i++) {
        object->instances[i].color = object->color;
        object->bounds = ns_bounds_union(object->bounds, object->instances[i].bounds);
        object->triangle_count += object->instances[i].geometry->triangle_count;
    }
    /* Rounding must not part it from a wall that only touches it. */
    if (object->shape == NS_SHAPE_OPENING)
        object->bounds = ns_bounds_grow(object->bounds, 1e-9);
    if (object->prefab_path && object->prefab)
        object->bounds = bound_copy(object);
    if (object->shape == NS_SHAPE_POINT)
        object->bounds = (NavBounds){object->position, object->position};
    g_autoptr(GArray) points = object->shape == NS_SHAPE_LINE ? ns_object_get_points(object) : NULL;
    for (guint i = 0; points && i < points->len; i++)
        object->bounds = ns_bounds_add(object->bounds, ns_point_at(points, i));
    if (object->kind->has_stops && object->points)
        object->bounds = bound_stops(object);
}

NavBounds ns_object_get_local_bounds(const NsObject *object)
{
    if (ns_shape_has_size(object->shape))
        return (NavBounds){ns_vec3_scale(object->size, -0.5), ns_vec3_scale(object->size, 0.5)};
    g_autoptr(NsObject) unmoved = ns_object_copy(object);
    ns_object_set_origin(unmoved, NULL, NULL);
    unmoved->position = unmoved->rotation = ns_vec3(0, 0, 0);
    ns_object_place(unmoved);
    return unmoved->bounds;
}

void ns_object_fill_box(NsObject *object, const double transform[3][4])
{
    NsTransform turn;
    double size[3];
    memcpy(turn.m, transform, sizeof turn.m);
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = ns_vec3_length(ns_transform_axis(&turn, axis));
        for (int row = 0; size[axis] > 0 && row < 3; row++)
            turn.m[row][axis] /= size[axis];
    }
    object->position = ns_transform_point(&turn, ns_vec3(0, 0, 0));
    object->rotation = ns_transform_get_rotation(&turn);
    object->size = ns_vec3(size[0], size[1], size[2]);
}
