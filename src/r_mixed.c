#include <limits.h>
#include <math.h>
#include <string.h>

#include "mixed/maximise.h"
#include "mixed/people.h"
#include "r_series.h"

/* The model indexes by these orders, so they are checked and not assumed. */
static void check_sorted(const mixed_data *data) {
  const rating_series *series = &data->series;
  const int *person = data->cell_person, *stimulus = data->cell_stimulus;
  int sorted = 1;
  for (size_t c = 1; c < series->n_cells; c++)
    sorted &= person[c] > person[c - 1] ||
              (person[c] == person[c - 1] && stimulus[c] > stimulus[c - 1]);
  for (size_t t = 1; t < series->n_trials; t++) {
    const int now = person[series->cell[t]], last = person[series->cell[t - 1]];
    sorted &= now == last || (now > last && series->depth[t] == 0);
  }
  if (!sorted)
    Rf_error("judgr's C code expected trials and cells sorted by participant");
}

/* The model at `parameters`, whose length gives h. */
static mixed_model read_model(judgr_host *host, SEXP list, SEXP parameters,
                              int max_h) {
  const rating_series series = r_series(list);
  const R_xlen_t n_cells = (R_xlen_t)series.n_cells;
  const int n_people = r_int(r_field(list, "n_people"), 1, INT_MAX);
  const int n_stimuli = r_int(r_field(list, "n_stimuli"), 1, INT_MAX);
  const mixed_data data = {
      series,
      (size_t)n_people,
      (size_t)n_stimuli,
      r_ints(r_field(list, "cell_person"), n_cells, 0, n_people - 1),
      r_ints(r_field(list, "cell_stimulus"), n_cells, 0, n_stimuli - 1),
      r_doubles(r_field(list, "susceptibility"), n_people)};
  check_sorted(&data);

  mixed_model model = mixed_model_new(host, data, max_h);
  const int h = (Rf_length(parameters) - N_VARIANCES) / 2;
  model.h = h < 0 ? 0 : h > max_h ? max_h : h;
  const double *values = r_doubles(parameters, mixed_n_parameters(&model));
  for (int i = 0; i < mixed_n_parameters(&model); i++)
    *mixed_parameter(&model, i) = values[i];
  return model;
}

static mixed_control read_control(SEXP list) {
  const double *bounds = r_doubles(r_field(list, "bounds"), 2);
  const mixed_control control = {
      r_ints(r_field(list, "estimate"), N_VARIANCES, 0, 1), bounds[0],
      bounds[1], r_double(r_field(list, "tolerance")),
      r_int(r_field(list, "max_iterations"), 0, INT_MAX - 1)};
  return control;
}

static void copy_out(SEXP list, R_xlen_t i, const double *x, size_t n) {
  memcpy(r_new_doubles(list, i, (R_xlen_t)n), x, n * sizeof(double));
}

