/* What the importer writes to its standard output. Both ends come from one build, so this is no file format:
 * it is in the machine's byte order and may change freely.
 *
 * Sections follow each other, each padded to NS_REPLY_ALIGNMENT:
 *   NsReplyHeader
 *   the text: NUL-terminated strings, which the other records name by offset
 *   a uint32_t string for each file that was read
 *   a uint32_t string for each warning
 *   for each mesh: NsReplyMesh, its NsReplyParts, its NavVec3 positions, its uint32_t indices
 *   for each scene: NsReplyScene, its NsReplyNodes
 *   for each item: NsReplyItem, its NavVec3 points
 * A refusal ends after the text, which is its message. */
#ifndef NS_IMPORT_REPLY_H
#define NS_IMPORT_REPLY_H

#include "import/model.h"

G_BEGIN_DECLS

enum {
    NS_REPLY_MODEL = 0x314d534e,
    NS_REPLY_REFUSAL = 0x3152534e,
    NS_REPLY_ALIGNMENT = 8,
    NS_REPLY_EXIT_NO_MEMORY = 3, /* the exit status that stands in for a reply when an allocation fails */
};

typedef struct NsReplyHeader {
    uint32_t kind;
    uint32_t error; /* a refusal's NsImportError */
    uint32_t line;  /* the line that a refusal is about, or 0 */
    uint32_t text_size;
    uint32_t file_count;
    uint32_t scene_count;
    uint32_t warning_count;
    uint32_t item_count;
    uint32_t format;
    uint32_t reserved;
    NsModelSamples samples;
    uint64_t mesh_count;
    uint64_t skipped_count;
    uint64_t not_finite_count;
    double to_y_up[3][4];
} NsReplyHeader;

typedef struct NsReplyScene {
    uint32_t name;
    uint32_t node_count;
} NsReplyScene;

enum {
    NS_STATIC_UNSAID,
    NS_STATIC_NO,
    NS_STATIC_YES,
};

typedef struct NsReplyNode {
    uint32_t name;
    uint32_t parent; /* counted from the first node of its scene */
    uint32_t mesh;
    uint32_t is_hidden;
    uint32_t omission;
    uint32_t area; /* a string, or NS_MODEL_NONE */
    uint32_t is_concealed;
    uint32_t says_static; /* in its extras; the omissions allow for it already */
    double local[3][4];
} NsReplyNode;

typedef struct NsReplyItem {
    uint32_t kind;
    uint32_t node;
    uint32_t route;
    uint32_t is_open;
    uint32_t is_loop;
    uint32_t name;
    uint32_t text;
    uint32_t material;
    uint64_t point_count;
    NavVec3 position, size, travel;
    double yaw, speed, seconds;
} NsReplyItem;

typedef struct NsReplyMesh {
    uint32_t part_count;
    uint32_t vertex_count;
    uint32_t triangle_count;
} NsReplyMesh;

typedef struct NsReplyPart {
    uint32_t material;
    uint32_t triangle_count;
    uint32_t is_double_sided;
} NsReplyPart;

/* Trusts nothing in `reply`, whose data must be aligned as malloc's is. Errors start with `name`. */
NsModel *ns_reply_parse(GBytes *reply, const char *name, GError **error);

G_END_DECLS

#endif
