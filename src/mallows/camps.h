/* One Markov chain over a mixture of Mallows models. Each camp has an order and
 * a share of the people. Everyone's theta comes from the same Gamma
 * distribution, so that camps cannot form by ability alone.
 *
 * Ownership: the caller owns the draws; scratch comes from the host.
 * Failure: none. */
#ifndef JUDGR_MALLOWS_CAMPS_H
#define JUDGR_MALLOWS_CAMPS_H

#include "mallows/chain.h"
#include "mallows/summits.h"

typedef struct {
  int *place;      /* [draws x n x camps] by column, from 1 */
  double *hyper;   /* [draws x 2]: the mean theta and the Gamma's shape */
  double *share;   /* [draws x camps] */
  double *log_lik; /* [draws] with camps and thetas integrated out */
} camps_draws;

/* Writes the summit that each of `tries` climbs reached, as a draw. */
void camps_search(judgr_host *host, const group_model *model, int n_camps,
                  int tries, const camps_draws *out);

/* Of `settings`, this uses the lengths, `resample` and the progress. */
void camps_run(judgr_host *host, const group_model *model, int n_camps,
               const summit_list *summits, const mixture_point *start,
               const chain_settings *settings, const camps_draws *out);

#endif