static SEXP describe_maximum(const mixed_maximiser *m, mixed_status status,
                             const double *trace) {
  mixed_model *model = m->fit->model;
  const char *names[] = {"parameters", "deviance",          "trace",
                         "converged",  "by_susceptibility", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  double *parameters = r_new_doubles(out, 0, mixed_n_parameters(model));
  for (int i = 0; i < mixed_n_parameters(model); i++)
    parameters[i] = *mixed_parameter(model, i);
  copy_out(out, 1, &status.deviance, 1);
  copy_out(out, 2, trace, (size_t)status.rounds + 1);
  SET_VECTOR_ELT(out, 3, Rf_ScalarLogical(status.converged));
  copy_out(out, 4, m->gradient.by_susceptibility, model->n_people);
  UNPROTECT(1);
  return out;
}

/* Variances are relative and given the parameters. The two sensitivities are
 * matrices with a column for each parameter, and then one for the mean. */
static SEXP describe_posterior(const mixed_maximiser *m) {
  const mixed_likelihood *fit = m->fit;
  const mixed_model *model = fit->model;
  const size_t n_cells = model->n_effects - model->n_people;
  const size_t n_stimuli = model->n_stimuli;
  const size_t n = (size_t)mixed_n_parameters(model);
  const char *names[] = {"mean",
                         "mean_precision",
                         "error_variance",
                         "information",
                         "level",
                         "impression",
                         "impression_variance",
                         "impression_sensitivity",
                         "stimulus",
                         "stimulus_variance",
                         "stimulus_sensitivity",
                         ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  copy_out(out, 0, &fit->mean, 1);
  copy_out(out, 1, &fit->mean_precision, 1);
  copy_out(out, 2, &fit->error_variance, 1);
  mixed_find_information(&m->information,
                         r_new_doubles(out, 3, (R_xlen_t)(n * n)));
  double *level = r_new_doubles(out, 4, (R_xlen_t)model->n_people);
  for (size_t p = 0; p < model->n_people; p++)
    level[p] =
        fit->data
            .effects[model->people[p].first_effect + model->people[p].n_cells];
  mixed_impressions(model, fit->data.effects,
                    r_new_doubles(out, 5, (R_xlen_t)n_cells));
  copy_out(out, 6, m->gradient.impression_variance, n_cells);
  double *by_cell = r_new_doubles(out, 7, (R_xlen_t)(n_cells * (n + 1)));
  copy_out(out, 8, fit->data.stimulus, n_stimuli);
  double *variance = r_new_doubles(out, 9, (R_xlen_t)n_stimuli);
  double *by_stimulus = r_new_doubles(out, 10, (R_xlen_t)(n_stimuli * (n + 1)));

  for (size_t i = 0; i < n; i++)
    mixed_find_sensitivity(&m->information, (int)i, by_cell + i * n_cells,
                           by_stimulus + i * n_stimuli);
  mixed_impressions(model, fit->unit.effects, by_cell + n * n_cells);
  for (size_t c = n * n_cells; c < (n + 1) * n_cells; c++)
    by_cell[c] = 1 - by_cell[c];
  for (size_t s = 0; s < n_stimuli; s++) {
    variance[s] = fit->stimulus_covariance[s * (n_stimuli + 1)];
    by_stimulus[n * n_stimuli + s] = 1 - fit->unit.stimulus[s];
  }
  UNPROTECT(1);
  return out;
}

/* Maximises at each of the ascending `h`, each from the maximum before.
 * Returns NULL if the likelihood cannot be evaluated at `start`. */
SEXP judgr_mixed_fit(SEXP series, SEXP h, SEXP start, SEXP settings,
                     SEXP want_posterior) {
  judgr_host host = r_host();
  const int n_h = Rf_length(h) > 0 ? Rf_length(h) : 1;
  const int *lags = r_ints(h, n_h, 0, MAX_LAGS), max_h = lags[n_h - 1];
  mixed_model model = read_model(&host, series, start, max_h);
  r_ints(h, n_h, model.h, max_h);
  const mixed_control control = read_control(settings);
  mixed_likelihood fit = mixed_likelihood_new(&model);
  if (!isfinite(mixed_evaluate(&fit)))
    return R_NilValue;

  const char *names[] = {"maxima", "posterior", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  SEXP maxima = SET_VECTOR_ELT(out, 0, Rf_allocVector(VECSXP, n_h));
  mixed_maximiser maximiser = mixed_maximiser_new(&fit, control);
  double *trace = host_doubles(&host, (size_t)control.max_rounds + 1);
  for (int j = 0; j < n_h; j++) {
    model.h = lags[j];
    const mixed_status status = mixed_maximise(&maximiser, trace);
    SET_VECTOR_ELT(maxima, j, describe_maximum(&maximiser, status, trace));
  }
  if (r_int(want_posterior, 0, 1))
    SET_VECTOR_ELT(out, 1, describe_posterior(&maximiser));
  UNPROTECT(1);
  return out;
}

/* Ratings are centred on the fitted mean. Returns NULL on failure. */
SEXP judgr_mixed_score(SEXP series, SEXP h, SEXP parameters, SEXP prior_mean,
                       SEXP prior_variance) {
  judgr_host host = r_host();
  mixed_model model =
      read_model(&host, series, parameters, r_int(h, 0, MAX_LAGS));
  const R_xlen_t n_cells = (R_xlen_t)(model.n_effects - model.n_people);
  const char *names[] = {"impression", "variance", "level", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  double *impression = r_new_doubles(out, 0, n_cells);
  double *variance = r_new_doubles(out, 1, n_cells);
  double *level = r_new_doubles(out, 2, (R_xlen_t)model.n_people);
  const int scored = mixed_score_people(&model, r_doubles(prior_mean, n_cells),
                                        r_doubles(prior_variance, n_cells),
                                        impression, variance, level);
  UNPROTECT(1);
  return scored ? out : R_NilValue;
}
