#include "mixed/model.h"

#include <math.h>

#include "mixed/site.h"
#include "numeric/vector.h"

/* The solver's bridges are sites too, and their values are its cavities' SDs.
 */
static size_t count_bridges(const mixed_model *model) {
  return model->solver.n_bridges;
}

static void hold_bridges(mixed_model *model, const double *now) {
  for (size_t k = 0; k < count_bridges(model); k++)
    model->solver.cavity[k] = now[k] * now[k];
}

static double refresh_bridges(mixed_model *model, const site_values *values) {
  const mixed_solver *solver = &model->solver;
  for (size_t k = 0; k < values->n; k++) {
    const double curvature = solver->curvature[solver->outer[k]];
    values->next[k] = sqrt(solver->next_cavity[k]);
    values->weight[k] = 2 * curvature * curvature * solver->next_cavity[k];
  }
  return 0;
}

static const site_kind bridge_sites = {count_bridges, 0.2, hold_bridges,
                                       refresh_bridges};

static const site_kind *const site_kinds[N_SITE_KINDS] = {
    &rating_sites, &product_sites, &noise_sites, &strength_sites,
    &bridge_sites};

static double *ones(const judgr_host *host, size_t n) {
  double *x = host_doubles(host, n);
  for (size_t i = 0; i < n; i++)
    x[i] = 1;
  return x;
}

static void make_sites(mixed_model *model) {
  site_values *all = &model->all_sites;
  for (int kind = 0; kind < N_SITE_KINDS; kind++)
    all->n += model->sites[kind].n = site_kinds[kind]->count(model);
  all->now = host_doubles(model->host, all->n);
  all->next = host_doubles(model->host, all->n);
  all->weight = host_doubles(model->host, all->n);
  for (size_t kind = 0, at = 0; kind < N_SITE_KINDS; kind++) {
    const site_values own = {model->sites[kind].n, all->now + at,
                             all->next + at, all->weight + at};
    model->sites[kind] = own;
    at += own.n;
  }
}

int model_build(mixed_model *model) {
  judgr_host *host = model->host;
  mixed_network *network = &model->network;
  const size_t n = network->n_nodes, people = network->n_people;
  network->offset = host_doubles(host, n);
  network->added = host_doubles(host, n);
  network->tilt = host_doubles(host, n);
  network->noise = ones(host, people + 1);
  network->strength = ones(host, people + 1);
  network->spread = ones(host, network->pull.n_trials);
  network->factor_mean =
      host_doubles(host, 2 * network->n_products * network->n_cells);
  model->lane = host_ints(host, network->n_parameters);
  for (size_t p = 0; p < network->n_parameters; p++)
    model->lane[p] = NO_INDEX;
  for (size_t k = 0; k < model->n_free; k++)
    model->lane[model->free[k]] = (int)k;
  model->mean = host_doubles(host, n);
  model->residual = host_doubles(host, n);
  model->score = host_doubles(host, n);
  model->by_owner = host_doubles(host, (people + 1) * model->n_free);
  model->gradient = host_doubles(host, model->n_free);
  model->by_strength = host_doubles(host, people + 1);
  model->noise.evidence = host_doubles(host, 2 * people);
  model->strength.evidence = host_doubles(host, 2 * people);
  model->family.cuts = model->cut_values =
      host_doubles(host, 2 * model->family.n_cuts);
  if (!solver_build(&model->solver, host, network))
    return 0;
  equations_prepare(&model->solver.equations);
  make_sites(model);
  return 1;
}

void model_start(mixed_model *model, int kind, const double *given, size_t n) {
  const site_values *values = model->sites + kind;
  for (size_t k = 0; k < values->n; k++)
    values->now[k] = values->next[k] =
        n == values->n ? given[k] : site_kinds[kind]->start;
}

static void add_linear(const mixed_model *model, const linear_part *part,
                       size_t rows, double *sum) {
  for (size_t k = 0; k < part->n; k++)
    vector_add(rows, model->network.parameters[part->first + k],
               part->x + k * rows, sum);
}

/* Returns 0 if the cuts do not rise. */
static int set_cuts_and_spreads(const mixed_model *model) {
  const size_t n_cuts = model->family.n_cuts, n = model->network.pull.n_trials;
  double *cuts = model->cut_values, *spread = model->network.spread;
  for (size_t k = 0; k < n_cuts; k++)
    cuts[k] = model->base_cuts[k];
  add_linear(model, &model->cuts, n_cuts, cuts);
  for (size_t k = 1; k < n_cuts; k++) {
    if (!(cuts[k] > cuts[k - 1]))
      return 0;
  }
  if (model->spreads.n > 0) {
    memset(spread, 0, n * sizeof(double));
    add_linear(model, &model->spreads, n, spread);
    for (size_t t = 0; t < n; t++)
      spread[t] = exp(spread[t]);
  }
  return 1;
}

