/* An agent type for which nothing is walkable. The cause is the first change that bakes to something. */
#include "analysis/check/audit.h"

#include "model/kinds/agent.h"
#include "model/kinds/check.h"
#include "model/kinds/link.h"
#include "model/kinds/object.h"
#include "model/property.h"

/* A change that may make something walkable. Only one of the first three is set. */
typedef struct Suspect {
    const NsProperty *property; /* that every object gets `value` of */
    const NsKind *kind;         /* that is deleted */
    gboolean (*change_settings)(NsLevel *draft, guint agent_type);
    double value;
    const char *cause;
    const char *fix; /* NULL where the change only proves the cause */
} Suspect;

static gboolean set_on_objects(NsLevel *draft, const NsProperty *property, double value)
{
    gboolean has_changed = FALSE;
    ns_foreach_object (object, draft) {
        if (ns_as_link(object) || !ns_property_applies(property, object) ||
            ns_object_get_property(object, property, 0) == value)
            continue;
        NsObject *copy = ns_object_copy(object);
        ns_object_set_property(copy, property, 0, value);
        ns_level_put_object(draft, copy);
        has_changed = TRUE;
    }
    return has_changed;
}

static gboolean remove_all(NsLevel *draft, const NsKind *kind)
{
    g_autoptr(NsLevel) before = ns_level_copy(draft);
    g_autoptr(GPtrArray) items = ns_level_list_markup(before, kind);
    for (guint i = 0; i < items->len; i++)
        ns_level_remove_object(draft, ((const NsObject *)items->pdata[i])->id);
    return items->len > 0;
}

static gboolean set_setting(NsLevel *draft, guint agent_type, NsSetting setting, double value)
{
    NavSettings settings = ns_level_get_settings(draft, agent_type);
    ns_level_set_setting(draft, agent_type, setting, value);
    return ns_settings_get(&settings, setting) != value && ns_level_check_settings(draft, NULL);
}

static gboolean keep_small_regions(NsLevel *draft, guint agent_type)
{
    return set_setting(draft, agent_type, NS_SETTING_MIN_REGION_AREA, 0);
}

static gboolean allow_steep_ground(NsLevel *draft, guint agent_type)
{
    return set_setting(draft, agent_type, NS_SETTING_MAX_SLOPE,
                       ns_setting_get_field(NS_SETTING_MAX_SLOPE)->max);
}

static gboolean make_agent_low(NsLevel *draft, guint agent_type)
{
    return set_setting(draft, agent_type, NS_SETTING_HEIGHT,
                       ns_level_get_settings(draft, agent_type).height / 4);
}

static gboolean make_agent_thin(NsLevel *draft, guint agent_type)
{
    ns_level_set_setting(draft, agent_type, NS_SETTING_CELL_SIZE, 0);
    ns_level_set_setting(draft, agent_type, NS_SETTING_MAX_GAP,
                         ns_setting_get_field(NS_SETTING_MAX_GAP)->initial);
    keep_small_regions(draft, agent_type);
    return set_setting(draft, agent_type, NS_SETTING_RADIUS,
                       ns_level_get_settings(draft, agent_type).radius / 4);
}

static const Suspect suspects[] = {
    {&ns_property_static, .value = TRUE, N_("the ground is not Navigation Static"),
     N_("Make Everything Static")},
    {.kind = &ns_kind_anchor,
     .cause = N_("no anchor is on the ground, and only what anchors reach is kept"),
     N_("Delete the Anchors")},
    {.kind = &ns_kind_bounds,
     .cause = N_("there is no ground inside the bake bounds"),
     N_("Delete the Bounds")},
    {&ns_property_area, .value = NAV_AREA_WALKABLE, N_("all the ground is marked Not Walkable")},
    {.change_settings = keep_small_regions,
     .cause = N_("every region is smaller than Min Region Area"),
     N_("Keep Small Regions")},
    {.change_settings = make_agent_low, .cause = N_("no ground has the headroom for the agent’s height")},
    {.change_settings = allow_steep_ground,
     .cause = N_("all the ground is steeper than the agent’s slope limit")},
    {.change_settings = make_agent_thin, .cause = N_("all the ground is too narrow for the agent’s radius")},
};

