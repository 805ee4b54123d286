#include "model/object.h"

#include <jansson.h>
#include <string.h>

#include "model/kinds/agent.h"
#include "model/node-rules.h"
#include "model/prefab.h"
#include "model/shape.h"

/* The tallest riser of stairs that choose their own number of steps. */
#define AUTOMATIC_RISER 0.2

NsId ns_id_new(void)
{
    static int last_id;
    return (NsId)g_atomic_int_add(&last_id, 1) + 1;
}

static NsObject *copy_bytes(const NsObject *object)
{
    return g_atomic_rc_box_dup(sizeof(NsObject) + object->kind->payload_size, (NsObject *)object);
}

NsObject *ns_object_new_of_kind(const char *name, const NsKind *kind, NsShape shape)
{
    NsObject *object = copy_bytes(ns_kind_get_defaults(kind));
    object->id = ns_id_new();
    object->name = g_strdup(name);
    object->shape = shape;
    return object;
}

NsObject *ns_object_new(const char *name, NsShape shape)
{
    return ns_object_new_of_kind(name, &ns_kind_object, shape);
}

NsObject *ns_object_copy(const NsObject *object)
{
    NsObject *copy = copy_bytes(object);
    copy->name = g_strdup(object->name);
    copy->mesh_path = g_strdup(object->mesh_path);
    copy->scene = g_strdup(object->scene);
    copy->mesh = object->mesh ? ns_mesh_file_ref(object->mesh) : NULL;
    copy->ground = object->ground ? ns_geometry_ref(object->ground) : NULL;
    copy->properties = json_incref(object->properties);
    copy->source = json_incref(object->source);
    copy->rules = object->rules ? g_ptr_array_ref(object->rules) : NULL;
    copy->points = object->points ? g_array_ref(object->points) : NULL;
    copy->clips = object->clips ? g_array_ref(object->clips) : NULL;
    copy->prefab_path = g_strdup(object->prefab_path);
    copy->prefab = object->prefab ? ns_prefab_ref(object->prefab) : NULL;
    copy->members = object->members ? g_array_ref(object->members) : NULL;
    copy->origin = NULL;
    copy->membership = NULL;
    ns_object_set_origin(copy, object->origin, object->membership);
    copy->instances = NULL;
    copy->instance_count = 0;
    return copy;
}

const NsObject *ns_object_ref(const NsObject *object)
{
    return g_atomic_rc_box_acquire((NsObject *)object);
}

void ns_instance_clear(NsInstance *instance)
{
    g_clear_pointer(&instance->geometry, ns_geometry_unref);
    g_clear_pointer(&instance->uncut, ns_geometry_unref);
    g_clear_pointer(&instance->recipe, g_bytes_unref);
}

void ns_object_clear_instances(NsObject *object)
{
    for (guint i = 0; i < object->instance_count; i++)
        ns_instance_clear(&object->instances[i]);
    g_clear_pointer(&object->instances, g_free);
    object->instance_count = 0;
    object->bounds = ns_bounds_empty();
}

static void clear_object(gpointer data)
{
    NsObject *object = data;
    ns_object_clear_instances(object);
    g_free(object->name);
    g_free(object->mesh_path);
    g_free(object->scene);
    g_clear_pointer(&object->mesh, ns_mesh_file_unref);
    g_clear_pointer(&object->rules, g_ptr_array_unref);
    g_clear_pointer(&object->points, g_array_unref);
    g_clear_pointer(&object->clips, g_array_unref);
    g_clear_pointer(&object->ground, ns_geometry_unref);
    ns_object_set_prefab(object, NULL, NULL);
    g_clear_pointer(&object->members, g_array_unref);
    ns_object_set_origin(object, NULL, NULL);
    json_decref(object->properties);
    json_decref(object->source);
}

void ns_object_unref(const NsObject *object)
{
    g_atomic_rc_box_release_full((NsObject *)object, clear_object);
}

void ns_object_set_name(NsObject *object, const char *name)
{
    char *copy = g_strdup(name);
    g_free(object->name);
    object->name = copy;
}

