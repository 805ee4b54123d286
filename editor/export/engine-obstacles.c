#include "export/engine-obstacles.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/kinds/obstacle.h"
#include "nav/doors.h"
#include "nav/markup.h"

struct NsCarving {
    NavBlockers *blockers;
    GPtrArray *objects; /* of each blocker */
};

gboolean ns_obstacle_moves(const NsObject *object)
{
    return ns_as_obstacle(object)->route && ns_as_obstacle(object)->speed > 0;
}

static gboolean add_obstacle(NsCarving *carving, const NsObject *object, GError **error)
{
    NavObstacle obstacle = ns_object_to_obstacle(object);
    NavError cause;
    if (nav_blockers_add_obstacle(carving->blockers, &obstacle, &cause) != NAV_OK) {
        ns_error_from_nav(error, &cause);
        g_prefix_error(error, "\"%s\": ", object->name);
        return FALSE;
    }
    g_ptr_array_add(carving->objects, (gpointer)object);
    return TRUE;
}

NsCarving *ns_carving_new(const NsExportInput *input, GError **error)
{
    g_autoptr(NsCarving) carving = g_new(NsCarving, 1);
    *carving = (NsCarving){ns_blockers_new(input->meshes[input->agent_type]), g_ptr_array_new()};
    g_autoptr(GArray) doors = ns_level_list_doors(input->level);
    for (guint i = 0; i < doors->len; i++) {
        const NsLevelDoor *entry = &g_array_index(doors, NsLevelDoor, i);
        nav_blockers_add_door(carving->blockers, entry->door.id, NULL);
        g_ptr_array_add(carving->objects, (gpointer)entry->object);
    }
    ns_foreach_markup (object, input->level, &ns_kind_obstacle)
        if (ns_export_get_option(input, "carve") && ns_as_obstacle(object)->carves &&
            !ns_obstacle_moves(object) && !add_obstacle(carving, object, error))
            return NULL;
    return g_steal_pointer(&carving);
}

void ns_carving_free(NsCarving *carving)
{
    nav_blockers_destroy(carving->blockers);
    g_ptr_array_unref(carving->objects);
    g_free(carving);
}

gboolean ns_carving_has_obstacle(const NsCarving *carving, const NsObject *object)
{
    return g_ptr_array_find(carving->objects, object, NULL);
}

void ns_carving_warn(const NsCarving *carving, const NsExportInput *input, gboolean has_avoidance)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ns_foreach_markup (object, input->level, &ns_kind_obstacle)
        if (ns_as_obstacle(object)->is_active && !ns_carving_has_obstacle(carving, object) &&
            (ns_as_obstacle(object)->carves || !has_avoidance))
            g_ptr_array_add(names, object->name);
    ns_export_warn_of_names(input, _("obstacles do not block paths"), names);
}

NavBlockers *ns_carving_get_blockers(NsCarving *carving)
{
    return carving->blockers;
}

NavFaces *ns_carving_make_faces(NsCarving *carving)
{
    NavFaces *faces = NULL;
    nav_blockers_make_faces(carving->blockers, &faces, NULL);
    return faces;
}

GPtrArray *ns_carving_list_blockers(const NsCarving *carving, guint blockers)
{
    GPtrArray *objects = g_ptr_array_new();
    for (uint32_t i = 0; nav_blockers_member(carving->blockers, blockers, i) != NAV_NO_BLOCKER; i++)
        g_ptr_array_add(objects,
                        carving->objects->pdata[nav_blockers_member(carving->blockers, blockers, i)]);
    return objects;
}

gboolean ns_blocker_starts_closed(const NsObject *object)
{
    return ns_as_door(object) ? ns_as_door(object)->state == NAV_DOOR_LOCKED
                              : ns_as_obstacle(object)->is_active;
}

gboolean ns_carving_starts_closed(const NsCarving *carving, guint blockers)
{
    g_autoptr(GPtrArray) objects = ns_carving_list_blockers(carving, blockers);
    for (guint i = 0; i < objects->len; i++)
        if (ns_blocker_starts_closed(objects->pdata[i]))
            return TRUE;
    return FALSE;
}

gboolean ns_carving_has_door(const NsCarving *carving, guint blockers)
{
    g_autoptr(GPtrArray) objects = ns_carving_list_blockers(carving, blockers);
    return objects->len > 0 && ns_as_door(objects->pdata[0]);
}
