#include "ranks/kemeny.h"

#include <math.h>

#include "ranks/orders.h"

double kemeny_tolerance(const double *margin, int n) {
  double total = 0;
  for (size_t k = 0; k < (size_t)n * n; k++)
    total += fabs(margin[k]);
  return 1e-14 * total;
}

/* Sorts by majorities won, then by total margin. A set of items that all beat
 * all the others wins more majorities than any of those, so it is a prefix. */
static void sort_by_wins(judgr_host *host, const double *margin, int n,
                         int *order) {
  int *wins = host_ints(host, n);
  double *total = host_doubles(host, n);
  for (int a = 0; a < n; a++) {
    for (int b = 0; b < n; b++) {
      const double votes = margin[(size_t)a * n + b];
      wins[a] += (votes > 0) - (votes < 0);
      total[a] += votes;
    }
    int place = a;
    for (; place > 0; place--) {
      const int b = order[place - 1];
      if (wins[b] > wins[a] || (wins[b] == wins[a] && total[b] >= total[a]))
        break;
      order[place] = b;
    }
    order[place] = a;
  }
}

/* The end of the shortest run from `first` whose items beat all later ones.
 * Every best order keeps such a block together and in place. */
static int block_end(const double *margin, int n, const int *order, int first) {
  int end = first + 1;
  for (int i = first; i < end; i++) {
    for (int k = n - 1; k >= end; k--) {
      if (margin[(size_t)order[i] * n + order[k]] <= 0)
        end = k + 1;
    }
  }
  return end;
}

int kemeny_solve(judgr_host *host, const double *margin, int n, int *order,
                 int *tied) {
  double *block = host_doubles(host, (size_t)n * n), *best = NULL;
  int *items = host_ints(host, n), *inner = host_ints(host, n);
  int *inner_tied = host_ints(host, n);
  int exact = 1, room = 0;
  sort_by_wins(host, margin, n, order);
  for (int first = 0, size; first < n; first += size) {
    size = block_end(margin, n, order, first) - first;
    order_copy(items, order + first, size);
    for (int a = 0; a < size; a++) {
      inner[a] = a;
      inner_tied[a] = 0;
      for (int b = 0; b < size; b++)
        block[(size_t)a * size + b] = margin[(size_t)items[a] * n + items[b]];
    }
    if (size > KEMENY_EXACT_ITEMS) {
      kemeny_search(host, block, size, inner, inner_tied);
      exact = 0;
    } else {
      if (size > room) {
        room = size;
        best = host_doubles(host, (size_t)1 << room);
      }
      kemeny_exact(host, block, size, best, inner, inner_tied);
    }
    for (int a = 0; a < size; a++) {
      order[first + a] = items[inner[a]];
      tied[items[a]] = inner_tied[a];
    }
  }
  return exact;
}
