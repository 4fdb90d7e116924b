/* A unit is one person, stimulus or group, as the equations of its random
 * effects. With P the precision of the ratings once the fixed effects are taken
 * out, and Z the unit's columns, their scores are Z' P y and their curvature is
 * Z' P Z. All memory is the host's. */
#ifndef JUDGR_MIXED_UNITS_H
#define JUDGR_MIXED_UNITS_H

#include "mixed/solver.h"

typedef struct {
  size_t n;
  const int *first;  /* [n + 1] rising, from 0 */
  const int *member; /* [first[n]] nodes */
} unit_list;

/* Writes each unit's square matrix after the last one's. Returns 0 unless a
 * unit's nodes are in one block, and in no band. */
int units_curvatures(mixed_solver *solver, const unit_list *units, double *out);

#endif
