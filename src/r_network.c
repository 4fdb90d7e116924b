#include "r_network.h"

#include <limits.h>

#include "r_series.h"

const int *field_ints(SEXP list, const char *name, R_xlen_t n, int min,
                      int max) {
  return r_ints(r_field(list, name), n, min, max);
}

const double *field_doubles(SEXP list, const char *name, R_xlen_t n) {
  return r_doubles(r_field(list, name), n);
}

int field_int(SEXP list, const char *name, int min, int max) {
  return r_int(r_field(list, name), min, max);
}

R_xlen_t field_length(SEXP list, const char *name) {
  return Rf_xlength(r_field(list, name));
}

rating_family r_family(SEXP list) {
  SEXP name = r_field(list, "name");
  const R_xlen_t values = field_length(list, "values"),
                 cuts = field_length(list, "cuts");
  const int *mass = field_ints(list, "mass", 2, 0, 1);
  for (const family_kind *const *kind = family_kinds; *kind != NULL; kind++) {
    if (Rf_isString(name) && XLENGTH(name) == 1 &&
        strcmp(CHAR(STRING_ELT(name, 0)), (*kind)->name) == 0 &&
        (*kind)->fits((size_t)values, (size_t)cuts)) {
      const rating_family family = {*kind,
                                    (size_t)values,
                                    (size_t)cuts,
                                    field_doubles(list, "values", values),
                                    field_doubles(list, "cuts", cuts),
                                    {mass[0], mass[1]}};
      return family;
    }
  }
  Rf_error("judgr's C code expected a family that it knows");
}

pull_model r_pull(SEXP list, int h, R_xlen_t n_parameters) {
  const R_xlen_t trials = field_length(list, "depth"),
                 moderators = field_int(list, "n_moderators", 0, INT_MAX);
  const int last = (int)n_parameters - 1;
  const pull_model pull = {
      (size_t)trials,
      (size_t)h,
      (size_t)moderators,
      r_depths(r_field(list, "depth"), trials),
      field_doubles(list, "moderator", trials * moderators),
      field_ints(list, "w_parameter", h + moderators, 0, last),
      field_ints(list, "g_parameter", h + moderators, 0, last)};
  return pull;
}

/* The core trusts the order, ownership and places that network.h asks for. */
static int is_sound(const mixed_network *network, size_t i) {
  const size_t first_trial = network_first_trial(network),
               cell = i - network->first_cell;
  const int owner = network->owner[i], place = network->place[i],
            shared = (size_t)owner == network->n_people;
  int sound = network->first_link[i] <= network->first_link[i + 1];
  if (place != PLACE_OFF && place < PLACE_LEAF && isnan(network->value[i]))
    sound &= shared == (place >= PLACE_SHARED);
  if (i >= first_trial)
    sound &= place == PLACE_BAND && !shared &&
             (network->pull.depth[i - first_trial] == 0 ||
              network->owner[i - 1] == owner);
  for (int k = network->first_link[i]; k < network->first_link[i + 1]; k++) {
    const size_t parent = (size_t)network->parent[k];
    sound &=
        parent < i && (network->owner[parent] == owner ||
                       (size_t)network->owner[parent] == network->n_people);
  }
  return sound && !(shared && (network->noisy[i] || cell < network->n_cells));
}

