#include "mixed/tier.h"

#include "numeric/rows.h"
#include "numeric/symmetric.h"
#include "numeric/vector.h"

enum { COPY, SOLVED, PRODUCT, TERMS };

tier tier_new(const judgr_host *host, size_t n, size_t band, size_t reach) {
  /* A band this wide saves nothing over the dense routines. */
  tier t = {.n = n, .reach = reach, .dense = n > 16 && 2 * band >= n};
  t.band = t.inner.stride = t.dense ? n : band;
  t.inner.at = host_doubles(host, tier_size(&t));
  t.first = host_alloc(host, n + 1, sizeof(size_t));
  return t;
}

size_t tier_size(const tier *t) {
  return t->n * (t->band + 1);
}

/* How many elements of row i lie right of the diagonal and within the band. */
static inline size_t ahead(const tier *t, size_t i) {
  return t->n - 1 - i < t->band ? t->n - 1 - i : t->band;
}

static inline double *diagonal(matrix a, size_t i) {
  return a.at + i * a.stride + i;
}

/* inner = U' D U, U having a unit diagonal. Stores 1 / D, and minus U. LAPACK
 * takes three times as long over bands this narrow. */
static double factor_band(const tier *t) {
  log_sum log_det = {1, 0};
  for (size_t i = 0; i < t->n; i++) {
    double *row = diagonal(t->inner, i);
    if (!(row[0] > 0))
      return NAN;
    log_sum_add(&log_det, row[0]);
    const double scale = row[0] = 1 / row[0];
    const size_t n = ahead(t, i);
    for (size_t k = 1; k <= n; k++) {
      const double factor = -row[k] * scale;
      double *later = diagonal(t->inner, i + k);
      for (size_t j = k; factor != 0 && j <= n; j++)
        later[j - k] += factor * row[j];
      row[k] = factor;
    }
  }
  return log_sum_value(&log_det);
}

static weighted_row *term_room(tier_work *work, size_t n) {
  return room_for(work->host, &work->rooms[TERMS], n, sizeof(weighted_row));
}

/* For one right-hand side. */
static void solve_band_once(const tier *t, double *x) {
  for (size_t i = 0; i < t->n; i++) {
    const double *row = diagonal(t->inner, i), value = x[i];
    for (size_t k = ahead(t, i); k > 0; k--)
      x[i + k] += row[k] * value;
  }
  for (size_t i = t->n; i-- > 0;) {
    const double *row = diagonal(t->inner, i);
    double sum = row[0] * x[i];
    for (size_t k = ahead(t, i); k > 0; k--)
      sum += row[k] * x[i + k];
    x[i] = sum;
  }
}

ALSO_AVX2
static void solve_band(const tier *t, weighted_row *terms, matrix x,
                       size_t width) {
  for (size_t i = 1; i < t->n; i++) {
    double *own = x.at + i * x.stride;
    size_t n = 1;
    terms[0] = (weighted_row){1, own};
    for (size_t k = i < t->band ? i : t->band; k > 0; k--) {
      terms[n] =
          (weighted_row){diagonal(t->inner, i - k)[k], own - k * x.stride};
      n += terms[n].weight != 0;
    }
    if (n > 1)
      row_combine(width, terms, n, own);
  }
  for (size_t i = t->n; i-- > 0;) {
    const double *row = diagonal(t->inner, i);
    double *own = x.at + i * x.stride;
    size_t n = 0;
    for (size_t k = ahead(t, i) + 1; k-- > 0;) {
      terms[n] = (weighted_row){row[k], own + k * x.stride};
      n += row[k] != 0;
    }
    row_combine(width, terms, n, own);
  }
}

