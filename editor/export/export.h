/* Writes baked meshes to files. */
#ifndef NS_EXPORT_EXPORT_H
#define NS_EXPORT_EXPORT_H

#include <glib.h>
#include <navcore/asset.h>
#include <navcore/mesh.h>

#include "file/json.h"
#include "model/level.h"
#include "nav/level-baker.h"

G_BEGIN_DECLS

/* A switch, or a choice from a list. */
typedef struct NsExportOption {
    const char *key;                  /* in the level file and after --option */
    const char *label;                /* untranslated */
    const char *description;          /* untranslated; may be NULL */
    const char *const *choices;       /* as the file spells them, NULL-terminated; NULL for a switch */
    const char *const *choice_labels; /* untranslated */
    guint initial;                    /* an index into `choices`, or FALSE or TRUE */
} NsExportOption;

/* An encoder runs on any thread, and must give the same bytes for the same input. */
typedef struct NsExportInput {
    const NsLevel *level;   /* with its cuts applied, and its items in the order of its file */
    guint agent_type;       /* the one that a format with a single mesh holds */
    NavMesh *const *meshes; /* by agent type; the others may be NULL unless the format has all_agent_types */
    const NsBakeOptions *options;
    NavGridGraph
        *grid; /* on the first agent type's mesh; NULL unless the level has one and the format holds_grid */
    const struct NsExportFormat *format;
    json_t *chosen;      /* see ns_export_get_option() */
    GPtrArray *warnings; /* see ns_export_warn() */
} NsExportInput;

typedef struct NsExportFormat {
    const char *extension; /* lower-case, without the dot */
    const char *label;     /* untranslated */
    gboolean all_agent_types;
    GBytes *(*encode)(const NsExportInput *input, GError **error);
    const NsExportOption *options; /* ends with one that has no key; may be NULL */
    gboolean holds_grid;
    const char *mark; /* a regular expression for how our files start, and nobody else's; may be NULL */
} NsExportFormat;

/* The value of one of the format's own options: an index into its choices, or FALSE or TRUE. */
guint ns_export_get_option(const NsExportInput *input, const char *key);
/* Tells the user what the format cannot hold, by name. The file's name is put in front. */
void ns_export_warn(const NsExportInput *input, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* One warning, `what: "A", "B"`, or none if there are no names. */
void ns_export_warn_of_names(const NsExportInput *input, const char *what, const GPtrArray *names);
/* Names the level's markup of a kind that the format leaves out. */
void ns_export_warn_of_kind(const NsExportInput *input, const NsKind *kind);
/* Likewise for every kind with an `export_folder` but those in `held`, which is NULL-terminated or NULL. */
void ns_export_warn_of_items(const NsExportInput *input, const NsKind *const *held);
/* Names the items whose custom properties are left out. */
void ns_export_warn_of_properties(const NsExportInput *input);

const NsExportOption *ns_export_find_option(const NsExportFormat *format, const char *key); /* or NULL */
/* `value` is the initial one if `json` is NULL or is refused. */
gboolean ns_export_option_read(const NsExportOption *option, json_t *json, guint *value, GError **error);

/* Adds a format after the built-in ones, unless its extension is taken. It is not copied. Call these at the
 * start, before there are other threads. */
gboolean ns_export_register(const NsExportFormat *format, GError **error);
void ns_export_unregister(const NsExportFormat *format);

guint ns_export_get_format_count(void);
const NsExportFormat *ns_export_get_format(guint index);
/* By extension, in any letter case. The error lists the formats. */
const NsExportFormat *ns_export_find_format(const char *path, GError **error);
/* Whether a file that starts with these bytes says that Navsmith wrote it. */
gboolean ns_export_has_mark(const NsExportFormat *format, const char *start, gsize size);

/* Tells whether an asset was made from a level as it is now, without baking. It is the SHA-256 of the level's
 * contents, of what its mesh files hold, and of Navsmith's version. Paths, dates, the file's layout, its
 * export targets, and what is hidden or locked have no part in it. */
void ns_level_hash_inputs(const NsLevel *level, uint8_t hash[NAV_HASH_SIZE]);

/* export-records.c */

/* Whether a file is at `path` that has neither the mark nor the recorded contents. */
gboolean ns_export_is_foreign(const char *path);
/* Makes the file ours for as long as it stays as it is now. One with the mark needs no record, and gets none.
 */
gboolean ns_export_record(const char *path, GError **error);

G_END_DECLS

#endif
