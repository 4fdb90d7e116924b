/* The order that disagrees least with a set of pairwise votes.
 *
 * margin [n x n] holds at a * n + b the votes for a before b less those for b
 * before a. An order's gain is the sum of its pairs' margins, and its loss the
 * sum of the majorities that it overrules.
 *
 * Ownership: the caller owns every array; scratch comes from the host.
 * Failure: none. */
#ifndef JUDGR_KEMENY_H
#define JUDGR_KEMENY_H

#include "host.h"

/* A block of mutually entangled items is always solved exactly up to the first
 * size, and up to the second if the proof is short. */
enum { KEMENY_EXACT_ITEMS = 22, KEMENY_PROOF_ITEMS = 64 };

/* Writes order [n], and flags in tied [n] the items that stand elsewhere in an
 * equally good order. Returns 1 if the order is proven best, and 0 if it is the
 * best found. Every flag is right, but beyond 10 items some may be missing if
 * the order is not proven or many pairs have no majority. */
int kemeny_solve(judgr_host *host, const double *margin, int n, int *order,
                 int *tied);

/* Moves single items to their best places until none gains. Returns the gain
 * over the order passed in. */
double kemeny_climb(judgr_host *host, const double *margin, int n, int *order);

/* Improves `order`, of more than KEMENY_EXACT_ITEMS items, by local search. */
void kemeny_search(judgr_host *host, const double *margin, int n, int *order,
                   int *tied);

/* Replaces `order`, of up to KEMENY_PROOF_ITEMS items, with the best one, and
 * returns 1. Of equally good orders, that with the lowest items first is taken.
 * Changes nothing and returns 0 once more than `most` sets of items could
 * begin a best order. The better `order` is to start with, the fewer can. */
int kemeny_exact(judgr_host *host, const double *margin, int n, size_t most,
                 int *order, int *tied);

/* Numbers from 1, in part [n], the sets of items that cycles of majorities
 * join, so that no item beats one in an earlier set. Returns how many there
 * are. */
int kemeny_parts(const judgr_host *host, const double *margin, int n,
                 int *part);

/* Adds flags for the items that can move in an order laid out by parts. */
void kemeny_flag_loose(const double *margin, int n, const int *order,
                       const int *part, int *tied);

/* Differences in gain below this are rounding. */
double kemeny_tolerance(const double *margin, int n);

#endif
