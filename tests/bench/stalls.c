#include "stalls.h"

#include <epoxy/gl.h>

typedef struct Times {
    double wall, cpu;
} Times;

static struct {
    Stalls stalls;
    Times woke, left_out; /* the second since the first */
    Times raster_start;
    guint raster_depth;
    gboolean is_painting;
    GPollFunc poll;
    void (*snapshot)(GtkWidget *widget, GtkSnapshot *snapshot);
} watch;

static Times now(void)
{
    struct timespec cpu;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
    return (Times){g_get_monotonic_time() / 1e3, cpu.tv_sec * 1e3 + cpu.tv_nsec / 1e6};
}

static void begin_rasterising(void)
{
    if (watch.raster_depth++ == 0)
        watch.raster_start = now();
}

static void end_rasterising(void)
{
    if (--watch.raster_depth > 0)
        return;
    Times end = now();
    watch.left_out.wall += end.wall - watch.raster_start.wall;
    watch.left_out.cpu += end.cpu - watch.raster_start.cpu;
    watch.stalls.rasterising += end.wall - watch.raster_start.wall;
}

/* Epoxy calls through a pointer, which the first call replaces with the driver's own function. */
#define TIMED(name, parameters, arguments)                                                                   \
    static __typeof__(epoxy_##name) real_##name;                                                             \
    static void timed_##name parameters                                                                      \
    {                                                                                                        \
        begin_rasterising();                                                                                 \
        epoxy_##name = real_##name;                                                                          \
        epoxy_##name arguments;                                                                              \
        real_##name = epoxy_##name;                                                                          \
        epoxy_##name = timed_##name;                                                                         \
        end_rasterising();                                                                                   \
    }
#define START_TIMING(name) (real_##name = epoxy_##name, epoxy_##name = timed_##name)

TIMED(glClear, (GLbitfield mask), (mask))
TIMED(glDrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count))
TIMED(glDrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei instances),
      (mode, first, count, instances))
TIMED(glMultiDrawArrays, (GLenum mode, const GLint *firsts, const GLsizei *counts, GLsizei runs),
      (mode, firsts, counts, runs))
TIMED(glBlitFramebuffer,
      (GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1,
       GLbitfield mask, GLenum filter),
      (x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter))

static void snapshot_then_paint(GtkWidget *widget, GtkSnapshot *snapshot)
{
    watch.snapshot(widget, snapshot);
    if (!watch.is_painting)
        begin_rasterising();
    watch.is_painting = TRUE;
}

static void painted(void)
{
    if (!watch.is_painting)
        return;
    end_rasterising();
    watch.is_painting = FALSE;
    watch.stalls.frames++;
}

static void end_stretch(void)
{
    Times end = now();
    Stalls *stalls = &watch.stalls;
    stalls->longest = MAX(stalls->longest, end.wall - watch.woke.wall - watch.left_out.wall);
    stalls->longest_cpu = MAX(stalls->longest_cpu, end.cpu - watch.woke.cpu - watch.left_out.cpu);
    stalls->longest_frame = MAX(stalls->longest_frame, watch.left_out.wall);
}

static void begin_stretch(void)
{
    watch.woke = now();
    watch.left_out = (Times){0, 0};
}

static int poll_between_stretches(GPollFD *descriptors, guint count, int timeout)
{
    end_stretch();
    int result = watch.poll(descriptors, count, timeout);
    watch.stalls.wakes += timeout != 0;
    begin_stretch();
    return result;
}

void stalls_watch(GtkWindow *window)
{
    START_TIMING(glClear);
    START_TIMING(glDrawArrays);
    START_TIMING(glDrawArraysInstanced);
    START_TIMING(glMultiDrawArrays);
    START_TIMING(glBlitFramebuffer);
    watch.snapshot = GTK_WIDGET_GET_CLASS(window)->snapshot;
    GTK_WIDGET_GET_CLASS(window)->snapshot = snapshot_then_paint;
    g_signal_connect(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint", painted, NULL);
    watch.poll = g_main_context_get_poll_func(NULL);
    g_main_context_set_poll_func(NULL, poll_between_stretches);
    stalls_reset();
}

void stalls_reset(void)
{
    watch.stalls = (Stalls){0};
    begin_stretch();
}

Stalls stalls_get(void)
{
    end_stretch();
    return watch.stalls;
}
