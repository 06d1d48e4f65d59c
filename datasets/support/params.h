/* Typed parameters of worlds, specs and the timing method. Values are members of a JSON object. */
#ifndef DATASETS_SUPPORT_PARAMS_H
#define DATASETS_SUPPORT_PARAMS_H

#include "support/errors.h"
#include "support/json.h"

#include <worldbench/bench.h>

typedef wb_param param;

const param *param_find(const param *list, const char *name);

/* One value, or NULL. */
json_t *param_parse(const param *definition, const char *text, GError **error);

/* The array of values in a list such as "1,2", or NULL. */
json_t *param_parse_list(const param *definition, const char *text, GError **error);

/* Whether the text, for a WB_PARAM_CHOICE_OR_PATH, names a file. */
bool param_is_path(const param *definition, const char *text);

/* The default, given the values of the parameters before it. */
json_t *param_default(const param *definition, const json_t *values);

/* Whether each of a plug-in's parameters is whole, and has a default that it allows. */
bool params_check(const param *list, GError **error);

bool param_is_default(const param *definition, const json_t *values);

/* The position among its choices of a parameter's value, or -1. */
int param_choice(const param *list, const json_t *values, const char *name);

/* Those of a list that are not at their defaults, as "a=1 b=2", but for any that `overriding` has.
 */
char *params_describe(const param *list, const param *overriding, const json_t *values);

/* A value as a user would type it. */
char *param_format(const json_t *value);

/* Names are the same whatever their letter case. A GEqualFunc. */
gboolean same_name(const void *one, const void *other);

/* `names` ends with NULL. */
bool is_listed(char *const *names, const char *name);

/* Whether a word is among some that have spaces between. */
bool has_word(const char *words, const char *word);

/* Splits at commas, trims, and drops empty items. */
GStrv split_list(const char *text);

#endif
