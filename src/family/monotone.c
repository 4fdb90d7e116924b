/* The latent value is a quadratic spline of the rating, with `values` for knots
 * and `cuts` for coefficients; it rises because they do. A rating at an end
 * with mass only says that the latent value lay beyond the spline's. */
#include <math.h>

#include "family/family.h"

/* The expected rating is that of a curve with this many straight pieces between
 * two knots. */
enum { PIECES = 6 };

static int fits(size_t n_values, size_t n_cuts) {
  return n_values > 1 && n_cuts == n_values + 1;
}

/* The B-splines that are not zero after knot i, and their slopes. */
typedef struct {
  double height[MOST_CUTS], slope[MOST_CUTS];
} basis;

static basis basis_at(const rating_family *family, size_t i, double rating) {
  const double *knot = family->values;
  const double width = knot[i + 1] - knot[i],
               left = width * (knot[i + 1] - knot[i - (i > 0)]),
               right =
                   width * (knot[i + 1 + (i + 2 < family->n_values)] - knot[i]),
               ahead = knot[i + 1] - rating, behind = rating - knot[i];
  basis b = {{ahead * ahead / left, 0, behind * behind / right},
             {-2 * ahead / left, 0, 2 * behind / right}};
  b.height[1] = 1 - b.height[0] - b.height[2];
  b.slope[1] = -b.slope[0] - b.slope[2];
  return b;
}

static double combine(const double *x, const double *cuts) {
  return x[0] * cuts[0] + x[1] * cuts[1] + x[2] * cuts[2];
}

static double latent_at(const rating_family *family, size_t i, double rating) {
  const basis b = basis_at(family, i, rating);
  return combine(b.height, family->cuts + i);
}

static family_answer observe(const rating_family *family, double rating,
                             double mean, double variance) {
  const size_t last = family->n_values - 1;
  const double *knot = family->values, *cuts = family->cuts;
  if (family->mass[0] ? rating <= knot[0] : rating < knot[0])
    return normal_between(-INFINITY, cuts[0], mean, variance);
  if (family->mass[1] ? rating >= knot[last] : rating > knot[last]) {
    family_answer answer =
        normal_between(cuts[last + 1], INFINITY, mean, variance);
    answer.first = last + 1;
    return answer;
  }
  const size_t i = count_below(knot + 1, last - 1, rating);
  const basis b = basis_at(family, i, rating);
  const double rise = combine(b.slope, cuts + i);
  family_answer answer = normal_at(combine(b.height, cuts + i), mean, variance);
  answer.log_p += log(rise);
  answer.first = i;
  answer.n = MOST_CUTS;
  for (size_t k = 0; k < MOST_CUTS; k++) {
    answer.shift[k] = b.height[k];
    answer.stretch[k] = b.slope[k] / rise;
    answer.by_cut[k] = answer.stretch[k] - answer.slope * b.height[k];
  }
  return answer;
}

static double rating_at(const rating_family *family, double latent) {
  const double *knot = family->values, *cuts = family->cuts;
  if (latent <= cuts[0])
    return knot[0];
  for (size_t i = 0; i + 1 < family->n_values; i++) {
    const double end = latent_at(family, i, knot[i + 1]);
    if (latent >= end)
      continue;
    const basis b = basis_at(family, i, knot[i]);
    const double start = combine(b.height, cuts + i),
                 width = knot[i + 1] - knot[i],
                 rise = combine(b.slope, cuts + i) * width,
                 bend = end - start - rise, over = latent - start;
    return knot[i] + width * 2 * over /
                         (rise + sqrt(fabs(rise * rise + 4 * bend * over)));
  }
  return knot[family->n_values - 1];
}

static double expected(const rating_family *family, double mean,
                       double variance) {
  const double unit = 1 / sqrt(variance), *knot = family->values;
  double sum = knot[0], from = (family->cuts[0] - mean) * unit,
         excess = normal_excess(from);
  for (size_t i = 0; i + 1 < family->n_values; i++) {
    const double step = (knot[i + 1] - knot[i]) / PIECES;
    for (int k = 1; k <= PIECES; k++) {
      const double to =
                       (latent_at(family, i, knot[i] + k * step) - mean) * unit,
                   next = normal_excess(to);
      /* The mean chance of exceeding a point of this piece. */
      sum += step * (to - from > 1e-5 ? (excess - next) / (to - from)
                                      : normal_tail(to));
      from = to;
      excess = next;
    }
  }
  return fmin(sum, knot[family->n_values - 1]);
}

const family_kind family_monotone = {"monotone", 0,         fits,
                                     observe,    rating_at, expected};
