#include "analysis/reach/fix.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "document/edit/objects.h"
#include "document/edit/settings.h"
#include "model/kinds/door.h"
#include "model/kinds/link.h"
#include "model/kinds/object.h"

void ns_path_fix_free(NsPathFix *fix)
{
    g_array_unref(fix->tweaks);
    g_array_unref(fix->line);
    g_free(fix);
}

static NsObject *make_link(const NsTweak *tweak)
{
    NsObject *link = ns_object_new_of_kind(_("Link"), &ns_kind_link, NS_SHAPE_LINE);
    ns_as_editable_link(link)->start = tweak->gap.start;
    ns_as_editable_link(link)->end = tweak->gap.end;
    ns_as_editable_link(link)->motion = tweak->motion;
    return link;
}

void ns_tweak_apply(const NsTweak *tweak, NsLevel *draft, guint agent_type, guint32 *avoided)
{
    if (tweak->kind == NS_TWEAK_SETTING) {
        ns_level_change_setting(draft, agent_type, tweak->setting, tweak->value);
    } else if (tweak->kind == NS_TWEAK_PROPERTY) {
        NsObject *object = ns_object_copy(ns_level_find_object(draft, tweak->object));
        ns_object_set_property(object, tweak->property, 0, tweak->value);
        ns_level_put_object(draft, object);
    } else if (tweak->kind == NS_TWEAK_ALLOW_AREA) {
        *avoided &= ~(1U << tweak->area);
    } else if (tweak->kind == NS_TWEAK_ADD_LINK) {
        ns_level_put_object(draft, make_link(tweak));
    }
}

void ns_edit_apply_tweaks(NsDocument *document, guint agent_type, const GArray *tweaks, guint32 *avoided)
{
    /* They were tried on the level, not on every copy of a prefab. */
    while (ns_document_get_open_copy(document))
        ns_document_close_copy(document);
    ns_document_begin(document, _("Fix Path"));
    for (guint i = 0; i < tweaks->len; i++) {
        const NsTweak *tweak = &g_array_index(tweaks, NsTweak, i);
        if (tweak->kind == NS_TWEAK_ADD_LINK) {
            ns_edit_add(document, make_link(tweak));
            continue;
        }
        NsLevel *draft = ns_level_copy(ns_document_get_level(document));
        ns_tweak_apply(tweak, draft, agent_type, avoided);
        ns_document_apply(document, "", draft);
    }
    ns_document_commit(document);
}

static char *describe_setting(const NsTweak *tweak, const NsPathQuestion *question)
{
    const NsSettingInfo *info = ns_setting_get_info(tweak->setting);
    NavSettings settings = ns_level_get_settings(question->level, question->agent_type);
    double was = ns_settings_get_effective(&settings, tweak->setting);
    return g_strdup_printf(
        tweak->value > was ? _("Raise %s from %s to %s%s%s") : _("Lower %s from %s to %s%s%s"),
        _(info->label), ns_number_format_rounded(was, 4).text, ns_number_format(tweak->value).text,
        g_str_equal(info->unit, "°") ? "" : " ", info->unit);
}

static char *describe_property(const NsTweak *tweak, const NsLevel *level)
{
    const char *name = ns_level_find_object(level, tweak->object)->name;
    if (tweak->property == ns_door_get_state_property())
        return g_strdup_printf(_("Unlock the door “%s”"), name);
    if (tweak->property->unblock_label) {
        GString *text = g_string_new(_(tweak->property->unblock_label));
        g_string_replace(text, "%s", name, 1);
        return g_string_free(text, FALSE);
    }
    return g_strdup_printf(tweak->property == &ns_property_static ? _("Make “%s” Navigation Static")
                                                                  : _("Make “%s” walkable"),
                           name);
}

static char *describe_link(const NsBreak *gap, const NsLevel *level)
{
    double rise = gap->end.y - gap->start.y,
           run = hypot(gap->end.x - gap->start.x, gap->end.z - gap->start.z);
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Add a link %s m across"), ns_number_format_rounded(run, 1).text);
    if (fabs(rise) >= 0.1)
        g_string_append_printf(text, rise > 0 ? _(", %s m up") : _(", %s m down"),
                               ns_number_format_rounded(fabs(rise), 1).text);
    if (gap->wall)
        g_string_append_printf(text, _(", through “%s”"), ns_level_find_object(level, gap->wall)->name);
    return g_string_free(text, FALSE);
}

static char *describe_tweak(const NsTweak *tweak, const NsPathQuestion *question)
{
    switch (tweak->kind) {
    case NS_TWEAK_SETTING:
        return describe_setting(tweak, question);
    case NS_TWEAK_PROPERTY:
        return describe_property(tweak, question->level);
    case NS_TWEAK_HOLD_KEY:
        return g_strdup_printf(_("Carry the key “%s”"), tweak->key);
    case NS_TWEAK_ALLOW_AREA:
        return g_strdup_printf(_("Allow the area “%s”"),
                               ns_level_find_area(question->level, tweak->area)->name);
    default:
        return describe_link(&tweak->gap, question->level);
    }
}

char *ns_path_fix_describe(const NsPathFix *fix, const NsPathQuestion *question, const char *separator)
{
    g_auto(GStrv) texts = g_new0(char *, fix->tweaks->len + 1);
    for (guint i = 0; i < fix->tweaks->len; i++) {
        const NsTweak *tweak = &g_array_index(fix->tweaks, NsTweak, i);
        /* Links come last. */
        if (tweak->kind == NS_TWEAK_ADD_LINK && fix->tweaks->len - i > 2) {
            texts[i] = g_strdup_printf(_("Add %u links, one at each break"), fix->tweaks->len - i);
            break;
        }
        texts[i] = describe_tweak(tweak, question);
    }
    return g_strjoinv(separator, texts);
}
