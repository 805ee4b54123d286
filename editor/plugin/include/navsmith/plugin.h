/* The interface between Navsmith and its plugins. docs/reference/plugins.md is the guide.
 *
 * Compatibility. A plugin built against this header loads in every later Navsmith with the same
 * NAVSMITH_PLUGIN_VERSION. Functions are only ever added, at the end of NavsmithHost.
 *
 * navcore. A plugin may call all of navcore's public functions. Navsmith lends it its own when it loads the
 * plugin, so there is no library to link, except on Windows: there both link navcore.dll.
 *
 * Threads. Exporters, validators, commands and overlays are called on any thread, several at once, in the C
 * locale. A handle, and whatever is got from it, is good on that thread until the call returns.
 *
 * Text is UTF-8, and the host copies what it is given. No pointer may be NULL unless that is said. */
#ifndef NAVSMITH_PLUGIN_H
#define NAVSMITH_PLUGIN_H

#include <navcore/asset.h>

NAV_BEGIN_DECLS

#define NAVSMITH_PLUGIN_VERSION 1

typedef struct NavsmithRegistry NavsmithRegistry; /* takes what a plugin adds */
typedef struct NavsmithScene NavsmithScene;       /* a level and its navmesh, which do not change */
typedef struct NavsmithOutput NavsmithOutput;     /* the file that an exporter writes */
typedef struct NavsmithReport NavsmithReport;     /* the problems that a validator finds */
typedef struct NavsmithEdit NavsmithEdit;         /* the changes that a command makes */
typedef struct NavsmithCanvas NavsmithCanvas;     /* what an overlay draws on */

/* An object, a group or a piece of markup. Zero is none. It is not saved: between calls, go by name. */
typedef uint32_t NavsmithItem;

typedef enum NavsmithSeverity {
    NAVSMITH_WARNING = 0,
    NAVSMITH_ERROR = 1,
} NavsmithSeverity;

/* It must write the same bytes for the same scene. */
typedef void (*NavsmithExporter)(NavsmithScene *scene, NavsmithOutput *output, void *user);
typedef void (*NavsmithValidator)(NavsmithScene *scene, NavsmithReport *report, void *user);
/* All its changes are one undo step, made when it returns. */
typedef void (*NavsmithCommand)(NavsmithScene *scene, NavsmithEdit *edit, void *user);
/* Called when the level or its navmesh has changed. The drawing stays until the next call. */
typedef void (*NavsmithOverlay)(NavsmithScene *scene, NavsmithCanvas *canvas, void *user);

