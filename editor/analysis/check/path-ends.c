#include "analysis/check/path-ends.h"

#include <glib/gi18n.h>

#include "analysis/check/probe.h"

static char *explain(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 end,
                     const char *summary)
{
    g_autoptr(NsSurveyor) surveyor = ns_surveyor_new();
    g_autoptr(NsProbe) probe =
        ns_surveyor_set(surveyor, level, mesh, NULL) ? ns_probe(surveyor, end, NULL) : NULL;
    if (!probe)
        return g_strdup(summary);
    g_autofree char *cause = probe->finding.reason != NAV_REASON_NONE ? ns_probe_describe(probe)
                             : filter->avoided >> probe->finding.area & 1
                                 ? g_strdup(_("The path avoids its area"))
                                 : g_strdup(_("It is more than a step under the floor"));
    return g_strdup_printf("%s. %s", summary, cause);
}

char *ns_explain_path_ends(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 from,
                           NavVec3 to)
{
    g_autoptr(NavQuery) query = NULL;
    NavPoint nearest;
    if (nav_query_create(mesh, NULL, &query, NULL) != NAV_OK ||
        nav_query_set_filter(query, filter, NULL) != NAV_OK)
        return NULL;
    if (!nav_query_snap(query, from, NS_SNAP_DISTANCE, &nearest))
        return explain(level, mesh, filter, from, _("The start is off the navmesh"));
    if (!nav_query_snap(query, to, NS_SNAP_DISTANCE, &nearest))
        return explain(level, mesh, filter, to, _("The goal is off the navmesh"));
    return NULL;
}
