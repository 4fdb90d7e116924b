/* A sweep moves every item given the thetas, which is cheap. Every few sweeps
 * come the costlier updates, in which the thetas are integrated out; those end
 * with a fresh draw of the thetas. */
#include "mallows/chain.h"

#include <math.h>

#include "mallows/jump.h"
#include "mallows/weights.h"
#include "ranks/orders.h"

/* Up to FEW_PEOPLE, the order and the thetas depend so much on each other that
 * all updates are made on every sweep, rather than on every PERIOD-th. With
 * a shared theta they cost little, and are made on every second. */
enum { FEW_PEOPLE = 10, PERIOD = 4, SLICE_PERIOD = 6, SETTLING_ROUNDS = 8 };

/* Which updates a group's order gets. That is fixed before any draw is kept. */
typedef struct {
  int held;
  int weighted;   /* sweeps given the thetas */
  int integrated; /* moves with the thetas integrated out */
  double block; /* if above 0, sweeps are proposed, this many items at a time */
  sweeper sweeper;
  peak_list peaks;
  hyper_guess guess;
} group_plan;

typedef struct {
  joint j;
  group_plan plan[2];
  int period;
  size_t refreshes;
  int *order; /* [n] scratch */
} chain;

/* Answers that count for part of a person are still several answers. */
static int is_few(const group *g) {
  return fmax(g->people, g->model->data.n_people) <= FEW_PEOPLE;
}

static int has_whole_counts(const responses *data) {
  for (int person = 0; person < data->n_people; person++) {
    if (data->count[person] != floor(data->count[person]))
      return 0;
  }
  return 1;
}

/* From a random order to the slopes of a peak, by sweeps at the mean thetas. */
static void settle(chain *c, int which) {
  group *g = c->j.group + which;
  group_plan *plan = c->plan + which;
  const anchor none = {NULL, 0};
  const double centre[] = {g->model->prior[HYPER_MEAN].centre,
                           g->model->prior[HYPER_SHAPE].centre};
  double hold = 0;
  group_set_hyper(g, centre);
  order_random(g->host, c->order, g->n);
  group_set_order(g, c->order);
  for (int round = 0; round < SETTLING_ROUNDS; round++) {
    if (!g->model->shared)
      hold = weights_expect(g);
    sweeper_load(&plan->sweeper, g);
    sweep_weighted(&plan->sweeper, g, none);
    group_set_order(g, plan->sweeper.order);
    joint_update_hyper(&c->j, which, 1, 1);
  }
  if (!g->model->shared && !has_whole_counts(&g->model->data)) {
    plan->block = g->n;
    return;
  }
  /* In a large crowd, drawn thetas fit the present order so well that it cannot
   * move; and a theta for each of a large count of people costs too much. */
  const double answers = g->model->data.n_people;
  plan->weighted = g->model->shared || g->people < 1000 ||
                   (hold < 20 && g->people < 20 * answers);
  plan->integrated = !plan->weighted || hold > 0.5;
}

static void resume(chain *c, int which, const chain_settings *settings) {
  const double *values = settings->start_hyper;
  group *g = c->j.group + which;
  double hyper[N_HYPERS];
  group_read_hyper(g->model, values + (size_t)N_HYPERS * which, hyper);
  group_set_hyper(g, hyper);
  group_set_order(g, settings->start[which]);
  if (which == PRIOR_GROUP)
    c->j.theta_star = values[2 * (size_t)N_HYPERS];
}

static chain chain_new(judgr_host *host, const joint_model *model,
                       const chain_settings *settings) {
  const int *const *held = settings->held;
  chain c = {.j = joint_new(host, model), .period = PERIOD};
  c.order = host_ints(host, c.j.n);
  for (int which = 0; which < model->n_groups; which++) {
    group *g = c.j.group + which;
    group_plan *plan = c.plan + which;
    plan->sweeper = sweeper_new(g);
    plan->held = held[which] != NULL;
    if (plan->held) {
      group_set_order(g, held[which]);
    } else {
      plan->peaks = peaks_find(&c.j, which);
      settle(&c, which);
    }
    if (settings->start[which])
      resume(&c, which, settings);
    if (plan->held || is_few(g))
      c.period = 1;
    else if (g->model->shared && c.period > 2)
      c.period = 2;
    sweeper_load(&plan->sweeper, g);
  }
  return c;
}

static void jump(chain *c, int which) {
  const group_plan *plan = c->plan + which;
  const int linked = c->j.model->n_groups > 1 && !c->plan[1 - which].held;
  if (plan->peaks.size > 1)
    jump_between_peaks(&c->j, which, &plan->peaks,
                       linked && c->j.host->uniform() < 0.5, c->order);
  if (!plan->held && is_few(c->j.group + which))
    jump_to_person(&c->j, which, c->order);
}

