#include "document/edit/settings.h"

#include <glib/gi18n.h>

#include "base/number.h"

void ns_level_change_setting(NsLevel *draft, guint agent_type, NsSetting setting, double value)
{
    ns_level_set_setting(draft, agent_type, setting, value);
    NavSettings settings = ns_level_get_settings(draft, agent_type);
    for (NsSetting other = 0; setting == NS_SETTING_RADIUS && other < NS_SETTING_COUNT; other++) {
        if (!ns_setting_get_info(other)->follows_radius || ns_settings_is_automatic(&settings, other))
            continue;
        NsSliderRange range = ns_settings_get_slider(&settings, other);
        double least = ns_number_tidy(range.min), own = ns_settings_get(&settings, other);
        if (least < range.min * (1 - 1e-12))
            least = ns_number_tidy(least + 1e-6);
        ns_level_set_setting(draft, agent_type, other, CLAMP(own, least, range.max));
    }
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
