/* Times a window's main thread from each wake to the next sleep, less what it spends on rasterising: in the
 * GL calls that draw or wait for pixels, and in GTK's painting of a finished snapshot. */
#ifndef TESTS_BENCH_STALLS_H
#define TESTS_BENCH_STALLS_H

#include <gtk/gtk.h>

/* In milliseconds. */
typedef struct Stalls {
    double longest, longest_cpu;
    double rasterising, longest_frame;
    guint frames, wakes;
} Stalls;

/* Call it once, with a window that has been drawn. */
void stalls_watch(GtkWindow *window);
void stalls_reset(void);
/* Since the reset. */
Stalls stalls_get(void);

#endif
