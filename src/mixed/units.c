#include "mixed/units.h"

/* One side's block, with its covariance. */
typedef struct {
  const block_terms *terms;
  const block_matrix *covariance;
  size_t n_band;
} inverted;

/* Of two equations' residuals, or NaN. */
static double covariance_of(const inverted *at, int a, int b) {
  const mixed_equations *e = at->terms->all;
  double sum = 0;
  for (size_t k = at->terms->from[a]; k < at->terms->to[a]; k++) {
    for (size_t l = at->terms->from[b]; l < at->terms->to[b]; l++) {
      const size_t i = (size_t)e->slot[k], j = (size_t)e->slot[l];
      if (i < at->n_band || j < at->n_band)
        return NAN;
      sum += e->multiplier[k] * e->multiplier[l] *
             *block_at(at->covariance, i < j ? i : j, i < j ? j : i);
    }
  }
  return sum;
}

static void write_unit(const inverted *at, const int *member, size_t n,
                       double *out) {
  const double *precision = at->terms->all->precision;
  for (size_t a = 0; a < n; a++) {
    for (size_t b = 0; b <= a; b++)
      out[a * n + b] = out[b * n + a] =
          precision[member[a]] *
          ((a == b) -
           precision[member[b]] * covariance_of(at, member[a], member[b]));
  }
}

/* `starts` has, at a unit's first node, one more than its number. `seen` marks
 * each equation with one more than its block. */
static void write_side(mixed_side *side, const unit_list *units,
                       const int *starts, double *const *out) {
  int *seen = host_ints(side->work.host, side->terms.all->network->n_nodes);
  for (size_t index = side->n_blocks + 1; index-- > 0;) {
    const block *b = side->blocks + index;
    const inverted at = {&side->terms, side_invert(side, index, 1),
                         index < side->n_blocks ? b->tiers[0].n : 0};
    for (size_t q = 0; q < b->n_equations; q++)
      seen[b->equations[q]] = (int)index + 1;
    for (size_t q = 0; q < b->n_equations; q++) {
      const int unit = starts[b->equations[q]] - 1;
      if (unit < 0)
        continue;
      const int *member = units->member + units->first[unit];
      const size_t n = (size_t)(units->first[unit + 1] - units->first[unit]);
      int together = 1;
      for (size_t a = 0; a < n; a++)
        together &= seen[member[a]] == (int)index + 1;
      if (together)
        write_unit(&at, member, n, out[unit]);
    }
  }
}

int units_curvatures(mixed_solver *solver, const unit_list *units,
                     double *out) {
  int *starts = host_ints(solver->host, solver->equations.network->n_nodes);
  double **places = host_alloc(solver->host, units->n, sizeof(double *));
  size_t size = 0;
  for (size_t u = 0; u < units->n; u++) {
    const size_t n = (size_t)(units->first[u + 1] - units->first[u]);
    starts[units->member[units->first[u]]] = (int)u + 1;
    places[u] = out + size;
    size += n * n;
  }
  for (size_t k = 0; k < size; k++)
    out[k] = NAN;
  int sound = solver_prepare(solver, 1);
  if (sound) {
    write_side(&solver->people, units, starts, places);
    if (solver->n_loose > 0)
      write_side(&solver->stimuli, units, starts, places);
  }
  for (size_t k = 0; k < size; k++)
    sound &= !isnan(out[k]);
  return sound && solver_prepare(solver, 0);
}
