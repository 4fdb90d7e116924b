#include "mixed/maximise.h"

#include <math.h>
#include <string.h>

#include "numeric/vector.h"

/* The longest step in a weight. A log variance may go four times as far. */
static const double widest_radius = 0.5;

mixed_maximiser mixed_maximiser_new(mixed_likelihood *fit,
                                    mixed_control control) {
  const mixed_model *model = fit->model;
  const judgr_host *host = model->host;
  const size_t n = N_VARIANCES + 2 * (size_t)model->max_h;
  const mixed_maximiser m = {
      .fit = fit,
      .gradient = mixed_gradient_new(fit),
      .information = mixed_information_new(fit),
      .control = control,
      .offset = {(double)model->n_stimuli / model->n_rated,
                 (double)(model->n_effects - model->n_people) / model->n_rated,
                 (double)model->n_people / model->n_rated},
      .start = host_doubles(host, n),
      .slope = host_doubles(host, n),
      .step = host_doubles(host, n),
      .change = host_doubles(host, n),
      .pushed = host_doubles(host, n),
      .curvature = host_doubles(host, n * n),
      .system = host_doubles(host, n * n),
      .moving = host_ints(host, n),
      .solver = symmetric_solver_new(host, (int)n)};
  return m;
}

static size_t size_of(const mixed_maximiser *m) {
  return (size_t)mixed_n_parameters(m->fit->model);
}

/* The derivative of parameter i by its value on the search scale. */
static double stretch_of(const mixed_maximiser *m, size_t i) {
  return i < N_VARIANCES ? m->start[i] + m->offset[i] : 1;
}

/* Takes the model's parameters as the point that steps start from. */
static void settle(mixed_maximiser *m) {
  mixed_find_gradient(&m->gradient);
  for (size_t i = 0; i < size_of(m); i++) {
    m->start[i] = *mixed_parameter(m->fit->model, (int)i);
    const double slope = m->gradient.by_parameter[i] * stretch_of(m, i);
    m->change[i] = slope - m->slope[i];
    m->slope[i] = slope;
  }
}

static void reset_curvature(const mixed_maximiser *m) {
  const size_t n = size_of(m);
  mixed_find_information(&m->information, m->curvature);
  for (size_t j = 0; j < n; j++) {
    for (size_t i = 0; i < n; i++)
      m->curvature[i + j * n] *= 2 * stretch_of(m, i) * stretch_of(m, j);
  }
}

/* Fills pushed = curvature * step, and returns step . pushed. */
static double push(const mixed_maximiser *m) {
  const size_t n = size_of(m);
  for (size_t i = 0; i < n; i++)
    m->pushed[i] = vector_dot(n, m->curvature + i * n, m->step);
  return vector_dot(n, m->step, m->pushed);
}

/* A BFGS update, damped as Powell proposed so that it stays definite. */
static void update_curvature(const mixed_maximiser *m) {
  const size_t n = size_of(m);
  const double expected = push(m);
  double seen = vector_dot(n, m->step, m->change);
  if (!(expected > 0))
    return;
  if (seen < 0.2 * expected) {
    const double share = 0.8 * expected / (expected - seen);
    for (size_t i = 0; i < n; i++)
      m->change[i] = share * m->change[i] + (1 - share) * m->pushed[i];
    seen = 0.2 * expected;
  }
  for (size_t j = 0; j < n; j++) {
    vector_add(n, m->change[j] / seen, m->change, m->curvature + j * n);
    vector_add(n, -m->pushed[j] / expected, m->pushed, m->curvature + j * n);
  }
}

static int blocked(const mixed_maximiser *m, size_t i, double direction) {
  return (direction < 0 && m->start[i] <= m->control.least) ||
         (direction > 0 && m->start[i] >= m->control.most);
}

/* Fills the damped Newton step, holding any variance that would leave its
 * bounds, and returns its length. */
