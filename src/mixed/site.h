/* The kinds of site: see model.h. */
#ifndef JUDGR_MIXED_SITE_H
#define JUDGR_MIXED_SITE_H

#include "mixed/model.h"

typedef struct {
  size_t (*count)(const mixed_model *model);
  double start; /* for values that the caller does not have */

  /* Writes the sites into the network. */
  void (*hold)(mixed_model *model, const double *now);

  /* Reads the posterior, and returns what the normal model's deviance lacks. */
  double (*refresh)(mixed_model *model, const site_values *values);
} site_kind;

extern const site_kind rating_sites, product_sites, noise_sites, strength_sites;

/* What all the other ratings predict of a trial's latent value. The `variance`
 * includes the error's. */
typedef struct {
  double mean, variance;
} rating_cavity;

rating_cavity rating_cavity_of(const mixed_model *model, size_t t);

/* Sets each equation's gains in its solver's `by_node`, or clears them. */
static inline void scatter_gains(const mixed_equations *e, size_t i, int on) {
  for (size_t k = e->first[i]; k < e->first[i + 1]; k++)
    e->by_node[e->node[k]] = on ? e->gain[k] : 0;
}

#endif
