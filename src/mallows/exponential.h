/* An exponential that inlines and vectorises, for the sampler's inner loops,
 * where the C library's would take a third of the time. */
#ifndef JUDGR_MALLOWS_EXPONENTIAL_H
#define JUDGR_MALLOWS_EXPONENTIAL_H

#include <stdint.h>
#include <string.h>

/* exp(x) for x from -700 to 0, with a relative error below 1e-12. It is
 * 2^k exp(r) for the nearest whole k, with a Taylor series for exp(r). */
static inline double exp_negative(double x) {
  /* Adding 1.5 * 2^52 rounds to a whole number, and leaves it in the low bits.
   */
  const double rounder = 6755399441055744.0;
  const double shifted = x * 1.4426950408889634 + rounder;
  uint64_t bits;
  double k, power;
  memcpy(&bits, &shifted, sizeof bits);
  memcpy(&k, &bits, sizeof k);
  bits = (bits + 1023) << 52;
  memcpy(&power, &bits, sizeof power);
  const double r = x - (k - rounder) * 0.6931471805599453;
  const double r2 = r * r, r4 = r2 * r2;
  const double low = (1 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
  const double middle =
      (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
  const double high = (1.0 / 40320 + r * (1.0 / 362880)) + r2 * (1.0 / 3628800);
  return power * (low + r4 * (middle + r4 * high));
}

/* Replaces each x [size] with exp(x - top), where no x is above `top`. What is
 * below exp(lowest) counts as that. */
static inline void exp_relative(double *x, int size, double top,
                                double lowest) {
  int i = 0;
  for (int k = 0; k < size; k++)
    x[k] = x[k] - top > lowest ? x[k] - top : lowest;
  for (; i + 2 <= size; i += 2) {
    for (int k = 0; k < 2; k++)
      x[i + k] = exp_negative(x[i + k]);
  }
  if (i < size)
    x[i] = exp_negative(x[i]);
}

#endif
