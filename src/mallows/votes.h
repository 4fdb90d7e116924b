/* Weighted sums of everyone's votes on every pair of items.
 *
 * A person votes -1, 0 or 1 on a pair, so the votes of five people fit in a
 * byte. Given their weights, a table holds the sum for each such byte, and one
 * look-up does the work of five multiplications.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_VOTES_H
#define JUDGR_MALLOWS_VOTES_H

#include "host.h"

/* People are taken in blocks of this many. */
enum { VOTES_BLOCK = 20 };

typedef struct {
  size_t n, people;
  unsigned char *code; /* [blocks x pairs x 4] */
  double *sum;         /* [pairs] scratch */
} vote_codes;

/* level [n x stride], by row, holds each person's level for each item, or NaN.
 */
vote_codes votes_new(judgr_host *host, size_t n, size_t people,
                     const float *level, size_t stride);

/* As responses_margin(), leaving the diagonal alone. */
void votes_margin(judgr_host *host, const vote_codes *votes,
                  const double *weight, double *margin);

#endif
