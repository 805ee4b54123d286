/* The validators that make a report. */
#include "analysis/check/audit.h"

#include "base/error.h"

static const NsValidator built_in[] = {
    {"unknown_key", ns_find_file_warnings},
    {"wrong_scale", ns_find_wrong_scale},
    {"enclosing_shell", ns_find_enclosing_shells},
    {"floor_faces_down", ns_find_flipped_floors},
    {"empty_bake", ns_find_empty_bakes},
    {"anchor_off_mesh", ns_find_loose_anchors},
    {"check_failed", ns_find_failed_checks},
    {"key_unreachable", ns_find_unreachable_keys},
    {"link_unattached", ns_find_loose_links},
    {"lift_no_landing", ns_find_broken_lifts},
    {"link_blocked", ns_find_blocked_links},
    {"doorway_too_small", ns_find_tight_doorways},
    {"no_target", ns_find_missing_targets},
    {"agent_off_mesh", ns_find_stranded_agents},
    {"waypoint_unreachable", ns_find_broken_routes},
    {"trap", ns_find_traps},
};

static GSList *added;

/* NULL past the last. */
static const NsValidator *get_validator(guint index)
{
    return index < G_N_ELEMENTS(built_in) ? &built_in[index]
                                          : g_slist_nth_data(added, index - G_N_ELEMENTS(built_in));
}

gboolean ns_validator_register(const NsValidator *validator, GError **error)
{
    for (guint i = 0; get_validator(i); i++)
        if (g_str_equal(get_validator(i)->key, validator->key))
            return ns_error_invalid(error, _("there is already a validator \"%s\""), validator->key);
    added = g_slist_append(added, (gpointer)validator);
    return TRUE;
}

void ns_validator_unregister(const NsValidator *validator)
{
    added = g_slist_remove(added, validator);
}

void ns_validators_run(NsAudit *audit)
{
    for (guint i = 0; !ns_audit_is_over(audit) && (audit->validator = get_validator(i)); i++)
        audit->validator->find(audit);
}
