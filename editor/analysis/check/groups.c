/* Puts problems that have one cause together, and ranks the groups by what to mend first: errors before
 * warnings, faults of the whole level before the rest, and then by how many problems that would mend. */
#include "analysis/check/audit.h"

enum {
    LEAST_SUMMED_UP = 3
};

typedef struct Cluster {
    char *id;
    GPtrArray *problems;
} Cluster;

static void free_cluster(gpointer data)
{
    g_autofree Cluster *cluster = data;
    g_free(cluster->id);
    g_ptr_array_unref(cluster->problems);
}

static void clear_group(gpointer data)
{
    NsProblemGroup *group = data;
    g_free(group->title);
    g_free(group->id);
}

/* Any of these may be behind the rest. */
static gboolean is_fundamental(NsProblemKind kind)
{
    return kind <= NS_PROBLEM_ANCHOR_OFF_MESH ||
           (kind >= NS_PROBLEM_PROJECT_MISSING && kind <= NS_PROBLEM_FLOOR_FACES_DOWN);
}

static int compare_kinds(gconstpointer a, gconstpointer b)
{
    return (int)(*(NsProblem *const *)a)->kind - (int)(*(NsProblem *const *)b)->kind;
}

static int compare_ranks(gconstpointer one, gconstpointer other)
{
    const GPtrArray *a = (*(Cluster *const *)one)->problems, *b = (*(Cluster *const *)other)->problems;
    const NsProblem *first = a->pdata[0], *second = b->pdata[0];
    if (ns_problem_is_error(first) != ns_problem_is_error(second) || is_fundamental(first->kind) ||
        is_fundamental(second->kind) || a->len == b->len)
        return compare_kinds(&first, &second);
    return (int)b->len - (int)a->len;
}

static char *identify(const NsProblem *problem)
{
    if (!problem->cause)
        return g_strdup(ns_problem_get_key(problem));
    g_autofree char *place = ns_place_format(problem->cause_place);
    return g_strdup_printf("%u %s %s", problem->agent_type, place, problem->cause);
}

static const char *describe_kind(const NsProblem *problem)
{
    static const char *const titles[NS_PROBLEM_NONE] = {
        [NS_PROBLEM_MESH_MISSING] = N_("Mesh files are missing"),
        [NS_PROBLEM_EMPTY_BAKE] = N_("Agent types have nothing to walk on"),
        [NS_PROBLEM_ANCHOR_OFF_MESH] = N_("Anchors are off the navmesh"),
        [NS_PROBLEM_KEY_UNREACHABLE] = N_("Keys cannot be collected"),
        [NS_PROBLEM_CHECK_FAILED] = N_("Checks fail"),
        [NS_PROBLEM_LINK_UNATTACHED] = N_("Links have an unconnected end"),
        [NS_PROBLEM_LIFT_TOO_SMALL] = N_("Lifts are too small"),
        [NS_PROBLEM_LIFT_BLOCKED] = N_("Lifts are blocked"),
        [NS_PROBLEM_LIFT_NO_LANDING] = N_("Lift stops have no landing"),
        [NS_PROBLEM_AGENT_OFF_MESH] = N_("Agents are off the navmesh"),
        [NS_PROBLEM_DESTINATION_UNREACHABLE] = N_("Destinations are out of reach"),
        [NS_PROBLEM_WAYPOINT_UNREACHABLE] = N_("Routes cannot be walked"),
        [NS_PROBLEM_CHANGED_ON_LOAD] = N_("The project has changed the level"),
        [NS_PROBLEM_PARTLY_IMPORTED] = N_("Meshes are only partly imported"),
        [NS_PROBLEM_RULE_UNMATCHED] = N_("Import rules match nothing"),
        [NS_PROBLEM_UNKNOWN_KEY] = N_("The file has unknown keys"),
        [NS_PROBLEM_WRONG_SCALE] = N_("Meshes seem to have the wrong scale"),
        [NS_PROBLEM_ENCLOSING_SHELL] = N_("Solids enclose the level"),
        [NS_PROBLEM_FLOOR_FACES_DOWN] = N_("Floors face downward"),
        [NS_PROBLEM_DOORWAY_TOO_SMALL] = N_("Doorways are too small"),
        [NS_PROBLEM_LINK_BLOCKED] = N_("Links go through geometry"),
        [NS_PROBLEM_NO_TARGET] = N_("Agents have no target"),
        [NS_PROBLEM_TARGET_UNREACHABLE] = N_("Targets are out of reach"),
        [NS_PROBLEM_SOFTLOCK] = N_("The player can get softlocked"),
        [NS_PROBLEM_TRAP] = N_("Agents can get trapped"),
    };
    return titles[problem->kind] ? _(titles[problem->kind]) : problem->detail;
}

void ns_report_group_problems(NsReport *report)
{
    GPtrArray *problems = report->problems;
    g_ptr_array_sort(problems, compare_kinds);
    g_autoptr(GPtrArray) clusters = g_ptr_array_new_with_free_func(free_cluster);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < problems->len; i++) {
        g_autofree char *id = identify(problems->pdata[i]);
        Cluster *cluster = g_hash_table_lookup(by_id, id);
        if (!cluster) {
            cluster = g_memdup2(&(Cluster){g_steal_pointer(&id), g_ptr_array_new()}, sizeof(Cluster));
            g_hash_table_insert(by_id, cluster->id, cluster);
            g_ptr_array_add(clusters, cluster);
        }
        g_ptr_array_add(cluster->problems, problems->pdata[i]);
    }
    g_ptr_array_sort(clusters, compare_ranks);

    report->groups = ns_list_new(sizeof(NsProblemGroup), clear_group);
    for (guint i = 0, next = 0; i < clusters->len; i++) {
        Cluster *cluster = clusters->pdata[i];
        const NsProblem *gravest = cluster->problems->pdata[0];
        NsProblemGroup group = {next, cluster->problems->len, .id = g_steal_pointer(&cluster->id)};
        if (group.count >= LEAST_SUMMED_UP)
            group.title = g_strdup_printf(
                _("%s (%u problems)"), gravest->cause ? gravest->cause : describe_kind(gravest), group.count);
        g_array_append_val(report->groups, group);
        for (guint k = 0; k < group.count; k++)
            problems->pdata[next++] = cluster->problems->pdata[k];
    }
}