/* Returns the residuals' part of the deviance. */
static double find_means(mixed_model *model) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  const size_t n = network->n_nodes;
  double *start = memcpy(model->score, model->mean, n * sizeof(double));
  for (size_t i = 0; i < n; i++) {
    model->residual[i] = e->known[i] - network->offset[i];
    model->mean[i] = -network->tilt[i];
  }
  equations_push(e, 1, model->residual, 1, model->mean);
  vector_scale(n, -1, model->mean);
  const solver_effort effort = {start, 200, model->accuracy, 1e-4};
  mixed_balance *balance = &model->balance;
  balance_prepare(balance, &model->solver);
  for (size_t k = 0; k < balance->n; k++)
    model->mean[balance->nodes[k]] += balance->push;
  balance->push +=
      balance_solve(balance, &model->solver, model->mean, 1, &effort);
  equations_apply(e, 1, 1, model->mean, model->residual, 1);

  double deviance = 0;
  for (size_t i = 0; i < n; i++) {
    if (network->place[i] != PLACE_OFF && !isnan(network->value[i]))
      model->mean[i] = network->value[i];
    model->score[i] = e->precision[i] * model->residual[i];
    deviance += model->score[i] * model->residual[i];
  }
  return deviance;
}

static void slopes_by_variances(const mixed_model *model) {
  const mixed_network *network = &model->network;
  const linear_part *spreads = &model->spreads;
  for (size_t i = 0; i < network->n_nodes; i++) {
    const int parameter = network->variance_parameter[i],
              carry = network->carry_parameter[i], row = network->spread_row[i];
    if (parameter == NO_INDEX || model->solver.equations.precision[i] == 0)
      continue;
    const size_t owner = (size_t)network->owner[i];
    const double by_log =
        model->solver.equations.own_variance[i] *
        (model->solver.curvature[i] - model->score[i] * model->score[i]);
    model_slope(model, owner, parameter,
                by_log / network->parameters[parameter]);
    if (carry != NO_INDEX) {
      const double value = network->parameters[carry];
      model_slope(model, owner, carry,
                  -2 * by_log * value / (1 - value * value));
    }
    for (size_t k = 0; row != NO_INDEX && k < spreads->n; k++)
      model_slope(model, owner, (int)(spreads->first + k),
                  by_log * model_spread_column(model, i, k));
  }
}

/* The gradient is the posterior mean of the gradient with all nodes known. */
static void slopes_by_coefficients(const mixed_model *model) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  for (size_t m = 0; m < e->n_moving; m++) {
    const size_t i = (size_t)e->moving[m], owner = (size_t)network->owner[i];
    if (e->precision[i] == 0)
      continue;
    const size_t n = network_equation(network, i, e->entries);
    double by_log = 0;
    scatter_gains(e, i, 1);
    for (const network_entry *entry = e->entries; entry < e->entries + n;
         entry++) {
      if (entry->parameter == NO_INDEX)
        continue;
      const double slope = 2 * (model->score[i] * model->mean[entry->node] +
                                e->by_node[entry->node]);
      model_slope(model, owner, entry->parameter, slope * entry->unit);
      by_log += slope * entry->multiplier;
    }
    scatter_gains(e, i, 0);
    if (i >= network_first_trial(network))
      model->by_strength[owner] += by_log / network->strength[owner];
  }
}

/* Returns the priors' deviance, and adds its slopes to the gradient. */
static double add_priors(const mixed_model *model) {
  const size_t shared = model->network.n_people, n_cuts = model->family.n_cuts;
  double deviance = 0;
  for (size_t k = 0; k < model->n_free; k++) {
    const int p = model->free[k];
    const double value = model->network.parameters[p];
    deviance += model->prior[p] * value * value;
    model_slope(model, shared, p, 2 * model->prior[p] * value);
  }
  for (size_t k = 1; model->barrier > 0 && k < n_cuts; k++) {
    const double gap = model->cut_values[k] - model->cut_values[k - 1];
    deviance -= 2 * model->barrier * log(gap);
    for (size_t p = 0; p < model->cuts.n; p++) {
      const double *column = model->cuts.x + p * n_cuts;
      model_slope(model, shared, (int)(model->cuts.first + p),
                  -2 * model->barrier * (column[k] - column[k - 1]) / gap);
    }
  }
  return deviance;
}

void model_total(const mixed_model *model) {
  const size_t n = model->n_free;
  memset(model->gradient, 0, n * sizeof(double));
  for (size_t j = 0; j <= model->network.n_people; j++)
    vector_add(n, 1, model->by_owner + j * n, model->gradient);
}

int model_hold(mixed_model *model) {
  if (!set_cuts_and_spreads(model))
    return 0;
  /* A rating's site depends on its owner's noise. */
  model->deviance = 0;
  for (int kind = N_SITE_KINDS; kind-- > 0;)
    site_kinds[kind]->hold(model, model->sites[kind].now);
  return equations_fill(&model->solver.equations);
}

int model_evaluate(mixed_model *model) {
  const size_t owners = model->network.n_people + 1, n = model->n_free;
  if (!model_hold(model))
    return 0;
  model->deviance += solver_variances(&model->solver, model->restricted);
  if (!isfinite(model->deviance) || !solver_prepare(&model->solver, 0))
    return 0;
  model->deviance += find_means(model);
  if (!isfinite(model->deviance)) {
    memset(model->mean, 0, model->network.n_nodes * sizeof(double));
    const mixed_balance afresh = {.n = model->balance.n,
                                  .nodes = model->balance.nodes};
    model->balance = afresh;
    return 0;
  }

  memset(model->by_owner, 0, owners * n * sizeof(double));
  memset(model->by_strength, 0, owners * sizeof(double));
  slopes_by_variances(model);
  slopes_by_coefficients(model);
  for (int kind = 0; kind < N_SITE_KINDS; kind++)
    model->deviance += site_kinds[kind]->refresh(model, model->sites + kind);
  model->objective = model->deviance + add_priors(model);
  model_total(model);
  return isfinite(model->objective +
                  vector_dot(n, model->gradient, model->gradient));
}
