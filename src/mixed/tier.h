/* One step of block elimination in a symmetric positive definite matrix
 *
 *   | inner      coupling |
 *   | coupling'  outer    |
 *
 * and the step back, which gives the matching elements of the inverse. `inner`
 * is a band or dense, and the work skips the zeros of `coupling`. Matrices are
 * stored by row. All memory is the host's. */
#ifndef JUDGR_MIXED_TIER_H
#define JUDGR_MIXED_TIER_H

#include "mixed/room.h"

/* Element i, j is at[i * stride + j]. */
typedef struct {
  double *at;
  size_t stride;
} matrix;

typedef struct {
  size_t n, band; /* inner is n by n, and zero over `band` from the diagonal */
  size_t reach;   /* coupling is zero beyond this many columns */
  int dense;
  matrix inner; /* for j >= i; after elimination, its factors or its inverse */

  /* What is not zero in each row of `coupling`. */
  size_t *first; /* [n + 1] */
  room columns, values;
} tier;

/* Scratch that tiers share. */
typedef struct {
  judgr_host *host;
  room rooms[4];
} tier_work;

tier tier_new(const judgr_host *host, size_t n, size_t band, size_t reach);

/* The doubles that `inner` takes. */
size_t tier_size(const tier *t);

/* Factors `inner`, keeps `coupling` and overwrites it, and leaves the Schur
 * complement in the upper triangle of `outer`. The rows of both are padded.
 * Returns the log determinant of `inner`, or NaN. */
double tier_eliminate(tier *t, tier_work *work, matrix coupling, matrix outer);

/* For right-hand sides x[n + reach, lanes]: solves the first n rows by `inner`,
 * and takes their share from the rest. */
void tier_forward(const tier *t, tier_work *work, double *x, size_t lanes);

/* Given the first n rows from tier_forward() and the solution in the rest,
 * completes the solution. */
void tier_backward(const tier *t, tier_work *work, double *x, size_t lanes);

/* Given all of the inverse's `outer`, and zeros in `coupling`, writes that part
 * of the inverse, and its `inner`
 * within the band. */
void tier_invert(const tier *t, tier_work *work, matrix outer, matrix coupling,
                 matrix inner);

#endif
