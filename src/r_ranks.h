/* Readers shared by the entry points for orderings. Like those of r_bridge.h,
 * they raise an R error rather than let a core go out of bounds. */
#ifndef JUDGR_R_RANKS_H
#define JUDGR_R_RANKS_H

#include "r_bridge.h"
#include "ranks/responses.h"

responses r_responses(SEXP list);

/* The columns of an integer matrix [n x orders] of places from 1, as orders
 * from 0. Each must hold every place once. */
int *r_orders(const judgr_host *host, SEXP places, int n, int *orders);

/* Writes an order [n] as places from 1, `stride` apart. */
void r_write_places(const int *order, int n, int *places, size_t stride);

#endif
