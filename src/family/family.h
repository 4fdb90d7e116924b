/* A family says how a latent normal value becomes the rating that was given.
 * Each is one file here, which defines `family_<name>`; tools/generate.R lists
 * them. Nothing else in the core names one. All arrays belong to the caller. */
#ifndef JUDGR_FAMILY_FAMILY_H
#define JUDGR_FAMILY_FAMILY_H

#include <stddef.h>

typedef struct family_kind family_kind;

typedef struct {
  const family_kind *kind;
  size_t n_values, n_cuts;
  const double *values; /* [n_values] rising, in the ratings' units */
  const double *cuts;   /* [n_cuts] rising, on the latent scale */
  int mass[2];          /* do ratings pile up at the low end, and the high? */
} rating_family;

enum { MOST_CUTS = 3 }; /* that bear on one rating */

/* The log probability of a rating whose latent value has a normal prior. */
typedef struct {
  double log_p;
  double slope, curvature; /* by the prior's mean; the second is negated */

  /* Over the cuts from `first`. Minus the second derivative by two of them is
   * curvature * shift * shift + stretch * stretch. */
  size_t first, n;
  double by_cut[MOST_CUTS], shift[MOST_CUTS], stretch[MOST_CUTS];
} family_answer;

struct family_kind {
  const char *name;
  int linear; /* is the rating itself the latent value? */
  int (*fits)(size_t n_values, size_t n_cuts);
  family_answer (*observe)(const rating_family *family, double rating,
                           double mean, double variance);
  double (*rating)(const rating_family *family, double latent);
  double (*expected)(const rating_family *family, double mean, double variance);
};

extern const family_kind *const family_kinds[]; /* ends with NULL */

/* What the families are made of. Each answer has a cut for each finite bound,
 * or one for the value. */
family_answer normal_at(double value, double mean, double variance);
family_answer normal_between(double lower, double upper, double mean,
                             double variance);

/* The chance that a standard normal exceeds x, and its mean excess over x. */
double normal_tail(double x);
double normal_excess(double x);

/* How many of rising[n] are below x. */
size_t count_below(const double *rising, size_t n, double x);

#endif
