#include "base/clock.h"

#define NANOSECONDS 1000000000

#ifdef _WIN32
/* The C library that MinGW links by default lacks timespec_get(). */
#include <windows.h>

int64_t nav_clock_now(void)
{
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * NANOSECONDS +
           count.QuadPart % rate.QuadPart * NANOSECONDS / rate.QuadPart;
}
#else
#include <time.h>

int64_t nav_clock_now(void)
{
    struct timespec now;
    return timespec_get(&now, TIME_UTC) ? (int64_t)now.tv_sec * NANOSECONDS + now.tv_nsec : 0;
}
#endif
