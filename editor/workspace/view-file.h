/* How one user last looked at a level, and their bookmarks in it. It is kept in their own state folder, so
 * that looking round changes no file that others share. */
#ifndef NS_WORKSPACE_VIEW_FILE_H
#define NS_WORKSPACE_VIEW_FILE_H

#include "base/camera.h"

G_BEGIN_DECLS

typedef struct NsView {
    NsCamera camera; /* its size and its scene are not kept */
    gboolean is_cut;
    double floor_height, cut_height;
} NsView;

typedef struct NsBookmark {
    char *name;
    NsView view;
} NsBookmark;

typedef struct NsLastView {
    NsView view;
    gboolean is_split;
    NsCamera plan;
} NsLastView;

/* An empty array of NsBookmark, which frees their names. */
GArray *ns_bookmarks_new(void);

/* What is missing or damaged is not remembered: the first is then FALSE, and the second leaves it out. */
gboolean ns_view_file_read_last(const char *level_path, NsLastView *last);
GArray *ns_view_file_read_bookmarks(const char *level_path);
/* Each leaves the other's part of the file as it is now, since another window may have the level open. */
gboolean ns_view_file_write_last(const char *level_path, const NsLastView *last, GError **error);
gboolean ns_view_file_write_bookmarks(const char *level_path, const GArray *bookmarks, GError **error);

G_END_DECLS

#endif
