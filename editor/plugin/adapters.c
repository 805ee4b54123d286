/* A plugin's exporters and validators, in the form that the registries take. */
#include "plugin/host.h"

struct NavsmithOutput {
    const NsExportInput *input;
    GString *bytes;
};

struct NavsmithReport {
    NavsmithScene *scene;
    NsAudit *audit;
};

GBytes *ns_plugin_encode(const NsExportInput *input, GError **error)
{
    const NsFeature *feature = (const NsFeature *)input->format;
    g_autoptr(GString) bytes = g_string_new(NULL);
    NavsmithScene scene = {input->level, input->agent_type, input->meshes[input->agent_type],
                           .cancellable = input->options->cancellable};
    ns_scene_begin(&scene);
    feature->export(&scene, &(NavsmithOutput){input, bytes}, feature->user);
    return ns_scene_end(&scene, feature, error) ? g_string_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

void ns_host_write(NavsmithOutput *output, const void *bytes, size_t size)
{
    g_string_append_len(output->bytes, bytes, (gssize)size);
}

void ns_host_warn(NavsmithOutput *output, const char *message)
{
    ns_export_warn(output->input, "%s", message);
}

static void add_problem(NsAudit *audit, NsProblemKind kind, const NsObject *item, NavVec3 place,
                        const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    ns_audit_add(audit, kind, item, audit->agent_type, place, "%s", valid)->key = audit->validator->key;
}

/* A validator that fails has not passed the level, but it does not keep the others from their say. */
void ns_plugin_validate(NsAudit *audit)
{
    const NsFeature *feature = (const NsFeature *)audit->validator;
    /* An opened .navmesh has none of the level's geometry, so rules about that would all be broken. */
    if (ns_level_get_baked_mesh(audit->level, audit->agent_type))
        return;
    ns_audit_get_ground(audit, audit->agent_type);
    if (ns_audit_is_over(audit))
        return;
    guint earlier = audit->report->problems->len;
    NavsmithScene scene = {audit->level, audit->agent_type, audit->grounds[audit->agent_type].baked,
                           .cancellable = audit->options->cancellable};
    g_autoptr(GError) error = NULL;
    ns_scene_begin(&scene);
    feature->validate(&scene, &(NavsmithReport){&scene, audit}, feature->user);
    if (ns_scene_end(&scene, feature, &error))
        return;
    g_ptr_array_set_size(audit->report->problems, (gint)earlier);
    add_problem(audit, NS_PROBLEM_OTHER_ERROR, NULL, ns_bounds_center(nav_mesh_bounds(scene.mesh)),
                error->message);
}

void ns_host_add_problem(NavsmithReport *report, NavsmithSeverity severity, NavsmithItem item, NavVec3 place,
                         const char *message)
{
    if (ns_is_sound_place(place))
        add_problem(report->audit,
                    severity == NAVSMITH_WARNING ? NS_PROBLEM_OTHER_WARNING : NS_PROBLEM_OTHER_ERROR,
                    ns_level_find_object(report->scene->level, item), place, message);
    else
        ns_host_fail(report->scene, _("the place of a problem is out of range"));
}
