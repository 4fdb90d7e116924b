#include "mallows/summits.h"

#include <math.h>

#include "mallows/mixture_moves.h"
#include "mallows/weights.h"
#include "ranks/kemeny.h"
#include "ranks/orders.h"

enum { CLIMB_ROUNDS = 12 };

/* A person, with a chance in proportion to `weight` [people]. */
static int draw_person(const mixture *m, const double *weight) {
  double left = 0;
  for (int person = 0; person < m->n_people; person++)
    left += weight[person];
  left *= m->g.host->uniform();
  int person = 0;
  for (; person + 1 < m->n_people && weight[person] < left; person++)
    left -= weight[person];
  return person;
}

/* Starts camp k at someone's answer. Half the time that is anyone whom the
 * other camps, among the first `known`, do not explain exactly. Otherwise it
 * goes by the square of their distance, as in k-means++. */
static void seed_camp(mixture *m, int k, int known) {
  group *g = mixture_enter(m, k);
  const double most = g->host->uniform() < 0.5 ? 1 : 1e9;
  for (int person = 0; person < m->n_people; person++) {
    double nearest = most;
    for (int other = 0; other < known; other++) {
      if (other != k)
        nearest = fmin(nearest, m->camps[other].state.distance[person] + 0.01);
    }
    g->weight[person] = m->count[person] * nearest * nearest;
  }
  responses_complete(g->host, &m->model->data, draw_person(m, g->weight),
                     m->order, g->scratch);
  group_set_order(g, m->order);
  for (int other = 0; other < m->n_camps; other++)
    m->camps[other].share = 1.0 / m->n_camps;
}

/* A step of the EM algorithm for the orders. Did any move? */
static int climb_expected(mixture *m) {
  int moved = 0;
  for (int k = 0; k < m->n_camps; k++) {
    group *g = mixture_enter(m, k);
    weights_expect(g);
    order_copy(m->order, g->now.order, g->n);
    moved |= kemeny_climb(g->host, g->margin, g->n, m->order) > 0;
    group_set_order(g, m->order);
  }
  return moved;
}

static int climb_directly(mixture *m) {
  int moved = 0;
  for (int k = 0; k < m->n_camps; k++) {
    if (m->g.n > SHORT_LIST)
      moved |= mixture_swap_neighbours(m, k, 1);
    for (int item = 0; m->g.n <= SHORT_LIST && item < m->g.n; item++)
      moved |= mixture_move_item(m, k, item, 1);
  }
  return moved;
}

/* EM takes long strides, but stops where a camp's members hold its order. */
static void climb(mixture *m, int (*step)(mixture *)) {
  for (int round = 0, moved = 1; (moved || round < 2) && round < CLIMB_ROUNDS;
       round++) {
    mixture_deal(m, 1);
    mixture_update_hyper(m, 1);
    mixture_measure(m);
    moved = step(m);
    mixture_measure(m);
  }
}

double summit_climb(mixture *m, const mixture_point *best) {
  const judgr_host *host = m->g.host;
  if (best) {
    mixture_go(m, best);
    for (int left = 1 + (host->uniform() < 1.0 / 3); left > 0; left--)
      seed_camp(m, random_index(host, m->n_camps), m->n_camps);
  } else {
    for (int k = 0; k < m->n_camps; k++)
      seed_camp(m, k, k);
  }
  mixture_measure(m);
  if (m->g.n > SHORT_LIST)
    climb(m, climb_expected);
  climb(m, climb_directly);
  return m->log_lik;
}

/* Writes which of the summit's camps has each camp's order to `match`. Where
 * two have the same order there is no one way back, so that is no match. */
static int stands_at(const mixture *m, const mixture_point *summit,
                     int *match) {
  const size_t n = m->g.n;
  int taken[MOST_CAMPS] = {0};
  for (int k = 0; k < m->n_camps; k++) {
    int found = 0;
    for (int own = 0; own < m->n_camps; own++) {
      if (memcmp(m->camps[k].state.order, summit->orders + own * n,
                 n * sizeof(int)) == 0) {
        match[k] = own;
        found++;
      }
    }
    if (found != 1 || taken[match[k]]++)
      return 0;
  }
  return 1;
}

/* In the logarithms of the shares, which is where a jump shifts them. */
static double log_posterior(const mixture *m) {
  double total = m->log_lik + group_log_prior(m->model, m->g.now.hyper);
  for (int k = 0; k < m->n_camps; k++)
    total += log(m->camps[k].share);
  return total;
}

/* The point that stands to `to` as the mixture stands to `from`. */
static void shift_point(const mixture *m, const mixture_point *from,
                        const mixture_point *to, const int *match,
                        mixture_point *point) {
  const size_t n = m->g.n;
  double total = 0;
  for (int k = 0; k < m->n_camps; k++) {
    order_copy(point->orders + k * n, to->orders + match[k] * n, m->g.n);
    total += point->share[k] =
        m->camps[k].share * to->share[match[k]] / from->share[match[k]];
  }
  for (int k = 0; k < m->n_camps; k++)
    point->share[k] /= total;
  for (int k = 0; k < N_HYPERS; k++)
    point->hyper[k] = m->g.now.hyper[k] + (to->hyper[k] - from->hyper[k]);
}

void summit_jump(mixture *m, const summit_list *list, mixture_point *back,
                 mixture_point *trial) {
  const judgr_host *host = m->g.host;
  int from = 0, match[MOST_CAMPS] = {0};
  while (from < list->size && !stands_at(m, list->summit + from, match))
    from++;
  if (from == list->size || list->size < 2)
    return;
  const int to = (from + 1 + random_index(host, list->size - 1)) % list->size;
  shift_point(m, list->summit + from, list->summit + to, match, trial);
  if (!isfinite(group_log_prior(m->model, trial->hyper)))
    return;
  const double current = log_posterior(m);
  mixture_note(m, back);
  mixture_go(m, trial);
  if (!stands_at(m, list->summit + to, match) ||
      !(log(host->uniform()) < log_posterior(m) - current))
    mixture_go(m, back);
}

void summit_highest(mixture *m, const summit_list *list, mixture_point *back) {
  const mixture_point *highest = back;
  double top = mixture_measure(m);
  mixture_note(m, back);
  for (int k = 0; k < list->size; k++) {
    mixture_go(m, list->summit + k);
    if (m->log_lik > top) {
      top = m->log_lik;
      highest = list->summit + k;
    }
  }
  mixture_go(m, highest);
}
