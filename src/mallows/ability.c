#include "mallows/ability.h"

#include <math.h>
#include <string.h>

#include "mallows/distribution.h"
#include "mallows/exponential.h"
#include "numeric/vector.h"

/* Doubles that the cache of rows may hold. */
enum { CACHE_SIZE = 1 << 22 };

/* Smaller factors count as zero, which leaves most nodes out of most sums. A
 * sum that they could have changed by a part in 1e9 is done again in
 * logarithms. */
static const double LOG_NEGLIGIBLE = -45, SMALLEST_SUM = 1e-9;

/* Replaces x [size], within the range that it writes, by its exponential
 * relative to the largest element, which it returns. */
static double exp_scaled(double *x, int size, node_range *range) {
  double top = -INFINITY;
  for (int g = 0; g < size; g++)
    top = x[g] > top ? x[g] : top;
  int first = 0, end = size;
  while (first + 1 < end && x[first] - top < LOG_NEGLIGIBLE)
    first++;
  while (first + 1 < end && x[end - 1] - top < LOG_NEGLIGIBLE)
    end--;
  exp_relative(x + first, end - first, top, 2 * LOG_NEGLIGIBLE);
  *range = (node_range){first, end};
  return top;
}

static double sum_of(const double *x, node_range range) {
  double total = 0;
  for (int g = range.first; g < range.end; g++)
    total += x[g];
  return total;
}

static node_range overlap(node_range a, node_range b) {
  const int first = a.first > b.first ? a.first : b.first;
  const int end = a.end < b.end ? a.end : b.end;
  return (node_range){first, end > first ? end : first};
}

static void fill_log_z(ability_table *table, const responses *data, int person,
                       double *power, int *sizes) {
  const int size = responses_size(data, person);
  double *log_z =
      table->log_z + (size_t)table->pattern[person] * table->nodes.size;
  for (int i = 0; i <= size; i++)
    power[i] = 0;
  responses_powers(data, person, 1, sizes, power);
  for (int g = 0; g < table->nodes.size; g++)
    log_z[g] = mallows_log_factors(power, size, table->theta[g]);
  host_tick(table->host, 8.0 * size * table->nodes.size);
}

ability_table ability_table_new(judgr_host *host, const responses *data,
                                const int *pattern, ability_nodes nodes) {
  ability_table table = {.host = host, .nodes = nodes, .pattern = pattern};
  size_t patterns = 0;
  for (int person = 0; person < data->n_people; person++) {
    if ((size_t)pattern[person] >= patterns)
      patterns = (size_t)pattern[person] + 1;
  }
  table.theta = host_doubles(host, nodes.size);
  for (int g = 0; g < nodes.size; g++)
    table.theta[g] = exp(nodes.first + g * nodes.step);
  table.log_z = host_doubles(host, patterns * nodes.size);
  table.first_cell = host_alloc(host, data->n_people, sizeof(size_t));
  size_t *end = host_alloc(host, patterns, sizeof(size_t));
  size_t *first = host_alloc(host, patterns, sizeof(size_t));
  double *power = host_doubles(host, (size_t)data->n_items + 1);
  int *sizes = host_ints(host, data->n_items);
  for (int person = 0; person < data->n_people; person++) {
    const int own = pattern[person];
    const size_t cells = (size_t)responses_pairs(data, person) + 1;
    if (end[own] - first[own] < cells) {
      first[own] = table.n_cells;
      end[own] = table.n_cells += cells;
      fill_log_z(&table, data, person, power, sizes);
    }
    table.first_cell[person] = first[own];
  }
  const size_t room = CACHE_SIZE / (size_t)nodes.size;
  table.n_slots = table.n_cells < room ? table.n_cells : room;
  table.slot = host_alloc(host, table.n_slots, sizeof(ability_slot));
  table.row = host_doubles(host, table.n_slots * nodes.size);
  table.prior = ability_prior_new(&table);
  table.post = host_doubles(host, nodes.size);
  return table;
}

ability_prior ability_prior_new(const ability_table *table) {
  const ability_prior prior = {
      .mass = host_doubles(table->host, table->nodes.size),
      .log_mass = host_doubles(table->host, table->nodes.size)};
  return prior;
}

