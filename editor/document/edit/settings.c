#include "document/edit/settings.h"

#include <glib/gi18n.h>

#include "base/number.h"

void ns_level_change_setting(NsLevel *draft, guint agent_type, NsSetting setting, double value)
{
    ns_level_set_setting(draft, agent_type, setting, value);
    NavSettings settings = ns_level_get_settings(draft, agent_type);
    if (setting != NS_SETTING_RADIUS || settings.cell_size == 0 || ns_settings_check(&settings, NULL))
        return;
    double finest = ns_number_tidy(settings.radius / 10);
    if (finest < settings.radius / 10)
        finest = ns_number_tidy(finest + 1e-6);
    ns_level_set_setting(draft, agent_type, NS_SETTING_CELL_SIZE,
                         CLAMP(settings.cell_size, finest, settings.radius));
}

gboolean ns_edit_setting(NsDocument *document, guint agent_type, NsSetting setting, double value,
                         GError **error)
{
    g_autoptr(NsLevel) draft = ns_level_copy(ns_document_get_level(document));
    ns_level_change_setting(draft, agent_type, setting, ns_number_tidy(value));
    if (!ns_level_check_settings(draft, error))
        return FALSE;
    g_autofree char *name = g_strdup_printf(_("Change %s"), _(ns_setting_get_info(setting)->label));
    ns_document_apply(document, name, g_steal_pointer(&draft));
    return TRUE;
}

gboolean ns_edit_grid(NsDocument *document, const NavGridSettings *grid, GError **error)
{
    if (grid && !ns_number_check_range(grid->node_size, NAV_MIN_NODE_SIZE, NAV_MAX_NODE_SIZE, error)) {
        g_prefix_error(error, "%s ", _("Node Size"));
        return FALSE;
    }
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_level_set_grid(draft, grid);
    ns_document_apply(document, _("Change Grid Graph"), draft);
    return TRUE;
}
