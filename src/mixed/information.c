#include "mixed/information.h"

#include "numeric/rows.h"

/* rest += rows' precision rows, on and near the upper triangle. */
ALSO_AVX2
static void add_squares(const mixed_directions *d, const mixed_model *model) {
  const size_t width = padded(model->n_free);
  for (size_t i = 0; i < model->network.n_nodes; i++) {
    const double precision = model->solver.equations.precision[i],
                 *row = d->rows + i * d->width;
    for (size_t a = 0; precision > 0 && a < model->n_free; a++) {
      const size_t skip = a / 4 * 4;
      row_add(width - skip, precision * row[a], row + skip,
              d->rest + a * d->width + skip);
    }
  }
}

void information_find(information_work *work, mixed_model *model,
                      direction_use use, int steps, double *out) {
  mixed_directions *d = &work->directions;
  const mixed_equations *e = &model->solver.equations;
  const size_t n = model->n_free;
  const solver_effort effort = {NULL, steps, 0, 1e-3};
  directions_find(d, model, use);
  for (size_t first = 0; first < n; first += LANES) {
    double *x =
        room_zeros(model->host, work->rooms, model->network.n_nodes * LANES);
    equations_push(e, LANES, d->rows + first, d->width, x);
    balance_solve(&model->balance, &model->solver, x, LANES, &effort);
    equations_apply(e, LANES, -1, x, d->rows + first, d->width);
  }
  add_squares(d, model);
  for (size_t a = 0; a < n; a++) {
    for (size_t b = a; b < n; b++)
      out[a * n + b] = out[b * n + a] = d->rest[a * d->width + b];
    out[a * n + a] += model->prior[model->free[a]];
  }
}
