/* The rating is values[k] if the latent value lies above k of the cuts. */
#include <math.h>

#include "family/family.h"

static int fits(size_t n_values, size_t n_cuts) {
  return n_cuts > 0 && n_values == n_cuts + 1;
}

/* New ratings may have a value that the fitted ones lacked. */
static size_t nearest_value(const rating_family *family, double rating) {
  const double *values = family->values;
  const size_t k = count_below(values, family->n_cuts, rating);
  return k - (k > 0 && rating - values[k - 1] < values[k] - rating);
}

static family_answer observe(const rating_family *family, double rating,
                             double mean, double variance) {
  const size_t k = nearest_value(family, rating);
  family_answer answer = normal_between(
      k > 0 ? family->cuts[k - 1] : -INFINITY,
      k < family->n_cuts ? family->cuts[k] : INFINITY, mean, variance);
  answer.first = k - (k > 0);
  return answer;
}

static double rating_at(const rating_family *family, double latent) {
  return family->values[count_below(family->cuts, family->n_cuts, latent)];
}

static double expected(const rating_family *family, double mean,
                       double variance) {
  const double unit = 1 / sqrt(variance), *values = family->values;
  double sum = values[0];
  for (size_t k = 0; k < family->n_cuts; k++)
    sum += (values[k + 1] - values[k]) *
           normal_tail((family->cuts[k] - mean) * unit);
  return sum;
}

const family_kind family_ordinal = {"ordinal", 0,         fits,
                                    observe,   rating_at, expected};