static gboolean lists_equal(const GArray *a, const GArray *b, gsize element_size)
{
    return a == b || (a && b && a->len == b->len && memcmp(a->data, b->data, a->len * element_size) == 0);
}

/* The same keys with the same values, in the same order. */
static gboolean custom_equal(json_t *a, json_t *b)
{
    if (a == b)
        return TRUE;
    void *in_a = json_object_iter(a), *in_b = json_object_iter(b);
    while (in_a && in_b && g_str_equal(json_object_iter_key(in_a), json_object_iter_key(in_b)) &&
           json_equal(json_object_iter_value(in_a), json_object_iter_value(in_b))) {
        in_a = json_object_iter_next(a, in_a);
        in_b = json_object_iter_next(b, in_b);
    }
    return !in_a && !in_b;
}

gboolean ns_object_equal(const NsObject *a, const NsObject *b)
{
    if (a == b)
        return TRUE;
    if (a->kind != b->kind || a->shape != b->shape)
        return FALSE;
    ns_foreach_property (property, a->kind)
        if (!ns_object_has_same(a, b, property))
            return FALSE;
    for (guint area = 0; ns_as_agent(a) && area < NAV_MAX_AREAS; area++)
        if (ns_as_agent(a)->costs[area] != ns_as_agent(b)->costs[area])
            return FALSE;
    return lists_equal(a->points, b->points, sizeof(NsWaypoint)) &&
           lists_equal(a->clips, b->clips, sizeof(NsClipPlane)) && a->parent == b->parent &&
           ns_node_rules_equal(a->rules, b->rules) && a->source == b->source &&
           custom_equal(a->properties, b->properties) && strcmp(a->name, b->name) == 0 &&
           g_strcmp0(a->mesh_path, b->mesh_path) == 0 && g_strcmp0(a->scene, b->scene) == 0 &&
           g_strcmp0(a->prefab_path, b->prefab_path) == 0 && a->overridden == b->overridden;
}

guint ns_object_get_step_count(const NsObject *object)
{
    double steps = object->steps ? object->steps : ceil(object->size.y / AUTOMATIC_RISER - 1e-6);
    return (guint)CLAMP(steps, 1, NS_MAX_STEPS);
}

NsTransform ns_object_get_transform(const NsObject *object)
{
    NavVec3 scale = ns_shape_has_size(object->shape) ? object->size : object->scale;
    return ns_transform_compose(object->position, object->rotation, scale);
}

NsTransform ns_object_get_frame(const NsObject *object)
{
    return ns_transform_compose(object->position, object->rotation, ns_vec3(1, 1, 1));
}

void ns_object_set_mesh(NsObject *object, const char *path, NsMeshFile *mesh)
{
    g_autofree char *old_path = object->mesh_path;
    g_autoptr(NsMeshFile) old_mesh = object->mesh;
    object->mesh_path = g_strdup(path);
    object->mesh = mesh ? ns_mesh_file_ref(ns_mesh_file_get_scene(mesh, object->scene)) : NULL;
}

void ns_object_set_origin(NsObject *object, const NsObject *origin, NsMembership *membership)
{
    const NsObject *old_origin = object->origin;
    NsMembership *old_membership = object->membership;
    object->origin = origin ? ns_object_ref(origin) : NULL;
    object->membership = membership ? g_atomic_rc_box_acquire(membership) : NULL;
    g_clear_pointer(&old_origin, ns_object_unref);
    g_clear_pointer(&old_membership, ns_membership_unref);
}

const char *ns_object_get_file(const NsObject *object)
{
    return object->prefab_path ? object->prefab_path : object->mesh_path;
}

void ns_object_set_scene(NsObject *object, const char *scene)
{
    g_autofree char *old_scene = object->scene;
    object->scene = g_strdup(scene);
    ns_object_set_mesh(object, object->mesh_path, object->mesh);
}

gboolean ns_object_is_in_branch(const NsObject *object, uint32_t node, uint32_t branch)
{
    while (branch != NS_MODEL_NONE && node != NS_MODEL_NONE && node > branch)
        node = ns_model_get_node(ns_mesh_file_get_model(object->mesh), node)->parent;
    return branch == NS_MODEL_NONE || node == branch;
}
