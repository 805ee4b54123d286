/* A finding in words. Every value is put in as text, so that neither the locale nor a faulty translation can
 * make it go wrong. */
#include "base/memory.h"
#include "base/numbers.h"

#include <navcore/survey.h>
#include <stdio.h>
#include <string.h>

/* Marks a message for xgettext. */
#define N_(message) message

enum {
    MOST_DECIMALS = 4,
    MOST_VALUES = 3,
};

typedef struct Number {
    char text[48];
} Number;

typedef struct Pair {
    Number value, limit;
} Pair;

/* A message, and what goes in place of each %s. */
typedef struct Phrase {
    const char *message;
    const char *values[MOST_VALUES];
} Phrase;

typedef struct Writer {
    NavWording wording;
    char *text;
    size_t capacity, written, length;
} Writer;

const char *nav_reason_label(uint32_t reason)
{
    static const char *const labels[] = {
        [NAV_REASON_NONE] = N_("Walkable"),
        [NAV_REASON_NO_SURFACE] = N_("No floor"),
        [NAV_REASON_OUTSIDE_BOUNDS] = N_("Out of bounds"),
        [NAV_REASON_INSIDE_SOLID] = N_("Inside a solid"),
        [NAV_REASON_AREA] = N_("Marked Not Walkable"),
        [NAV_REASON_SLOPE] = N_("Too steep"),
        [NAV_REASON_HEADROOM] = N_("No headroom"),
        [NAV_REASON_CLEARANCE] = N_("Near an edge"),
        [NAV_REASON_CARVED] = N_("Carved"),
        [NAV_REASON_SMALL_REGION] = N_("Island too small"),
        [NAV_REASON_UNANCHORED] = N_("Not anchored"),
        [NAV_REASON_NOT_STATIC] = N_("Not static"),
    };
    return reason < sizeof labels / sizeof *labels ? labels[reason] : NULL;
}

static Number format_fixed(double value, int decimals)
{
    Number number;
    snprintf(number.text, sizeof number.text, "%.*f", decimals, value);
    /* The locale's decimal mark may be a comma, or several bytes. */
    char *mark = number.text + strspn(number.text, "-0123456789");
    const char *fraction = strpbrk(mark, "0123456789");
    if (fraction) {
        *mark = '.';
        memmove(mark + 1, fraction, strlen(fraction) + 1);
    }
    return number;
}

/* To the millimetre, with no trailing zeros. */
static Number format_short(double value)
{
    Number number = format_fixed(round(value * 1000) / 1000 + 0.0, 3);
    char *mark = strchr(number.text, '.');
    if (!mark)
        return number;
    char *last = mark + strlen(mark) - 1;
    while (*last == '0')
        last--;
    last[last != mark] = '\0';
    return number;
}

/* With more decimals where it takes them to tell a value from its limit. */
static Pair format_pair(double value, double limit, int decimals)
{
    Pair pair;
    do
        pair = (Pair){format_fixed(value, decimals), format_fixed(limit, decimals)};
    while (strcmp(pair.value.text, pair.limit.text) == 0 && ++decimals <= MOST_DECIMALS);
    return pair;
}

static Pair format_slope(double degrees, const NavSettings *settings)
{
    return format_pair(degrees, settings->max_slope, settings->max_slope != round(settings->max_slope));
}

static void append(Writer *writer, const char *text, size_t length)
{
    if (writer->written == writer->length && writer->capacity > 0) {
        size_t room = writer->capacity - 1 - writer->written, count = length < room ? length : room;
        while (count > 0 && count < length && ((unsigned char)text[count] & 0xC0) == 0x80)
            count--;
        memcpy(writer->text + writer->written, text, count);
        writer->written += count;
        writer->text[writer->written] = '\0';
    }
    writer->length += length;
}

static const char *translate(const Writer *writer, const char *message)
{
    const char *other =
        writer->wording.translate ? writer->wording.translate(writer->wording.user, message) : NULL;
    return other ? other : message;
}

/* Writes a message up to its next %s, and gives that one's index. False at the end. */
static bool write_to_value(Writer *writer, const char **message, size_t *next, size_t *index)
{
    while (**message) {
        const char *at = *message;
        bool is_plain = strncmp(at, "%s", 2) == 0;
        if (is_plain || (at[0] == '%' && at[1] >= '1' && at[1] <= '9' && strncmp(at + 2, "$s", 2) == 0)) {
            *index = is_plain ? (*next)++ : (size_t)(at[1] - '1');
            *message += is_plain ? 2 : 4;
            if (*index < MOST_VALUES)
                return true;
        } else {
            size_t length = 1 + strcspn(at + 1, "%");
            append(writer, at, length);
            *message += length + (strncmp(at, "%%", 2) == 0);
        }
    }
    return false;
}

/* `inner`, which may be NULL, goes in place of a value that is NULL. */
static void write_nested(Writer *writer, Phrase phrase, const Phrase *inner)
{
    const char *message = translate(writer, phrase.message);
    for (size_t next = 0, index; write_to_value(writer, &message, &next, &index);) {
        if (phrase.values[index])
            append(writer, phrase.values[index], strlen(phrase.values[index]));
        else if (inner)
            write_nested(writer, *inner, NULL);
    }
}

#define WRITE(writer, message, ...) write_nested(writer, (Phrase){message, {__VA_ARGS__}}, NULL)

