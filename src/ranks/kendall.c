#include "ranks/kendall.h"

#include <string.h>

enum { LANES = 16 };

/* A Fenwick tree counts the earlier values that are no larger. */
double kendall_inversions(const int *values, int n, int *tree) {
  memset(tree, 0, ((size_t)n + 1) * sizeof(int));
  double total = 0;
  for (int i = 0; i < n; i++) {
    int larger = i;
    for (int k = values[i] + 1; k > 0; k &= k - 1)
      larger -= tree[k];
    for (size_t k = (size_t)values[i] + 1; k <= (size_t)n; k += k & (~k + 1))
      tree[k]++;
    total += larger;
  }
  return total;
}

/* A stable counting sort of the items `from` by `key` [n] into `to`. */
static void sort_items(const int *from, const int *key, int n, int *start,
                       int *to) {
  memset(start, 0, ((size_t)n + 1) * sizeof(int));
  for (int i = 0; i < n; i++)
    start[key[i] + 1]++;
  for (int i = 0; i < n; i++)
    start[i + 1] += start[i];
  for (int i = 0; i < n; i++)
    to[start[key[from[i]]]++] = from[i];
}

void kendall_distances(judgr_host *host, const int *x, size_t rows,
                       const int *y, int n, double *distance) {
  int *by_y = host_ints(host, n), *by_x = host_ints(host, n);
  int *values = host_ints(host, n), *scratch = host_ints(host, (size_t)n + 1);
  for (int i = 0; i < n; i++)
    by_x[i] = i;
  sort_items(by_x, y, n, scratch, by_y);
  for (size_t row = 0; row < rows; row++) {
    for (int i = 0; i < n; i++)
      values[i] = x[row + rows * i];
    /* Ties in x stay sorted by y, so they add no inversion. */
    sort_items(by_y, values, n, scratch, by_x);
    for (int i = 0; i < n; i++)
      values[i] = y[by_x[i]];
    distance[row] = kendall_inversions(values, n, scratch);
    host_tick(host, 30.0 * n);
  }
}

/* Item m adds 0 to m - 1 inversions, all equally likely. Only the rising half
 * is summed and then mirrored, so that the tails keep their precision. */
void kendall_null(judgr_host *host, int n, double *probability) {
  double *below = host_doubles(host, (size_t)n * (n - 1) / 2 + 2);
  probability[0] = 1;
  size_t most = 0;
  for (size_t m = 2; m <= (size_t)n; m++) {
    const size_t grown = most + m - 1;
    for (size_t d = 0; d <= grown / 2; d++)
      below[d + 1] = below[d] + (d <= most ? probability[d] : 0);
    for (size_t d = 0; d <= grown / 2; d++) {
      const double window = below[d + 1] - (d >= m ? below[d + 1 - m] : 0);
      probability[d] = probability[grown - d] = window / (double)m;
    }
    most = grown;
    host_tick(host, (double)most);
  }
}

static double count_smaller(const int *a, const int *b, size_t rows) {
  int lanes[LANES] = {0};
  double total = 0;
  size_t row = 0;
  for (; row + LANES <= rows; row += LANES) {
    for (int k = 0; k < LANES; k++)
      lanes[k] += a[row + k] < b[row + k];
  }
  for (; row < rows; row++)
    total += a[row] < b[row];
  for (int k = 0; k < LANES; k++)
    total += lanes[k];
  return total;
}

void kendall_precedence(judgr_host *host, const int *x, size_t rows, int n,
                        double *share) {
  for (size_t a = 0; a < (size_t)n; a++) {
    for (size_t b = 0; b < a; b++) {
      const double before = count_smaller(x + rows * a, x + rows * b, rows);
      share[a + n * b] = before / (double)rows;
      share[b + n * a] = ((double)rows - before) / (double)rows;
      host_tick(host, (double)rows);
    }
  }
}
