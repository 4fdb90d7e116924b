/* A sweep moves each camp's items with people free to change camps. It then
 * deals the people out, and draws the shares and hyperparameters. */
#include "mallows/camps.h"

#include <math.h>

#include "mallows/mixture_moves.h"
#include "mallows/weights.h"
#include "ranks/orders.h"

/* Beyond LARGE_CAMP people, drawn thetas would stop the order from moving. */
enum { LARGE_CAMP = 300, PERIOD = 4 };

static void record(const mixture *m, size_t draw, size_t draws,
                   const camps_draws *out) {
  const size_t n = m->g.n;
  for (size_t k = 0; k < (size_t)m->n_camps; k++) {
    for (size_t item = 0; item < n; item++)
      out->place[draw + draws * (item + n * k)] =
          m->camps[k].state.place[item] + 1;
    out->share[draw + draws * k] = m->camps[k].share;
  }
  out->hyper[draw] = exp(m->g.now.hyper[HYPER_MEAN]);
  out->hyper[draw + draws] = group_shape(m->model, m->g.now.hyper);
  out->log_lik[draw] = m->log_lik;
}

void camps_search(judgr_host *host, const group_model *model, int n_camps,
                  int tries, const camps_draws *out) {
  mixture m = mixture_new(host, model, n_camps);
  mixture_point best = mixture_point_new(&m);
  double top = -INFINITY;
  for (int attempt = 0; attempt < tries; attempt++) {
    if (summit_climb(&m, attempt > 0 ? &best : NULL) > top || attempt == 0) {
      top = m.log_lik;
      mixture_note(&m, &best);
    }
    record(&m, attempt, tries, out);
  }
}

/* A long list is cheaper to sweep given its camp's members and their thetas. */
static void sweep_members(mixture *m, int k, sweeper *s) {
  group *g = mixture_enter(m, k);
  const anchor none = {NULL, 0};
  double size = 0;
  for (int person = 0; person < m->n_people; person++)
    size += m->camps[k].count[person];
  if (size <= LARGE_CAMP) {
    weights_draw(g);
    sweeper_load(s, g);
    sweep_weighted(s, g, none);
    group_set_order(g, s->order);
  }
}

/* The camps take turns at the moves that visit everyone many times. Short
 * lists' orders are the slowest part to mix, so they get twice the turns of the
 * rest. */
static void sweep(mixture *m, sweeper *s, size_t done, int tune) {
  const int is_short = m->g.n <= SHORT_LIST;
  const int turn = (int)(done / (is_short ? 1 : PERIOD) % (size_t)m->n_camps);
  for (int k = 0; k < m->n_camps; k++) {
    if (is_short || (k == turn && done % PERIOD == 0))
      mixture_swap_neighbours(m, k, 0);
  }
  if (is_short || done % PERIOD == 2)
    mixture_move_item(m, turn, random_index(m->g.host, m->g.n), 0);
  if (is_short && done % 2 == 1)
    return;
  mixture_deal(m, 0);
  for (int k = 0; !is_short && k < m->n_camps; k++)
    sweep_members(m, k, s);
  mixture_update_hyper(m, tune);
  mixture_measure(m);
}

void camps_run(judgr_host *host, const group_model *model, int n_camps,
               const summit_list *summits, const mixture_point *start,
               const chain_settings *settings, const camps_draws *out) {
  mixture m = mixture_new(host, model, n_camps);
  sweeper s = sweeper_new(&m.g);
  mixture_point back = mixture_point_new(&m), trial = mixture_point_new(&m);
  const size_t warmup = settings->warmup, thin = settings->thin;
  const size_t sweeps = warmup + thin * settings->draws;
  mixture_go(&m, start);
  for (size_t done = 0; done < sweeps; done++) {
    if (chain_resamples(settings, done)) {
      responses_resample(host, &model->data, m.count);
      mixture_recount(&m);
      summit_highest(&m, summits, &back);
    }
    if (!settings->resample)
      summit_jump(&m, summits, &back, &trial);
    sweep(&m, &s, done, done < warmup);
    if (done >= warmup && (done - warmup + 1) % thin == 0)
      record(&m, (done - warmup) / thin, settings->draws, out);
    chain_report(&settings->progress, done, sweeps);
  }
}
