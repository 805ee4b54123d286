/* The keys and amounts that are typed during a gesture. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "tools/tool.h"

static gboolean is_one_of(gunichar character, const char *set)
{
    return character > 0 && character < 128 && strchr(set, (int)character);
}

static gboolean take_common_key(NsToolbox *self, gunichar character)
{
    if (character == '\n' && self->typed_fault)
        return TRUE;
    if (character == '\n')
        ns_toolbox_finish(self, TRUE);
    else if (character == 'r')
        self->quarter_turns++;
    else if (character == '\b')
        g_string_truncate(self->typed, MAX(self->typed->len, 1) - 1);
    else if (is_one_of(character, "0123456789.,-"))
        g_string_append_c(self->typed, character == ',' ? '.' : (char)character);
    else if (is_one_of(character, "xX* ") && self->typed->len > 0)
        g_string_append_c(self->typed, 'x');
    else
        return FALSE;
    return TRUE;
}

gboolean ns_toolbox_type(NsToolbox *self, gunichar character)
{
    if (!self->is_busy)
        return character == '\n' && self->tool->class == &ns_route_tool &&
               self->tool->class->clear(self, self->state);
    if (!(self->take_key && self->take_key(self, self->state, character)) &&
        !take_common_key(self, character))
        return FALSE;
    ns_toolbox_refresh(self);
    return TRUE;
}

guint ns_toolbox_get_typed_list(NsToolbox *box, double *values, guint most)
{
    g_auto(GStrv) words = g_strsplit(box->typed->str, "x", -1);
    guint count = g_strv_length(words);
    box->takes_typed = TRUE;
    /* The next number is yet to come. */
    if (count > 1 && count <= most && !*words[count - 1])
        count--;
    for (guint i = 0; i < count; i++) {
        double value;
        if (count > most || !ns_numbers_parse(words[i], &value, 1)) {
            box->typed_fault = count > most ? _("That is too many numbers") : _("Type a number");
            return 0;
        }
        values[i] = value;
    }
    return count;
}

guint ns_toolbox_get_typed_sizes(NsToolbox *box, double *values, guint most)
{
    guint count = ns_toolbox_get_typed_list(box, values, most);
    for (guint i = 0; i < count; i++)
        if (!ns_toolbox_check_typed_size(box, values[i]))
            return 0;
    return count;
}

gboolean ns_toolbox_get_typed(NsToolbox *box, double *value)
{
    return ns_toolbox_get_typed_list(box, value, 1) > 0;
}

gboolean ns_toolbox_check_typed_size(NsToolbox *box, double size)
{
    if (size < NS_LEAST_SIZE)
        box->typed_fault = _("A size must be at least 0.01 m");
    return size >= NS_LEAST_SIZE;
}
