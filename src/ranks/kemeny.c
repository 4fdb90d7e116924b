#include "ranks/kemeny.h"

#include <math.h>
#include <stdint.h>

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

static int solve_block(judgr_host *host, const double *margin, int n,
                       int *order, int *tied);

/* Solves for some `items` [size] alone, and rearranges them. */
static int solve_items(judgr_host *host, const double *margin, int n,
                       int *items, int size, int *tied) {
  if (size == 1) {
    tied[items[0]] = 0;
    return 1;
  }
  double *block = host_doubles(host, (size_t)size * size);
  int *order = host_ints(host, size), *moves = host_ints(host, size);
  for (int a = 0; a < size; a++) {
    order[a] = a;
    for (int b = 0; b < size; b++)
      block[(size_t)a * size + b] = margin[(size_t)items[a] * n + items[b]];
  }
  const int exact = solve_block(host, block, size, order, moves);
  for (int a = 0; a < size; a++) {
    tied[items[a]] = moves[a];
    order[a] = items[order[a]];
  }
  order_copy(items, order, size);
  return exact;
}

static int solve_parts(judgr_host *host, const double *margin, int n,
                       const int *part, int *order, int *tied) {
  int exact = 1;
  for (int which = 1, first = 0, end = 0; first < n; which++, first = end) {
    for (int a = 0; a < n; a++) {
      if (part[a] == which)
        order[end++] = a;
    }
    exact &= solve_items(host, margin, n, order + first, end - first, tied);
  }
  kemeny_flag_loose(margin, n, order, part, tied);
  return exact;
}

/* A short proof often makes the rest needless. The long one may take about
 * three times as long as the search. */
static int solve_block(judgr_host *host, const double *margin, int n,
                       int *order, int *tied) {
  enum { SHORT_PROOF = 1 << 10, LONG_PROOF = 20000 };
  const int provable = n <= KEMENY_PROOF_ITEMS;
  kemeny_climb(host, margin, n, order);
  if (provable && kemeny_exact(host, margin, n, SHORT_PROOF, order, tied))
    return 1;
  int *part = host_ints(host, n);
  if (kemeny_parts(host, margin, n, part) > 1)
    return solve_parts(host, margin, n, part, order, tied);
  if (n <= KEMENY_EXACT_ITEMS)
    return kemeny_exact(host, margin, n, SIZE_MAX, order, tied);
  kemeny_search(host, margin, n, order, tied);
  return provable && kemeny_exact(host, margin, n, LONG_PROOF, order, tied);
}

int kemeny_solve(judgr_host *host, const double *margin, int n, int *order,
                 int *tied) {
  int exact = 1;
  sort_by_wins(host, margin, n, order);
  for (int first = 0, end; first < n; first = end) {
    end = block_end(margin, n, order, first);
    exact &= solve_items(host, margin, n, order + first, end - first, tied);
  }
  return exact;
}
