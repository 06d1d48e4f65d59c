/* Results sorted for comparison: by setup, spec and phase; then by input; then by kernel. It rests
 * on the fields that every case must have, and knows no spec or parameter by name. */
#ifndef HARNESS_REPORT_MODEL_H
#define HARNESS_REPORT_MODEL_H

#include "results/result_set.h"

/* A machine and a build. Times from different setups are never pooled. */
typedef struct setup {
    char *letter;    /* A, B, ...; empty if it is the only one */
    char *name;      /* whatever tells it from the others */
    const char *gpu; /* empty if no case used one */
    GPtrArray *runs;
} setup;

/* One worker's median. Two with the same round were timed side by side. */
typedef struct observation {
    size_t round;
    double log_time;
} observation;

/* A case with times. Runs that repeat it on one setup are pooled. */
typedef struct entry {
    const json_t *record; /* the first */
    const char *isa;
    int threads;
    GArray *observations; /* in the order of their rounds */
    double time;
} entry;

/* A world with one value for each parameter. */
typedef struct input {
    char *key;  /* the same on every setup */
    char *name; /* the world, and the parameters that tell it from the section's others */
    const char *world, *hash;
    json_t *params;
    double items, data_bytes;
    GHashTable *entries; /* by kernel_results: an array of them */
    GPtrArray *kernels;  /* the keys, in the order met */
    GArray *threads;     /* the counts that occur, rising */
} input;

typedef struct kernel_results {
    const char *name;
    bool is_peer, is_floor;
    bool has_failed; /* somewhere in the section */
    bool is_on_virtual_machine;
    size_t style;      /* the same in every section; see chart.h */
    GPtrArray *inputs; /* on which it has a time */
    GPtrArray *isas;   /* that occur, from the lowest */
    GArray *threads;   /* the counts that occur, rising */
} kernel_results;

/* One phase of one spec on one setup. */
typedef struct section {
    const setup *setup;
    const char *spec, *phase, *unit;
    const char *baseline; /* chosen by the user, or empty */
    char *title;          /* without the setup */
    char *heading;        /* with it */
    GPtrArray *inputs, *kernels;
    GHashTable *inputs_by_key, *kernels_by_name;
    GArray *threads;    /* the counts that occur, rising */
    GPtrArray *varying; /* the parameters that differ among the inputs */
    GPtrArray *untimed; /* of untimed_case */
} section;

typedef struct untimed_case {
    const json_t *record;
    const input *input;
} untimed_case;

typedef struct model {
    const result_set *results;
    GPtrArray *setups, *sections;
    GHashTable *thumbnails; /* base64 by world hash */
} model;

/* The results must outlive it. */
model *model_build(const result_set *results);
void model_free(model *m);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(model, model_free)

/* All the timed cases on an input. */
GPtrArray *input_entries(const input *in);

bool has_threads(const GArray *counts, int threads);

/* setups.c: the CPU and topology of a run. Machines with the same name are alike. */
char *machine_name(const json_t *run);

/* setups.c: sorts the runs into setups. */
GPtrArray *setups_of(const json_t *runs);

/* naming.c: fills in `varying` and the names of the inputs. */
void name_inputs(section *s);

/* naming.c: an input's name without some of its parameters. `left_out` ends with NULL. */
char *input_name_without(const section *s, const input *in, char *const *left_out);

#endif
