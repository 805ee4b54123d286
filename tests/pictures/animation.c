/* The first minute: Play, a click for the player, and two sliders. */
#include "animation.h"

#include "capture.h"
#include "sliders.h"

#define SECONDS_PER_FRAME 0.15 /* of play; draw.py shows the frames a little faster */

typedef struct Film {
    NsWindow *window;
    Pixel pointer;
    guint frames;
    gboolean is_playing;
} Film;

static void shoot(Film *film)
{
    if (film->is_playing)
        play_for(film->window, SECONDS_PER_FRAME);
    wait_until_still(film->window);
    g_autofree char *name = g_strdup_printf("frame-%03u", film->frames++);
    save_widget(adw_application_window_get_content(ADW_APPLICATION_WINDOW(film->window)), name,
                &film->pointer);
}

static void glide(Film *film, Pixel to, int frames, gboolean is_dragging)
{
    Pixel from = film->pointer;
    for (int i = 1; i <= frames; i++) {
        double share = (1 - cos(G_PI * i / frames)) / 2;
        film->pointer = (Pixel){from.x + (int)lround(share * (to.x - from.x)),
                                from.y + (int)lround(share * (to.y - from.y))};
        /* On the way, the real pointer would only light up whatever it passes. */
        if (is_dragging || i == frames)
            xdo("mousemove %d %d", film->pointer.x, film->pointer.y);
        shoot(film);
    }
}

static GtkWidget *grab_slider(Film *film, const char *label)
{
    GtkWidget *slider = find_slider(label);
    glide(film, pixel_of_slider(slider, gtk_range_get_value(GTK_RANGE(slider))), 4, FALSE);
    xdo("mousedown 1");
    return slider;
}

void record_animation(NsWindow *window)
{
    ns_window_start(window);
    wait_for_mesh(window);
    wait_until(find_label("Problems (0)"));
    /* Closer, and without the routes, the navmesh can be made out at a README's size. */
    NsCamera camera = *ns_viewport_get_camera(ns_window_get_viewport(window));
    camera.pivot = ns_vec3(0.4, 0, 0.3);
    camera.distance = 46.5;
    camera.yaw = 10;
    camera.pitch = 45;
    ns_viewport_set_camera(ns_window_get_viewport(window), &camera);
    select_named(document_of(window), "Routes");
    gtk_widget_activate_action(GTK_WIDGET(window), "win.hide", NULL);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.escape", NULL);
    click_label("Navigation");
    GtkWidget *play = find_widget_in(find_widget("NsSampleBar", 0), "GtkButton");
    Film film = {window, .pointer = pixel_of_widget(play, 0.8)};
    click(film.pointer);
    film.is_playing = TRUE;
    play_for(window, 1);
    wait_until_still(window);
    film.pointer = pixel_of_point(window, ns_vec3(8, 0, 2));

    GtkWidget *slider = grab_slider(&film, "Radius");
    glide(&film, pixel_of_slider(slider, 0.9), 9, TRUE);
    glide(&film, pixel_of_slider(slider, 0.4), 7, TRUE);
    xdo("mouseup 1");
    slider = grab_slider(&film, "Drop Height");
    glide(&film, pixel_of_slider(slider, 3.5), 7, TRUE);
    xdo("mouseup 1");

    glide(&film, pixel_of_point(window, ns_vec3(-13.5, 0, 7.5)), 6, FALSE);
    xdo("click 1");
    for (int i = 0; i < 32; i++)
        shoot(&film);
}
