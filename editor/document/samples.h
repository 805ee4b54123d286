/* The sample levels, which are built into the program. */
#ifndef NS_DOCUMENT_SAMPLES_H
#define NS_DOCUMENT_SAMPLES_H

#include "document/document.h"

G_BEGIN_DECLS

typedef struct NsSample {
    const char *file;
    const char *title, *description; /* untranslated */
} NsSample;

/* NULL past the last. */
const NsSample *ns_sample_get(guint index);
/* An untitled copy. */
NsDocument *ns_sample_open(const NsSample *sample, GError **error);

G_END_DECLS

#endif
