#include "analysis/check/validators.h"

#include "base/error.h"

static const NsValidator built_in[] = {
    {"unknown_key", ns_find_file_warnings},
    {"wrong_scale", ns_find_wrong_scale},
    {"enclosing_shell", ns_find_enclosing_shells},
    {"floor_faces_down", ns_find_flipped_floors},
    {"empty_bake", ns_find_empty_bakes},
    {"anchor_off_mesh", ns_find_loose_anchors},
    {"check_failed", ns_find_failed_checks},
    {"link_unattached", ns_find_loose_links},
    {"link_blocked", ns_find_blocked_links},
    {"doorway_too_small", ns_find_tight_doorways},
    {"no_target", ns_find_missing_targets},
    {"agent_off_mesh", ns_find_stranded_agents},
    {"waypoint_unreachable", ns_find_broken_routes},
    {"trap", ns_find_traps},
};

static gboolean add_validator(GPtrArray *registry, const NsValidator *validator, GError **error)
{
    for (guint i = 0; i < registry->len; i++)
        if (g_str_equal(((const NsValidator *)registry->pdata[i])->key, validator->key))
            return ns_error_invalid(error, _("there is already a validator \"%s\""), validator->key);
    g_ptr_array_add(registry, (gpointer)validator);
    return TRUE;
}

static gpointer make_registry(G_GNUC_UNUSED gpointer unused)
{
    GPtrArray *registry = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(built_in); i++)
        add_validator(registry, &built_in[i], NULL);
    return registry;
}

static GPtrArray *get_registry(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_registry, NULL);
}

gboolean ns_validator_register(const NsValidator *validator, GError **error)
{
    return add_validator(get_registry(), validator, error);
}

void ns_validator_unregister(const NsValidator *validator)
{
    g_ptr_array_remove(get_registry(), (gpointer)validator);
}

void ns_validators_run(NsAudit *audit)
{
    for (guint i = 0; i < get_registry()->len && !ns_audit_is_over(audit); i++) {
        audit->validator = get_registry()->pdata[i];
        audit->validator->find(audit);
    }
}
