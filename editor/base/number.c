#include "base/number.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"

static double round_to(double value, double steps_per_unit)
{
    double rounded = round(value * steps_per_unit) / steps_per_unit;
    if (!isfinite(rounded))
        return value;
    return rounded == 0 ? 0 : rounded;
}

double ns_number_tidy(double value)
{
    return round_to(value, 1e6);
}

NavVec3 ns_vec3_tidy(NavVec3 value)
{
    return ns_vec3(ns_number_tidy(value.x), ns_number_tidy(value.y), ns_number_tidy(value.z));
}

/* What "%.15g" gives for a whole number of millionths, many times as fast. */
static NsNumberText format_millionths(gint64 millionths)
{
    NsNumberText number;
    char digits[24], *first = digits + sizeof digits;
    *--first = '\0';
    for (gint64 rest = ABS(millionths), place = -6; rest > 0 || place <= 0; rest /= 10, place++) {
        if (place == 0 && *first)
            *--first = '.';
        if (place >= 0 || *first || rest % 10 != 0)
            *--first = (char)('0' + rest % 10);
    }
    if (millionths < 0)
        *--first = '-';
    g_strlcpy(number.text, first, sizeof number.text);
    return number;
}

NsNumberText ns_number_format(double value)
{
    if (fabs(value) >= 1e-4 && fabs(value) < 1e9 && ns_number_tidy(value) == value)
        return format_millionths(llround(value * 1e6));
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    NsNumberText number;
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(number.text, sizeof number.text, formats[i], value);
        if (g_ascii_strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

NsNumberText ns_number_format_rounded(double value, int decimals)
{
    return ns_number_format(round_to(value, pow(10, decimals)));
}

char *ns_place_format(NavVec3 place)
{
    return g_strdup_printf("%s,%s,%s", ns_number_format_rounded(place.x, 2).text,
                           ns_number_format_rounded(place.y, 2).text,
                           ns_number_format_rounded(place.z, 2).text);
}

gboolean ns_number_check_range(double value, double min, double max, GError **error)
{
    return (value >= min && value <= max) ||
           ns_error_invalid(error, _("must be within the limits of %s to %s, not %s"),
                            ns_number_format(min).text, ns_number_format(max).text,
                            ns_number_format(value).text);
}

gboolean ns_numbers_parse(const char *text, double *values, guint count)
{
    for (guint i = 0; i < count; i++) {
        const char *start = text + strspn(text, " \t");
        if (i > 0 && *start == ',')
            start++;
        if (i > 0 && start == text)
            return FALSE;
        char *end;
        values[i] = g_ascii_strtod(start, &end);
        if (end == start || !isfinite(values[i]))
            return FALSE;
        text = end;
    }
    return text[strspn(text, " \t")] == '\0';
}
