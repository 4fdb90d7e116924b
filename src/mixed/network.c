#include "mixed/network.h"

#include <math.h>

network_entry *network_entries(const judgr_host *host,
                               const mixed_network *network) {
  size_t links = 0;
  for (size_t i = 0; i < network->n_nodes; i++) {
    const size_t n =
        (size_t)(network->first_link[i + 1] - network->first_link[i]);
    links = n > links ? n : links;
  }
  const size_t sources = network->pull.h + network->pull.n_moderators;
  return host_alloc(host, (1 + links) * (1 + sources) + 2 * network->n_products,
                    sizeof(network_entry));
}

/* Returns the place of the next entry. */
static inline network_entry *write_entry(const mixed_network *network,
                                         network_entry *entry, int node,
                                         int parameter, double unit) {
  if (network->place[node] == PLACE_OFF)
    return entry;
  entry->node = node;
  entry->parameter = parameter;
  entry->unit = unit;
  entry->multiplier =
      parameter == NO_INDEX ? unit : unit * network->parameters[parameter];
  return entry + 1;
}

static network_entry *write_pull(const mixed_network *network, size_t i,
                                 network_entry *next) {
  const size_t t = i - network_first_trial(network),
               n = pull_count(&network->pull, t);
  for (size_t k = 0; k < n; k++) {
    const pull_source from = pull_from(&network->pull, t, k);
    const size_t earlier = i - from.back;
    const double unit = from.unit * network->strength[network->owner[i]];
    next = write_entry(network, next, (int)earlier, from.g, -unit);
    for (int link = network->first_link[earlier];
         link < network->first_link[earlier + 1]; link++) {
      const int impression = network->is_impression[link];
      next = write_entry(
          network, next, network->parent[link], impression ? from.w : from.g,
          (impression ? -unit : unit) * network->coefficient[link]);
    }
  }
  return next;
}

size_t network_equation(const mixed_network *network, size_t i,
                        network_entry *entries) {
  network_entry *next = write_entry(network, entries, (int)i, NO_INDEX, 1);
  for (int link = network->first_link[i]; link < network->first_link[i + 1];
       link++) {
    next =
        write_entry(network, next, network->parent[link],
                    network->link_parameter[link], -network->coefficient[link]);
  }
  const size_t cell = i - network->first_cell, n = network->n_cells;
  for (size_t k = 0; cell < n && k < 2 * network->n_products; k++) {
    next = write_entry(network, next, network->factors[k * n + cell], NO_INDEX,
                       -network->factor_mean[(k ^ 1) * n + cell]);
  }
  if (i >= network_first_trial(network))
    next = write_pull(network, i, next);
  return (size_t)(next - entries);
}

trial_parts network_trial(const mixed_network *network, size_t t,
                          const double *values, size_t stride) {
  const size_t i = network_first_trial(network) + t;
  trial_parts parts = {0, values[i * stride]};
  for (int link = network->first_link[i]; link < network->first_link[i + 1];
       link++) {
    const double term = network->coefficient[link] *
                        values[(size_t)network->parent[link] * stride];
    if (network->is_impression[link])
      parts.impression += term;
    else
      parts.shown -= term;
  }
  return parts;
}

void network_draw(const mixed_network *network, const double *normals,
                  double *values) {
  const size_t first_trial = network_first_trial(network), n = network->n_cells;
  for (size_t i = 0; i < network->n_nodes; i++) {
    if (network->place[i] == PLACE_OFF || network->place[i] == PLACE_FIXED ||
        isinf(network->base[i]))
      continue;
    values[i] =
        sqrt(network->base[i] + network_own_variance(network, i)) * normals[i];
    for (int link = network->first_link[i];
         i < first_trial && link < network->first_link[i + 1]; link++) {
      const int parameter = network->link_parameter[link];
      values[i] += network->coefficient[link] * values[network->parent[link]] *
                   (parameter == NO_INDEX ? 1 : network->parameters[parameter]);
    }
    const size_t cell = i - network->first_cell;
    for (size_t k = 0; cell < n && k < 2 * network->n_products; k += 2)
      values[i] += values[network->factors[k * n + cell]] *
                   values[network->factors[(k + 1) * n + cell]];
  }
}