/* As many items as cost about what the other updates do, and at least one. */
static void move_integrated(chain *c, int which) {
  group *g = c->j.group + which;
  group_plan *plan = c->plan + which;
  const anchor pull = joint_anchor(&c->j, which);
  const double affordable = 2e4 / ((double)g->n * g->model->data.n_people);
  const int items = plan->weighted ? 1 : (int)fmax(1, fmin(affordable, g->n));
  for (int k = 0; k < items; k++)
    sweep_item(&plan->sweeper, g, pull);
  sweep_neighbours(g, pull);
}

/* Slice sampling, which needs no good guess, keeps a share of the turns. */
static void update_hyper(chain *c, int which, int tune) {
  hyper_guess *guess = &c->plan[which].guess;
  if (!tune && guess_ready(guess) && c->refreshes % SLICE_PERIOD > 0)
    joint_guess_hyper(&c->j, which, guess);
  else
    joint_update_hyper(&c->j, which, 0, tune);
  if (tune && !is_few(c->j.group + which) && c->refreshes > 5)
    guess_learn(guess, c->j.group[which].now.hyper);
}

static void refresh(chain *c, int tune) {
  joint *j = &c->j;
  c->refreshes++;
  const int groups = j->model->n_groups;
  for (int which = 0; which < groups; which++)
    group_set_order(j->group + which, c->plan[which].sweeper.order);
  for (int which = 0; which < groups; which++) {
    update_hyper(c, which, tune);
    jump(c, which);
    if (c->plan[which].integrated)
      move_integrated(c, which);
  }
  if (groups > 1) {
    joint_update_theta_star(j, tune);
    if (j->theta_star > 1.5 && !c->plan[0].held && !c->plan[1].held)
      sweep_together(j->group + WITNESSES, j->group + PRIOR_GROUP);
  }
  for (int which = 0; which < groups; which++) {
    group *g = j->group + which;
    sweeper_load(&c->plan[which].sweeper, g);
    if (c->plan[which].weighted && !g->model->shared)
      weights_draw(g);
    if (c->plan[which].block > 0 && (tune || c->refreshes == 1))
      weights_expect(g);
  }
}

/* Between refreshes, each group's present order is its sweeper's. */
static void sweep(chain *c, int tune) {
  for (int which = 0; which < c->j.model->n_groups; which++) {
    anchor pull = joint_anchor(&c->j, which);
    if (pull.place)
      pull.place = c->plan[1 - which].sweeper.place;
    group_plan *plan = c->plan + which;
    if (plan->weighted)
      sweep_weighted(&plan->sweeper, c->j.group + which, pull);
    if (plan->block > 0) {
      const double accepted = sweep_proposed(&plan->sweeper, c->j.group + which,
                                             pull, (int)plan->block);
      if (tune)
        plan->block = fmax(
            1, fmin(plan->block * exp(0.3 * (accepted - 0.75)), c->j.n + 0.5));
    }
  }
}

static void record(const chain *c, size_t draw, size_t draws,
                   const chain_draws *out) {
  for (int which = 0; which < c->j.model->n_groups; which++) {
    const group *g = c->j.group + which;
    const int *place = c->plan[which].sweeper.place;
    for (size_t item = 0; item < (size_t)g->n; item++)
      out->place[which][draw + draws * item] = place[item] + 1;
    out->hyper[which][draw] = exp(g->now.hyper[HYPER_MEAN]);
    out->hyper[which][draw + draws] = group_shape(g->model, g->now.hyper);
  }
  out->theta_star[draw] = c->j.theta_star;
}

void chain_run(judgr_host *host, const joint_model *model,
               const chain_settings *settings, const chain_draws *out) {
  const responses *data = &model->group[WITNESSES].data;
  double *count = host_doubles(host, data->n_people);
  memcpy(count, data->count, (size_t)data->n_people * sizeof(double));
  joint_model own = *model;
  own.group[WITNESSES].data.count = count;
  chain c = chain_new(host, &own, settings);
  const size_t warmup = settings->warmup, thin = settings->thin;
  const size_t sweeps = warmup + thin * settings->draws;
  for (size_t done = 0; done < sweeps; done++) {
    const int resamples = chain_resamples(settings, done);
    if (resamples) {
      responses_resample(host, data, count);
      group_recount(c.j.group + WITNESSES);
    }
    if (done % c.period == 0 || resamples)
      refresh(&c, done < warmup);
    sweep(&c, done < warmup);
    if (done >= warmup && (done - warmup + 1) % thin == 0)
      record(&c, (done - warmup) / thin, settings->draws, out);
    host_tick(host, 100);
    chain_report(&settings->progress, done, sweeps);
  }
}