/* x[n, width] = inner^-1 x */
static void solve(const tier *t, tier_work *work, matrix x, size_t width) {
  const size_t n = t->n;
  if (!t->dense) {
    if (x.stride == 1)
      solve_band_once(t, x.at);
    else
      solve_band(t, term_room(work, t->band + 2), x, width);
    host_tick(work->host, 2.0 * (double)(tier_size(t) * width));
    return;
  }
  double *copy =
      room_for(work->host, &work->rooms[COPY], n * width, sizeof(double));
  for (size_t i = 0; i < n; i++) {
    memcpy(copy + i * width, x.at + i * x.stride, width * sizeof(double));
    memset(x.at + i * x.stride, 0, width * sizeof(double));
  }
  for (size_t i = 0; i < n; i++) {
    if (width == 1)
      x.at[i * x.stride] = vector_dot(n, copy, t->inner.at + i * n);
    else
      vector_filter(width, copy, t->inner.at + i * n, (int)n, (ptrdiff_t)width,
                    x.at + i * x.stride);
    host_tick(work->host, (double)(n * width));
  }
}

/* Lists a row's elements that are not zero, and returns their number. */
static size_t list_row(const double *row, size_t reach, int *column,
                       double *value) {
  size_t n = 0;
  for (size_t c = 0; c < reach; c++) {
    column[n] = (int)c;
    value[n] = row[c];
    n += row[c] != 0;
  }
  return n;
}

static void keep_coupling(tier *t, tier_work *work, matrix coupling) {
  const size_t most = t->n * t->reach + 1;
  int *column = room_for(work->host, &work->rooms[SOLVED], most, sizeof(int));
  double *value =
      room_for(work->host, &work->rooms[PRODUCT], most, sizeof(double));
  size_t n = 0;
  for (size_t i = 0; i < t->n; i++)
    t->first[i + 1] = n += list_row(coupling.at + i * coupling.stride, t->reach,
                                    column + n, value + n);
  memcpy(room_for(work->host, &t->columns, n, sizeof(int)), column,
         n * sizeof(int));
  memcpy(room_for(work->host, &t->values, n, sizeof(double)), value,
         n * sizeof(double));
}

/* outer -= coupling' x, leaving out what is well left of the diagonal if
 * `upper`. */
ALSO_AVX2
static void subtract_coupled(const tier *t, matrix x, size_t width,
                             matrix outer, int upper) {
  const int *column = t->columns.memory;
  const double *value = t->values.memory;
  for (size_t i = 0; i < t->n; i++) {
    for (size_t k = t->first[i]; k < t->first[i + 1]; k++) {
      const size_t c = (size_t)column[k], skip = upper ? c / 4 * 4 : 0;
      row_add(width - skip, -value[k], x.at + i * x.stride + skip,
              outer.at + c * outer.stride + skip);
    }
  }
}

/* x = -inner^-1 coupling outer. */
ALSO_AVX2
static void follow(const tier *t, tier_work *work, matrix outer, size_t width,
                   matrix x) {
  const int *column = t->columns.memory;
  const double *value = t->values.memory;
  weighted_row *terms = term_room(work, t->reach);
  for (size_t i = 0; i < t->n; i++) {
    size_t n = 0;
    for (size_t k = t->first[i]; k < t->first[i + 1]; k++)
      terms[n++] = (weighted_row){-value[k],
                                  outer.at + (size_t)column[k] * outer.stride};
    row_combine(width, terms, n, x.at + i * x.stride);
  }
  solve(t, work, x, width);
}

/* x = inner^-1 coupling, given that it holds the coupling. With a dense
 * inverse, a sum by column takes one step for each element of that. */
static void solve_coupling(const tier *t, tier_work *work, matrix x) {
  const size_t n = t->n;
  if (!t->dense || 2 * t->first[n] > n * t->reach) {
    solve(t, work, x, padded(t->reach));
    return;
  }
  const int *column = t->columns.memory;
  const double *value = t->values.memory;
  double *by_column = room_zeros(work->host, &work->rooms[COPY], n * t->reach);
  for (size_t i = 0; i < n; i++) {
    for (size_t k = t->first[i]; k < t->first[i + 1]; k++)
      vector_add(n, value[k], t->inner.at + i * n,
                 by_column + (size_t)column[k] * n);
  }
  for (size_t i = 0; i < n; i++) {
    for (size_t c = 0; c < t->reach; c++)
      x.at[i * x.stride + c] = by_column[c * n + i];
  }
}

