/* Runs the real window in this process, and works it with real pointer and key events from xdotool. */
#ifndef TESTS_UI_DRIVER_H
#define TESTS_UI_DRIVER_H

#include "support.h"
#include "window/window.h"

typedef struct Pixel {
    int x, y;
} Pixel;

/* Warnings are fatal from here on. */
void driver_init(int *argc, char ***argv);
/* The same, and calls `fill_home` before the application starts. */
void driver_init_with_home(int *argc, char ***argv, void (*fill_home)(void));
/* Each test gets a new window. */
void driver_add(const char *path, void (*test)(NsWindow *window));

/* Opens a level and waits for its navmesh. */
void open_level(NsWindow *window, const char *text);
NsDocument *document_of(NsWindow *window);
NavMesh *wait_for_mesh(NsWindow *window);

/* Takes in every event sent so far, and lets the window lay itself out and draw that many times. */
void settle_rounds(int rounds);
/* Runs xdotool with these words, and lets the window handle what it sent. */
void xdo(const char *format, ...) G_GNUC_PRINTF(1, 2);
void click(Pixel at);
void drag(int button, Pixel from, Pixel to);
/* Answers the file chooser that is opening. */
void choose_file(const char *path);

Pixel pixel_of_point(NsWindow *window, NavVec3 point);
Pixel pixel_in_widget(GtkWidget *widget, double x, double y);
/* `share` runs from the widget's left to its right. */
Pixel pixel_of_widget(GtkWidget *widget, double share);
/* The nth visible widget of a type, in any window. NULL if there is none. */
GtkWidget *find_widget(const char *type_name, guint nth);
GtkWidget *find_widget_in(GtkWidget *parent, const char *type_name);
/* A visible label whose text contains this, in any window. NULL if there is none. */
GtkWidget *find_label(const char *part);
void click_label(const char *part);
/* Clicks the button with this text in the message that is opening. */
void answer_dialog(const char *text);

/* The colour that the viewport shows at a point of the level, as 0xRRGGBB. */
guint32 color_at(NsWindow *window, NavVec3 point);

#endif
