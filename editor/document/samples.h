/* The sample levels, which are built into the program. */
#ifndef NS_DOCUMENT_SAMPLES_H
#define NS_DOCUMENT_SAMPLES_H

#include "base/camera.h"
#include "document/document.h"

G_BEGIN_DECLS

typedef struct NsSample {
    const char *file;
    const char *title, *description, *tip; /* untranslated; the tip says what to try */
    const NsCamera *camera;                /* NULL to frame it as any level is */
} NsSample;

/* NULL past the last. The first is the one that a new user sees. */
const NsSample *ns_sample_get(guint index);
/* The sample that this file is, if it is still as shipped and in a folder of samples, or else NULL. */
const NsSample *ns_sample_find_by_path(const char *path);
/* An untitled copy. */
NsDocument *ns_sample_open(const NsSample *sample, GError **error);
/* The sample that it was opened from, or NULL. */
const NsSample *ns_sample_of_document(NsDocument *document);

G_END_DECLS

#endif
