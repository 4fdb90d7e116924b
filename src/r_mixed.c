#include <limits.h>

#include "mixed/factors.h"
#include "mixed/information.h"
#include "mixed/mixer.h"
#include "mixed/search.h"
#include "mixed/shuffled.h"
#include "mixed/site.h"
#include "mixed/uncertainty.h"
#include "mixed/units.h"
#include "r_network.h"

static void copy_out(SEXP list, R_xlen_t i, const double *values, size_t n) {
  double *out = r_new_doubles(list, i, (R_xlen_t)n);
  for (size_t k = 0; k < n; k++)
    out[k] = values[k];
}

static SEXP new_list(SEXP list, R_xlen_t i, const char **names) {
  return SET_VECTOR_ELT(list, i, Rf_mkNamed(VECSXP, names));
}

static search_control r_control(SEXP list, R_xlen_t n) {
  const search_control control = {
      field_doubles(list, "lower", n),
      field_doubles(list, "upper", n),
      field_doubles(list, "offset", n),
      field_ints(list, "sign", n, -1, 1),
      r_double(r_field(list, "gain")),
      r_double(r_field(list, "movement")),
      r_double(r_field(list, "change")),
      field_int(list, "rounds", 1, 10000000),
      field_length(list, "information") > 0
          ? field_doubles(list, "information", n * n)
          : NULL,
      field_int(list, "memory", 0, MOST_MEMORY)};
  return control;
}

static void write_search(SEXP result, const mixed_model *model,
                         const search_result *found) {
  const char *names[] = {"deviance", "converged",   "rounds",
                         "gain",     "trace",       "parameters",
                         "gradient", "information", ""};
  SEXP list = new_list(result, 0, names);
  *r_new_doubles(list, 0, 1) = found->n_trace > 0 ? model->deviance : R_PosInf;
  *r_new_ints(list, 1, 1) = found->converged;
  *r_new_ints(list, 2, 1) = found->n_rounds;
  *r_new_doubles(list, 3, 1) = found->gain;
  copy_out(list, 4, found->trace, (size_t)found->n_trace);
  copy_out(list, 5, model->network.parameters, model->network.n_parameters);
  copy_out(list, 6, model->gradient, model->n_free);
  copy_out(list, 7, found->information, model->n_free * model->n_free);
}

static void write_sites(SEXP result, const mixed_model *model) {
  const char *names[] = {"ratings", "products", "noise", "strength",
                         "bridges", "mean",     ""};
  SEXP list = new_list(result, 1, names);
  for (int kind = 0; kind < N_SITE_KINDS; kind++)
    copy_out(list, kind, model->sites[kind].now, model->sites[kind].n);
  copy_out(list, N_SITE_KINDS, model->mean, model->network.n_nodes);
}

static void write_factor(SEXP result, R_xlen_t i, const people_factor *factor,
                         size_t people) {
  const char *names[] = {"prior", "gain", "evidence", ""};
  SEXP list = new_list(result, i, names);
  *r_new_doubles(list, 0, 1) = factor->prior;
  *r_new_doubles(list, 1, 1) = factor->gain;
  copy_out(list, 2, factor->evidence, people);
}

/* For a question, the mean and variance are those of its sum. For a rating they
 * are those of its latent value. */
static void write_nodes(SEXP result, const mixed_model *model) {
  const mixed_network *network = &model->network;
  const mixed_solver *solver = &model->solver;
  const char *names[] = {"mean",      "variance",      "score",
                         "curvature", "left_out_mean", "left_out_variance",
                         ""};
  SEXP list = new_list(result, 4, names);
  const size_t n = network->n_nodes;
  double *mean = r_new_doubles(list, 0, (R_xlen_t)n),
         *variance = r_new_doubles(list, 1, (R_xlen_t)n);
  for (size_t i = 0; i < n; i++) {
    const double added = network->added[i];
    if (isnan(network->value[i]) || network->place[i] == PLACE_OFF) {
      mean[i] = model->mean[i];
      variance[i] = solver->variance[i];
    } else if (isinf(network->base[i])) {
      mean[i] = network->value[i] - model->residual[i];
      variance[i] = solver->of_sum[i];
    } else {
      mean[i] =
          network->value[i] - network->offset[i] - added * model->score[i];
      variance[i] = added * (1 - added * solver->curvature[i]);
    }
  }
  copy_out(list, 2, model->score, n);
  copy_out(list, 3, solver->curvature, n);
  mean = r_new_doubles(list, 4, (R_xlen_t)network->pull.n_trials);
  variance = r_new_doubles(list, 5, (R_xlen_t)network->pull.n_trials);
  for (size_t t = 0; t < network->pull.n_trials; t++) {
    const rating_cavity cavity = rating_cavity_of(model, t);
    mean[t] = cavity.mean;
    variance[t] = cavity.variance;
  }
}

/* The units' curvatures, and how each of their `members` moves the fixed
 * effects. */
static void write_units(SEXP result, mixed_model *model, SEXP wanted,
                        const double *with) {
  const R_xlen_t n = field_length(wanted, "sizes");
  const int *sizes = field_ints(wanted, "sizes", n, 1, 10000);
  int *first = host_ints(model->host, (size_t)n + 1);
  R_xlen_t members = 0, squares = 0;
  for (R_xlen_t u = 0; u < n && members < INT_MAX / 2; u++) {
    first[u + 1] = (int)(members += sizes[u]);
    squares += (R_xlen_t)sizes[u] * sizes[u];
  }
  const unit_list units = {(size_t)n, first,
                           field_ints(wanted, "members", members, 0,
                                      (int)model->network.n_nodes - 1)};
  const char *names[] = {"curvature", "moves", ""};
  SEXP list = new_list(result, 4, names);
  if (members >= INT_MAX / 2 ||
      !units_curvatures(&model->solver, &units,
                        r_new_doubles(list, 0, squares)))
    Rf_error("judgr's C code expected each unit in one block");
  size_t fixed = 0;
  uncertainty_fixed(model, &fixed);
  double *moves = r_new_doubles(list, 1, members * (R_xlen_t)fixed);
  for (size_t k = 0; k < (size_t)members; k++)
    uncertainty_moves(model, with, (size_t)units.member[k], moves + k * fixed);
}