/* It lasts as long as the process. */
typedef struct NavsmithHost {
    size_t size; /* of this table in the running Navsmith */

    /* While starting. An extension or a key is up to 32 of a-z, 0-9 and _. If one is malformed or taken, the
     * whole plugin is skipped. `user` may be NULL. */
    void (*add_exporter)(NavsmithRegistry *registry, const char *extension, const char *label,
                         NavsmithExporter exporter, void *user);
    void (*add_validator)(NavsmithRegistry *registry, const char *key, NavsmithValidator validator,
                          void *user);
    void (*add_command)(NavsmithRegistry *registry, const char *label, NavsmithCommand command, void *user);
    void (*add_overlay)(NavsmithRegistry *registry, const char *label, NavsmithOverlay overlay, void *user);
    /* Has the plugin skipped, and tells the user why. */
    void (*refuse)(NavsmithRegistry *registry, const char *message);

    /* Throws away what this call writes, changes or draws, and tells the user why. */
    void (*fail)(NavsmithScene *scene, const char *message);
    /* The call has failed or is no longer wanted. Long work should ask now and then. */
    bool (*is_over)(NavsmithScene *scene);

    /* For the chosen agent type, with no obstacles carved. It may be empty. */
    NavMesh *(*mesh)(NavsmithScene *scene);
    /* That one mesh with the level's areas and markup, as a game would load them. NULL fails the call. */
    const NavAsset *(*asset)(NavsmithScene *scene);
    /* The first static object between two points, or zero. `position` and `normal` may be NULL. */
    NavsmithItem (*raycast)(NavsmithScene *scene, NavVec3 from, NavVec3 to, NavVec3 *position,
                            NavVec3 *normal);

    /* Items are read and written in the terms of the level file: see docs/reference/level-format.md. */
    size_t (*item_count)(NavsmithScene *scene);
    NavsmithItem (*item_at)(NavsmithScene *scene, size_t index);
    /* Such as "objects", "groups" or "links". NULL if there is no such item. */
    const char *(*item_section)(NavsmithScene *scene, NavsmithItem item);
    /* False but in a command. */
    bool (*item_is_selected)(NavsmithScene *scene, NavsmithItem item);
    /* A key is one of the file's, such as "name", or "properties." and that of a custom property. Defaults
     * are filled in. NULL unless the value is text. */
    const char *(*item_text)(NavsmithScene *scene, NavsmithItem item, const char *key);
    /* How many numbers a value has: one for a number or a flag, three for a vector, and three for each point
     * of a route. Up to `capacity` of them are stored. */
    size_t (*item_numbers)(NavsmithScene *scene, NavsmithItem item, const char *key, double *numbers,
                           size_t capacity);
    /* All its keys, as a JSON object. */
    const char *(*item_json)(NavsmithScene *scene, NavsmithItem item);
    /* How many triangles it has, after cuts. Up to `capacity` of them are stored, three corners each, in the
     * world and counter-clockwise from outside. */
    size_t (*item_triangles)(NavsmithScene *scene, NavsmithItem item, NavVec3 *corners, size_t capacity);

    /* Adds to the file, which is replaced atomically once the exporter has returned. */
    void (*write)(NavsmithOutput *output, const void *bytes, size_t size);
    /* Names something that the format cannot hold. */
    void (*warn)(NavsmithOutput *output, const char *message);

    /* `item` may be zero. */
    void (*add_problem)(NavsmithReport *report, NavsmithSeverity severity, NavsmithItem item, NavVec3 place,
                        const char *message);

    /* A change that a level file could not hold fails the command. The scene does not show the changes.
     * Heeding "locked" is up to the plugin.
     *
     * `json` is an entry of that section, which may not place a mesh file. A name that is taken gets a
     * number. `parent` may be zero. */
    NavsmithItem (*add_item)(NavsmithEdit *edit, const char *section, NavsmithItem parent, const char *json);
    /* `json` is a merge patch: its keys replace the item's, and null puts back a default or removes a custom
     * property. The shape, parent and file cannot be changed, and what is under it does not move. */
    void (*change_item)(NavsmithEdit *edit, NavsmithItem item, const char *json);
    /* With all that is under it. */
    void (*remove_item)(NavsmithEdit *edit, NavsmithItem item);
    /* A line for the user, shown when the command is done. */
    void (*tell)(NavsmithEdit *edit, const char *message);

    /* A colour is 0xRRGGBBAA. A width is in pixels, and ends are round, so a line of no length is a dot. */
    void (*draw_line)(NavsmithCanvas *canvas, NavVec3 from, NavVec3 to, uint32_t color, double width);
    void (*draw_triangle)(NavsmithCanvas *canvas, NavVec3 a, NavVec3 b, NavVec3 c, uint32_t color);
    void (*draw_label)(NavsmithCanvas *canvas, NavVec3 place, const char *text);
} NavsmithHost;

/* What Navsmith looks for in a plugin. Define it with NAVSMITH_PLUGIN(). */
typedef struct NavsmithPlugin {
    uint32_t version;
    size_t host_size; /* how much of NavsmithHost it needs; a Navsmith with less skips it */
    const char *(*navcore_version)(void); /* shows which copy of navcore it calls */
    const char *name;
    void (*start)(const NavsmithHost *host, NavsmithRegistry *registry); /* called once */
} NavsmithPlugin;

NAV_EXPORT extern const NavsmithPlugin navsmith_plugin;

#define NAVSMITH_PLUGIN(name, start)                                                                         \
    const NavsmithPlugin navsmith_plugin = {NAVSMITH_PLUGIN_VERSION, sizeof(NavsmithHost), nav_version,      \
                                            name, start}

NAV_END_DECLS

#endif
