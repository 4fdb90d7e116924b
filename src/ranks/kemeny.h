/* The order that disagrees least with a set of pairwise votes.
 *
 * margin [n x n] holds at a * n + b the votes for a before b less those for b
 * before a. An order's gain is the sum of its pairs' margins.
 *
 * Ownership: the caller owns every array; scratch comes from the host.
 * Failure: none. */
#ifndef JUDGR_KEMENY_H
#define JUDGR_KEMENY_H

#include "host.h"

/* The largest block of mutually entangled items that is solved exactly. */
enum { KEMENY_EXACT_ITEMS = 20 };

/* Writes order [n], and flags in tied [n] the items that stand elsewhere in an
 * equally good order. Returns 1 if the order is proven best, and 0 if it is the
 * best found, in which case `tied` may miss items. */
int kemeny_solve(judgr_host *host, const double *margin, int n, int *order,
                 int *tied);

/* Moves single items to their best places until none gains. Returns the gain
 * over the order passed in. */
double kemeny_climb(judgr_host *host, const double *margin, int n, int *order);

/* The two solvers behind kemeny_solve(). `order` comes in as the start of the
 * search, or as the preference among equally good orders. */
void kemeny_search(judgr_host *host, const double *margin, int n, int *order,
                   int *tied);
void kemeny_exact(judgr_host *host, const double *margin, int n, double *best,
                  int *order, int *tied);

/* Differences in gain below this are rounding. */
double kemeny_tolerance(const double *margin, int n);

#endif