static void write_uncertainty(SEXP result, mixed_model *model, SEXP wanted) {
  const char *names[] = {"covariance", "changes", "slopes",
                         "missed",     "units",   ""};
  SEXP list = new_list(result, 7, names);
  const R_xlen_t n = field_length(wanted, "nodes"), p = (R_xlen_t)model->n_free;
  const int *nodes =
      field_ints(wanted, "nodes", n, 0, (int)model->network.n_nodes - 1);
  size_t fixed = 0;
  uncertainty_fixed(model, &fixed);
  const R_xlen_t square = (R_xlen_t)(fixed * fixed);
  const double *with =
      uncertainty_covariance(model, r_new_doubles(list, 0, square));
  if (field_int(wanted, "changes", 0, 1))
    uncertainty_changes(model, with, r_new_doubles(list, 1, square * p));
  if (field_length(wanted, "members") > 0)
    write_units(list, model, wanted, with);
  if (field_int(wanted, "slopes", 0, 1))
    uncertainty_slopes(model, nodes, (size_t)n, r_new_doubles(list, 2, n * p));
  const int draws = field_int(wanted, "draws", 0, 10000);
  if (draws > 0)
    uncertainty_missed(model, nodes, (size_t)n, (size_t)draws,
                       r_new_doubles(list, 3, n));
}

/* Searches from where the model stands, and then finds what is `wanted`. */
SEXP judgr_mixed_fit(SEXP network, SEXP choice, SEXP control, SEXP wanted) {
  judgr_host host = r_host();
  mixed_model model;
  r_model(&host, network, choice, &model);
  const search_control settings = r_control(control, (R_xlen_t)model.n_free);
  search_result found = search_model(&model, &settings);
  const int test = field_int(wanted, "test", 0, 1);
  if (test && found.n_trace > 0)
    found.n_trace *= shuffled_slopes(&model);

  const char *names[] = {"search",      "sites",       "noise",
                         "strength",    "nodes",       "by_owner",
                         "information", "uncertainty", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  const size_t people = model.network.n_people, p = model.n_free;
  write_search(result, &model, &found);
  if (found.n_trace > 0) {
    write_sites(result, &model);
    write_factor(result, 2, &model.noise, people);
    write_factor(result, 3, &model.strength, people);
    if (field_int(wanted, "posterior", 0, 1))
      write_nodes(result, &model);
    copy_out(result, 5, model.by_owner, (people + 1) * p);
    if (field_int(wanted, "information", 0, 1))
      information_find(found.work, &model, test ? FOR_TEST : FOR_INFORMATION, 2,
                       r_new_doubles(result, 6, (R_xlen_t)(p * p)));
    if (field_length(wanted, "nodes") > 0)
      write_uncertainty(result, &model, wanted);
  }
  UNPROTECT(1);
  return result;
}

/* New values of the nodes, and each trial's parts at them. */
SEXP judgr_mixed_draw(SEXP network, SEXP choice, SEXP normals) {
  judgr_host host = r_host();
  mixed_model model;
  r_model(&host, network, choice, &model);
  const R_xlen_t n = (R_xlen_t)model.network.pull.n_trials;
  const char *names[] = {"impression", "baseline", "error", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  double *impression = r_new_doubles(result, 0, n),
         *baseline = r_new_doubles(result, 1, n),
         *error = r_new_doubles(result, 2, n);
  if (!model_hold(&model))
    Rf_error("judgr's C code expected rising cuts");
  network_draw(&model.network,
               r_doubles(normals, (R_xlen_t)model.network.n_nodes), model.mean);
  for (size_t t = 0; t < (size_t)n; t++) {
    const trial_parts parts = network_trial(&model.network, t, model.mean, 1);
    error[t] = model.mean[network_first_trial(&model.network) + t];
    impression[t] = parts.impression;
    baseline[t] = error[t] - parts.shown;
  }
  UNPROTECT(1);
  return result;
}

static factor_side r_side(SEXP result, R_xlen_t i, SEXP index, SEXP size,
                          R_xlen_t cells) {
  const char *names[] = {"mean", "variance", ""};
  SEXP list = new_list(result, i, names);
  const int n = r_int(size, 1, INT_MAX);
  const factor_side side = {(size_t)n, r_ints(index, cells, 1, n),
                            r_new_doubles(list, 0, n),
                            r_new_doubles(list, 1, n)};
  return side;
}

SEXP judgr_mixed_factor(SEXP cells) {
  const R_xlen_t n = field_length(cells, "value");
  const factor_data data = {(size_t)n, field_doubles(cells, "value", n),
                            field_doubles(cells, "precision", n)};
  const char *names[] = {"loading", "factor", "gain", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  const factor_side people = r_side(result, 0, r_field(cells, "person"),
                                    r_field(cells, "n_people"), n),
                    stimuli = r_side(result, 1, r_field(cells, "stimulus"),
                                     r_field(cells, "n_stimuli"), n);
  judgr_host host = r_host();
  double *gain = r_new_doubles(result, 2, 1);
  *gain = factors_leading(&host, &data, &people, &stimuli);
  UNPROTECT(1);
  return result;
}
