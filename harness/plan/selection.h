/* What a user asked for, still as text: one section of a suite, or a command line. */
#ifndef HARNESS_PLAN_SELECTION_H
#define HARNESS_PLAN_SELECTION_H

#include "world.h"

typedef struct setting {
    char *key, *value;
    char *origin; /* "file:line", or NULL on the command line */
    char *folder; /* what a relative path starts from, or NULL */
    bool for_all_sections;
} setting;

/* Settings in the order given. A key may come several times, and then its values add up. */
typedef GPtrArray selection;

selection *selection_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(selection, g_ptr_array_unref)

setting *selection_add(selection *s, const char *key, const char *value);
void selection_add_copy(selection *s, const setting *original);

/* Adds each "key=value". `assignments` ends with NULL, or is NULL. */
bool selection_add_assignments(selection *s, char **assignments, GError **error);

void selection_remove(selection *s, const char *key);

/* The first setting of a key, or NULL. */
const setting *selection_find(const selection *s, const char *key);

/* `upper`, and whatever keys of `lower` it does not set. */
selection *selection_merge(const selection *lower, const selection *upper);

/* The items of all of a key's lists. */
GStrv selection_list(const selection *s, const char *key);

/* A parameter's values as a JSON array, which is empty if it is not set, or NULL. */
json_t *selection_values(const selection *s, const param *definition, GError **error);

/* Every combination of values for the parameters in both lists, as a JSON array of objects, or
 * NULL. Either list may be NULL. One in the first replaces its namesake in the second. */
json_t *selection_combinations(const selection *s, const param *first, const param *second,
                               GError **error);

/* The one combination, for a command that takes no lists, or NULL. Refuses unknown keys. */
json_t *selection_single(const selection *s, const param *first, const param *second,
                         GError **error);

/* Adds what a file implies to the values, but for those of the spec's parameters that are set. */
void selection_imply(const selection *s, const world_source *source, const char *path,
                     const param *of_spec, json_t *values);

/* Whether `count` cases for each combination are at most MOST_CASES. */
bool selection_is_within_limit(const selection *s, const param *first, const param *second,
                               double count, GError **error);

/* Fails at the first key that is not among `known` or has no value. */
bool selection_check_keys(const selection *s, const GPtrArray *known, GError **error);
void add_param_names(GPtrArray *names, const param *list);

/* Puts the file and line of a setting, if it has them, before an error. Returns false. */
bool blame(const setting *culprit, GError **error);

/* The most cases in a run. */
constexpr int MOST_CASES = 200000;

#endif
