/* Trigonometry in plain arithmetic, since the last bit of libm's differs from one system to the next. Each
 * result is within three units in the last place. The editor includes this too, so it stands alone. */
#ifndef NAVCORE_BASE_TRIG_H
#define NAVCORE_BASE_TRIG_H

#include <math.h>
#include <stdbool.h>

#define NAV_PI 3.14159265358979323846

/* The sine of `angle` and that many more quarter turns. */
static inline double nav_sin_turned(double angle, int quarters)
{
    /* Far beyond any angle of a level, the products below would no longer be exact. */
    if (!(fabs(angle) < 1e6))
        angle = remainder(angle, 2 * NAV_PI);
    if (isnan(angle))
        return angle;
    int whole = (int)(angle * (2 / NAV_PI) + (angle < 0 ? -0.5 : 0.5));
    /* A quarter turn in three parts, of which the first two have only 33 bits. `lost` is what `x` rounds off.
     */
    double first = angle - whole * 0x1.921fb544p+0, second = whole * 0x1.0b4611a6p-34, x = first - second;
    double lost = first - x - second - whole * 0x1.3198a2e037073p-69, s = x * x, value;
    unsigned quadrant = (unsigned)(whole + quarters);
    /* Taylor's series, with the largest terms added last. */
    if (quadrant & 1) {
        double tail = 1 / 479001600.0 + s * (-1 / 87178291200.0 + s * (1 / 20922789888000.0));
        tail = 1 / 24.0 + s * (-1 / 720.0 + s * (1 / 40320.0 + s * (-1 / 3628800.0 + s * tail)));
        double head = 1 - s / 2;
        value = head + (1 - head - s / 2 + (s * s * tail - x * lost));
    } else {
        double tail = 1 / 6227020800.0 + s * (-1 / 1307674368000.0 + s * (1 / 355687428096000.0));
        tail = 1 / 120.0 + s * (-1 / 5040.0 + s * (1 / 362880.0 + s * (-1 / 39916800.0 + s * tail)));
        value = x + (x * s * s * tail + lost * (1 - s / 2) - x * s / 6);
    }
    return quadrant & 2 ? -value : value;
}

static inline double nav_sin(double angle)
{
    return nav_sin_turned(angle, 0);
}

static inline double nav_cos(double angle)
{
    return nav_sin_turned(angle, 1);
}

/* Both must be finite. */
static inline double nav_atan2(double y, double x)
{
    bool is_steep = fabs(y) > fabs(x);
    double low = fabs(is_steep ? x : y), high = fabs(is_steep ? y : x);
    /* Gregory's series, after folding into a sixteenth of a turn. */
    bool is_wide = low > 0.41421356 * high;
    double t = is_wide ? (low - high) / (low + high) : high > 0 ? low / high : 0, s = t * t, tail = 0;
    for (int power = 41; power > 1; power -= 2)
        tail = 1.0 / power - s * tail;
    double angle = t - t * s * tail + (is_wide ? NAV_PI / 4 : 0);
    angle = is_steep ? NAV_PI / 2 - angle : angle;
    return copysign(signbit(x) ? NAV_PI - angle : angle, y);
}

/* From -1 to 1. */
static inline double nav_acos(double cosine)
{
    return nav_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

#endif
