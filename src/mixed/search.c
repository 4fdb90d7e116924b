#include "mixed/search.h"

#include <math.h>

#include "mixed/mixer.h"
#include "numeric/symmetric.h"
#include "numeric/vector.h"

/* About the longest step of a log, and of any other parameter. */
static const double LONGEST[2] = {0.5, 2};

/* Sites that all moved the whole way would overshoot. */
static const double DAMPING = 0.85;

/* A search that comes no nearer in this many rounds is circling, and slows. */
enum { PATIENCE = 12 };

typedef struct {
  mixed_model *model;
  const search_control *control;
  size_t n;
  double *x, *low, *high, *unit; /* [n]; unit = d value / d x */
  double *slope, *step;          /* [n] */
  double *informed_at;           /* [n] x where the curvature was found */
  double *curvature, *inverse;   /* [n, n]; the second lacks held parameters */
  double *scratch;
  int *held;
  information_work *work;
  double *information; /* [n, n] */
} search;

static double to_search(const search_control *control, size_t k, double value) {
  return control->sign[k] ? log(control->offset[k] + control->sign[k] * value)
                          : value;
}

static search search_new(mixed_model *model, const search_control *control) {
  const size_t n = model->n_free;
  double *all = host_doubles(model->host, 7 * n + 2 * n * n);
  const search s = {model,
                    control,
                    n,
                    all,
                    all + n,
                    all + 2 * n,
                    all + 3 * n,
                    all + 4 * n,
                    all + 5 * n,
                    all + 6 * n,
                    all + 7 * n,
                    all + 7 * n + n * n,
                    host_doubles(model->host, symmetric_invert_scratch((int)n)),
                    host_ints(model->host, n),
                    host_alloc(model->host, 1, sizeof(information_work)),
                    host_doubles(model->host, n * n)};
  for (size_t k = 0; k < n; k++) {
    const double a = to_search(control, k, control->lower[k]),
                 b = to_search(control, k, control->upper[k]),
                 value = model->network.parameters[model->free[k]];
    s.low[k] = fmin(a, b);
    s.high[k] = fmax(a, b);
    s.x[k] = to_search(control, k,
                       fmin(fmax(value, control->lower[k]), control->upper[k]));
    s.informed_at[k] = INFINITY;
  }
  return s;
}

/* Returns 0 on failure. */
static int evaluate(const search *s) {
  const search_control *control = s->control;
  for (size_t k = 0; k < s->n; k++) {
    const int sign = control->sign[k];
    const double x = s->x[k] = fmin(fmax(s->x[k], s->low[k]), s->high[k]);
    double value = sign ? sign * (exp(x) - control->offset[k]) : x;
    if (x == s->low[k] || x == s->high[k])
      value = (x == s->low[k]) == (sign >= 0) ? control->lower[k]
                                              : control->upper[k];
    s->model->network.parameters[s->model->free[k]] = value;
    s->unit[k] = sign ? sign * exp(x) : 1;
  }
  if (!model_evaluate(s->model))
    return 0;
  vector_multiply(s->n, s->model->gradient, s->unit, s->slope);
  return 1;
}

/* The curvature costs about an evaluation, so it is kept while it is near. */
static void refresh_curvature(search *s, const double *given) {
  const size_t n = s->n;
  int far = 0;
  for (size_t k = 0; k < n; k++)
    far |= !(fabs(s->x[k] - s->informed_at[k]) <
             0.4 * LONGEST[s->control->sign[k] != 0]);
  if (!far)
    return;
  if (given != NULL)
    memcpy(s->information, given, n * n * sizeof(double));
  else
    information_find(s->work, s->model, FOR_INFORMATION, 1, s->information);
  memcpy(s->informed_at, s->x, n * sizeof(double));
  for (size_t a = 0; a < n; a++) {
    for (size_t b = 0; b < n; b++)
      s->curvature[a * n + b] =
          2 * s->information[a * n + b] * s->unit[a] * s->unit[b];
  }
}

/* A ridge that grows with the slope keeps each step short, and fades at the
 * maximum. Some parameters have no curvature, as the time scale of no drift. */
