/* One call into a plugin: how it fares, and the ground that it works on. */
#include "plugin/host.h"

#include "base/error.h"
#include "base/escape.h"
#include "file/json.h"
#include "model/pick.h"
#include "platform/platform.h"

/* In metres. It keeps what a plugin draws or points at within a float's range. */
#define FARTHEST 1e9

void ns_scene_begin(NavsmithScene *scene)
{
    /* Otherwise printf() would give a German designer's exports decimal commas. */
    scene->outer_locale = ns_os_enter_c_locale();
    scene->entries = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_decref);
    scene->texts = g_ptr_array_new_with_free_func(g_free);
}

gboolean ns_scene_end(NavsmithScene *scene, const NsFeature *feature, GError **error)
{
    ns_os_leave_c_locale(scene->outer_locale);
    g_clear_pointer(&scene->entries, g_hash_table_unref);
    g_clear_pointer(&scene->texts, g_ptr_array_unref);
    g_clear_pointer(&scene->asset, nav_asset_destroy);
    g_autoptr(GError) cause = g_steal_pointer(&scene->error);
    if (g_cancellable_set_error_if_cancelled(scene->cancellable, error))
        return FALSE;
    if (!cause)
        return TRUE;
    g_autofree char *line = ns_escape_line(cause->message);
    return ns_error_invalid(error, _("The plugin “%s” failed: %s"), feature->plugin->name, line);
}

GError **ns_scene_get_error_slot(NavsmithScene *scene)
{
    return scene->error ? NULL : &scene->error;
}

gboolean ns_is_sound_place(NavVec3 place)
{
    return fabs(place.x) <= FARTHEST && fabs(place.y) <= FARTHEST && fabs(place.z) <= FARTHEST;
}

void ns_host_fail(NavsmithScene *scene, const char *message)
{
    ns_error_invalid(ns_scene_get_error_slot(scene), "%s", message);
}

bool ns_host_is_over(NavsmithScene *scene)
{
    return scene->error || g_cancellable_is_cancelled(scene->cancellable);
}

NavMesh *ns_host_mesh(NavsmithScene *scene)
{
    return scene->mesh;
}

static NavAsset *make_asset(const NavsmithScene *scene, GError **error)
{
    g_autoptr(NavAsset) asset = NULL;
    NavError cause;
    if (nav_asset_create(NULL, &asset, &cause) != NAV_OK ||
        nav_asset_add_mesh(asset, ns_level_get_agent_type_name(scene->level, scene->agent_type), scene->mesh,
                           &cause) != NAV_OK) {
        ns_error_from_nav(error, &cause);
        return NULL;
    }
    return ns_level_fill_asset(scene->level, asset, error) ? g_steal_pointer(&asset) : NULL;
}

const NavAsset *ns_host_asset(NavsmithScene *scene)
{
    if (!scene->asset)
        scene->asset = make_asset(scene, ns_scene_get_error_slot(scene));
    return scene->asset;
}

NavsmithItem ns_host_raycast(NavsmithScene *scene, NavVec3 from, NavVec3 to, NavVec3 *position,
                             NavVec3 *normal)
{
    double length = ns_vec3_distance(from, to);
    NsHit hit;
    if (!ns_is_sound_place(from) || !ns_is_sound_place(to) || length == 0 ||
        !ns_level_pick(scene->level, (NsRay){from, ns_vec3_normalize(ns_vec3_sub(to, from))}, length,
                       NS_PICK_STATIC, &hit))
        return 0;
    if (position)
        *position = hit.position;
    if (normal)
        *normal = hit.normal;
    return hit.object->id;
}
