/* What every pass needs to know about the picture being drawn. */
#ifndef NS_RENDER_FRAME_H
#define NS_RENDER_FRAME_H

#include <cglm/cglm.h>

#include "base/camera.h"
#include "render/palette.h"
#include "render/program.h"

/* How the user has chosen to see the level. */
typedef struct NsViewOptions {
    gboolean navmesh, polygon_edges, grid, shadows, ghosts;
    gboolean stale;      /* the navmesh is behind the level */
    double cut_height;   /* nothing above it is drawn; INFINITY for no cut */
    double floor_height; /* where the ground grid lies while there is a cut */
    const NsPalette *palette;
    NsColor area_fills[NAV_MAX_AREAS];
    gboolean obstacles;
} NsViewOptions;

typedef struct NsFrame {
    mat4 view_projection; /* for positions relative to the eye */
    NsFrustum frustum;
    NsCamera camera;
    NavVec3 eye, forward;
    int width, height; /* in device pixels */
    int scale;         /* device pixels per point */
    NsViewOptions options;
    gint64 started;             /* monotonic time */
    const NsPrograms *programs; /* the renderer's */
} NsFrame;

/* A world position in two parts, so that a shader can take the eye from it without losing precision. */
typedef struct NsSplitPosition {
    int32_t cell[3];
    float rest[3];
} NsSplitPosition;

NsSplitPosition ns_split_position(NavVec3 position);

void ns_frame_init(NsFrame *frame, const NsCamera *camera, int scale, const NsViewOptions *options);
/* Fills a uniform buffer with the shaders' `Frame` block and binds it. The heights within `ground`, which may
 * be empty, are told apart by lightness. */
void ns_frame_upload(const NsFrame *frame, NavBounds ground, unsigned buffer);

#endif
