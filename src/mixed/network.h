/* A mixed model, described as a network of normal variables called nodes:
 *
 *   node = sum of coefficient * parent + a residual with some variance.
 *
 * Levels, stimulus effects, drift and the ratings themselves are all nodes. A
 * node's value is known, as a rating's is, or unknown, and then it is
 * integrated out; so a missing rating is an unknown like any other. Nothing
 * here knows what a node stands for. What is not normal or not linear enters
 * through the numbers that the sites of site.h hold in the network. */
#ifndef JUDGR_MIXED_NETWORK_H
#define JUDGR_MIXED_NETWORK_H

#include "mixed/pull.h"

enum { NO_INDEX = -1 };

/* Where the solver keeps a node: see side.h and solver.h. */
typedef enum {
  PLACE_OFF,    /* not in this model */
  PLACE_BAND,   /* a person's, and touches only nearby trials */
  PLACE_PERSON, /* a person's other nodes */
  PLACE_SHARED, /* a random effect that people share */
  PLACE_FIXED,  /* a fixed effect */
  PLACE_LEAF,   /* loose, and touches no other leaf */
  PLACE_ROOT,   /* a stimulus's other loose nodes */
  PLACE_TRUNK   /* loose, and shared by stimuli */
} node_place;

typedef struct {
  size_t n_nodes, n_people, n_stimuli, n_parameters;
  double *parameters; /* [n_parameters] */

  /* Over nodes. Parents come before their children, and the trials last, in
   * order of person and time. A parent has its child's owner, or is shared. */
  const int *owner;    /* a person from 0, or n_people if shared */
  const int *stimulus; /* of a loose node */
  const int *place;
  const double *value; /* NaN if unknown; a rating's is its score */

  /* Over nodes: see network_own_variance(). A node whose base is infinite has
   * no equation. If unknown it is a fixed effect; if known it is a question,
   * which only asks for the posterior of the sum of its parents. */
  const double *base;
  const int *variance_parameter, *carry_parameter;
  const int *noisy;      /* is it scaled by its owner's noise? */
  const int *spread_row; /* the trial whose spread scales it */

  /* Node i's links to its parents run from first_link[i] to first_link[i + 1].
   * A link's coefficient is multiplied by its parameter, if it has one. A
   * trial's links are its impression or its baseline. */
  const int *first_link, *parent, *link_parameter, *is_impression;
  const double *coefficient;
  pull_model pull;

  /* The cells are consecutive nodes. Each also has some products of two nodes,
   * which are factors[2 k, cell] and factors[2 k + 1, cell], by row. */
  size_t first_cell, n_cells, n_products;
  const int *factors;

  /* What the sites hold. */
  double *offset, *added;   /* [n_nodes] to the mean and to the variance */
  double *tilt;             /* [n_nodes] to the slope of the log posterior */
  double *noise, *strength; /* [n_people] */
  double *spread;           /* [n_trials] */
  double *factor_mean;      /* as `factors`: where a product is linearised */
} mixed_network;

/* One entry of an equation: residual = sum of multiplier * node - offset. */
typedef struct {
  int node, parameter;
  double multiplier;
  double unit; /* multiplier = unit * parameter, if it has one */
} network_entry;

static inline size_t network_first_trial(const mixed_network *network) {
  return network->n_nodes - network->pull.n_trials;
}

static inline int network_is_unknown(const mixed_network *network, size_t i) {
  return network->place[i] != PLACE_OFF &&
         network->value[i] != network->value[i];
}

/* The part of a node's variance that is its parameter's. With a carry, it is a
 * step of a stationary series whose variance is that parameter. */
static inline double network_own_variance(const mixed_network *network,
                                          size_t i) {
  if (network->variance_parameter[i] == NO_INDEX)
    return 0;
  double variance = network->parameters[network->variance_parameter[i]];
  if (network->carry_parameter[i] != NO_INDEX) {
    const double carry = network->parameters[network->carry_parameter[i]];
    variance *= 1 - carry * carry;
  }
  if (network->noisy[i])
    variance *= network->noise[network->owner[i]];
  if (network->spread_row[i] != NO_INDEX)
    variance *= network->spread[network->spread_row[i]];
  return variance;
}

/* Room for the entries of any equation. */
network_entry *network_entries(const judgr_host *host,
                               const mixed_network *network);

/* Writes node i's equation, itself first, and returns the number of entries. A
 * node can appear in it more than once. */
size_t network_equation(const mixed_network *network, size_t i,
                        network_entry *entries);

/* A trial's impression, and its score less its baseline. */
typedef struct {
  double impression, shown;
} trial_parts;

/* Those of trial t, at some values[n_nodes * stride]. */
trial_parts network_trial(const mixed_network *network, size_t t,
                          const double *values, size_t stride);

/* Draws values[n_nodes], given a standard normal for each node. A trial's is
 * its error. Nodes with no equation, and fixed effects, keep their values. */
void network_draw(const mixed_network *network, const double *normals,
                  double *values);

#endif
