/* The rating is the latent value. */
#include "family/family.h"

static int fits(size_t n_values, size_t n_cuts) {
  return n_values == 0 && n_cuts == 0;
}

static family_answer observe(const rating_family *family, double rating,
                             double mean, double variance) {
  (void)family;
  family_answer answer = normal_at(rating, mean, variance);
  answer.n = 0;
  return answer;
}

static double rating_at(const rating_family *family, double latent) {
  (void)family;
  return latent;
}

static double expected(const rating_family *family, double mean,
                       double variance) {
  (void)family;
  (void)variance;
  return mean;
}

const family_kind family_gaussian = {"gaussian", 1,         fits,
                                     observe,    rating_at, expected};
