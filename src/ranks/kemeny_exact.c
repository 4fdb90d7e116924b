/* Dynamic programming over the subsets of up to KEMENY_EXACT_ITEMS items. */
#include "ranks/kemeny.h"

#include <math.h>

enum { HALF = (KEMENY_EXACT_ITEMS + 1) / 2, HALF_SETS = 1 << HALF };

/* An item's total margin over a set, looked up for each half of the set. */
typedef struct {
  int n;
  double *low, *high; /* [sets x n], by row */
} set_margins;

static double *half_margins(const judgr_host *host, const double *margin, int n,
                            int first, int size) {
  double *sums = host_doubles(host, ((size_t)1 << size) * n);
  for (int b = 0; b < size; b++) {
    const size_t bit = (size_t)1 << b;
    for (size_t set = 0; set < bit; set++) {
      for (int a = 0; a < n; a++)
        sums[(set | bit) * n + a] =
            sums[set * n + a] + margin[a * n + first + b];
    }
  }
  return sums;
}

/* The best gain within `set` if its member `a` comes first. */
static inline double gain_if_first(const set_margins *sums, const double *best,
                                   size_t set, int a) {
  return best[set ^ ((size_t)1 << a)] +
         sums->low[(set % HALF_SETS) * sums->n + a] +
         sums->high[(set / HALF_SETS) * sums->n + a];
}

/* Follows every best order, to flag the items that take more than one place.
 * Marks each set that ends a best order in `reached`. */
static void flag_ties(judgr_host *host, const set_margins *sums,
                      const double *best, double tolerance, int *tied) {
  const int n = sums->n;
  const size_t all = ((size_t)1 << n) - 1;
  unsigned char *reached = host_alloc(host, all + 1, 1);
  int *seen = host_ints(host, n);
  reached[all] = 1;
  for (size_t set = all; set > 0; set--) {
    if (!reached[set])
      continue;
    int size = 0;
    for (int a = 0; a < n; a++)
      size += (int)(set >> a & 1);
    for (int a = 0; a < n; a++) {
      if (set >> a & 1 &&
          gain_if_first(sums, best, set, a) >= best[set] - tolerance) {
        reached[set ^ ((size_t)1 << a)] = 1;
        tied[a] |= seen[a] != 0 && seen[a] != size;
        seen[a] = size;
      }
    }
    host_tick(host, 4.0 * n);
  }
}

void kemeny_exact(judgr_host *host, const double *margin, int n, double *best,
                  int *order, int *tied) {
  const int low = n < HALF ? n : HALF;
  const set_margins sums = {n, half_margins(host, margin, n, 0, low),
                            half_margins(host, margin, n, low, n - low)};
  const size_t all = ((size_t)1 << n) - 1;
  best[0] = 0;
  for (size_t set = 1; set <= all; set++) {
    double most = -INFINITY;
    for (int a = 0; a < n; a++) {
      if (set >> a & 1) {
        const double gain = gain_if_first(&sums, best, set, a);
        most = gain > most ? gain : most;
      }
    }
    best[set] = most;
    host_tick(host, 4.0 * n);
  }
  const double tolerance = kemeny_tolerance(margin, n);
  size_t left = all;
  for (int place = 0; place < n; place++) {
    int a = 0;
    while (!(left >> a & 1) ||
           gain_if_first(&sums, best, left, a) < best[left] - tolerance)
      a++;
    order[place] = a;
    left ^= (size_t)1 << a;
  }
  flag_ties(host, &sums, best, tolerance, tied);
}
