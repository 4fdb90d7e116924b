/* What every entry point needs to pass between R and a core. The readers check
 * type and length and raise an R error, so that no argument, however it was
 * made, can send a core out of bounds. */
#ifndef JUDGR_R_BRIDGE_H
#define JUDGR_R_BRIDGE_H

#include <R.h>
#include <Rinternals.h>

#include "host.h"

/* Scratch from R_alloc() and R's random numbers. A caller whose core draws
 * random numbers brackets it with GetRNGstate() and PutRNGstate(). */
judgr_host r_host(void);

/* The element of a named list. */
SEXP r_field(SEXP list, const char *name);

/* Vectors of exactly `length` elements; integers must lie in [min, max]. */
const double *r_doubles(SEXP x, R_xlen_t length);
const int *r_ints(SEXP x, R_xlen_t length, int min, int max);

/* Single values. */
double r_double(SEXP x);
int r_int(SEXP x, int min, int max);

/* Allocate a zeroed vector as element `i` of a protected list. */
double *r_new_doubles(SEXP list, R_xlen_t i, R_xlen_t length);
int *r_new_ints(SEXP list, R_xlen_t i, R_xlen_t length);

#endif
