#include "nav/level-baker.h"

#include <string.h>

#include "base/error.h"
#include "model/limits.h"
#include "model/shape.h"
#include "nav/crop.h"
#include "nav/doors.h"
#include "nav/markup.h"

struct NsLevelBaker {
    NavBaker *core;   /* made on first use */
    NsLevel *level;   /* what `core` holds */
    GArray *links;    /* NsLevelLink, of which only the ids are still good */
    GArray *doors;    /* NsLevelDoor, likewise */
    GPtrArray *lifts; /* NsLevelLift, likewise */
    gboolean one_off;
    GArray *crop; /* or NULL */
};

NsLevelBaker *ns_level_baker_new(void)
{
    return g_new0(NsLevelBaker, 1);
}

NsLevelBaker *ns_level_baker_new_cropped(GArray *boxes)
{
    NsLevelBaker *baker = ns_level_baker_new();
    baker->crop = g_array_ref(boxes);
    return baker;
}

static void forget(NsLevelBaker *baker)
{
    g_clear_pointer(&baker->core, nav_baker_destroy);
    g_clear_pointer(&baker->links, g_array_unref);
    g_clear_pointer(&baker->lifts, g_ptr_array_unref);
    g_clear_pointer(&baker->doors, g_array_unref);
    g_clear_pointer(&baker->level, ns_level_unref);
}

void ns_level_baker_free(NsLevelBaker *baker)
{
    forget(baker);
    g_clear_pointer(&baker->crop, g_array_unref);
    g_free(baker);
}

/* NULL unless the object exists and that instance of it is baked. */
static const NsInstance *baked_instance(const NsObject *object, guint index)
{
    gboolean baked = object && index < object->instance_count &&
                     (object->instances[index].is_static || object->kind->bake_role);
    return baked ? &object->instances[index] : NULL;
}

static guint most_instances(const NsObject *a, const NsObject *b)
{
    return MAX(a ? a->instance_count : 0, b ? b->instance_count : 0);
}

static gboolean set_instance(NavBaker *core, const NsLevel *level, const NsObject *object, uint64_t id,
                             const NsInstance *instance, GError **error)
{
    NavObject placed = nav_object_defaults();
    placed.geometry = ns_geometry_get_for_bake(instance->geometry, error);
    if (!placed.geometry) {
        g_prefix_error(error, "%s \"%s\": ", object->kind->noun, object->name);
        return FALSE;
    }
    memcpy(placed.transform, instance->transform.m, sizeof placed.transform);
    placed.area = instance->surface.area;
    placed.flags = instance->surface.generates_links ? 0 : NAV_OBJECT_NO_LINKS;
    if (instance->node != NS_MODEL_NONE && !instance->surface.is_solid)
        placed.flags |= NAV_OBJECT_HOLLOW;
    placed.drop_height = instance->surface.drop_height;
    placed.jump_distance = instance->surface.jump_distance;
    placed.jump_height = instance->surface.jump_height;
    placed.role = object->kind->bake_role;
    if (placed.role)
        placed.priority = 1 + ns_level_get_area_index(level, placed.area);
    NavError cause;
    return nav_baker_set_object(core, id, &placed, &cause) == NAV_OK || ns_object_fail(object, &cause, error);
}

typedef struct Update {
    NavBaker *core;
    const NsLevel *level;
    GError **error;
    const NavBounds *crop; /* round all of it, or NULL */
} Update;

static gboolean is_cropped_out(const Update *update, const NsObject *object, const NsInstance *instance)
{
    return update->crop && (object->kind->bake_role == NAV_ROLE_BOUNDS ||
                            !ns_bounds_overlap(*update->crop, instance->bounds));
}

/* With room for a body at its edge. */
static NavBounds bound_crop(const GArray *boxes, const NavSettings *settings)
{
    NavBounds all = {{INFINITY, -INFINITY, INFINITY}, {-INFINITY, INFINITY, -INFINITY}};
    for (guint i = 0; boxes && i < boxes->len; i++)
        all = ns_bounds_union(all, g_array_index(boxes, NavBounds, i));
    return ns_bounds_grow(all, settings->height + 2 * settings->radius);
}