double tier_eliminate(tier *t, tier_work *work, matrix coupling, matrix outer) {
  const int n = (int)t->n;
  const double log_det =
      t->dense ? symmetric_invert(work->host, n, t->inner.at,
                                  room_for(work->host, &work->rooms[COPY],
                                           symmetric_invert_scratch(n),
                                           sizeof(double)))
               : factor_band(t);
  if (isnan(log_det) || t->reach == 0)
    return log_det;
  keep_coupling(t, work, coupling);
  solve_coupling(t, work, coupling);
  subtract_coupled(t, coupling, padded(t->reach), outer, 1);
  return log_det;
}

void tier_forward(const tier *t, tier_work *work, double *x, size_t lanes) {
  double *const after = x + t->n * lanes;
  const matrix own = {x, lanes}, rest = {after, lanes};
  solve(t, work, own, lanes);
  subtract_coupled(t, own, lanes, rest, 0);
}

void tier_backward(const tier *t, tier_work *work, double *x, size_t lanes) {
  if (t->first[t->n] == 0)
    return;
  const size_t size = t->n * lanes;
  const matrix rest = {x + size, lanes},
               change = {room_for(work->host, &work->rooms[SOLVED], size,
                                  sizeof(double)),
                         lanes};
  follow(t, work, rest, lanes, change);
  vector_add(size, 1, change.at, x);
}

/* The band of inner^-1, by the recurrence of Takahashi, Fagan and Chen. */
static void invert_band(const tier *t, matrix out) {
  for (size_t i = t->n; i-- > 0;) {
    const double *taps = diagonal(t->inner, i);
    double *row = diagonal(out, i);
    const size_t n = ahead(t, i);
    memset(row, 0, (n + 1) * sizeof(double));
    for (size_t k = 1; k <= n; k++) {
      const double *later = diagonal(out, i + k) - k, tap = taps[k];
      double sum = tap * later[k];
      for (size_t j = k + 1; j <= n; j++) {
        sum += taps[j] * later[j];
        row[j] += tap * later[j];
      }
      row[k] += sum;
      row[0] += tap * row[k];
    }
    row[0] += taps[0];
  }
}

ALSO_AVX2
static void subtract_products(const tier *t, judgr_host *host, matrix cross,
                              matrix solved, matrix out) {
  const size_t width = solved.stride;
  for (size_t i = 0; i < t->n; i++) {
    double *row = diagonal(out, i);
    const size_t n = ahead(t, i);
    for (size_t k = 0; k <= n; k++)
      row[k] -= row_dot(width, cross.at + i * cross.stride,
                        solved.at + (i + k) * width);
    host_tick(host, (double)(width * (n + 1)));
  }
}

void tier_invert(const tier *t, tier_work *work, matrix outer, matrix coupling,
                 matrix inner) {
  for (size_t i = 0; t->dense && i < t->n; i++)
    memcpy(diagonal(inner, i), diagonal(t->inner, i),
           (t->n - i) * sizeof(double));
  if (!t->dense)
    invert_band(t, inner);
  if (t->first[t->n] == 0)
    return;

  const size_t width = padded(t->reach);
  const matrix solved = {
      room_zeros(work->host, &work->rooms[PRODUCT], t->n * width), width};
  const int *column = t->columns.memory;
  const double *value = t->values.memory;
  for (size_t i = 0; i < t->n; i++) {
    for (size_t k = t->first[i]; k < t->first[i + 1]; k++)
      solved.at[i * width + (size_t)column[k]] = value[k];
  }
  solve_coupling(t, work, solved);
  follow(t, work, outer, width, coupling);
  subtract_products(t, work->host, coupling, solved, inner);
}
