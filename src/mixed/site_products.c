/* A product of two nodes, such as a person's loading and a stimulus's factor,
 * is held as its tangent plane plus noise. The plane touches at the means that
 * all the other cells give the two, so that no rating helps to predict itself.
 *
 * The larger one factor is, the more the doubt about the other counts. That
 * tilts each, and without it a few people's loadings would grow without limit
 * as many stimuli's factors shrank.
 *
 * A product's values are, over the cells, each factor's mean and then each
 * one's SD; and then the tilts of the people and of the stimuli. */
#include "mixed/site.h"

#include <math.h>

/* A cell that says less than this, as one far beyond the end of a scale does,
 * is not worth leaving out, and to divide by it would magnify every error. */
static const double FAINT = 0.001;

static size_t size_of(const mixed_network *network) {
  return 4 * network->n_cells + network->n_people + network->n_stimuli;
}

static size_t count(const mixed_model *model) {
  return model->network.n_products * size_of(&model->network);
}

/* Where a product's values have the tilt on a cell's first or second factor. */
static size_t tilt_place(const mixed_network *network, size_t c, size_t side) {
  const size_t i = network->first_cell + c;
  return 4 * network->n_cells +
         (side ? network->n_people + (size_t)network->stimulus[i]
               : (size_t)network->owner[i]);
}

static void hold(mixed_model *model, const double *now) {
  const mixed_network *network = &model->network;
  const size_t n = network->n_cells;
  double *offset = network->offset + network->first_cell,
         *added = network->added + network->first_cell;
  for (size_t k = 0; k < network->n_products; k++, now += size_of(network)) {
    memcpy(network->factor_mean + 2 * k * n, now, 2 * n * sizeof(double));
    for (size_t c = 0; c < n; c++) {
      const double sd = now[2 * n + c] * now[3 * n + c];
      offset[c] = (k > 0 ? offset[c] : 0) - now[c] * now[n + c];
      added[c] = (k > 0 ? added[c] : 0) + sd * sd;
      for (size_t side = 0; side < 2; side++)
        network->tilt[network->factors[(2 * k + side) * n + c]] =
            now[tilt_place(network, c, side)];
    }
  }
}

static double refresh(mixed_model *model, const site_values *values) {
  const mixed_network *network = &model->network;
  const mixed_solver *solver = &model->solver;
  const size_t n = network->n_cells, size = size_of(network);
  double deviance = 0;
  for (size_t k = 0; k < network->n_products; k++)
    memset(values->next + k * size + 4 * n, 0, (size - 4 * n) * sizeof(double));
  for (size_t c = 0; values->n > 0 && c < n; c++) {
    const size_t i = network->first_cell + c;
    const double score = model->score[i], curvature = solver->curvature[i],
                 total = curvature / (curvature * curvature + FAINT * FAINT);
    scatter_gains(&solver->equations, i, 1);
    for (size_t k = 0; k < 2 * network->n_products; k++) {
      double *next = values->next + k / 2 * size,
             *weight = values->weight + k / 2 * size;
      const size_t own = k % 2, other = 1 - own;
      const int node = network->factors[k * n + c];
      const double gain = solver->equations.by_node[node],
                   variance = solver->variance[node] + gain * gain * total,
                   tilt = (curvature - score * score) * gain * total,
                   tilted = solver->variance[network->factors[(k ^ 1) * n + c]];
      next[own * n + c] = model->mean[node] + gain * score * total;
      next[(2 + own) * n + c] = sqrt(fabs(variance));
      weight[other * n + c] = weight[(2 + other) * n + c] =
          curvature * variance;
      next[tilt_place(network, c, other)] += tilt;
      weight[tilt_place(network, c, other)] = tilted;
      deviance -= tilt * tilt * tilted;
    }
    scatter_gains(&solver->equations, i, 0);
  }
  return deviance;
}

const site_kind product_sites = {count, 0, hold, refresh};
