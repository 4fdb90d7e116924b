/* The Mallows distribution under the Kendall distance, for any theta >= 0.
 *
 * Ownership: the caller owns every array. Failure: none. */
#ifndef JUDGR_MALLOWS_DISTRIBUTION_H
#define JUDGR_MALLOWS_DISTRIBUTION_H

#include "host.h"

/* Z_n(theta) is the product over i = 1..n of the factors
 * [i] = 1 + exp(-theta) + ... + exp(-(i - 1) theta). */
double mallows_log_z(int n, double theta);

/* The sum of power[i] log [i] over i = 1..n; power has n + 1 elements. Ratios
 * and powers of Z, as ties and crowds need, are all of this form. */
double mallows_log_factors(const double *power, int n, double theta);

/* Replaces items [n] with an exact draw centred on them. */
void mallows_perturb(judgr_host *host, int *items, int n, double theta);

#endif
