#include <navcore/base.h>

const char *nav_version(void)
{
    return NAV_VERSION;
}
