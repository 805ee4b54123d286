/* What the importer's tests share. Files go in the test's own temporary folder. */
#ifndef NS_TESTS_IMPORT_SUPPORT_H
#define NS_TESTS_IMPORT_SUPPORT_H

#include "base/transform.h"
#include "import/import.h"

/* A model as placed in the world, Y up, with mirrored nodes turned the right way out. */
typedef struct Measures {
    uint64_t triangles;
    NavBounds bounds;
    double area;
    NavVec3 facing; /* the sum of the triangles' normals, each as long as its area */
} Measures;

void init_tests(int *argc, char ***argv);

/* Returns the path, which lasts as long as the program. A negative size means text. */
const char *write_file(const char *name, const void *data, gssize size);
NsModel *import_path(const char *path);
NsModel *import_text(const char *name, const char *text);
/* The message must be the path followed by something that matches the glob `pattern`. */
void assert_refused(const char *path, NsImportError code, const char *pattern);

Measures measure(const NsModel *model, NsUpAxis up);
void assert_near(NavVec3 found, NavVec3 wanted, double tolerance);
void assert_bounds(const NsModel *model, NavVec3 min, NavVec3 max);
/* Whether every edge is run as often one way as the other, going by indices. */
gboolean is_closed(const NsModelMesh *mesh);

#endif
