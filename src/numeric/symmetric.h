/* Symmetric positive (semi)definite matrices, column-major, over LAPACK. */
#ifndef JUDGR_NUMERIC_SYMMETRIC_H
#define JUDGR_NUMERIC_SYMMETRIC_H

#include "host.h"

/* Scratch for systems of up to `capacity` unknowns. */
typedef struct {
  double *scale; /* [capacity] */
  double *work;  /* [2 capacity] */
  int *pivot;    /* [capacity] */
} symmetric_solver;

symmetric_solver symmetric_solver_new(const judgr_host *host, int capacity);

/* Overwrites b[n] with a solution of a x = b, and destroys a[n, n]. The solve
 * reveals rank: an unknown whose column the others explain to within 1e-11 of
 * its own size gets zero. Returns the rank. */
int symmetric_solve(const symmetric_solver *solver, int n, double *a,
                    double *b);

/* Doubles of scratch that symmetric_invert() needs. */
size_t symmetric_invert_scratch(int n);

/* Reads the lower triangle of a[n, n], overwrites all of it with the inverse,
 * and returns the log determinant, or NaN if `a` is not positive definite. */
double symmetric_invert(judgr_host *host, int n, double *a, double *scratch);

#endif
