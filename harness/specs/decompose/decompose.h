/* What the files of the `decompose` adapter share. */
#ifndef HARNESS_SPECS_DECOMPOSE_H
#define HARNESS_SPECS_DECOMPOSE_H

#include "plans.h"
#include "specs/spec.h"

#include <worldbench/decompose_kernel.h>

/* checker.c: for one plan, which must be simple. */
bool decompose_check(const wb_point2 *points, uint32_t count, const wb_pieces *pieces,
                     GError **error);

/* solve.c */
json_t *decompose_solve(const spec_setup *setup, const char *path, GError **error);

#endif
