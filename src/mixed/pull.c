#include "mixed/pull.h"

double score_of(const score_table *table, double rating) {
  const size_t i = count_below(table->rating + 1, table->n - 2, rating);
  const double *x = table->rating + i, *y = table->score + i;
  return y[0] + (y[1] - y[0]) * (rating - x[0]) / (x[1] - x[0]);
}

void pull_ratings(judgr_host *host, const pull_series *series,
                  const double *error, double *rating) {
  const pull_model *pull = &series->pull;
  const rating_family *family = &series->family;
  double *shown = host_doubles(host, pull->n_trials);
  for (size_t t = 0; t < pull->n_trials; t++) {
    double sum = 0;
    for (size_t k = pull_count(pull, t); k-- > 0;) {
      const pull_source from = pull_from(pull, t, k);
      sum += from.unit *
             (series->parameters[from.w] * series->impression[t - from.back] +
              series->parameters[from.g] * shown[t - from.back]);
    }
    rating[t] = family->kind->rating(
        family, series->baseline[t] + series->impression[t] + error[t] +
                    series->strength[t] * sum);
    shown[t] = score_of(&series->scores, rating[t]) - series->baseline[t];
    host_tick(host, 10.0 * (double)(1 + pull->h));
  }
}
