#include "ranks/kemeny_bound.h"

#include <math.h>

#include "ranks/kemeny.h"

static inline size_t row_of(const kemeny_bound *bound, uint64_t set, int byte) {
  return ((size_t)byte * 256 + (set >> 8 * byte & 255)) * 8 * bound->bytes;
}

/* A table of `sign` times the sum of votes[b, a] over the items b of a set. */
static double *tabulate(const judgr_host *host, const kemeny_bound *bound,
                        const double *votes, double sign) {
  const size_t n = bound->n, row = (size_t)8 * bound->bytes;
  const size_t sets = (size_t)256 * (bound->bytes - 1) + (2U << (n - 1) % 8);
  double *table = host_doubles(host, sets * row);
  for (size_t b = 0; b < n; b++) {
    const size_t bit = (size_t)1 << b % 8, first = b / 8 * 256;
    for (size_t set = first; set < first + bit; set++) {
      for (size_t a = 0; a < n; a++)
        table[(set + bit) * row + a] =
            table[set * row + a] + sign * votes[b * n + a];
    }
  }
  return table;
}

static kemeny_cycle cycle_of(int item, int loser, int winner, double votes) {
  const kemeny_cycle cycle = {item, kemeny_bit(winner),
                              kemeny_bit(winner) | kemeny_bit(loser), votes};
  return cycle;
}

/* Spends the majority for order[last] before order[first], which the order
 * overrules, on cycles through the items between them, the widest first.
 * `spare` [n x n] holds the unspent votes. Returns how many it wrote. */
static int spend_majority(double *spare, int n, const int *order, int first,
                          int last, kemeny_cycle *found) {
  const int a = order[first], c = order[last];
  int size = 0;
  while (spare[c * n + a] > 0) {
    double widest = 0;
    int b = 0;
    for (int k = first + 1; k < last; k++) {
      const double room =
          fmin(spare[a * n + order[k]], spare[order[k] * n + c]);
      if (room > widest) {
        widest = room;
        b = order[k];
      }
    }
    if (widest == 0)
      break;
    const double votes = fmin(widest, spare[c * n + a]);
    spare[a * n + b] -= votes;
    spare[b * n + c] -= votes;
    spare[c * n + a] -= votes;
    found[size++] = cycle_of(a, b, c, votes);
    found[size++] = cycle_of(b, c, a, votes);
    found[size++] = cycle_of(c, a, b, votes);
  }
  return size;
}

kemeny_bound kemeny_bound_new(const judgr_host *host, const double *margin,
                              int n, const int *order) {
  const size_t cells = (size_t)n * n;
  kemeny_bound bound = {.n = n, .bytes = (n + 7) / 8};
  double *spare = host_doubles(host, cells);
  bound.floor = host_doubles(host, n);
  for (int a = 0; a < n; a++) {
    for (int b = 0; b < n; b++) {
      spare[a * n + b] = fmax(margin[a * n + b], 0);
      bound.floor[a] += margin[a * n + b];
    }
    bound.floor[a] = fmax(bound.floor[a], 0);
  }

  /* Each cycle uses up one majority, so there are fewer cycles than pairs. */
  kemeny_cycle *found = host_alloc(host, 3 * cells / 2, sizeof(kemeny_cycle));
  int size = 0;
  for (int span = 1; span < n; span++) {
    for (int first = 0, last = span; last < n; first++, last++) {
      size += spend_majority(spare, n, order, first, last, found + size);
      bound.gap += spare[order[last] * n + order[first]];
    }
  }
  bound.lead = tabulate(host, &bound, margin, -1);
  bound.loss = tabulate(host, &bound, spare, 1);

  bound.start = host_ints(host, (size_t)n + 1);
  bound.cycles = host_alloc(host, (size_t)size + 1, sizeof(kemeny_cycle));
  for (int a = 0, next = 0; a < n; a++) {
    for (int k = 0; k < size; k++) {
      if (found[k].item == a)
        bound.cycles[next++] = found[k];
    }
    bound.start[a + 1] = next;
  }
  return bound;
}

double kemeny_step(const kemeny_bound *bound, uint64_t left, int a) {
  double step = 0;
  for (int byte = 0; byte < bound->bytes; byte++)
    step += bound->loss[row_of(bound, left, byte) + a];
  for (int k = bound->start[a]; k < bound->start[a + 1]; k++) {
    const kemeny_cycle *cycle = bound->cycles + k;
    step += cycle->votes * ((left & cycle->others) == cycle->winner);
  }
  return step;
}

int kemeny_candidates(const kemeny_bound *bound, uint64_t left, double room,
                      double slack, int *next) {
  double lead[KEMENY_PROOF_ITEMS] = {0}, loss[KEMENY_PROOF_ITEMS] = {0};
  for (int byte = 0; byte < bound->bytes; byte++) {
    const size_t row = row_of(bound, left, byte);
    for (size_t first = 0; first < (size_t)bound->n; first += 8) {
      for (size_t k = 0; k < 8; k++) {
        lead[first + k] += bound->lead[row + first + k];
        loss[first + k] += bound->loss[row + first + k];
      }
    }
  }
  int size = 0;
  for (int a = 0; a < bound->n; a++) {
    next[size] = a;
    size += (int)(left >> a & 1) & (lead[a] >= bound->floor[a] - slack) &
            (loss[a] <= room);
  }
  return size;
}
