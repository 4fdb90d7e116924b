#include "mallows/mixture_moves.h"

#include <math.h>
#include <string.h>

#include "numeric/vector.h"

/* An item goes no further once it is this far below its best place. */
static const double LOG_HOPELESS = -16;

/* Enters a camp, notes what the others give each answer, and returns the log
 * likelihood on the scale of try_swap(). */
static double begin(mixture *m, int k) {
  const camp *c = m->camps + k;
  memset(m->others, 0, (size_t)m->n_people * sizeof(double));
  for (const camp *other = m->camps; other < m->camps + m->n_camps; other++) {
    if (other != c)
      vector_add(m->n_people, other->share, other->density, m->others);
  }
  memcpy(m->total, m->others, (size_t)m->n_people * sizeof(double));
  vector_add(m->n_people, c->share, c->density, m->total);
  mixture_enter(m, k);
  return mixture_log_total(m);
}

static double swap_factor(mixture *m, int person, int distance, int vote) {
  ability_table *table = &m->g.table;
  if (vote == 0)
    return 1;
  const double before = ability_log_lik(table, person, distance);
  return exp(ability_log_lik(table, person, distance + vote) - before);
}

/* The log likelihood, up to a constant, were the items at `place` and the next
 * swapped. The densities that are `now` would become `fresh`. */
static double try_swap(mixture *m, int k, int place, const double *now,
                       double *fresh) {
  const group *g = &m->g;
  const float *a = g->pairs.level + g->now.order[place] * g->pairs.stride;
  const float *b = g->pairs.level + g->now.order[place + 1] * g->pairs.stride;
  const size_t *first = g->table.first_cell;
  const int *distance = g->now.distance;
  const double share = m->camps[k].share, *factor = m->factor;
  const double *others = m->others;
  double *total = m->total;
  for (int i = 0, people = m->n_people; i < people; i++) {
    const int vote = (a[i] < b[i]) - (a[i] > b[i]);
    const double density =
        now[i] * (factor ? factor[3 * (first[i] + distance[i]) + (1 + vote)]
                         : swap_factor(m, i, distance[i], vote));
    fresh[i] = density;
    total[i] = others[i] + share * density;
  }
  host_tick(g->host, 8.0 * m->n_people);
  return mixture_log_total(m);
}

int mixture_swap_neighbours(mixture *m, int k, int climb) {
  camp *c = m->camps + k;
  double current = begin(m, k);
  int moved = 0;
  for (int place = 0; place + 1 < m->g.n; place++) {
    const double gain = try_swap(m, k, place, c->density, m->fresh) - current;
    /* Barker's rule, which does not swap an even pair every time. */
    if (climb ? gain > 1e-9 : m->g.host->uniform() * (1 + exp(-gain)) < 1) {
      group_swap(&m->g, place);
      memcpy(c->density, m->fresh, (size_t)m->n_people * sizeof(double));
      current += gain;
      m->log_lik += gain;
      moved = 1;
    }
  }
  return moved;
}

/* The place of the swap that takes an item one step on from `place`. */
static int swap_toward(int place, int step) {
  return step > 0 ? place : place - 1;
}

/* Walks an item one way and back, and notes the log likelihood at each place in
 * `m->by_place`. Returns the last that it reached. */
static int explore(mixture *m, int k, int from, int step) {
  const double *now = m->camps[k].density;
  double top = m->by_place[from];
  int place = from;
  while (place + step >= 0 && place + step < m->g.n) {
    const double value =
        try_swap(m, k, swap_toward(place, step), now, m->fresh);
    if (!(value - top > LOG_HOPELESS))
      break;
    group_swap(&m->g, swap_toward(place, step));
    place += step;
    m->by_place[place] = value;
    top = fmax(top, value);
    now = m->fresh;
  }
  for (int back = place; back != from; back -= step)
    group_swap(&m->g, swap_toward(back, -step));
  return place;
}

int mixture_move_item(mixture *m, int k, int item, int climb) {
  double *density = m->camps[k].density;
  const int from = m->camps[k].state.place[item];
  m->by_place[from] = begin(m, k);
  const int first = explore(m, k, from, -1), last = explore(m, k, from, 1);
  /* The largest value plus Gumbel noise is a draw in proportion to exp(). */
  int to = from;
  double top = -INFINITY;
  for (int place = first; place <= last; place++) {
    const double noise =
        climb ? 1e-9 * (place == from) : -log(-log(m->g.host->uniform()));
    if (m->by_place[place] + noise > top) {
      top = m->by_place[place] + noise;
      to = place;
    }
  }
  const int step = to > from ? 1 : -1;
  for (int place = from; place != to; place += step) {
    try_swap(m, k, swap_toward(place, step), density, density);
    group_swap(&m->g, swap_toward(place, step));
  }
  m->log_lik += m->by_place[to] - m->by_place[from];
  return to != from;
}
