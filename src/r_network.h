/* Readers of the lists in which R describes a mixed model. */
#ifndef JUDGR_R_NETWORK_H
#define JUDGR_R_NETWORK_H

#include "mixed/model.h"
#include "r_bridge.h"

/* A list's element, as r_ints(), r_doubles() and r_int() read it. */
const int *field_ints(SEXP list, const char *name, R_xlen_t n, int min,
                      int max);
const double *field_doubles(SEXP list, const char *name, R_xlen_t n);
int field_int(SEXP list, const char *name, int min, int max);
R_xlen_t field_length(SEXP list, const char *name);

rating_family r_family(SEXP list);

/* The pull at `h` lags, whose weights are among n_parameters. */
pull_model r_pull(SEXP list, int h, R_xlen_t n_parameters);

/* Builds the model that a network and a choice among its terms make. */
void r_model(judgr_host *host, SEXP network, SEXP choice, mixed_model *model);

#endif
