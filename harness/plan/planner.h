/* What the steps of making a plan share. */
#ifndef HARNESS_PLAN_PLANNER_H
#define HARNESS_PLAN_PLANNER_H

#include "plan/plan.h"

typedef struct planner {
    const plan_request *request;
    GPtrArray *groups;
    GHashTable *groups_by_key;
    GPtrArray *known_keys; /* those of the specs and worlds met so far */
    size_t case_count;
    json_t *passed_over; /* files that look like no world, though their names do */
} planner;

/* plan_worlds.c: a path is taken whole, but generators can be listed. */
GStrv plan_world_names(const char *value);

/* Adds a group like the draft for each of a setting's worlds and parameters. */
bool plan_add_worlds(planner *p, const selection *s, const setting *worlds, plan_group draft,
                     GError **error);

/* plan_overrides.c: the command line as it applies to a section, or NULL if its worlds rule the
 * section out. A world that the suite has picks the sections with it; any other replaces every
 * section's own. */
selection *plan_overrides_for(const plan_request *request, const selection *section);

#endif
