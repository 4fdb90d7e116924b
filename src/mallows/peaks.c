#include "mallows/peaks.h"

#include <math.h>

#include "mallows/weights.h"
#include "ranks/kemeny.h"
#include "ranks/orders.h"

enum { CANDIDATES = 12, MOST_ROUNDS = 10 };

/* A person, with a chance in proportion to their count. */
static int random_person(const group *g) {
  const responses *data = &g->model->data;
  double left = g->host->uniform() * g->people;
  int person = 0;
  for (; person + 1 < data->n_people && data->count[person] < left; person++)
    left -= data->count[person];
  return person;
}

/* Of a few people, the one whom the peaks so far explain worst. */
static int next_start(const group *g, const peak_list *peaks, int *used,
                      int n_used) {
  const responses *data = &g->model->data;
  int best = -1;
  double farthest = -1;
  for (int tries = 0; tries < CANDIDATES; tries++) {
    const int person = random_person(g);
    const double pairs = responses_pairs(data, person);
    double nearest = 1;
    for (int k = 0; k < peaks->size; k++) {
      const int distance = responses_distance(data, person, peaks->place[k]);
      nearest = fmin(nearest, distance / fmax(pairs, 1));
      host_tick(g->host, pairs);
    }
    for (int k = 0; k < n_used; k++)
      nearest = used[k] == person ? -1 : nearest;
    if (nearest > farthest) {
      farthest = nearest;
      best = person;
    }
  }
  return used[n_used] = best;
}

/* Swaps neighbours wherever that gains, with the thetas integrated out, and
 * says whether any did. Mean thetas favour the order that they came from. */
static int improve_neighbours(group *g) {
  double current = group_log_lik(g);
  int moved = 0;
  for (int k = 0; k + 1 < g->n; k++) {
    group_swap(g, k);
    const double trial = group_log_lik(g);
    if (trial > current + 1e-9) {
      current = trial;
      moved = 1;
    } else {
      group_swap(g, k);
    }
  }
  return moved;
}

static void climb(joint *j, int which, int *order) {
  group *g = j->group + which;
  const size_t bytes = (size_t)g->n * sizeof(int);
  group_set_order(g, order);
  for (int round = 0, moved = 1; moved && round < MOST_ROUNDS; round++) {
    joint_update_hyper(j, which, 1, 0);
    const double hold = g->model->shared ? 0 : weights_expect(g);
    kemeny_climb(g->host, g->margin, g->n, order);
    moved = memcmp(order, g->now.order, bytes) != 0;
    group_set_order(g, order);
    if (!moved && hold > 1)
      moved = improve_neighbours(g);
    order_copy(order, g->now.order, g->n);
  }
  for (int round = 0; round < 3; round++)
    joint_update_hyper(j, which, 1, 0);
}

peak_list peaks_find(joint *j, int which) {
  group *g = j->group + which;
  const size_t bytes = (size_t)g->n * sizeof(int);
  const double centre[] = {g->model->prior[HYPER_MEAN].centre,
                           g->model->prior[HYPER_SHAPE].centre};
  peak_list peaks = {.size = 0};
  int used[MOST_PEAKS];
  for (int start = 0; start < MOST_PEAKS; start++) {
    const int person = next_start(g, &peaks, used, start);
    if (person < 0)
      break;
    int *order = host_ints(g->host, g->n), fresh = 1;
    responses_complete(g->host, &g->model->data, person, order, g->scratch);
    group_set_hyper(g, centre);
    climb(j, which, order);
    for (int k = 0; k < peaks.size; k++)
      fresh &= memcmp(order, peaks.order[k], bytes) != 0;
    if (!fresh)
      continue;
    peaks.order[peaks.size] = order;
    peaks.place[peaks.size] = host_ints(g->host, g->n);
    order_invert(order, g->n, peaks.place[peaks.size]);
    memcpy(peaks.hyper[peaks.size++], g->now.hyper, sizeof g->now.hyper);
  }
  return peaks;
}
