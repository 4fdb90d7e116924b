#include <limits.h>

#include "mallows/camps.h"
#include "mallows/chain.h"
#include "mallows/people.h"
#include "r_ranks.h"

/* most_nodes in R/mallows-model.R, times the refinement for summaries. */
enum { MOST_NODES = 25000 };

static hyperprior r_hyperprior(SEXP x) {
  const double *value = r_doubles(x, 4);
  const hyperprior prior = {value[0], value[1], value[2], value[3]};
  return prior;
}

static group_model r_group(SEXP model, SEXP answers) {
  group_model group;
  SEXP nodes = r_field(model, "nodes");
  group.data = r_responses(answers);
  group.pattern = r_ints(r_field(answers, "pattern"), group.data.n_people, 0,
                         group.data.n_people - 1);
  group.nodes.size = r_int(r_field(nodes, "size"), 2, MOST_NODES);
  group.nodes.first = r_double(r_field(nodes, "first"));
  group.nodes.step = r_double(r_field(nodes, "step"));
  group.shared = r_int(r_field(model, "shared"), 0, 1);
  group.prior[HYPER_MEAN] = r_hyperprior(r_field(model, "mean"));
  group.prior[HYPER_SHAPE] = r_hyperprior(r_field(model, "shape"));
  group.rate = r_double(r_field(model, "rate"));
  return group;
}

static joint_model r_joint(SEXP model, SEXP witnesses, SEXP prior) {
  joint_model joint = {.n_groups = Rf_isNull(prior) ? 1 : 2};
  joint.group[WITNESSES] = r_group(model, witnesses);
  if (joint.n_groups == 1)
    return joint;
  joint.group[PRIOR_GROUP] = r_group(model, prior);
  joint.link = r_hyperprior(r_field(model, "link"));
  joint.theta_star = r_double(r_field(model, "theta_star"));
  if (joint.group[0].data.n_items != joint.group[1].data.n_items)
    Rf_error("judgr's C code expected two groups with the same items");
  return joint;
}

/* NULL, or the one order whose places are given. */
static const int *r_held(const judgr_host *host, SEXP places, int n) {
  int size = 0;
  const int *order =
      Rf_isNull(places) ? NULL : r_orders(host, places, n, &size);
  return size > 0 ? order : NULL;
}

/* Calls an R function with the share, which may draw random numbers itself. */
static void report_to_r(void *function, double share) {
  PutRNGstate();
  SEXP call = PROTECT(Rf_lang2((SEXP)function, PROTECT(Rf_ScalarReal(share))));
  Rf_eval(call, R_GlobalEnv);
  UNPROTECT(2);
  GetRNGstate();
}

/* `sweeps` has a function to `report` to, or NULL. */
static chain_settings r_sweeps(SEXP sweeps) {
  SEXP report = r_field(sweeps, "report");
  const chain_settings settings = {
      .warmup = r_int(r_field(sweeps, "warmup"), 0, INT_MAX),
      .draws = r_int(r_field(sweeps, "draws"), 1, INT_MAX),
      .thin = r_int(r_field(sweeps, "thin"), 1, INT_MAX),
      .resample = r_int(r_field(sweeps, "resample"), 0, 1),
      .progress = {Rf_isFunction(report) ? report_to_r : NULL, report}};
  return settings;
}

