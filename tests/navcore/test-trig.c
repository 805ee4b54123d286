#include <glib.h>

#include "base/trig.h"

/* Three units in the last place, and one for libm. */
static void assert_close(double ours, double libms)
{
    g_assert_cmpfloat(fabs(ours - libms), <=, 4 * (nextafter(fabs(libms), INFINITY) - fabs(libms)));
}

static void test_agrees_with_libm(void)
{
    for (int step = -72000; step <= 72000; step++) {
        double angle = step * 0.01 * NAV_PI / 180, y = 3 * sin(angle), x = 3 * cos(angle);
        assert_close(nav_sin(angle), sin(angle));
        assert_close(nav_cos(angle), cos(angle));
        assert_close(nav_atan2(y, x), atan2(y, x));
        assert_close(nav_acos(step / 72000.0), acos(step / 72000.0));
    }
}

static void test_extremes(void)
{
    g_assert_cmpfloat(nav_sin(0), ==, 0);
    g_assert_cmpfloat(nav_cos(0), ==, 1);
    g_assert_cmpfloat(nav_atan2(0, 0), ==, 0);
    g_assert_cmpfloat(nav_atan2(0, -1), ==, NAV_PI);
    g_assert_cmpfloat(nav_atan2(-1, 0), ==, -NAV_PI / 2);
    g_assert_cmpfloat_with_epsilon(nav_sin(1e7), sin(1e7), 1e-9);
    g_assert_cmpfloat(fabs(nav_cos(1e300)), <=, 1);
    g_assert_true(isnan(nav_sin(INFINITY)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trig/agrees-with-libm", test_agrees_with_libm);
    g_test_add_func("/trig/extremes", test_extremes);
    return g_test_run();
}