/* FALSE if there is nothing to change. */
static gboolean apply(const Suspect *suspect, NsLevel *draft, guint agent_type)
{
    if (suspect->property)
        return set_on_objects(draft, suspect->property, suspect->value);
    return suspect->kind ? remove_all(draft, suspect->kind) : suspect->change_settings(draft, agent_type);
}

static NsProblem *add(NsAudit *audit, guint agent_type, const char *cause)
{
    NavBounds bounds = ns_level_get_bounds(audit->level);
    if (ns_bounds_is_empty(bounds))
        bounds = (NavBounds){{0, 0, 0}, {0, 0, 0}};
    NsProblem *problem = ns_audit_add(audit, NS_PROBLEM_EMPTY_BAKE, NULL, agent_type,
                                      ns_bounds_center(bounds), _("Nothing is walkable: %s"), cause);
    problem->bounds = bounds;
    return problem;
}

static gboolean try_suspect(NsAudit *audit, guint agent_type, const Suspect *suspect)
{
    g_autoptr(NsLevel) draft = ns_level_copy(audit->level);
    g_autoptr(NavMesh) mesh =
        apply(suspect, draft, agent_type) ? ns_level_bake(draft, agent_type, audit->options, NULL) : NULL;
    if (!mesh || nav_mesh_polygon_count(mesh) == 0)
        return FALSE;
    NsProblem *problem = add(audit, agent_type, _(suspect->cause));
    if (suspect->fix)
        apply(suspect, ns_audit_start_fix(audit, problem, _(suspect->fix)), agent_type);
    return TRUE;
}

static const char *find_known_cause(const NsAudit *audit)
{
    for (guint i = 0; i < audit->report->problems->len; i++) {
        NsProblemKind kind = ((const NsProblem *)audit->report->problems->pdata[i])->kind;
        if (kind == NS_PROBLEM_MESH_MISSING)
            return _("a mesh’s file is missing");
        if (kind == NS_PROBLEM_WRONG_SCALE)
            return _("the level’s scale or up axis looks wrong");
        if (kind == NS_PROBLEM_ENCLOSING_SHELL)
            return _("the level is inside a closed shell");
        if (kind == NS_PROBLEM_FLOOR_FACES_DOWN)
            return _("the floors face downward");
    }
    ns_foreach_object (object, audit->level)
        if (!ns_object_is_markup(object) && object->instance_count > 0 && !object->instances->is_ghost)
            return NULL;
    return _("the level has no geometry");
}

static void explain(NsAudit *audit, guint agent_type)
{
    const char *cause = find_known_cause(audit);
    for (guint i = 0; !cause && i < G_N_ELEMENTS(suspects); i++)
        if (try_suspect(audit, agent_type, &suspects[i]))
            return;
    add(audit, agent_type,
        cause ? cause : _("no floor is large enough for the agent; is the level to scale?"));
}

/* A level whose agents all keep to lanes needs no navmesh. */
static guint64 get_needed_types(const NsAudit *audit)
{
    guint64 types = 0;
    gboolean has_lanes = FALSE;
    ns_foreach_markup (item, audit->level, NS_ANY_KIND) {
        if (ns_as_agent(item) && ns_as_agent(item)->graph == NAV_GRAPH_LANE)
            has_lanes = TRUE;
        else if (ns_as_agent(item))
            types |= G_GUINT64_CONSTANT(1) << ns_as_agent(item)->type;
        else if (ns_as_check(item))
            types |= G_GUINT64_CONSTANT(1) << ns_as_check(item)->agent.type;
    }
    return types | (guint64)!has_lanes << audit->agent_type;
}

void ns_find_empty_bakes(NsAudit *audit)
{
    guint64 types = get_needed_types(audit);
    for (guint type = 0; type < ns_level_get_agent_type_count(audit->level); type++)
        if (types >> type & 1 && !ns_audit_get_ground(audit, type) && !ns_audit_is_over(audit))
            explain(audit, type);
}
