#include "mallows/mixture.h"

#include <math.h>

#include "mallows/exponential.h"
#include "numeric/vector.h"
#include "ranks/orders.h"

/* A likelihood this far from an answer's best counts as only this far. */
static const double LOG_REACH = 600;

/* Up to this many people, multiplying is quicker than a logarithm. */
enum { RARE = 4 };

static void start_cells(mixture *m) {
  const ability_table *table = &m->g.table;
  m->entry_of_cell = host_ints(m->g.host, table->n_cells);
  m->factor = host_doubles(m->g.host, 3 * table->n_cells);
  m->cell_person = host_ints(m->g.host, table->n_cells);
  for (int person = 0; person < m->n_people; person++) {
    for (int d = responses_pairs(&m->model->data, person); d >= 0; d--)
      m->cell_person[table->first_cell[person] + d] = person;
  }
}

mixture mixture_new(judgr_host *host, const group_model *model, int n_camps) {
  const size_t people = model->data.n_people, n = model->data.n_items;
  mixture m = {.n_camps = n_camps,
               .n_people = (int)people,
               .count = host_doubles(host, people),
               .model = host_alloc(host, 1, sizeof(group_model))};
  *m.model = *model;
  m.g = group_new(host, m.model);
  for (int k = 0; k < n_camps; k++) {
    camp *c = m.camps + k;
    c->state.order = host_ints(host, n);
    c->state.place = host_ints(host, n);
    c->state.distance = host_ints(host, m.g.pairs.stride);
    order_copy(c->state.order, m.g.now.order, m.g.n);
    order_copy(c->state.place, m.g.now.place, m.g.n);
    order_copy(c->state.distance, m.g.now.distance, m.n_people);
    c->share = 1.0 / n_camps;
    c->count = host_doubles(host, people);
    c->density = host_doubles(host, people);
  }
  m.rare = host_ints(host, RARE * people);
  m.common = host_ints(host, people);
  m.total = host_doubles(host, people);
  m.others = host_doubles(host, people);
  m.fresh = host_doubles(host, people);
  m.by_place = host_doubles(host, n);
  m.order = host_ints(host, n);
  m.entry_person = host_ints(host, people * n_camps);
  m.entry_distance = host_ints(host, people * n_camps);
  m.entry_count = host_doubles(host, people * n_camps);
  if (m.g.table.n_cells < 4 * people * n_camps)
    start_cells(&m);
  memcpy(m.count, model->data.count, people * sizeof(double));
  mixture_recount(&m);
  return m;
}

mixture_point mixture_point_new(const mixture *m) {
  const mixture_point point = {
      .orders = host_ints(m->g.host, (size_t)m->n_camps * m->g.n)};
  return point;
}

void mixture_note(const mixture *m, mixture_point *point) {
  for (int k = 0; k < m->n_camps; k++) {
    order_copy(point->orders + (size_t)k * m->g.n, m->camps[k].state.order,
               m->g.n);
    point->share[k] = m->camps[k].share;
  }
  memcpy(point->hyper, m->g.now.hyper, sizeof point->hyper);
}

void mixture_go(mixture *m, const mixture_point *point) {
  for (int k = 0; k < m->n_camps; k++) {
    group_set_order(mixture_enter(m, k), point->orders + (size_t)k * m->g.n);
    m->camps[k].share = point->share[k];
  }
  group_set_hyper(&m->g, point->hyper);
  mixture_measure(m);
}

void mixture_recount(mixture *m) {
  m->n_rare = m->n_common = 0;
  for (int person = 0; person < m->n_people; person++) {
    const double count = m->count[person];
    if (count > RARE || count != floor(count))
      m->common[m->n_common++] = person;
    else
      for (int k = 0; k < (int)count; k++)
        m->rare[m->n_rare++] = person;
  }
}

/* Totals lie near 1, so that a product of many saves most of the logarithms. */
static double log_product(const double *x, const int *which, int size) {
  double a = 1, b = 1, c = 1, d = 1, sum = 0;
  int i = 0;
  for (; i + 4 <= size; i += 4) {
    a *= x[which[i]];
    b *= x[which[i + 1]];
    c *= x[which[i + 2]];
    d *= x[which[i + 3]];
  }
  for (; i < size; i++)
    a *= x[which[i]];
  const double product = (a * b) * (c * d);
  if (product > 1e-200 && product < 1e200)
    return log(product);
  for (i = 0; i < size; i++)
    sum += log(x[which[i]]);
  return sum;
}

double mixture_log_total(const mixture *m) {
  enum { BLOCK = 96 };
  double sum = 0;
  for (int first = 0; first < m->n_rare; first += BLOCK) {
    const int left = m->n_rare - first;
    sum += log_product(m->total, m->rare + first, left < BLOCK ? left : BLOCK);
  }
  for (int k = 0; k < m->n_common; k++)
    sum += m->count[m->common[k]] * log(m->total[m->common[k]]);
  return sum;
}

group *mixture_enter(mixture *m, int k) {
  const camp *c = m->camps + k;
  m->g.now.order = c->state.order;
  m->g.now.place = c->state.place;
  m->g.now.distance = c->state.distance;
  m->model->data.count = c->count;
  return &m->g;
}

