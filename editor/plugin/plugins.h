/* Finds plugins, loads them, and keeps what they add. They stay for the life of the process. */
#ifndef NS_PLUGIN_PLUGINS_H
#define NS_PLUGIN_PLUGINS_H

#include <glib.h>
#include <navsmith/plugin.h>

#include "analysis/check/audit.h"
#include "export/export.h"

G_BEGIN_DECLS

typedef enum NsFeatureKind {
    NS_FEATURE_EXPORTER,
    NS_FEATURE_VALIDATOR,
    NS_FEATURE_COMMAND,
    NS_FEATURE_OVERLAY,
} NsFeatureKind;

typedef struct NsPlugin {
    char *path;
    char *name;          /* its own, or else its file's; one line */
    char *failure;       /* why it was skipped, or NULL */
    GPtrArray *features; /* of NsFeature; empty if it was skipped */
} NsPlugin;

/* One thing that a plugin adds. */
typedef struct NsFeature {
    union { /* first, so that a registry's entry leads back to its feature */
        NsExportFormat format;
        NsValidator validator;
    };
    NsFeatureKind kind;
    const NsPlugin *plugin;
    char *key; /* an exporter's extension or a validator's key; else NULL */
    char *label;
    union {
        NavsmithExporter export;
        NavsmithValidator validate;
        NavsmithCommand edit;
        NavsmithOverlay draw;
    };
    void *user;
} NsFeature;

/* The user's folder, then the system's. No level and no working folder has a say in them. */
GStrv ns_plugins_get_folders(void);
/* Call it at the start, before there are other threads. A file hides any of its name that is found later. */
void ns_plugins_load(void);

/* Of NsPlugin, those that were skipped too. */
const GPtrArray *ns_plugins_get_all(void);
/* Of NsFeature, borrowed, in the order of loading. */
GPtrArray *ns_plugins_list_features(NsFeatureKind kind);
/* What it adds, or why it was skipped, in one line. */
char *ns_plugin_describe(const NsPlugin *plugin);
const char *ns_feature_kind_get_key(NsFeatureKind kind);

G_END_DECLS

#endif
