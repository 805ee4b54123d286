/* An example of a Navsmith plugin, which finds, draws, marks, checks and exports cover points. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cover.h"

#define HIGH_COLOR 0x009e73ffU
#define LOW_COLOR 0xe69f00ffU
#define FAINT 0xffffff90U /* to mask a colour with */

const NavsmithHost *host;

/* The designer's marks, or else what can be found. */
static Spots list_spots(NavsmithScene *scene)
{
    Spots spots = {0};
    read_marks(scene, &spots);
    if (spots.count == 0)
        find_spots(scene, &spots);
    return spots;
}

static void write_text(NavsmithOutput *output, const char *text)
{
    host->write(output, text, strlen(text));
}

static void export_cover(NavsmithScene *scene, NavsmithOutput *output, void *user)
{
    (void)user;
    Spots spots = list_spots(scene);
    write_text(output, "{\"format\": \"cover\", \"version\": 1, \"points\": [");
    for (size_t i = 0; i < spots.count; i++) {
        const Spot *spot = &spots.items[i];
        char line[256];
        snprintf(line, sizeof line,
                 "%s\n  {\"position\": [%.3f, %.3f, %.3f], \"yaw\": %g, \"cover\": \"%s\"}", i > 0 ? "," : "",
                 spot->position.x, spot->position.y, spot->position.z, spot->yaw, name_cover(spot->cover));
        write_text(output, line);
    }
    write_text(output, "\n]}\n");
    if (spots.count == 0)
        host->warn(output, "the level has no cover");
    free(spots.items);
}

/* A dot, and a shield between it and the wall that is as tall as the cover. */
static void draw_spot(NavsmithCanvas *canvas, const Spot *spot, const NavSettings *agent)
{
    uint32_t color = spot->cover == COVER_HIGH ? HIGH_COLOR : LOW_COLOR;
    double ahead = 0.8 * agent->radius, side = SHOULDER * agent->radius;
    double top = agent->height * (spot->cover == COVER_HIGH ? STANDING : CROUCHING);
    NavVec3 corners[] = {step_from(spot, ahead, -side, 0), step_from(spot, ahead, side, 0),
                         step_from(spot, ahead, side, top), step_from(spot, ahead, -side, top)};
    host->draw_triangle(canvas, corners[0], corners[1], corners[2], color & FAINT);
    host->draw_triangle(canvas, corners[0], corners[2], corners[3], color & FAINT);
    for (int i = 0; i < 4; i++)
        host->draw_line(canvas, corners[i], corners[(i + 1) % 4], color, 1.5);
    host->draw_line(canvas, spot->position, step_from(spot, ahead, 0, 0), color, 2);
    host->draw_line(canvas, spot->position, spot->position, color, 7);
}

static void draw_cover(NavsmithScene *scene, NavsmithCanvas *canvas, void *user)
{
    (void)user;
    NavSettings agent = get_agent(scene);
    Spots spots = list_spots(scene);
    for (size_t i = 0; i < spots.count; i++)
        draw_spot(canvas, &spots.items[i], &agent);
    free(spots.items);
}

static void start(const NavsmithHost *given, NavsmithRegistry *registry)
{
    host = given;
    host->add_exporter(registry, "cover", "Cover points", export_cover, NULL);
    host->add_validator(registry, "cover_exposed", check_marks, NULL);
    host->add_command(registry, "Mark Cover Points", mark_cover, NULL);
    host->add_overlay(registry, "Cover Points", draw_cover, NULL);
}

NAVSMITH_PLUGIN("Cover Points", start);
