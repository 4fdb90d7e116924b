/* Iterated local search: shake a stretch of the order, climb, and keep the
 * result unless it is worse. */
#include "ranks/kemeny.h"

#include <stdint.h>

#include "ranks/orders.h"

/* Climbs within `size` consecutive places of an order over n items. */
static double climb_stretch(judgr_host *host, const double *margin, int n,
                            int *order, int size, double tolerance) {
  double gained = 0;
  for (int from = 0, settled = 0; settled < size; from = (from + 1) % size) {
    const double *row = margin + (size_t)order[from] * n;
    double most = tolerance, gain = 0;
    int to = from;
    for (int k = from - 1; k >= 0; k--) {
      gain += row[order[k]];
      if (gain > most) {
        most = gain;
        to = k;
      }
    }
    gain = 0;
    for (int k = from + 1; k < size; k++) {
      gain -= row[order[k]];
      if (gain > most) {
        most = gain;
        to = k;
      }
    }
    settled = to == from ? settled + 1 : 0;
    gained += to == from ? 0 : 2 * most;
    order_move(order, from, to);
    host_tick(host, 2.0 * size);
  }
  return gained;
}

double kemeny_climb(judgr_host *host, const double *margin, int n, int *order) {
  return climb_stretch(host, margin, n, order, n, kemeny_tolerance(margin, n));
}

/* The search has a generator of its own, so that the same votes always give
 * the same order and the user's random numbers are left alone. */
static int next_index(uint64_t *state, int n) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (int)((*state >> 32) * (uint64_t)n >> 32);
}

/* Moves some items at random, and returns the gain. */
static double shake(const double *margin, int n, int *order, int size,
                    uint64_t *state) {
  double gain = 0;
  for (int moves = 2 + next_index(state, size / 2); moves > 0; moves--) {
    const int from = next_index(state, size), to = next_index(state, size);
    const double *row = margin + (size_t)order[from] * n;
    for (int k = to; k < from; k++)
      gain += 2 * row[order[k]];
    for (int k = to; k > from; k--)
      gain -= 2 * row[order[k]];
    order_move(order, from, to);
  }
  return gain;
}

void kemeny_search(judgr_host *host, const double *margin, int n, int *order,
                   int *tied) {
  enum { SHORTEST = 8, LONGEST = 64, PATIENCE = 20, MOST_ROUNDS = 200 };
  const double tolerance = kemeny_tolerance(margin, n);
  const int longest = n < LONGEST ? n : LONGEST;
  int trial[LONGEST];
  uint64_t state = 1;
  climb_stretch(host, margin, n, order, n, tolerance);
  for (int round = 0, idle = 0; idle < PATIENCE && round < MOST_ROUNDS;
       round++) {
    double gained = 0;
    for (int shakes = 0; shakes < longest / 2 + n / 4; shakes++) {
      const int size = SHORTEST + next_index(&state, longest - SHORTEST + 1);
      int *stretch = order + next_index(&state, n - size + 1);
      order_copy(trial, stretch, size);
      double gain = shake(margin, n, trial, size, &state);
      gain += climb_stretch(host, margin, n, trial, size, tolerance);
      if (gain < -tolerance)
        continue;
      if (gain > tolerance)
        memset(tied, 0, (size_t)n * sizeof(int));
      for (int k = 0; k < size && gain <= tolerance; k++)
        tied[trial[k]] |= trial[k] != stretch[k];
      order_copy(stretch, trial, size);
      gained += gain;
    }
    const double climbed = climb_stretch(host, margin, n, order, n, tolerance);
    if (climbed > 0)
      memset(tied, 0, (size_t)n * sizeof(int));
    idle = gained + climbed > tolerance ? 0 : idle + 1;
  }
  for (int k = 1; k < n; k++) {
    if (margin[(size_t)order[k - 1] * n + order[k]] <= tolerance)
      tied[order[k - 1]] = tied[order[k]] = 1;
  }
}
