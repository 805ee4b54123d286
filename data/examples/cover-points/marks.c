/* Cover points as items of the level, for the designer to move, delete or lock. Each is a route of one point
 * with the custom properties "cover" and "yaw", so an agent can be sent there and every export has it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cover.h"

#define GROUP "Cover Points"

static bool is_in(NavsmithScene *scene, NavsmithItem item, const char *section)
{
    return strcmp(host->item_section(scene, item), section) == 0;
}

void read_marks(NavsmithScene *scene, Spots *spots)
{
    for (size_t i = 0; i < host->item_count(scene); i++) {
        NavsmithItem item = host->item_at(scene, i);
        const char *cover =
            is_in(scene, item, "routes") ? host->item_text(scene, item, "properties.cover") : NULL;
        double point[3];
        if (!cover || host->item_numbers(scene, item, "points", point, 3) < 3)
            continue;
        Spot spot = {
            {point[0], point[1], point[2]}, 0, strcmp(cover, "high") == 0 ? COVER_HIGH : COVER_LOW, item};
        host->item_numbers(scene, item, "properties.yaw", &spot.yaw, 1);
        add_spot(scene, spots, spot);
    }
}

static NavsmithItem get_group(NavsmithScene *scene, NavsmithEdit *edit)
{
    for (size_t i = 0; i < host->item_count(scene); i++) {
        NavsmithItem item = host->item_at(scene, i);
        if (is_in(scene, item, "groups") && strcmp(host->item_text(scene, item, "name"), GROUP) == 0)
            return item;
    }
    return host->add_item(edit, "groups", 0, "{\"name\": \"" GROUP "\"}");
}

/* Removes the others from the level and from the list. */
static void keep_locked(NavsmithScene *scene, NavsmithEdit *edit, Spots *marks)
{
    size_t kept = 0;
    for (size_t i = 0; i < marks->count; i++) {
        double locked = 0;
        host->item_numbers(scene, marks->items[i].mark, "locked", &locked, 1);
        if (locked != 0)
            marks->items[kept++] = marks->items[i];
        else
            host->remove_item(edit, marks->items[i].mark);
    }
    marks->count = kept;
}

void mark_cover(NavsmithScene *scene, NavsmithEdit *edit, void *user)
{
    (void)user;
    Spots spots = {0};
    read_marks(scene, &spots);
    keep_locked(scene, edit, &spots);
    size_t kept = spots.count;
    find_spots(scene, &spots);
    NavsmithItem group = spots.count > kept ? get_group(scene, edit) : 0;
    char text[256];
    for (size_t i = kept; i < spots.count; i++) {
        const Spot *spot = &spots.items[i];
        snprintf(text, sizeof text,
                 "{\"name\": \"Cover %zu\", \"points\": [[%.3f, %.3f, %.3f]], \"mode\": \"once\","
                 " \"properties\": {\"cover\": \"%s\", \"yaw\": %.0f}}",
                 i + 1, spot->position.x, spot->position.y, spot->position.z, name_cover(spot->cover),
                 spot->yaw);
        host->add_item(edit, "routes", group, text);
    }
    snprintf(text, sizeof text, "Marked %zu cover point%s", spots.count, spots.count == 1 ? "" : "s");
    host->tell(edit, text);
    free(spots.items);
}

void check_marks(NavsmithScene *scene, NavsmithReport *report, void *user)
{
    (void)user;
    Spots marks = {0};
    read_marks(scene, &marks);
    for (size_t i = 0; i < marks.count && !host->is_over(scene); i++) {
        const Spot *mark = &marks.items[i];
        Cover cover = measure_cover(scene, mark);
        if (cover < mark->cover)
            host->add_problem(report, NAVSMITH_WARNING, mark->mark, mark->position,
                              cover == COVER_NONE ? "No wall gives cover here"
                                                  : "The wall is too low for high cover");
    }
    free(marks.items);
}
