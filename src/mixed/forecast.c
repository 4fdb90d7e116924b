#include "mixed/forecast.h"

#include <math.h>
#include <string.h>

#include "numeric/vector.h"

/* The state: these two, then h + 1 scores less their baseline, in a ring. */
enum { DRIFT, RUN, RECENT };

typedef struct {
  size_t n;
  double *mean, *covariance; /* [n], [n, n] */
  double *loading, *product; /* [n] scratch */
} filter;

/* product = covariance * loading. Returns the variance of loading . state. */
static double load(const filter *f) {
  memset(f->product, 0, f->n * sizeof(double));
  vector_filter(f->n, f->covariance, f->loading, (int)f->n, (ptrdiff_t)f->n,
                f->product);
  return vector_dot(f->n, f->loading, f->product);
}

/* state[i] = loading . state + constant + a new normal. Clears the loading. */
static void replace(const filter *f, size_t i, double constant,
                    double variance) {
  variance += load(f);
  f->mean[i] = constant + vector_dot(f->n, f->loading, f->mean);
  f->product[i] = variance;
  for (size_t j = 0; j < f->n; j++)
    f->covariance[i * f->n + j] = f->covariance[j * f->n + i] = f->product[j];
  memset(f->loading, 0, f->n * sizeof(double));
}

static void load_shift(const filter *f, double sign) {
  f->loading[DRIFT] = f->loading[RUN] = sign;
}

/* Takes in a rating, given `product` for its latent value. From then on the
 * state holds its score in place of that value. */
static void observe(const filter *f, size_t now, const family_answer *answer,
                    double score) {
  vector_add(f->n, answer->slope, f->product, f->mean);
  for (size_t i = 0; i < f->n; i++)
    vector_add(f->n, -f->product[i] * answer->curvature, f->product,
               f->covariance + i * f->n);
  load_shift(f, -1);
  replace(f, now, score, 0);
}

void mixed_forecast(judgr_host *host, const forecast_model *model,
                    const forecast *out) {
  const pull_series *series = &model->series;
  const pull_model *pull = &series->pull;
  const size_t ring = pull->h + 1, n = RECENT + ring;
  const filter f = {n, host_doubles(host, n), host_doubles(host, n * n),
                    host_doubles(host, n), host_doubles(host, n)};
  for (size_t t = 0; t < pull->n_trials; t++) {
    const size_t now = RECENT + t % ring;
    const int first = t == 0 || model->person[t] != model->person[t - 1];
    const double carry = first ? 0 : model->drift_carry;
    f.loading[DRIFT] = carry;
    replace(&f, DRIFT, 0, model->drift_variance * (1 - carry * carry));
    if (pull->depth[t] == 0)
      replace(&f, RUN, model->run_offset[t], model->run_variance[t]);

    double known = series->impression[t];
    for (size_t k = pull_count(pull, t); k-- > 0;) {
      const pull_source from = pull_from(pull, t, k);
      const double unit = series->strength[t] * from.unit;
      known +=
          unit * series->parameters[from.w] * series->impression[t - from.back];
      f.loading[RECENT + (t - from.back) % ring] +=
          unit * series->parameters[from.g];
    }
    replace(&f, now, known, model->error_variance[t]);

    out->shift[t] = f.mean[DRIFT] + f.mean[RUN];
    out->pull[t] = f.mean[now] - series->impression[t];
    load_shift(&f, 1);
    f.loading[now] = 1;
    out->variance[t] = load(&f);
    memset(f.loading, 0, n * sizeof(double));
    if (!isnan(model->rating[t])) {
      const family_answer answer = series->family.kind->observe(
          &series->family, model->rating[t],
          series->baseline[t] + out->shift[t] + f.mean[now], out->variance[t]);
      observe(&f, now, &answer,
              score_of(&series->scores, model->rating[t]) -
                  series->baseline[t]);
    }
    host_tick(host, 5.0 * (double)(n * n));
  }
}
