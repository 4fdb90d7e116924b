/* The posterior covariance of one participant's effects, given the mean and in
 * units of the error variance. It is their own block's inverse plus G'G, where
 * G carries the doubt about the stimulus effects. Only elements that are asked
 * for get computed. All memory is the host's. */
#ifndef JUDGR_MIXED_COVARIANCE_H
#define JUDGR_MIXED_COVARIANCE_H

#include "mixed/likelihood.h"

typedef struct {
  const mixed_likelihood *fit;
  const mixed_person *person;
  double *root;    /* [n_cells, n_cells] upper factor, for their stimuli */
  double *carried; /* [n_cells, n_cells + 1] G */
  double *known;   /* [n_cells + 1, n_cells + 1] NaN until asked for */
} mixed_covariance;

mixed_covariance mixed_covariance_new(const mixed_likelihood *fit);

/* Turns to participant p. After each evaluation, go through them from 0. */
void mixed_covariance_select(mixed_covariance *covariance, size_t p);

/* Effects are numbered within the participant, with the level last. */
double mixed_covariance_at(const mixed_covariance *covariance, size_t i,
                           size_t j);

/* The trace of V^-1 times its derivative by the taste variance, for the
 * selected participant's cells. */
double mixed_taste_trace(const mixed_covariance *covariance);

#endif
