#include "mallows/pairs.h"

#include <math.h>

/* Loops over LANES people have a fixed length, which gcc needs in order to
 * vectorise them at -O2. */
enum { LANES = 8 };

/* Items squared times people, beyond which votes would take over 200 MB. */
static const double MOST_VOTES = 2e9;

static double placed_pairs(const responses *data) {
  double total = 0;
  for (int person = 0; person < data->n_people; person++) {
    const double placed = data->start[person + 1] - data->start[person];
    total += placed * (placed - 1) / 2;
  }
  return total;
}

pair_lists pair_lists_new(judgr_host *host, const responses *data) {
  const size_t n = data->n_items;
  pair_lists lists = {NULL, NULL};
  const double placed = placed_pairs(data);
  if (data->last || placed > (double)(n * n) / 6)
    return lists;
  unsigned char *compared = host_alloc(host, n * n, 1);
  for (int person = 0; person < data->n_people; person++) {
    const int first = data->start[person], end = data->start[person + 1];
    for (int i = first; i < end; i++) {
      for (int k = first; k < end; k++)
        compared[n * data->item[i] + data->item[k]] = i != k;
    }
  }
  lists.start = host_ints(host, n + 1);
  lists.item = host_ints(host, 2 * (size_t)placed);
  for (size_t a = 0; a < n; a++) {
    lists.start[a + 1] = lists.start[a];
    for (size_t b = 0; b < n; b++) {
      if (compared[a * n + b])
        lists.item[lists.start[a + 1]++] = (int)b;
    }
  }
  return lists;
}

pair_matrix pair_matrix_new(judgr_host *host, const responses *data) {
  const size_t n = data->n_items;
  pair_matrix pairs = {.sparse = 0};
  pairs.stride = ((size_t)data->n_people + LANES - 1) / LANES * LANES;
  pairs.level = host_alloc(host, n * pairs.stride, sizeof(float));
  pairs.sparse = 16 * placed_pairs(data) < (double)(n * n * pairs.stride);
  for (size_t k = 0; k < n * pairs.stride; k++)
    pairs.level[k] = data->last ? INFINITY : NAN;
  for (int person = 0; person < data->n_people; person++) {
    for (int i = data->start[person]; i < data->start[person + 1]; i++)
      pairs.level[data->item[i] * pairs.stride + person] =
          (float)data->level[i];
    host_tick(host, (double)n);
  }
  return pairs;
}

static void add_votes(size_t size, const float *restrict a,
                      const float *restrict b, int *restrict distance) {
  for (size_t j = 0; j < size; j += LANES) {
    for (size_t k = 0; k < LANES; k++)
      distance[j + k] += (a[j + k] < b[j + k]) - (a[j + k] > b[j + k]);
  }
}

void pairs_swap(const pair_matrix *pairs, int a, int b, int *distance) {
  add_votes(pairs->stride, pairs->level + a * pairs->stride,
            pairs->level + b * pairs->stride, distance);
}

static void listed_margin(judgr_host *host, const responses *data,
                          const pair_lists *lists, const double *weight,
                          double *margin) {
  const size_t n = data->n_items;
  for (size_t a = 0; a < n; a++) {
    for (int k = lists->start[a]; k < lists->start[a + 1]; k++)
      margin[a * n + lists->item[k]] = 0;
  }
  for (int person = 0; person < data->n_people; person++) {
    const int first = data->start[person], end = data->start[person + 1];
    for (int i = first; i < end; i++) {
      for (int k = i + 1; k < end; k++) {
        const double votes =
            data->level[k] > data->level[i] ? weight[person] : 0;
        margin[n * data->item[i] + data->item[k]] += votes;
        margin[n * data->item[k] + data->item[i]] -= votes;
      }
    }
    host_tick(host, (double)(end - first) * (end - first));
  }
}

void pairs_margin(judgr_host *host, const responses *data, pair_matrix *pairs,
                  const pair_lists *lists, const double *weight,
                  double *margin) {
  const size_t n = data->n_items;
  if (lists->start) {
    listed_margin(host, data, lists, weight, margin);
  } else if (pairs->sparse || (double)(n * n * pairs->stride) > MOST_VOTES) {
    responses_margin(host, data, weight, margin);
  } else {
    if (!pairs->votes.code)
      pairs->votes =
          votes_new(host, n, data->n_people, pairs->level, pairs->stride);
    votes_margin(host, &pairs->votes, weight, margin);
  }
}
