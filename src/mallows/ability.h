/* A person's likelihood with their theta integrated out over its Gamma prior.
 *
 * The integral is a trapezoid sum on nodes evenly spaced in log theta, which
 * converges exponentially in the spacing. It depends on an answer only through
 * its pattern of ties and its distance, which together name a cell.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_ABILITY_H
#define JUDGR_MALLOWS_ABILITY_H

#include "ranks/responses.h"

typedef struct {
  int size;
  double first, step; /* in log theta */
} ability_nodes;

/* The nodes from `first` to before `end`, outside which values count as zero.
 */
typedef struct {
  int first, end;
} node_range;

/* The prior mass of each node. The first also holds all the mass below it. */
typedef struct {
  double *mass, *log_mass; /* [nodes] up to a constant */
  double log_top;          /* what `mass` is relative to */
  double log_total;        /* of `mass` */
  node_range range;        /* of `mass` */
} ability_prior;

typedef struct {
  size_t cell;      /* plus 1, so that 0 is an empty slot */
  size_t prior;     /* which prior `value` was computed under */
  double value;     /* the log likelihood */
  double offset;    /* the log of the factor taken out of the slot's row */
  node_range range; /* of the row */
} ability_slot;

typedef struct {
  judgr_host *host;
  ability_nodes nodes;
  double *theta;      /* [nodes] */
  const int *pattern; /* [people] from 0 */
  double *log_z;      /* [patterns x nodes], by row */
  size_t *first_cell; /* [people] the cell at distance 0 */
  size_t n_cells, n_slots;
  ability_slot *slot; /* [n_slots] a cache of cells */
  double *row;        /* [n_slots x nodes], by row: likelihoods */
  ability_prior prior;
  size_t priors; /* how many have been set */
  double *post;  /* [nodes] scratch */
  node_range post_range;
} ability_table;

/* People with the same `pattern` [people] must have tied groups of the same
 * sizes. */
ability_table ability_table_new(judgr_host *host, const responses *data,
                                const int *pattern, ability_nodes nodes);

ability_prior ability_prior_new(const ability_table *table);
void ability_prior_fill(const ability_table *table, double mean, double shape,
                        ability_prior *prior);

/* Sets the prior that ability_log_lik() uses. */
void ability_set_prior(ability_table *table, double mean, double shape);

double ability_integrate(ability_table *table, int person, int distance);

static inline double ability_log_lik(ability_table *table, int person,
                                     int distance) {
  const size_t cell = table->first_cell[person] + (size_t)distance;
  if (cell < table->n_slots) {
    const ability_slot *slot = table->slot + cell;
    if (slot->prior == table->priors && slot->cell == cell + 1)
      return slot->value;
  }
  return ability_integrate(table, person, distance);
}

/* Writes the posterior mass of each node in table->post_range, up to a
 * constant, to table->post and returns its total. */
double ability_posterior(ability_table *table, const ability_prior *prior,
                         int person, int distance);

/* A draw of a node from mass [nodes], whose sum over `range` is `total`. */
int ability_draw(const ability_table *table, const double *mass,
                 node_range range, double total);

#endif
