/* Some nodes whose posterior means must add up to zero, as people's stretches
 * do. All of those could grow as all the stimulus effects shrank, and with many
 * more stimuli than people their prior is too weak to stop a search running off
 * that way. All memory is the host's. */
#ifndef JUDGR_MIXED_BALANCE_H
#define JUDGR_MIXED_BALANCE_H

#include "mixed/solver.h"

typedef struct {
  size_t n;
  const int *nodes; /* [n] */
  double *response; /* [n_nodes] of all the means, to a push on each of those */
  double *start;    /* [n_nodes] scratch */
  double total;     /* the response of their sum */
  double push;      /* that held the sum at zero, the last time */
} mixed_balance;

/* Finds the response, for a solver that has been prepared. */
void balance_prepare(mixed_balance *balance, mixed_solver *solver);

/* As solver_solve(), with the sum held at zero. Returns the push on the first
 * lane that this took. */
double balance_solve(const mixed_balance *balance, mixed_solver *solver,
                     double *x, size_t lanes, const solver_effort *effort);

#endif
