/* The Kendall distance: the number of pairs that two rankings order oppositely.
 *
 * Ownership: the caller owns every array; scratch comes from the host.
 * Failure: none. */
#ifndef JUDGR_KENDALL_H
#define JUDGR_KENDALL_H

#include "host.h"

/* Pairs i < j with values[i] > values[j], in O(n log n). Values lie in [0, n).
 * `tree` [n + 1] is scratch. */
double kendall_inversions(const int *values, int n, int *tree);

/* Distances of `rows` rankings from one. x [rows x n], by column, and y [n]
 * hold places in [0, n); equal places are ties, which never count. */
void kendall_distances(judgr_host *host, const int *x, size_t rows,
                       const int *y, int n, double *distance);

/* The distance of a uniformly random ordering: probability [n(n-1)/2 + 1]. */
void kendall_null(judgr_host *host, int n, double *probability);

/* share [n x n], by column: how often the row's item has a smaller place than
 * the column's in x [rows x n]. */
void kendall_precedence(judgr_host *host, const int *x, size_t rows, int n,
                        double *share);

#endif
