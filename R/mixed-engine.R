# Fitting one model, with the engine of src/mixed/model.h.

#' How closely to approach a maximum
#'
#' The three tolerances are in deviance: see src/mixed/search.h.
#'
#' @param gain Number. With sites, it is at least a tenth of `change`.
#' @param movement,change Numbers.
#' @param rounds Whole number. With 1 the model is only evaluated.
#' @param memory Whole number of rounds that correct a step.
#' @noRd
mixed_control <- function(gain, movement, change, rounds, memory = 5L) {
  list(
    gain = gain, movement = movement, change = change,
    rounds = as.integer(rounds), memory = memory
  )
}

# For what is reported: any path then ends within 0.05 of the same likelihood.
close_control <- function(settings) {
  mixed_control(settings$tolerance, 0.03, 0.03, settings$max_iterations + 1)
}

# For comparing models, whose deviances must differ by 4 or more to matter.
rough_control <- mixed_control(0.2, 1, 0.5, 60)

no_search <- mixed_control(0, 0, 0.01, 1)

#' Fit a model, from where it stands
#'
#' @inheritParams with_terms
#' @inheritParams plain_model
#' @param control List from `mixed_control()`.
#' @param free Character vector: the parameters that may move.
#' @param wanted List of what else to find there: see `judgr_mixed_fit()`.
#' @return The model at its estimates, with: `free`; the `deviance`, which is
#'   infinite where it cannot be had; the `gain` still in reach; `converged`,
#'   `rounds`, `trace` and the `gradient`; what was found of people's `noise`
#'   and `strength`; and of what was wanted, the `posterior`, each owner's part
#'   of the gradient (`by_owner`), the `information` and the `uncertainty`.
#' @noRd
fit_model <- function(model, study, control,
                      free = free_parameters(model, study), wanted = list()) {
  study$tick()
  network <- network_of(model, study)
  choice <- model_choice(model, study, free, control)
  space <- search_space(model, study, free)
  known <- all(free %in% colnames(model$information))
  space$information <- as.double(if (known) model$information[free, free])
  if (has_sites(choice)) control$gain <- max(control$gain, control$change / 10)
  wanted <- utils::modifyList(list(
    posterior = FALSE, information = FALSE, test = FALSE, nodes = NULL,
    changes = FALSE, slopes = FALSE, draws = 0, members = NULL, sizes = NULL
  ), wanted, keep.null = TRUE)
  found <- .Call(
    C_mixed_fit, network$core, choice, c(control, space),
    lapply(wanted, as.integer)
  )
  search <- found$search
  model[c("free", "deviance", "gain", "converged", "rounds", "trace")] <- list(
    free, search$deviance - sum(study$context$deviance), search$gain,
    search$converged == 1, search$rounds,
    search$trace - sum(study$context$deviance)
  )
  if (!is.finite(model$deviance)) {
    return(model)
  }
  model$parameters[] <- search$parameters
  model$gradient <- rlang::set_names(search$gradient, free)
  model$sites <- keep_sites(model, study, found$sites)
  model[c("noise", "strength", "posterior", "uncertainty")] <-
    found[c("noise", "strength", "nodes", "uncertainty")]
  model$by_owner <- matrix(
    found$by_owner, study$n_people + 1, byrow = TRUE,
    dimnames = list(NULL, free)
  )
  model$information <- if (wanted$information || control$rounds > 1) {
    matrix(
      found$information %||% search$information, length(free),
      dimnames = list(free, free)
    )
  }
  model
}

#' Evaluate a model where it stands
#' @param ... What is `wanted`.
#' @inheritParams fit_model
#' @noRd
evaluate_model <- function(model, study, ...) {
  at <- fit_model(model, study, no_search, wanted = list(...))
  if (!is.finite(at$deviance)) abort_numerical(study$call)
  at
}

abort_numerical <- function(call) {
  abort_judgr("numerical", c(
    "The likelihood of these ratings cannot be computed accurately.",
    i = "Look for extreme values with {.fn screen_raters}."
  ), call = call)
}

network_of <- function(model, study) {
  if (model$loose) study$loose else study$exact
}

#' One field of the posterior, for one set of nodes
#' @param name String: the set.
#' @param field String: `"mean"`, `"variance"`, or its equation's `"score"` or
#'   `"curvature"`.
#' @inheritParams fit_model
#' @noRd
posterior_of <- function(model, study, name, field = "mean") {
  model$posterior[[field]][nodes_of(network_of(model, study), name)]
}

