#include "ranks/kemeny_bound.h"

#include <math.h>
#include <string.h>

static void tabulate_sums(const judgr_host *host, const double *margin,
                          kemeny_bound *bound) {
  const size_t n = bound->n;
  const size_t sets = (size_t)256 * (bound->bytes - 1) + (2U << (n - 1) % 8);
  bound->lead = host_doubles(host, sets * n);
  bound->loss = host_doubles(host, sets * n);
  bound->total = host_doubles(host, n);
  for (size_t b = 0; b < n; b++) {
    const size_t bit = (size_t)1 << b % 8, first = b / 8 * 256;
    const double *over = margin + b * n;
    for (size_t set = first; set < first + bit; set++) {
      const size_t from = set * n, to = (set + bit) * n;
      for (size_t a = 0; a < n; a++) {
        bound->lead[to + a] = bound->lead[from + a] - over[a];
        bound->loss[to + a] = bound->loss[from + a] + (over[a] > 0) * over[a];
      }
    }
    for (size_t a = 0; a < n; a++)
      bound->total[a] -= over[a];
  }
}

/* Spends the majority for order[last] before order[first], which the order
 * overrules, on cycles through the items between them, the widest first.
 * `spare` [n x n] holds the unspent margins. Returns the number of cycles. */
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
    found[size].items = kemeny_bit(a) | kemeny_bit(b) | kemeny_bit(c);
    found[size++].votes = votes;
  }
  return size;
}

kemeny_bound kemeny_bound_new(const judgr_host *host, const double *margin,
                              int n, const int *order) {
  kemeny_bound bound = {.n = n, .bytes = (n + 7) / 8};
  tabulate_sums(host, margin, &bound);

  /* Each cycle uses up one majority, so there are fewer cycles than pairs. */
  const size_t cells = (size_t)n * n;
  kemeny_cycle *found = host_alloc(host, cells / 2, sizeof(kemeny_cycle));
  double *spare = host_doubles(host, cells);
  memcpy(spare, margin, cells * sizeof(double));
  int size = 0;
  for (int span = 1; span < n; span++) {
    for (int first = 0, last = span; last < n; first++, last++) {
      size += spend_majority(spare, n, order, first, last, found + size);
      bound.gap += fmax(spare[order[last] * n + order[first]], 0);
    }
  }

  bound.start = host_ints(host, (size_t)n + 1);
  bound.cycles = host_alloc(host, 3 * (size_t)size + 1, sizeof(kemeny_cycle));
  for (int a = 0, next = 0; a < n; a++) {
    for (int k = 0; k < size; k++) {
      if (found[k].items & kemeny_bit(a))
        bound.cycles[next++] = found[k];
    }
    bound.start[a + 1] = next;
  }
  return bound;
}