static double total_density(const mixture *m, int person) {
  double total = 0;
  for (int k = 0; k < m->n_camps; k++)
    total += m->camps[k].share * m->camps[k].density[person];
  return total;
}

/* The factors that would cross from one pattern's cells to the next are never
 * used. */
static void fill_factors(mixture *m) {
  ability_table *table = &m->g.table;
  double before = 0;
  for (size_t cell = 0; cell < table->n_cells; cell++) {
    const int person = m->cell_person[cell];
    const double own =
        ability_log_lik(table, person, (int)(cell - table->first_cell[person]));
    m->factor[3 * cell] = exp(before - own);
    m->factor[3 * cell + 1] = 1;
    if (cell > 0)
      m->factor[3 * cell - 1] = 1 / m->factor[3 * cell];
    before = own;
  }
}

/* One camp at a time, so that the exponentials vectorise. */
double mixture_measure(mixture *m) {
  const int people = m->n_people;
  double *top = m->fresh, *total = m->total;
  if (m->factor)
    fill_factors(m);
  for (int k = 0; k < m->n_camps; k++) {
    double *own = m->camps[k].density;
    const int *distance = m->camps[k].state.distance;
    for (int i = 0; i < people; i++) {
      const double x = ability_log_lik(&m->g.table, i, distance[i]);
      const double best = k > 0 ? top[i] : x;
      own[i] = x;
      top[i] = x > best ? x : best;
    }
  }
  memset(total, 0, (size_t)people * sizeof(double));
  for (camp *c = m->camps; c < m->camps + m->n_camps; c++) {
    vector_add(people, -1, top, c->density);
    exp_relative(c->density, people, 0, -LOG_REACH);
    vector_add(people, c->share, c->density, total);
  }
  host_tick(m->g.host, 30.0 * people * m->n_camps);
  m->log_lik = vector_dot(people, m->count, top) + mixture_log_total(m);
  return m->log_lik;
}

static void deal_answer(mixture *m, int person, int expect) {
  const judgr_host *host = m->g.host;
  double people = m->count[person], left = total_density(m, person);
  const int alone = !expect && people == 1;
  double target = alone ? host->uniform() * left : 0;
  for (int k = 0; k < m->n_camps; k++) {
    const double own = m->camps[k].share * m->camps[k].density[person];
    double taken = people;
    if (k + 1 < m->n_camps && people > 0 && own < left) {
      taken = alone    ? target < own
              : expect ? people * own / left
                       : host->binomial(people, own / left);
    }
    m->camps[k].count[person] = taken;
    people -= taken;
    left -= own;
    target -= own;
  }
}

/* The shares' prior is uniform. */
void mixture_deal(mixture *m, int expect) {
  for (int person = 0; person < m->n_people; person++)
    deal_answer(m, person, expect);
  double total = 0;
  for (camp *c = m->camps; c < m->camps + m->n_camps; c++) {
    double size = 1;
    for (int person = 0; person < m->n_people; person++)
      size += c->count[person];
    total += c->share = expect ? size : m->g.host->gamma(size, 1);
  }
  for (int k = 0; k < m->n_camps; k++)
    m->camps[k].share /= total;
}

static void list_members(mixture *m) {
  if (m->entry_of_cell)
    memset(m->entry_of_cell, 0, m->g.table.n_cells * sizeof(int));
  m->n_entries = 0;
  for (const camp *c = m->camps; c < m->camps + m->n_camps; c++) {
    for (int person = 0; person < m->n_people; person++) {
      if (c->count[person] == 0)
        continue;
      const int distance = c->state.distance[person];
      int unmerged = 0;
      int *entry =
          m->entry_of_cell
              ? m->entry_of_cell + m->g.table.first_cell[person] + distance
              : &unmerged;
      if (*entry == 0) {
        m->entry_person[m->n_entries] = person;
        m->entry_distance[m->n_entries] = distance;
        m->entry_count[m->n_entries] = 0;
        *entry = (int)++m->n_entries;
      }
      m->entry_count[*entry - 1] += c->count[person];
    }
  }
}

typedef struct {
  mixture *m;
  int index; /* of the hyperparameter that varies */
} hyper_target;

static double hyper_density(double x, void *context) {
  const hyper_target *target = context;
  mixture *m = target->m;
  double hyper[N_HYPERS];
  memcpy(hyper, m->g.now.hyper, sizeof hyper);
  hyper[target->index] = x;
  double total = group_log_prior(m->model, hyper);
  if (!isfinite(total))
    return -INFINITY;
  group_set_hyper(&m->g, hyper);
  for (size_t e = 0; e < m->n_entries; e++) {
    total +=
        m->entry_count[e] *
        ability_log_lik(&m->g.table, m->entry_person[e], m->entry_distance[e]);
  }
  return total;
}

void mixture_update_hyper(mixture *m, int tune) {
  list_members(m);
  for (hyper_target target = {m, 0}; target.index < N_HYPERS; target.index++) {
    const double x = m->g.now.hyper[target.index];
    if (m->model->prior[target.index].spread > 0)
      slice_update(m->g.host, hyper_density, &target, x,
                   hyper_density(x, &target), m->g.width + target.index, tune);
  }
}