static mixed_network r_network(const judgr_host *host, SEXP list, SEXP choice) {
  const R_xlen_t n = field_length(list, "owner"),
                 links = field_length(list, "parent"),
                 n_parameters = field_length(choice, "parameters");
  const pull_model pull =
      r_pull(r_field(choice, "pull"), field_int(choice, "h", 0, MAX_LAGS),
             n_parameters);
  if (n >= INT_MAX || links >= INT_MAX || (R_xlen_t)pull.n_trials > n)
    Rf_error("judgr's C code expected a smaller network");
  const int people = field_int(list, "n_people", 1, (int)n),
            stimuli = field_int(list, "n_stimuli", 1, INT_MAX),
            last = (int)n_parameters - 1,
            cells = field_int(list, "n_cells", 0, (int)n),
            products = field_int(choice, "n_products", 0, 100);
  const mixed_network network = {
      .n_nodes = (size_t)n,
      .n_people = (size_t)people,
      .n_stimuli = (size_t)stimuli,
      .n_parameters = (size_t)n_parameters,
      .parameters = host_doubles(host, (size_t)n_parameters),
      .owner = field_ints(list, "owner", n, 0, people),
      .stimulus = field_ints(list, "stimulus", n, 0, stimuli - 1),
      .place = field_ints(choice, "place", n, PLACE_OFF, PLACE_TRUNK),
      .value = field_doubles(list, "value", n),
      .base = field_doubles(list, "base", n),
      .variance_parameter =
          field_ints(list, "variance_parameter", n, NO_INDEX, last),
      .carry_parameter = field_ints(list, "carry_parameter", n, NO_INDEX, last),
      .noisy = field_ints(list, "noisy", n, 0, 1),
      .spread_row =
          field_ints(list, "spread_row", n, NO_INDEX, (int)pull.n_trials - 1),
      .first_link = field_ints(list, "first_link", n + 1, 0, (int)links),
      .parent = field_ints(list, "parent", links, 0, (int)n - 1),
      .link_parameter =
          field_ints(list, "link_parameter", links, NO_INDEX, last),
      .is_impression = field_ints(list, "is_impression", links, 0, 1),
      .coefficient = field_doubles(list, "coefficient", links),
      .pull = pull,
      .first_cell = (size_t)field_int(list, "first_cell", 0, (int)n - cells),
      .n_cells = (size_t)cells,
      .n_products = (size_t)products,
      .factors = field_ints(choice, "factors", (R_xlen_t)cells * 2 * products,
                            0, (int)n - 1)};
  const double *values = field_doubles(choice, "parameters", n_parameters);
  for (R_xlen_t p = 0; p < n_parameters; p++)
    network.parameters[p] = values[p];
  for (size_t i = 0; i < network.n_nodes; i++) {
    if (!is_sound(&network, i))
      Rf_error("judgr's C code expected parents before their children");
  }
  return network;
}

static linear_part r_linear(SEXP list, size_t rows, size_t n_parameters) {
  const int n = field_int(list, "n", 0, (int)n_parameters);
  const linear_part part = {
      (size_t)field_int(list, "first", 0, (int)n_parameters - n), (size_t)n,
      field_doubles(list, "x", (R_xlen_t)rows * n)};
  return part;
}

void r_model(judgr_host *host, SEXP network, SEXP choice, mixed_model *model) {
  const mixed_model empty = {.host = host,
                             .network = r_network(host, network, choice),
                             .family = r_family(r_field(choice, "family"))};
  *model = empty;
  const size_t trials = model->network.pull.n_trials,
               n = model->network.n_parameters;
  model->restricted = field_int(choice, "restricted", 0, 1);
  model->accuracy = r_double(r_field(choice, "accuracy"));
  model->rating = field_doubles(network, "rating", (R_xlen_t)trials);
  model->base_cuts = model->family.cuts;
  model->barrier = r_double(r_field(r_field(choice, "family"), "barrier"));
  model->cuts = r_linear(r_field(choice, "cuts"), model->family.n_cuts, n);
  model->spreads = r_linear(r_field(choice, "spreads"), trials, n);
  model->noise.on = field_int(choice, "noise", 0, 1);
  model->noise.prior = r_double(r_field(choice, "noise_df"));
  model->noise.held = !isnan(model->noise.prior);
  model->strength.on = field_int(choice, "strength", 0, 1);
  model->balance.n = (size_t)field_length(choice, "balanced");
  model->balance.nodes =
      field_ints(choice, "balanced", (R_xlen_t)model->balance.n, 0,
                 (int)model->network.n_nodes - 1);
  model->n_free = (size_t)field_length(choice, "free");
  model->free =
      field_ints(choice, "free", (R_xlen_t)model->n_free, 0, (int)n - 1);
  model->prior = field_doubles(choice, "prior", (R_xlen_t)n);
  if (!model_build(model))
    Rf_error("judgr's C code expected places that suit the equations");

  const char *kinds[N_SITE_KINDS] = {"ratings", "products", "noise", "strength",
                                     "bridges"};
  SEXP sites = r_field(choice, "sites");
  for (int kind = 0; kind < N_SITE_KINDS; kind++) {
    const R_xlen_t size = field_length(sites, kinds[kind]);
    model_start(model, kind, field_doubles(sites, kinds[kind], size),
                (size_t)size);
  }
  const R_xlen_t known = field_length(sites, "mean");
  if ((size_t)known == model->network.n_nodes)
    memcpy(model->mean, field_doubles(sites, "mean", known),
           (size_t)known * sizeof(double));
}
