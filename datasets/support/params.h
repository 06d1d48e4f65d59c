/* Typed parameters of worlds, specs and the timing method. Values are members of a JSON object. */
#ifndef DATASETS_SUPPORT_PARAMS_H
#define DATASETS_SUPPORT_PARAMS_H

#include "support/errors.h"
#include "support/json.h"

typedef enum param_type {
    PARAM_INTEGER,
    PARAM_REAL,
    PARAM_CHOICE,
    PARAM_TEXT,           /* taken whole, commas and all */
    PARAM_CHOICE_OR_PATH, /* a list of choices, or else one path, taken whole */
} param_type;

/* Lists of these end with an entry that has no name. */
typedef struct param {
    const char *name;
    param_type type;
    const char *default_value; /* as a user would type it */
    const char *summary;
    double least, most;         /* of a number without choices */
    const char *const *choices; /* ends with NULL */
    const char *default_from;   /* an earlier parameter whose value is this one's default */
} param;

#define PARAM_CHOICES(...) ((const char *const[]){__VA_ARGS__, nullptr})

const param *param_find(const param *list, const char *name);

/* One value, or NULL. */
json_t *param_parse(const param *definition, const char *text, GError **error);

/* The array of values in a list such as "1,2", or NULL. */
json_t *param_parse_list(const param *definition, const char *text, GError **error);

/* Whether the text, for a PARAM_CHOICE_OR_PATH, names a file. */
bool param_is_path(const param *definition, const char *text);

/* The default, given the values of the parameters before it. */
json_t *param_default(const param *definition, const json_t *values);

bool param_is_default(const param *definition, const json_t *values);

/* The position among its choices of a parameter's value, or -1. */
int param_choice(const param *list, const json_t *values, const char *name);

/* A value as a user would type it. */
char *param_format(const json_t *value);

/* Names are the same whatever their letter case. A GEqualFunc. */
gboolean same_name(const void *one, const void *other);

/* `names` ends with NULL. */
bool is_listed(char *const *names, const char *name);

/* Splits at commas, trims, and drops empty items. */
GStrv split_list(const char *text);

#endif
