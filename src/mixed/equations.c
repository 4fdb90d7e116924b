#include "mixed/equations.h"

#include <string.h>

static int has_equation(const mixed_network *network, size_t i) {
  return network->place[i] != PLACE_OFF &&
         !(isinf(network->base[i]) && isnan(network->value[i]));
}

/* Counts the unknowns among n entries that are loose, or that are not, and
 * lists them if `nodes` is given. `seen` marks each with the equation. */
static size_t list_terms(const mixed_equations *e, size_t n, int loose,
                         int mark, int *seen, int *nodes) {
  size_t count = 0;
  for (size_t k = 0; k < n; k++) {
    const int node = e->entries[k].node;
    if (seen[node] == mark || !isnan(e->network->value[node]) ||
        (e->network->place[node] >= PLACE_LEAF) != loose)
      continue;
    seen[node] = mark;
    if (nodes != NULL)
      nodes[count] = node;
    count++;
  }
  return count;
}

static int is_moving(const mixed_equations *e, size_t i, size_t n) {
  const mixed_network *network = e->network;
  for (size_t k = 0; k < n; k++) {
    if (e->entries[k].parameter != NO_INDEX)
      return 1;
  }
  return network->n_products > 0 && i - network->first_cell < network->n_cells;
}

mixed_equations equations_new(judgr_host *host, const mixed_network *network) {
  const size_t n_nodes = network->n_nodes;
  mixed_equations e = {.network = network,
                       .entries = network_entries(host, network),
                       .by_node = host_doubles(host, n_nodes),
                       .first = host_alloc(host, n_nodes + 1, sizeof(size_t)),
                       .loose = host_alloc(host, n_nodes, sizeof(size_t)),
                       .moving = host_ints(host, n_nodes),
                       .known = host_doubles(host, n_nodes),
                       .own_variance = host_doubles(host, n_nodes),
                       .precision = host_doubles(host, n_nodes)};
  int *seen = host_ints(host, n_nodes);
  for (size_t i = 0; i < n_nodes; i++) {
    const size_t n =
        has_equation(network, i) ? network_equation(network, i, e.entries) : 0;
    e.loose[i] = e.first[i] + list_terms(&e, n, 0, (int)i + 1, seen, NULL);
    e.first[i + 1] = e.loose[i] + list_terms(&e, n, 1, (int)i + 1, seen, NULL);
    if (n > 0 && is_moving(&e, i, n))
      e.moving[e.n_moving++] = (int)i;
    host_tick(host, 10.0 * (double)n);
  }
  const size_t n_terms = e.first[n_nodes];
  e.node = host_ints(host, n_terms);
  e.slot = host_ints(host, n_terms);
  e.multiplier = host_doubles(host, n_terms);
  e.gain = host_doubles(host, n_terms);
  for (size_t i = 0; i < n_nodes; i++) {
    if (e.first[i] == e.first[i + 1])
      continue;
    const size_t n = network_equation(network, i, e.entries);
    list_terms(&e, n, 0, -(int)i - 1, seen, e.node + e.first[i]);
    if (e.loose[i] < e.first[i + 1])
      list_terms(&e, n, 1, -(int)i - 1, seen, e.node + e.loose[i]);
  }
  return e;
}

static void fill_equation(const mixed_equations *e, size_t i) {
  const double *value = e->network->value;
  const size_t n = network_equation(e->network, i, e->entries);
  double known = 0;
  for (const network_entry *entry = e->entries; entry < e->entries + n;
       entry++) {
    if (isnan(value[entry->node]))
      e->by_node[entry->node] += entry->multiplier;
    else
      known += entry->multiplier * value[entry->node];
  }
  e->known[i] = known;
  for (size_t k = e->first[i]; k < e->first[i + 1]; k++) {
    e->multiplier[k] = e->by_node[e->node[k]];
    e->by_node[e->node[k]] = 0;
  }
}

void equations_prepare(const mixed_equations *e) {
  for (size_t i = 0, k = 0; i < e->network->n_nodes; i++) {
    if (k < e->n_moving && (size_t)e->moving[k] == i)
      k++;
    else if (has_equation(e->network, i))
      fill_equation(e, i);
  }
}

int equations_fill(const mixed_equations *e) {
  const mixed_network *network = e->network;
  for (size_t k = 0; k < e->n_moving; k++)
    fill_equation(e, (size_t)e->moving[k]);
  for (size_t i = 0; i < network->n_nodes; i++) {
    if (!has_equation(network, i))
      continue;
    e->own_variance[i] = network_own_variance(network, i);
    const double variance =
        network->base[i] + e->own_variance[i] + network->added[i];
    if (!(variance > 0))
      return 0;
    e->precision[i] = 1 / variance;
  }
  return 1;
}

static ALWAYS_INLINE void apply(const mixed_equations *e, size_t lanes,
                                double sign, const double *x, double *r,
                                size_t stride) {
  for (size_t i = 0; i < e->network->n_nodes; i++) {
    double sum[LANES] = {0};
    equations_sum(e, e->first[i], e->first[i + 1], lanes, x, sum);
    row_add(lanes, sign, sum, r + i * stride);
  }
}

static ALWAYS_INLINE void push(const mixed_equations *e, size_t lanes,
                               const double *r, size_t stride, double *x) {
  for (size_t i = 0; i < e->network->n_nodes; i++) {
    if (e->precision[i] > 0)
      equations_spread(e, e->first[i], e->first[i + 1], lanes, e->precision[i],
                       r + i * stride, x);
  }
}

/* A constant number of lanes lets the compiler keep them in registers. */
ALSO_AVX2
void equations_apply(const mixed_equations *e, size_t lanes, double sign,
                     const double *x, double *r, size_t stride) {
  if (lanes == 1)
    apply(e, 1, sign, x, r, stride);
  else
    apply(e, LANES, sign, x, r, stride);
}

ALSO_AVX2
void equations_push(const mixed_equations *e, size_t lanes, const double *r,
                    size_t stride, double *x) {
  if (lanes == 1)
    push(e, 1, r, stride, x);
  else
    push(e, LANES, r, stride, x);
}
