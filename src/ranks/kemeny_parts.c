/* Pairs with no majority leave the order loose. Then only the items that cycles
 * of majorities join need solving, and the parts can be laid end to end. */
#include "ranks/kemeny.h"

typedef struct {
  const double *margin;
  int n;
  int *mark; /* [n] 0 until visited */
  int *done; /* [n] the items in the order that their visits ended */
  int size;
} walk;

/* Visits all that `a` beats if `sign` is 1, or that beat it if -1. High items
 * go first, so that they end up last where the order is free. */
static void visit(walk *w, int a, double sign, int mark) {
  w->mark[a] = mark;
  for (int b = w->n - 1; b >= 0; b--) {
    if (!w->mark[b] && sign * w->margin[(size_t)a * w->n + b] > 0)
      visit(w, b, sign, mark);
  }
  w->done[w->size++] = a;
}

/* Kosaraju's algorithm for strongly connected components. */
int kemeny_parts(const judgr_host *host, const double *margin, int n,
                 int *part) {
  walk down = {margin, n, host_ints(host, n), host_ints(host, n), 0};
  walk up = {margin, n, part, host_ints(host, n), 0};
  int parts = 0;
  for (int a = n - 1; a >= 0; a--) {
    part[a] = 0;
    if (!down.mark[a])
      visit(&down, a, 1, 1);
  }
  for (int k = n - 1; k >= 0; k--) {
    if (!part[down.done[k]])
      visit(&up, down.done[k], -1, ++parts);
  }
  return parts;
}

/* An item is held to come after the nearest earlier one that beats it or is in
 * its part, and is free to pass any between. Likewise toward the end. */
void kemeny_flag_loose(const double *margin, int n, const int *order,
                       const int *part, int *tied) {
  for (int place = 0; place < n; place++) {
    const int a = order[place];
    for (int step = -1; step <= 1; step += 2) {
      for (int k = place + step; k >= 0 && k < n; k += step) {
        const int b = order[k];
        if (part[a] == part[b] || margin[(size_t)a * n + b] != 0)
          break;
        tied[a] = tied[b] = 1;
      }
    }
  }
}
