#include <math.h>

#include "family/family.h"

static const double ROOT_HALF = 0.7071067811865476,
                    PEAK = 0.3989422804014327; /* of the normal density */

/* Tails further out than this would underflow. */
static const double FARTHEST = 30;

static double density(double x) {
  return isinf(x) ? 0 : PEAK * exp(-x * x / 2);
}

double normal_tail(double x) {
  return isinf(x) ? x < 0 : erfc(x * ROOT_HALF) / 2;
}

double normal_excess(double x) {
  return density(x) - x * normal_tail(x);
}

size_t count_below(const double *rising, size_t n, double x) {
  size_t count = 0;
  while (n > 0) {
    const size_t half = n / 2;
    const int below = rising[count + half] < x;
    count += below ? half + 1 : 0;
    n = below ? n - half - 1 : half;
  }
  return count;
}

family_answer normal_at(double value, double mean, double variance) {
  const double precision = 1 / variance, slope = (value - mean) * precision;
  const family_answer answer = {
      .log_p = (log(PEAK * PEAK * precision) - slope * (value - mean)) / 2,
      .slope = slope,
      .curvature = precision,
      .n = 1,
      .by_cut = {-slope},
      .shift = {1}};
  return answer;
}

family_answer normal_between(double lower, double upper, double mean,
                             double variance) {
  const double unit = 1 / sqrt(variance);
  double low = (lower - mean) * unit, high = (upper - mean) * unit;
  const double beyond = low > FARTHEST     ? low - FARTHEST
                        : high < -FARTHEST ? high + FARTHEST
                                           : 0;
  low -= beyond;
  high -= beyond;
  const double p = low + high > 0 ? normal_tail(low) - normal_tail(high)
                                  : normal_tail(-high) - normal_tail(-low);
  const double by_low = -density(low) * unit / p,
               by_high = density(high) * unit / p;
  const double both = by_low * by_high,
               on_low = isinf(low) ? 0 : by_low * (by_low + low * unit),
               on_high = isinf(high) ? 0 : by_high * (by_high + high * unit);
  family_answer answer = {.log_p = log(p) -
                                   fabs(beyond) * (FARTHEST + fabs(beyond) / 2),
                          .slope = -by_low - by_high,
                          .curvature = on_low + on_high + 2 * both,
                          .n = 1,
                          .by_cut = {by_low + by_high},
                          .shift = {1}};
  if (isinf(lower) || isinf(upper))
    return answer;

  const double share =
      answer.curvature > 0 ? (on_low + both) / answer.curvature : 0.5;
  const double rest = on_low - answer.curvature * share * share;
  answer.n = 2;
  answer.by_cut[0] = by_low;
  answer.by_cut[1] = by_high;
  answer.shift[0] = share;
  answer.shift[1] = 1 - share;
  answer.stretch[1] = rest > 0 ? sqrt(rest) : 0;
  answer.stretch[0] = -answer.stretch[1];
  return answer;
}