static int invert_curvature(const search *s) {
  const size_t n = s->n;
  for (size_t a = 0; a < n; a++) {
    for (size_t b = 0; b < n; b++)
      s->inverse[a * n + b] =
          s->held[a] || s->held[b] ? 0 : s->curvature[a * n + b];
    const double own = s->inverse[a * n + a],
                 ridge = fabs(s->slope[a]) / LONGEST[s->control->sign[a] != 0];
    s->inverse[a * n + a] = 0.01 + hypot(own * (1 + 1e-9), ridge);
  }
  if (isnan(symmetric_invert(s->model->host, (int)n, s->inverse, s->scratch)))
    return 0;
  for (size_t a = 0; a < n; a++)
    s->inverse[a * n + a] *= !s->held[a];
  return 1;
}

static int is_outward(const search *s, size_t k, double step) {
  return (s->x[k] <= s->low[k] && step < 0) ||
         (s->x[k] >= s->high[k] && step > 0);
}

/* Finds the step, holding parameters at a bound that it would cross. Returns
 * the gain that it promises, or NaN. */
static double find_step(const search *s) {
  const size_t n = s->n;
  for (size_t k = 0; k < n; k++)
    s->held[k] = is_outward(s, k, -s->slope[k]);
  for (int again = 1; again;) {
    if (!invert_curvature(s))
      return NAN;
    again = 0;
    for (size_t k = 0; k < n; k++) {
      s->step[k] = -vector_dot(n, s->inverse + k * n, s->slope);
      if (is_outward(s, k, s->step[k]))
        again = s->held[k] = 1;
    }
  }
  return -vector_dot(n, s->slope, s->step) / 2;
}

static double movement_of(const site_values *sites) {
  double sum = 0;
  for (size_t k = 0; k < sites->n; k++) {
    const double change = sites->next[k] - sites->now[k];
    sum += sites->weight[k] * change * change;
  }
  return sum;
}

search_result search_model(mixed_model *model, const search_control *control) {
  search s = search_new(model, control);
  const site_values *sites = &model->all_sites;
  const mixer_point point = {s.n, s.x, s.slope, s.step, s.inverse, sites};
  step_mixer mixer = mixer_new(model->host, (size_t)control->memory);
  search_result result = {
      .trace = host_doubles(model->host, (size_t)control->rounds),
      .information = s.information,
      .work = s.work};
  double last = INFINITY, pace = 1, fastest = 1, nearest = INFINITY;
  int kept = 0, corrected = 0, stalled = 0;
  while (result.n_rounds++ < control->rounds) {
    /* Sites that still move leave the objective in doubt. */
    const double slack =
        sites->n > 0 ? 1 + 4 * (sqrt(result.movement) + result.movement) : 0;
    kept = evaluate(&s) && model->objective < last + slack;
    if (!kept) {
      /* Rounding can stop a search a hair short of its tolerance. */
      result.converged = result.n_trace > 0 && sites->n == 0 && !corrected &&
                         result.gain < 1e-3;
      pace /= corrected ? 1 : 3;
      if (result.n_trace == 0 || result.converged || pace < 1e-3)
        break;
      corrected = mixer_retreat(&mixer, &point, pace, DAMPING * pace);
      continue;
    }
    const double change = fabs(model->objective - last),
                 before = result.gain + result.movement;
    last = model->objective;
    result.trace[result.n_trace++] = model->deviance;
    if (control->rounds == 1)
      break;
    refresh_curvature(&s, result.n_trace == 1 ? control->information : NULL);
    result.gain = find_step(&s);
    result.movement = movement_of(sites);
    result.converged =
        result.gain <= control->gain &&
        (sites->n == 0 || (result.movement < control->movement &&
                           (change < control->change ||
                            result.movement < control->movement / 100)));
    if (result.converged || isnan(result.gain + result.movement) ||
        result.n_rounds == control->rounds)
      break;
    const int grew = result.n_trace > 1 && control->memory > 0 &&
                     result.gain + result.movement > 3 * before;
    stalled = result.gain + result.movement < nearest ? 0 : stalled + 1;
    nearest = fmin(nearest, result.gain + result.movement);
    if (stalled == PATIENCE) {
      fastest = fmax(fastest / 2, 0.1);
      nearest = INFINITY;
    }
    if (grew || stalled == PATIENCE)
      mixer_forget(&mixer);
    pace = grew && !corrected ? fmax(pace / 2, 0.1) : fmin(1.5 * pace, fastest);
    corrected = mixer_advance(&mixer, &point, pace, DAMPING * pace);
  }
  result.n_rounds -= result.n_rounds > control->rounds;
  if (!kept && result.n_trace > 0) {
    mixer_retreat(&mixer, &point, 0, 0);
    result.n_trace *= evaluate(&s);
  }
  return result;
}