# What a model switches on, as `r_model()` reads it in C.
model_choice <- function(model, study, free, control) {
  names <- study$parameters$name
  linear <- function(prefix, x) {
    own <- which(startsWith(names, prefix) & !is.null(x))
    list(first = c(own, 1L)[[1]] - 1L, n = length(own), x = as.double(x))
  }
  network <- network_of(model, study)
  cells <- study$trials$cells
  products <- model_products(model, study)
  sites <- model$sites
  sites$products <- unlist(lapply(names(products), function(name) {
    sites$products[[name]] %||% first_stretches(study)
  }))
  spread <- "spread" %in% model$terms
  kinds <- c("ratings", "products", "noise", "strength", "bridges", "mean")
  list(
    parameters = model$parameters * (spread | !startsWith(names, "spread:")),
    free = match(free, names) - 1L,
    prior = as.double(study$parameters$prior),
    restricted = as.integer(model$restricted), accuracy = control$change / 1e3,
    place = model_places(model, study), h = model$h,
    pull = as_pull(study$trials, model$h, n_moderators(model), names),
    family = study$family, cuts = linear("cut:", cut_moves(study$family)),
    spreads = linear(
      "spread:error:", if (spread) neutral_columns(study$trials)
    ),
    noise = as.integer("noise" %in% model$terms),
    noise_df = study$pool$noise_df %||% NA_real_,
    strength = as.integer("susceptibility" %in% model$terms && model$h > 0),
    balanced = as.integer(
      if ("scale" %in% names(products)) nodes_of(network, "scale") - 1L
    ),
    n_products = length(products),
    factors = as.integer(unlist(Map(function(left, right) {
      c(
        network$starts[[left]] + cells$person,
        network$starts[[right]] + cells$stimulus
      ) - 1L
    }, names(products), products), use.names = FALSE)),
    sites = lapply(rlang::set_names(kinds), function(x) as.double(sites[[x]]))
  )
}

has_sites <- function(choice) {
  any(
    !is_linear(choice$family), choice$n_products > 0, choice$noise == 1,
    choice$strength == 1, max(choice$place) >= places[["leaf"]]
  )
}

model_places <- function(model, study) {
  network <- network_of(model, study)
  unused <- unlist(lapply(c("shared_taste", "factor"), function(part) {
    setdiff(factor_names(most_factors, part), factor_names(model$factors, part))
  }))
  # Repeats tie distant trials together, if anything ties neighbours.
  serial <- model$h > 0 || "drift" %in% model$terms ||
    !is.null(network$sets[["view"]]) ||
    "runs" %in% model$terms && has_chained_runs(study)
  cell <- places[["band"]] + serial * (study$cells$analysed > 1)
  if (model$loose) cell[study$cells$split] <- places[["leaf"]]
  where <- if (model$loose) "loose" else "place"
  network$sets$cell[[where]] <- cell
  if (n_opening(model) > 0) {
    network$sets$first_trial[[where]] <- places[["fixed"]] *
      (seq_len(network$sets$first_trial$n) <= n_opening(model))
  }
  unlist(Map(function(set, name) {
    on <- (is.null(set$term) || set$term %in% model$terms) && !name %in% unused
    rep_len(set[[where]] * on, set$n)
  }, network$sets, names(network$sets)), use.names = FALSE)
}

# Each cell's products: a set of the stimuli's, named by one of the people's.
model_products <- function(model, study) {
  if (!is.null(study$pool)) {
    return(character())
  }
  k <- n_factors(model)
  c(
    scale = if ("scale" %in% model$terms) "stimulus",
    rlang::set_names(factor_names(k, "factor"), factor_names(k))
  )
}

#' A product's sites, as src/mixed/site_products.c has them
#' @param person,stimulus Lists over cells: the `mean` and `variance` that the
#'   other cells give each factor.
#' @inheritParams plain_model
#' @noRd
product_sites <- function(study, person, stimulus) {
  c(
    person$mean, stimulus$mean, sqrt(person$variance), sqrt(stimulus$variance),
    double(study$n_people + study$n_stimuli)
  )
}

first_stretches <- function(study) {
  zeros <- double(length(study$cells$analysed))
  product_sites(
    study, list(mean = zeros, variance = zeros),
    list(mean = study$start$effect, variance = zeros)
  )
}

keep_sites <- function(model, study, sites) {
  names <- names(model_products(model, study))
  size <- length(sites$products) / length(names)
  places <- rlang::set_names(seq_along(names), names)
  sites$products <- lapply(places, function(k) {
    sites$products[(k - 1) * size + seq_len(size)]
  })
  sites
}

# The bounds and scales of the free parameters. A test has no interest in the
# levels, so its drift may be as slow as a random walk.
search_space <- function(model, study, free) {
  table <- study$parameters
  if (isTRUE(model$testing)) {
    carry <- table$name == "drift:carry"
    table$upper[carry] <- sqrt(table$upper[carry])
  }
  space <- lapply(
    table[c("lower", "upper", "offset", "sign")], `[`, match(free, table$name)
  )
  c(lapply(space[1:3], as.double), list(sign = as.integer(space$sign)))
}

# Which of a fitted model's free parameters are not at a bound.
is_inside <- function(model, study) {
  space <- search_space(model, study, model$free)
  value <- model$parameters[model$free]
  inside <- value > space$lower & value < space$upper
  # No drift has no time scale.
  inside[model$free == "drift:carry" & !inside["drift"]] <- FALSE
  inside
}
