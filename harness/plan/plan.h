/* A plan: the cases of a run, grouped by the input that they share. */
#ifndef HARNESS_PLAN_PLAN_H
#define HARNESS_PLAN_PLAN_H

#include "machine/topology.h"
#include "module/catalog.h"
#include "module/specs.h"
#include "plan/suite.h"

typedef struct plan_case {
    const wb_phase *phase;
    const wb_kernel *kernel;
    int threads;
} plan_case;

typedef struct plan_group {
    const wb_spec *spec;
    const world_source *source;
    char *world;       /* as the user wrote it */
    char *path;        /* where a file is */
    json_t *params;    /* of world and spec */
    json_t *method;    /* the values of method_params */
    json_t *pin_order; /* empty if threads are not pinned */
    char *scene;       /* the world and those of its parameters that are not defaults */
    char *mode;        /* the same for the spec's parameters and the cache */
    GArray *cases;
} plan_group;

extern const param method_params[];

/* Checking leaves out the floors. A gate leaves out floors and peers, unless they are named. */
typedef enum plan_purpose { PLAN_TO_RANK, PLAN_TO_CHECK, PLAN_TO_GATE } plan_purpose;

typedef struct plan_request {
    const suite *suite;
    const selection *command_line;
    const catalog *catalog;
    topology *topology;
    plan_purpose purpose;
} plan_request;

/* The groups, none of them empty, or NULL. */
GPtrArray *plan_make(const plan_request *request, GError **error);

/* plan_cases.c: the cases that a selection asks for on any world of a spec, or NULL. */
GArray *plan_cases(const plan_request *request, const selection *s, const wb_spec *chosen,
                   const char *baseline, GError **error);

/* Adds the case unless it is there. */
void plan_add_case(GArray *cases, plan_case added);

/* The instruction set of a name, or NULL for the default. */
bool plan_parse_isa(const char *name, wb_isa *isa, GError **error);

/* A number of threads, or "all". */
bool plan_parse_threads(const char *text, int all, int *threads, GError **error);

#endif
