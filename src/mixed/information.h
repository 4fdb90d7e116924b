/* How much the data say about the parameters, and how the posterior means move
 * with them. Both need only solves with the factors in hand, no new inverse.
 * All memory is the host's. */
#ifndef JUDGR_MIXED_INFORMATION_H
#define JUDGR_MIXED_INFORMATION_H

#include "mixed/likelihood.h"

typedef struct {
  const mixed_likelihood *fit;
  double *directions; /* [mixed_n_parameters + 1] timelines, end to end */
  size_t stride;      /* from one to the next */
  mixed_solution shift, solution; /* scratch */
  double *cross, *stretch;        /* [n_effects], [n_slots] scratch */
} mixed_information;

mixed_information mixed_information_new(const mixed_likelihood *fit);

/* Fills matrix[n, n], n = mixed_n_parameters, with the average information
 * (Gilmour, Thompson and Cullis, 1995), the error variance profiled out. It
 * estimates the Fisher information without bias and is never indefinite. */
void mixed_find_information(const mixed_information *information,
                            double *matrix);

/* Fills the derivatives, by parameter i, of the posterior means of the
 * impressions[n_cells] and stimulus effects[n_stimuli], at a fixed mean. */
void mixed_find_sensitivity(const mixed_information *information, int i,
                            double *impressions, double *stimuli);

/* impressions[n_cells] = u + level, from effects[n_effects] */
void mixed_impressions(const mixed_model *model, const double *effects,
                       double *impressions);

#endif