static double propose(const mixed_maximiser *m, double damping) {
  const size_t n = size_of(m);
  for (size_t i = 0; i < n; i++)
    m->moving[i] = i >= N_VARIANCES ||
                   (m->control.estimate[i] && !blocked(m, i, -m->slope[i]));
  for (int again = 1; again;) {
    for (size_t j = 0; j < n; j++) {
      m->step[j] = m->moving[j] ? -m->slope[j] : 0;
      for (size_t i = 0; i < n; i++)
        m->system[i + j * n] =
            m->moving[i] && m->moving[j] ? m->curvature[i + j * n] : 0;
      m->system[j + j * n] += damping;
    }
    symmetric_solve(&m->solver, (int)n, m->system, m->step);
    again = 0;
    for (size_t i = 0; i < N_VARIANCES; i++) {
      if (m->moving[i] && blocked(m, i, m->step[i])) {
        m->moving[i] = 0;
        again = 1;
      }
    }
  }
  double length = 0;
  for (size_t i = 0; i < n; i++)
    length = fmax(length, fabs(m->step[i]) / (i < N_VARIANCES ? 4 : 1));
  return length;
}

/* Moves the model by the step, cut short at the first bound that it meets. */
static void take_step(const mixed_maximiser *m) {
  double share = 1, bound[N_VARIANCES], room[N_VARIANCES];
  for (size_t i = 0; i < N_VARIANCES; i++) {
    bound[i] = m->step[i] < 0 ? m->control.least : m->control.most;
    const double distance = log((bound[i] + m->offset[i]) / stretch_of(m, i));
    room[i] = m->step[i] != 0 ? distance / m->step[i] : INFINITY;
    share = fmin(share, room[i]);
  }
  for (size_t i = 0; i < size_of(m); i++) {
    double *parameter = mixed_parameter(m->fit->model, (int)i);
    m->step[i] *= share;
    if (i >= N_VARIANCES)
      *parameter = m->start[i] + m->step[i];
    else if (room[i] <= share * (1 + 1e-9))
      *parameter = bound[i];
    else
      *parameter = m->start[i] + stretch_of(m, i) * expm1(m->step[i]);
  }
}

/* Narrows the radius until a step lowers the deviance. Returns 0, with the
 * model back where it was, if none does. */
static int advance(const mixed_maximiser *m, double *radius) {
  const double deviance = m->fit->deviance;
  while (*radius > 1e-9) {
    double damping = 1e-6, length = propose(m, damping);
    while (length > *radius) {
      damping *= 2;
      length = propose(m, damping);
    }
    take_step(m);
    const double forecast =
        -vector_dot(size_of(m), m->slope, m->step) - push(m) / 2;
    const double fall = deviance - mixed_evaluate(m->fit);
    *radius =
        fall > forecast / 4 ? fmin(2 * *radius, widest_radius) : length / 3;
    if (fall > 0)
      return 1;
  }
  for (size_t i = 0; i < size_of(m); i++)
    *mixed_parameter(m->fit->model, (int)i) = m->start[i];
  mixed_evaluate(m->fit);
  return 0;
}

mixed_status mixed_maximise(mixed_maximiser *m, double *trace) {
  mixed_status status = {0, 0, m->fit->deviance};
  double radius = widest_radius;
  trace[0] = m->fit->deviance;
  settle(m);
  if (m->control.max_rounds == 0)
    return status;
  reset_curvature(m);
  for (;;) {
    propose(m, 1e-6);
    const double within_reach = -vector_dot(size_of(m), m->slope, m->step) / 2;
    status.converged = within_reach < m->control.tolerance;
    status.deviance = m->fit->deviance - (status.converged ? within_reach : 0);
    if (status.converged || status.rounds == m->control.max_rounds)
      return status;
    if (!advance(m, &radius)) {
      /* Rounding in the deviance can hide so small a fall. */
      status.converged = within_reach < 1e-3;
      return status;
    }
    trace[++status.rounds] = m->fit->deviance;
    settle(m);
    /* Relative to the ratings' number, a large fall means a different model. */
    const double fall = trace[status.rounds - 1] - trace[status.rounds];
    if (fall > 0.01 * m->fit->model->n_rated && status.rounds < 20)
      reset_curvature(m);
    else
      update_curvature(m);
  }
}
