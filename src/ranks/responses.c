#include "ranks/responses.h"

#include <math.h>

#include "ranks/orders.h"

/* The end of the tied group that starts at `first`. */
static inline int tie_end(const responses *data, int first, int end) {
  int next = first + 1;
  while (next < end && data->level[next] == data->level[first])
    next++;
  return next;
}

int responses_ties(const responses *data, int person, int *sizes) {
  const int first = data->start[person], end = data->start[person + 1];
  int groups = 0;
  for (int i = first; i < end; i += sizes[groups++])
    sizes[groups] = tie_end(data, i, end) - i;
  const int rest = responses_size(data, person) - (end - first);
  if (rest > 0)
    sizes[groups++] = rest;
  return groups;
}

void responses_powers(const responses *data, int person, double times,
                      int *sizes, double *power) {
  const int groups = responses_ties(data, person, sizes);
  for (int i = responses_size(data, person); i > 1; i--)
    power[i] += times;
  for (int k = 0; k < groups; k++) {
    for (int i = sizes[k]; i > 1; i--)
      power[i] -= times;
  }
}

int responses_pairs(const responses *data, int person) {
  const int end = data->start[person + 1];
  int later = responses_size(data, person), pairs = 0;
  for (int i = data->start[person], size; i < end; i += size) {
    size = tie_end(data, i, end) - i;
    later -= size;
    pairs += size * later;
  }
  return pairs;
}

int responses_distance(const responses *data, int person, const int *place) {
  const int first = data->start[person], end = data->start[person + 1];
  int distance = 0;
  for (int i = first; i < end; i++) {
    const int own = place[data->item[i]];
    for (int k = tie_end(data, i, end); k < end; k++)
      distance += place[data->item[k]] < own;
    /* Of the items ahead of each placed one, the rest are unplaced. */
    if (data->last)
      distance += own - (i - first);
  }
  return distance;
}

void responses_margin(judgr_host *host, const responses *data,
                      const double *weight, double *margin) {
  const size_t n = data->n_items;
  memset(margin, 0, n * n * sizeof(double));
  for (int person = 0; person < data->n_people; person++) {
    const int first = data->start[person], end = data->start[person + 1];
    const double votes = weight[person];
    for (int i = first; i < end; i++) {
      double *row = margin + n * data->item[i];
      for (int k = tie_end(data, i, end); k < end; k++)
        row[data->item[k]] += votes;
      /* The diagonal collects votes for an item over all others; between two
       * placed items they cancel. */
      if (data->last)
        row[data->item[i]] += votes;
    }
    host_tick(host, (double)(end - first) * (end - first));
  }
  for (size_t a = 0; a < n; a++) {
    for (size_t b = 0; b < a; b++) {
      const double net = margin[a * n + b] - margin[b * n + a] +
                         (margin[a * n + a] - margin[b * n + b]);
      margin[a * n + b] = net;
      margin[b * n + a] = -net;
    }
  }
  for (size_t a = 0; a < n; a++)
    margin[a * n + a] = 0;
}

void responses_resample(judgr_host *host, const responses *data,
                        double *count) {
  double rest = 0;
  for (int person = 0; person < data->n_people; person++)
    rest += data->count[person];
  double left = round(rest);
  for (int person = 0; person < data->n_people; person++) {
    const double own = data->count[person];
    count[person] = own < rest ? host->binomial(left, own / rest) : left;
    left -= count[person];
    rest -= own;
  }
  host_tick(host, 100.0 * data->n_people);
}

void responses_complete(const judgr_host *host, const responses *data,
                        int person, int *order, int *seen) {
  const int first = data->start[person], end = data->start[person + 1];
  const int n = data->n_items, placed = end - first;
  order_copy(order, data->item + first, placed);
  for (int i = first, size; i < end; i += size) {
    size = tie_end(data, i, end) - i;
    order_shuffle(host, order + (i - first), size);
  }
  memset(seen, 0, (size_t)n * sizeof(int));
  for (int i = 0; i < placed; i++)
    seen[order[i]] = 1;
  for (int item = 0, next = placed; item < n; item++) {
    if (!seen[item])
      order[next++] = item;
  }
  order_shuffle(host, order + placed, n - placed);
}

static int find_root(int *parent, int item) {
  while (parent[item] != item)
    item = parent[item] = parent[parent[item]];
  return item;
}

/* An answer that orders any pair connects all the items that it covers. */
void responses_components(judgr_host *host, const responses *data,
                          int *component) {
  for (int item = 0; item < data->n_items; item++)
    component[item] = item;
  for (int person = 0; person < data->n_people; person++) {
    const int first = data->start[person], end = data->start[person + 1];
    host_tick(host, 4.0 * (end - first));
    if (responses_pairs(data, person) == 0)
      continue;
    if (data->last) {
      memset(component, 0, (size_t)data->n_items * sizeof(int));
      return;
    }
    const int root = find_root(component, data->item[first]);
    for (int i = first + 1; i < end; i++)
      component[find_root(component, data->item[i])] = root;
  }
  for (int item = 0; item < data->n_items; item++)
    component[item] = find_root(component, item);
}