static void write_clearance(Writer *writer, const NavFinding *finding, const NavSettings *settings)
{
    const char *name = writer->wording.culprit;
    Pair step = format_pair(finding->brink_value, settings->step_height, 2);
    Pair slope = format_slope(finding->brink_value, settings);
    Phrase brink;
    switch (finding->brink) {
    case NAV_BRINK_NONE:
        WRITE(writer, N_("The floor of %s is too broken up here to stand on"), name);
        return;
    case NAV_BRINK_STEP:
        brink = (Phrase){N_("a %s m step up to %s (the limit is %s m)"),
                         {step.value.text, name, step.limit.text}};
        break;
    case NAV_BRINK_LEDGE:
        brink = isinf(finding->brink_value) ? (Phrase){N_("the edge of %s"), {name}}
                                            : (Phrase){N_("a %s m drop off %s"), {step.value.text, name}};
        break;
    case NAV_BRINK_SLOPE:
        brink = (Phrase){N_("a %s° slope on %s"), {slope.value.text, name}};
        break;
    case NAV_BRINK_CEILING:
        brink = (Phrase){N_("low headroom under %s"), {name}};
        break;
    case NAV_BRINK_AREA:
        brink = (Phrase){N_("%s, which is Not Walkable"), {name}};
        break;
    default:
        brink = (Phrase){N_("the side of %s"), {name}};
    }
    Pair distance = format_pair(finding->value, settings->radius, 2);
    const char *message = finding->value < settings->radius
                              ? N_("%s m from %s, needs %s m")
                              : N_("%s m from %s: over the radius of %s m, but the contour is simplified");
    write_nested(writer, (Phrase){message, {distance.value.text, NULL, distance.limit.text}}, &brink);
}

static const char *choose_area_message(uint32_t culprit_kind)
{
    if (culprit_kind == NAV_CULPRIT_LIFT)
        return N_("In the way of the lift %s");
    return culprit_kind == NAV_CULPRIT_VOLUME ? N_("Inside %s, which is Not Walkable")
                                              : N_("%s is marked Not Walkable");
}

static void write_walkable(Writer *writer, const NavFinding *finding)
{
    const char *name = writer->wording.culprit;
    const char *area = finding->area != NAV_AREA_WALKABLE ? writer->wording.area : NULL;
    Number height = format_short(finding->position.y);
    if (finding->is_crouched && area)
        WRITE(writer, N_("Crouch ground in %s on %s, at a height of %s m"), area, name, height.text);
    else if (finding->is_crouched)
        WRITE(writer, N_("Crouch ground on %s, at a height of %s m"), name, height.text);
    else if (area)
        WRITE(writer, N_("%s on %s, at a height of %s m"), area, name, height.text);
    else
        WRITE(writer, N_("On %s, at a height of %s m"), name, height.text);
}

static void write_finding(Writer *writer, const NavFinding *finding, const NavSettings *settings)
{
    const char *name = writer->wording.culprit;
    double value = finding->value, least_height = nav_settings_least_height(settings);
    Pair pair;
    switch (finding->reason) {
    case NAV_REASON_NONE:
        write_walkable(writer, finding);
        break;
    case NAV_REASON_NO_SURFACE:
        WRITE(writer, N_("%s faces down here, and only what faces up is floor"), name);
        break;
    case NAV_REASON_NOT_STATIC:
        WRITE(writer, N_("%s is not Navigation Static"), name);
        break;
    case NAV_REASON_OUTSIDE_BOUNDS:
        WRITE(writer, N_("This part of %s is outside the bake’s bounds"), name);
        break;
    case NAV_REASON_INSIDE_SOLID:
        pair = format_pair(value, 0, 2);
        WRITE(writer, N_("Inside %s, %s m under its top"), name, pair.value.text);
        break;
    case NAV_REASON_AREA:
        WRITE(writer, choose_area_message(writer->wording.culprit_kind), name);
        break;
    case NAV_REASON_SLOPE:
        pair = format_slope(value, settings);
        WRITE(writer, N_("%s° slope on %s, the limit is %s°"), pair.value.text, name, pair.limit.text);
        break;
    case NAV_REASON_HEADROOM:
        pair = format_pair(value, least_height, 2);
        WRITE(writer,
              least_height < settings->height ? N_("%s m of headroom under %s, needs %s m to crouch")
                                              : N_("%s m of headroom under %s, needs %s m"),
              pair.value.text, name, pair.limit.text);
        break;
    case NAV_REASON_CLEARANCE:
        write_clearance(writer, finding, settings);
        break;
    case NAV_REASON_CARVED:
        pair = format_pair(settings->radius, 0, 2);
        WRITE(writer, N_("Carved out by %s, with the radius of %s m round it"), name, pair.value.text);
        break;
    case NAV_REASON_SMALL_REGION:
        pair = format_pair(value, settings->min_region_area, 2);
        WRITE(writer, N_("An island of %s m² on %s, needs %s m²"), pair.value.text, name, pair.limit.text);
        break;
    default:
        pair = format_pair(value, 0, 1);
        WRITE(writer, N_("No anchor leads to this island of %s m² on %s"), pair.value.text, name);
    }
}

size_t nav_finding_describe(const NavFinding *finding, const NavSettings *settings, const NavWording *wording,
                            char *text, size_t capacity)
{
    NavFinding whole = {.size = sizeof whole};
    NavSettings limits = nav_settings_defaults();
    Writer writer = {.wording.size = sizeof writer.wording, .text = text, .capacity = capacity};
    nav_read_sized(&whole, sizeof whole, finding);
    nav_read_sized(&limits, sizeof limits, settings);
    nav_read_sized(&writer.wording, sizeof writer.wording, wording);
    if (capacity > 0)
        text[0] = '\0';
    Number reach = format_short(writer.wording.reach);
    if (writer.wording.culprit)
        write_finding(&writer, &whole, &limits);
    else if (whole.reason == NAV_REASON_CARVED)
        WRITE(&writer, N_("A sliver that carving left between obstacles or beside an edge"), NULL);
    else
        WRITE(&writer, N_("No surface faces up within %s m above or below"), reach.text);
    return writer.length;
}
