/* One group's answers: complete or partial orderings, with or without ties.
 *
 * Ownership: the caller owns every array. Failure: none. */
#ifndef JUDGR_RESPONSES_H
#define JUDGR_RESPONSES_H

#include "host.h"

/* Time and memory grow as the square of the number of items. */
enum { RESPONSES_MOST_ITEMS = 2000 };

typedef struct {
  int n_items;
  int n_people;
  int last;            /* are unplaced items one final group, or unknown? */
  const int *start;    /* [n_people + 1] each person's range in the next two */
  const int *item;     /* the items that they placed, first to last */
  const int *level;    /* from 1, never falling; equal levels are ties */
  const double *count; /* [n_people] the people that this answer counts for */
} responses;

/* The items that a person's answer covers, with the final group if any. */
static inline int responses_size(const responses *data, int person) {
  return data->last ? data->n_items
                    : data->start[person + 1] - data->start[person];
}

/* Writes the sizes of a person's tied groups, first to last, to
 * sizes [n_items], and returns how many groups there are. */
int responses_ties(const responses *data, int person, int *sizes);

/* Adds `times` the exponents of a person's normalising constant, in the form
 * that mallows_log_factors() takes, to power [n_items + 1]. `sizes` [n_items]
 * is scratch. */
void responses_powers(const responses *data, int person, double times,
                      int *sizes, double *power);

/* How many pairs a person ordered. */
int responses_pairs(const responses *data, int person);

/* How many of those pairs stand the other way round in the complete order
 * whose inverse is place [n_items]. */
int responses_distance(const responses *data, int person, const int *place);

/* margin [n_items x n_items]: at a * n_items + b, the weight [n_people] of
 * those who put a before b less that of those who put b before a. */
void responses_margin(judgr_host *host, const responses *data,
                      const double *weight, double *margin);

/* Draws as many people again, with replacement, and writes how many gave each
 * answer to count [n_people]. */
void responses_resample(judgr_host *host, const responses *data, double *count);

/* Writes the covered items and then the rest to order [n_items], breaking ties
 * at random. `seen` [n_items] is scratch. */
void responses_complete(const judgr_host *host, const responses *data,
                        int person, int *order, int *seen);

/* Gives the items that chains of ordered pairs connect the same number in
 * component [n_items]. */
void responses_components(judgr_host *host, const responses *data,
                          int *component);

#endif
