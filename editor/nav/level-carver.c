#include "nav/level-carver.h"

#include "base/nav-autoptr.h"
#include "nav/markup.h"

struct NsLevelCarver {
    GMutex lock;
    NavCarver *core;
    NsLevel *level; /* whose obstacles `core` has */
};

NsLevelCarver *ns_level_carver_new(void)
{
    NsLevelCarver *carver = g_atomic_rc_box_new0(NsLevelCarver);
    g_mutex_init(&carver->lock);
    return carver;
}

NsLevelCarver *ns_level_carver_ref(NsLevelCarver *carver)
{
    return g_atomic_rc_box_acquire(carver);
}

static void clear_carver(gpointer data)
{
    NsLevelCarver *carver = data;
    nav_carver_destroy(carver->core);
    g_clear_pointer(&carver->level, ns_level_unref);
    g_mutex_clear(&carver->lock);
}

void ns_level_carver_unref(NsLevelCarver *carver)
{
    g_atomic_rc_box_release_full(carver, clear_carver);
}

NavMesh *ns_level_carver_carve(NsLevelCarver *carver, const NsLevel *level, NavMesh *baked)
{
    g_mutex_lock(&carver->lock);
    g_autoptr(NsLevel) before = g_steal_pointer(&carver->level);
    if (!carver->core)
        carver->core = ns_carver_new();
    NavMesh *carved = ns_level_carve(carver->core, before, level, baked, NULL);
    if (carved)
        carver->level = ns_level_ref(level);
    else
        g_clear_pointer(&carver->core, nav_carver_destroy);
    g_mutex_unlock(&carver->lock);
    return carved ? carved : nav_mesh_ref(baked);
}