void ability_prior_fill(const ability_table *table, double mean, double shape,
                        ability_prior *prior) {
  const ability_nodes nodes = table->nodes;
  const double from = nodes.first - log(mean), scale = 1 / mean;
  for (int g = 0; g < nodes.size; g++)
    prior->log_mass[g] =
        shape * (from + g * nodes.step - table->theta[g] * scale);
  /* Near zero the density is a power of theta, so the nodes that would lie
   * below the first sum as a geometric series. */
  prior->log_mass[0] -= log(-expm1(-shape * nodes.step));
  memcpy(prior->mass, prior->log_mass, (size_t)nodes.size * sizeof(double));
  prior->log_top = exp_scaled(prior->mass, nodes.size, &prior->range);
  prior->log_total = log(sum_of(prior->mass, prior->range));
  host_tick(table->host, 20.0 * nodes.size);
}

void ability_set_prior(ability_table *table, double mean, double shape) {
  ability_prior_fill(table, mean, shape, &table->prior);
  table->priors++;
}

static void log_likelihoods(const ability_table *table, int person,
                            int distance, double *out) {
  const double *log_z =
      table->log_z + (size_t)table->pattern[person] * table->nodes.size;
  for (int g = 0; g < table->nodes.size; g++)
    out[g] = -table->theta[g] * distance - log_z[g];
  host_tick(table->host, 20.0 * table->nodes.size);
}

/* The slot that holds a cell, with its row filled in. */
static size_t find_slot(ability_table *table, int person, int distance) {
  const size_t cell = table->first_cell[person] + (size_t)distance;
  const size_t index = cell < table->n_slots ? cell : cell % table->n_slots;
  ability_slot *slot = table->slot + index;
  if (slot->cell != cell + 1) {
    double *row = table->row + index * table->nodes.size;
    log_likelihoods(table, person, distance, row);
    slot->offset = exp_scaled(row, table->nodes.size, &slot->range);
    slot->cell = cell + 1;
    slot->prior = 0;
  }
  return index;
}

/* For a prior and an answer that are far apart. Fills table->post, and returns
 * the log of the factor taken out of it. */
static double careful_posterior(ability_table *table,
                                const ability_prior *prior, int person,
                                int distance) {
  log_likelihoods(table, person, distance, table->post);
  vector_add(table->nodes.size, 1, prior->log_mass, table->post);
  return exp_scaled(table->post, table->nodes.size, &table->post_range) -
         prior->log_top;
}

double ability_integrate(ability_table *table, int person, int distance) {
  const int size = table->nodes.size;
  const size_t index = find_slot(table, person, distance);
  ability_slot *slot = table->slot + index;
  if (slot->prior == table->priors)
    return slot->value;
  double offset = slot->offset;
  const node_range both = overlap(slot->range, table->prior.range);
  double total =
      vector_dot(both.end - both.first, table->row + index * size + both.first,
                 table->prior.mass + both.first);
  if (total < SMALLEST_SUM) {
    offset = careful_posterior(table, &table->prior, person, distance);
    total = sum_of(table->post, table->post_range);
  }
  slot->prior = table->priors;
  slot->value = log(total) + offset - table->prior.log_total;
  host_tick(table->host, size);
  return slot->value;
}

/* Returns the sum of the products. */
static double multiply(int size, const double *restrict x,
                       const double *restrict y, double *restrict out) {
  double sum[4] = {0};
  int g = 0;
  for (; g + 4 <= size; g += 4) {
    sum[0] += out[g] = x[g] * y[g];
    sum[1] += out[g + 1] = x[g + 1] * y[g + 1];
    sum[2] += out[g + 2] = x[g + 2] * y[g + 2];
    sum[3] += out[g + 3] = x[g + 3] * y[g + 3];
  }
  for (; g < size; g++)
    sum[0] += out[g] = x[g] * y[g];
  return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

double ability_posterior(ability_table *table, const ability_prior *prior,
                         int person, int distance) {
  const size_t index = find_slot(table, person, distance);
  const double *row = table->row + index * table->nodes.size;
  const node_range both = overlap(table->slot[index].range, prior->range);
  const double total =
      multiply(both.end - both.first, row + both.first,
               prior->mass + both.first, table->post + both.first);
  table->post_range = both;
  host_tick(table->host, 3.0 * table->nodes.size);
  if (total >= SMALLEST_SUM)
    return total;
  careful_posterior(table, prior, person, distance);
  return sum_of(table->post, table->post_range);
}

int ability_draw(const ability_table *table, const double *mass,
                 node_range range, double total) {
  double left = table->host->uniform() * total;
  int g = range.end - 1;
  /* Four nodes at a time shorten the chain of dependent subtractions. */
  for (; g >= range.first + 4; g -= 4) {
    const double four = (mass[g] + mass[g - 1]) + (mass[g - 2] + mass[g - 3]);
    if (four >= left)
      break;
    left -= four;
  }
  for (; g > range.first && mass[g] < left; g--)
    left -= mass[g];
  return g;
}