static gboolean update_object(const NsObject *before, const NsObject *after, gpointer user)
{
    const Update *update = user;
    const NsObject *object = after ? after : before;
    g_assert(object);
    NavError cause;
    if (object->kind->remove_from_bake && !after)
        object->kind->remove_from_bake(update->core, object->id);
    else if (after && object->kind->add_to_bake &&
             object->kind->add_to_bake(object, update->core, &cause) != NAV_OK)
        return ns_object_fail(object, &cause, update->error);
    if (update->crop)
        nav_baker_remove_anchor(update->core, object->id);
    for (guint i = 0; i < most_instances(before, after); i++) {
        uint64_t id = (uint64_t)object->id << 32 | i;
        const NsInstance *instance = baked_instance(after, i);
        if (!instance || is_cropped_out(update, object, instance)) {
            nav_baker_remove_object(update->core, id);
        } else if (!set_instance(update->core, update->level, object, id, instance, update->error)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Their priorities go by the order of the areas. */
static gboolean update_volumes(const Update *update)
{
    ns_foreach_markup (volume, update->level, &ns_kind_volume)
        if (!update_object(NULL, volume, (gpointer)update))
            return FALSE;
    return TRUE;
}

static gboolean update_links(NsLevelBaker *baker, const NsLevel *level, guint agent_type, GError **error)
{
    g_autoptr(GArray) old = baker->links;
    baker->links = ns_level_list_links(level, agent_type);
    for (guint i = 0; old && i < old->len; i++) {
        uint64_t id = g_array_index(old, NsLevelLink, i).link.id;
        if (i >= baker->links->len || g_array_index(baker->links, NsLevelLink, i).link.id != id)
            nav_baker_remove_link(baker->core, id);
    }
    for (guint i = 0; i < baker->links->len; i++) {
        const NsLevelLink *entry = &g_array_index(baker->links, NsLevelLink, i);
        NavError cause;
        if (nav_baker_set_link(baker->core, &entry->link, &cause) != NAV_OK)
            return ns_object_fail(entry->object, &cause, error);
    }
    return TRUE;
}

static gboolean update_doors(NsLevelBaker *baker, const NsLevel *level, GError **error)
{
    g_autoptr(GArray) old = baker->doors;
    baker->doors = ns_level_list_doors(level);
    for (guint i = 0; old && i < old->len; i++) {
        uint64_t id = g_array_index(old, NsLevelDoor, i).door.id;
        if (i >= baker->doors->len || g_array_index(baker->doors, NsLevelDoor, i).door.id != id)
            nav_baker_remove_door(baker->core, id);
    }
    for (guint i = 0; i < baker->doors->len; i++) {
        const NsLevelDoor *entry = &g_array_index(baker->doors, NsLevelDoor, i);
        NavError cause;
        if (nav_baker_set_door(baker->core, &entry->door, &cause) != NAV_OK)
            return ns_object_fail(entry->object, &cause, error);
    }
    return TRUE;
}

static uint64_t get_lift_id(const GPtrArray *lifts, guint index)
{
    return index < lifts->len ? ((const NsLevelLift *)lifts->pdata[index])->lift.id : 0;
}

static gboolean update_lifts(NsLevelBaker *baker, const NsLevel *level, GError **error)
{
    g_autoptr(GPtrArray) old = baker->lifts;
    baker->lifts = ns_level_list_lifts(level);
    for (guint i = 0; old && i < old->len; i++)
        if (get_lift_id(old, i) != get_lift_id(baker->lifts, i))
            nav_baker_remove_lift(baker->core, get_lift_id(old, i));
    for (guint i = 0; i < baker->lifts->len; i++) {
        const NsLevelLift *entry = baker->lifts->pdata[i];
        /* Its shaft counts as an instance after its own. */
        uint64_t shaft = (uint64_t)entry->object->id << 32 | entry->object->instance_count;
        NavError cause;
        if (nav_baker_set_lift(baker->core, &entry->lift, shaft, &cause) != NAV_OK)
            return ns_object_fail(entry->object, &cause, error);
    }
    return TRUE;
}

static gboolean list_geometries(const NsObject *before, const NsObject *after, gpointer geometries)
{
    for (guint i = 0; after && i < after->instance_count; i++) {
        const NsInstance *old = baked_instance(before, i), *new = baked_instance(after, i);
        if (new && (!old || old->geometry != new->geometry))
            g_hash_table_add(geometries, new->geometry);
    }
    return TRUE;
}

static void read_geometry(gpointer geometry, G_GNUC_UNUSED gpointer user)
{
    ns_geometry_get_for_bake(geometry, NULL);
}

/* Reads the new geometry on the workers. What fails here fails again in set_instance(), which can name it. */
static void read_geometries(const NsLevel *before, const NsLevel *after, guint threads)
{
    g_autoptr(GHashTable) geometries = g_hash_table_new(NULL, NULL);
    ns_level_match_objects(before, after, list_geometries, geometries);
    guint count;
    g_autofree gpointer *items = g_hash_table_get_keys_as_array(geometries, &count);
    ns_workers_for_each(threads, items, count, read_geometry, NULL);
}

static gboolean update_to(NsLevelBaker *baker, const NsLevel *edited, guint agent_type, guint threads,
                          GError **error)
{
    g_autoptr(NsLevel) level = ns_level_with_cuts(edited, baker->level);
    NavError cause;
    if (!baker->core && nav_baker_create(NULL, &baker->core, &cause) != NAV_OK)
        return ns_error_from_nav(error, &cause);
    read_geometries(baker->level, level, threads);
    NavSettings settings = ns_level_get_settings(level, agent_type);
    NavBounds crop = bound_crop(baker->crop, &settings);
    Update update = {baker->core, level, error, baker->crop ? &crop : NULL};
    if ((baker->crop && !baker->level && !ns_crop_add_bounds(baker->core, level, baker->crop, error)) ||
        !ns_level_match_objects(baker->level, level, update_object, &update) ||
        (baker->level && !ns_level_areas_equal(baker->level, level) && !update_volumes(&update)) ||
        !update_links(baker, level, agent_type, error) || !update_lifts(baker, level, error) ||
        !update_doors(baker, level, error)) {
        forget(baker); /* it now holds part of each level */
        return FALSE;
    }
    g_clear_pointer(&baker->level, ns_level_unref);
    baker->level = ns_level_ref(level);
    return TRUE;
}

NavBaker *ns_level_baker_load(NsLevelBaker *baker, const NsLevel *level, guint agent_type, GError **error)
{
    return update_to(baker, level, agent_type, 1, error) ? baker->core : NULL;
}

const NsLevel *ns_level_baker_get_level(const NsLevelBaker *baker)
{
    return baker->level;
}

const NsObject *ns_level_find_baked_object(const NsLevel *level, uint64_t id, guint *instance)
{
    if (instance)
        *instance = (guint32)id;
    return ns_level_find_object(level, (NsId)(id >> 32));
}

static bool report_progress(void *user, double fraction)
{
    const NsBakeOptions *options = user;
    if (options->permille)
        g_atomic_int_set(options->permille, (int)(1000 * fraction));
    return !g_cancellable_is_cancelled(options->cancellable);
}

NavMesh *ns_level_baker_bake(NsLevelBaker *baker, const NsLevel *level, guint agent_type,
                             const NsBakeOptions *options, GError **error)
{
    if (ns_level_get_baked_mesh(level, agent_type))
        return nav_mesh_ref(ns_level_get_baked_mesh(level, agent_type));
    if (g_cancellable_set_error_if_cancelled(options->cancellable, error) ||
        !update_to(baker, level, agent_type, options->threads, error))
        return NULL;
    NavSettings settings = ns_level_get_settings(level, agent_type);
    NavBakeOptions run = nav_bake_options_defaults();
    run.workers = ns_workers_get(options->threads);
    run.progress = report_progress;
    run.progress_user = (void *)options;
    run.preview = options->preview;
    run.flags = NAV_BAKE_FOR_SURVEY;
    if (baker->one_off)
        run.cache_budget = 0;

    NavMesh *mesh = NULL;
    NavError cause;
    if (nav_baker_bake(baker->core, &settings, &run, &mesh, &cause) == NAV_OK)
        return mesh;
    ns_error_from_nav(error, &cause);
    return NULL;
}

gsize ns_level_baker_get_tiles_built(const NsLevelBaker *baker)
{
    return baker->core ? nav_baker_tiles_built(baker->core) : 0;
}

NavMesh *ns_level_bake(const NsLevel *level, guint agent_type, const NsBakeOptions *options, GError **error)
{
    g_autoptr(NsLevelBaker) baker = ns_level_baker_new();
    baker->one_off = TRUE;
    return ns_level_baker_bake(baker, level, agent_type, options, error);
}

static gboolean instances_alike(const NsInstance *a, const NsInstance *b)
{
    if (!a || !b)
        return a == b;
    return a->geometry == b->geometry && ns_transform_equal(&a->transform, &b->transform) &&
           ns_surface_equal(&a->surface, &b->surface);
}

static gboolean properties_alike(const NsObject *a, const NsObject *b)
{
    if (!a || !b)
        return FALSE;
    g_autoptr(NsObject) shown = ns_object_copy(a);
    shown->hidden = b->hidden;
    shown->locked = b->locked;
    shown->parent = b->parent;
    return ns_object_equal(shown, b);
}

static gboolean areas_in_same_order(const NsLevel *a, const NsLevel *b)
{
    gboolean same = ns_level_get_area_count(a) == ns_level_get_area_count(b);
    for (guint i = 0; same && i < ns_level_get_area_count(a); i++)
        same = ns_level_get_area_at(a, i)->id == ns_level_get_area_at(b, i)->id;
    return same;
}

static gboolean objects_bake_alike(const NsObject *a, const NsObject *b, G_GNUC_UNUSED gpointer user)
{
    if ((a ? a : b)->kind->affects_bake)
        return properties_alike(a, b);
    for (guint i = 0; i < most_instances(a, b); i++)
        if (!instances_alike(baked_instance(a, i), baked_instance(b, i)))
            return FALSE;
    return TRUE;
}

gboolean ns_level_bakes_alike(const NsLevel *a, guint agent_type_a, const NsLevel *b, guint agent_type_b)
{
    NavSettings settings_a = ns_level_get_settings(a, agent_type_a);
    NavSettings settings_b = ns_level_get_settings(b, agent_type_b);
    if (a != b && (ns_level_has_pending_cuts(a) || ns_level_has_pending_cuts(b)))
        return FALSE;
    return ns_settings_equal(&settings_a, &settings_b) &&
           ns_level_get_baked_mesh(a, agent_type_a) == ns_level_get_baked_mesh(b, agent_type_b) &&
           areas_in_same_order(a, b) && ns_level_grids_equal(a, b) &&
           ns_level_match_objects(a, b, objects_bake_alike, NULL);
}