/* `held` and `start` are lists of each group's places, or of NULL. */
SEXP judgr_mallows_chain(SEXP model, SEXP witnesses, SEXP prior, SEXP sweeps,
                         SEXP held, SEXP start) {
  judgr_host host = r_host();
  const joint_model joint = r_joint(model, witnesses, prior);
  const int n = joint.group[WITNESSES].data.n_items;
  chain_settings settings = r_sweeps(sweeps);
  const char *groups[] = {"witnesses", "prior"};
  for (int which = 0; which < 2; which++) {
    settings.held[which] = r_held(&host, r_field(held, groups[which]), n);
    settings.start[which] = r_held(&host, r_field(start, groups[which]), n);
    if (settings.start[which])
      settings.start_hyper =
          r_doubles(r_field(start, "hyper"), 2 * N_HYPERS + 1);
  }
  const R_xlen_t draws = settings.draws;
  const char *names[] = {"position",    "prior_position", "hyper",
                         "prior_hyper", "theta_star",     ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  chain_draws kept = {.theta_star = r_new_doubles(out, 4, draws)};
  for (int which = 0; which < joint.n_groups; which++) {
    kept.place[which] = r_new_ints(out, which, draws * n);
    kept.hyper[which] = r_new_doubles(out, 2 + which, draws * N_HYPERS);
  }
  GetRNGstate();
  chain_run(&host, &joint, &settings, &kept);
  PutRNGstate();
  UNPROTECT(1);
  return out;
}

/* `places` is [n x draws] and `hyper` is [draws x 2]. */
static group_draws r_draws(const judgr_host *host, const group_model *model,
                           SEXP places, SEXP hyper) {
  int size;
  const int *order = r_orders(host, places, model->data.n_items, &size);
  const group_draws draws = {size, order,
                             r_doubles(hyper, (R_xlen_t)size * N_HYPERS)};
  return draws;
}

static group_model r_individuals(SEXP model, SEXP answers) {
  const group_model spec = r_group(model, answers);
  if (spec.shared)
    Rf_error("judgr's C code expected individual thetas");
  return spec;
}

SEXP judgr_mallows_abilities(SEXP model, SEXP answers, SEXP places, SEXP hyper,
                             SEXP tail) {
  judgr_host host = r_host();
  const group_model spec = r_individuals(model, answers);
  const group_draws draws = r_draws(&host, &spec, places, hyper);
  group g = group_new(&host, &spec);
  SEXP out = PROTECT(Rf_allocMatrix(REALSXP, spec.data.n_people, 3));
  people_summarise(&g, &draws, r_double(tail), REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP judgr_mallows_thetas(SEXP model, SEXP answers, SEXP places, SEXP hyper) {
  judgr_host host = r_host();
  const group_model spec = r_individuals(model, answers);
  const group_draws draws = r_draws(&host, &spec, places, hyper);
  group g = group_new(&host, &spec);
  SEXP out =
      PROTECT(Rf_allocMatrix(REALSXP, (int)draws.size, spec.data.n_people));
  GetRNGstate();
  people_draw(&g, &draws, REAL(out));
  PutRNGstate();
  UNPROTECT(1);
  return out;
}

/* A matrix [rows of hyper x columns of places]. */
SEXP judgr_mallows_log_lik(SEXP model, SEXP answers, SEXP places, SEXP hyper) {
  judgr_host host = r_host();
  const group_model spec = r_group(model, answers);
  const int size = Rf_length(hyper) / N_HYPERS;
  const group_draws draws = {size, NULL,
                             r_doubles(hyper, (R_xlen_t)size * N_HYPERS)};
  int n_orders;
  const int *orders = r_orders(&host, places, spec.data.n_items, &n_orders);
  group g = group_new(&host, &spec);
  SEXP out = PROTECT(Rf_allocMatrix(REALSXP, size, n_orders));
  people_log_lik(&g, &draws, orders, n_orders, REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP judgr_mallows_each_log_lik(SEXP model, SEXP answers, SEXP places,
                                SEXP hyper) {
  judgr_host host = r_host();
  const group_model spec = r_group(model, answers);
  const group_draws draws = r_draws(&host, &spec, places, hyper);
  group g = group_new(&host, &spec);
  SEXP out =
      PROTECT(Rf_allocMatrix(REALSXP, (int)draws.size, spec.data.n_people));
  people_each_log_lik(&g, &draws, REAL(out));
  UNPROTECT(1);
  return out;
}

/* A matrix of places by items, for each draw in turn. */
SEXP judgr_mallows_moved_log_lik(SEXP model, SEXP answers, SEXP places,
                                 SEXP hyper) {
  judgr_host host = r_host();
  const group_model spec = r_group(model, answers);
  const group_draws draws = r_draws(&host, &spec, places, hyper);
  group g = group_new(&host, &spec);
  SEXP out = PROTECT(Rf_alloc3DArray(REALSXP, g.n, g.n, (int)draws.size));
  for (size_t draw = 0; draw < draws.size; draw++)
    people_moved_log_lik(&g, &draws, draw, REAL(out) + draw * g.n * g.n);
  UNPROTECT(1);
  return out;
}

/* An unprotected list, into which `kept` points. */
static SEXP r_camps_draws(R_xlen_t draws, int n, int n_camps,
                          camps_draws *kept) {
  const char *names[] = {"position", "hyper", "share", "log_lik", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  kept->place = r_new_ints(out, 0, draws * n * n_camps);
  kept->hyper = r_new_doubles(out, 1, draws * N_HYPERS);
  kept->share = r_new_doubles(out, 2, draws * n_camps);
  kept->log_lik = r_new_doubles(out, 3, draws);
  UNPROTECT(1);
  return out;
}

SEXP judgr_mallows_summits(SEXP model, SEXP answers, SEXP n_camps, SEXP tries) {
  judgr_host host = r_host();
  const group_model spec = r_individuals(model, answers);
  const int size = r_int(n_camps, 1, MOST_CAMPS),
            attempts = r_int(tries, 1, INT_MAX);
  camps_draws kept;
  SEXP out = PROTECT(r_camps_draws(attempts, spec.data.n_items, size, &kept));
  GetRNGstate();
  camps_search(&host, &spec, size, attempts, &kept);
  PutRNGstate();
  UNPROTECT(1);
  return out;
}

/* Draws of a mixture, with a column for each in `position`, `hyper` and
 * `share`. */
static summit_list r_summits(const judgr_host *host, const group_model *model,
                             SEXP list, int n_camps) {
  const size_t n = model->data.n_items;
  int size;
  int *orders = r_orders(host, r_field(list, "position"), (int)n, &size);
  size /= n_camps;
  const double *hyper =
      r_doubles(r_field(list, "hyper"), (R_xlen_t)size * N_HYPERS);
  const double *share =
      r_doubles(r_field(list, "share"), (R_xlen_t)size * n_camps);
  mixture_point *point = host_alloc(host, size, sizeof *point);
  for (size_t row = 0; row < (size_t)size; row++) {
    point[row].orders = orders + row * n_camps * n;
    for (int k = 0; k < n_camps; k++)
      point[row].share[k] = share[row * n_camps + k];
    group_read_hyper(model, hyper + row * N_HYPERS, point[row].hyper);
  }
  return (summit_list){size, point};
}

/* The chain starts at summit number `start`, from 1. */
SEXP judgr_mallows_camps(SEXP model, SEXP answers, SEXP sweeps, SEXP n_camps,
                         SEXP summits, SEXP start) {
  judgr_host host = r_host();
  const group_model spec = r_individuals(model, answers);
  const chain_settings settings = r_sweeps(sweeps);
  const int size = r_int(n_camps, 1, MOST_CAMPS);
  const summit_list list = r_summits(&host, &spec, summits, size);
  const mixture_point *first = list.summit + r_int(start, 1, list.size) - 1;
  camps_draws kept;
  SEXP out =
      PROTECT(r_camps_draws(settings.draws, spec.data.n_items, size, &kept));
  GetRNGstate();
  camps_run(&host, &spec, size, &list, first, &settings, &kept);
  PutRNGstate();
  UNPROTECT(1);
  return out;
}

/* A new distance for each element of `people`, from 1, at its `theta`. */
SEXP judgr_mallows_replicate(SEXP answers, SEXP people, SEXP theta) {
  judgr_host host = r_host();
  const responses data = r_responses(answers);
  const R_xlen_t size = Rf_xlength(people);
  const int *person = r_ints(people, size, 1, data.n_people);
  const double *value = r_doubles(theta, size);
  int *scratch = host_ints(&host, 3 * (size_t)data.n_items + 1);
  SEXP out = PROTECT(Rf_allocVector(INTSXP, size));
  int *distance = INTEGER(out);
  GetRNGstate();
  for (R_xlen_t k = 0; k < size; k++)
    distance[k] =
        people_replicate(&host, &data, person[k] - 1, value[k], scratch);
  PutRNGstate();
  UNPROTECT(1);
  return out;
}
