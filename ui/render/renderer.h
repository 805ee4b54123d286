/* Draws a level, its navmesh, its markup and an overlay. It keeps the picture of all but the last, so that a
 * walking figure or a moving cursor costs little. Only the setters may be called without the GL context. */
#ifndef NS_RENDER_RENDERER_H
#define NS_RENDER_RENDERER_H

#include "document/selection.h"
#include "live/interim.h"
#include "model/level.h"
#include "render/frame.h"
#include "render/overlay.h"

typedef struct NsRenderer NsRenderer;

/* What is drawn of the level's objects, and of agents and obstacles in play. */
typedef enum NsInstanceGroup {
    NS_GROUP_OBJECTS,
    NS_GROUP_SELECTED,
    NS_GROUP_HOVERED,
    NS_GROUP_DOORS,
    NS_GROUP_MOVERS,
    NS_GROUP_CROWDS, /* plus an NsRole */
    NS_GROUP_COUNT = NS_GROUP_CROWDS + NS_ROLE_COUNT,
} NsInstanceGroup;

typedef enum NsPieceKind {
    NS_PIECES_TILES,
    NS_PIECES_SEGMENT_LINKS, /* NsSegmentLinkBundle */
    NS_PIECES_REJECTED,      /* NsTint, whose kinds are NavReason */
    NS_PIECES_CHANGES,       /* NsTint, whose kinds are NavChangeKind */
    NS_PIECES_SIGHT,         /* NsTint, of an NsSightOverlay */
    NS_PIECES_GRID,          /* these three are NsDrawnPiece */
    NS_PIECES_MARKUP,
    NS_PIECES_SECTIONS,
    NS_PIECE_KIND_COUNT,
} NsPieceKind;

/* The start of a piece that draws itself. */
typedef struct NsDrawnPiece {
    NavBounds bounds;
    void (*sketch)(gconstpointer piece, const NsViewOptions *options, NsSketch *sketch);
} NsDrawnPiece;

/* Sketches that stay from one frame to the next. */
typedef enum NsSketchLayer {
    NS_LAYER_SHADING, /* unless it is empty, it takes the place of the mesh's own colours */
    NS_LAYER_PLUGINS,
    NS_LAYER_COUNT,
} NsSketchLayer;

NsRenderer *ns_renderer_new(GError **error);
void ns_renderer_free(NsRenderer *self);

/* Takes time in proportion to what differs from the level before. */
void ns_renderer_set_level(NsRenderer *self, const NsLevel *level);
/* Either may be NULL. */
void ns_renderer_set_mesh(NsRenderer *self, NavMesh *mesh, NsInterim *interim);
/* For any kind but the tiles. `pieces` may be NULL, and must not change. */
void ns_renderer_set_pieces(NsRenderer *self, NsPieceKind kind, GPtrArray *pieces);
/* This one needs the GL context. */
void ns_renderer_set_sketch(NsRenderer *self, NsSketchLayer layer, const NsSketch *sketch);
/* An array of NsInstance for the movers or a crowd, which are drawn afresh in each frame. */
void ns_renderer_set_instances(NsRenderer *self, NsInstanceGroup group, GArray *instances);
/* These are not drawn. */
void ns_renderer_set_aside(NsRenderer *self, const NsSelection *ids);
/* Of the level as it is now. `node` narrows a mesh to one node's branch, unless it is NS_MODEL_NONE. */
void ns_renderer_set_highlight(NsRenderer *self, NsInstanceGroup group, const NsSelection *ids,
                               uint32_t node);

const NsPrograms *ns_renderer_get_programs(NsRenderer *self); /* for a frame */
/* Sends the GPU, for what is left of the frame's time, what it lacks for this view. True if nothing is left.
 */
bool ns_renderer_upload(NsRenderer *self, const NsFrame *frame);

typedef struct NsPictureState {
    bool is_new;
    gint64 microseconds; /* that a new one took, where GL is done in software */
    bool is_behind;      /* upload until nothing is left, and draw again */
    bool is_rough;       /* draw again with `refine` once things have come to rest */
} NsPictureState;

/* Draws to the bound framebuffer. Where GL is done in software, a picture that has changed is drawn without
 * anti-aliasing or ambient occlusion. While uploads are left, the last picture stays if the view is the same.
 */
NsPictureState ns_renderer_draw(NsRenderer *self, const NsFrame *frame, const NsOverlay *overlay,
                                bool refine);

#endif
