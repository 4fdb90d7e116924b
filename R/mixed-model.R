#' The model with no lags and no optional term
#'
#' @param study List from `describe_study()`.
#' @return List: the names of its `terms`; `h`; how many `factors` and
#'   `moderators` it has; whether it is `restricted`, as REML is, and `loose`;
#'   the values of all the study's `parameters`; and its `sites`, as
#'   `r_model()` reads them in C but with a list of `products`.
#' @noRd
plain_model <- function(study) {
  start <- study$start
  list(
    terms = plain_terms(study), h = 0L, factors = 0L,
    moderators = length(study$trials$codings$carryover$spread),
    restricted = FALSE, loose = study$solvers$choosing,
    parameters = rlang::set_names(
      as.double(study$parameters$start), study$parameters$name
    ),
    sites = list(ratings = if (!is_linear(study$family)) {
      c(rbind(start$guess, sqrt(start$error)))
    })
  )
}

#' A model with just these optional terms. Those it had keep their values.
#' @param model List from `plain_model()`.
#' @param terms Character vector.
#' @noRd
with_terms <- function(model, terms) {
  model$terms <- c(setdiff(model$terms, optional_terms), terms)
  model
}

without_term <- function(model, term) {
  model$terms <- setdiff(model$terms, term)
  model
}

#' A model with `h` lags. Those it had keep their weights.
#' @param h Integer.
#' @inheritParams with_terms
#' @noRd
with_lags <- function(model, h) {
  had <- lag_parameters(model)
  model$h <- as.integer(h)
  model$parameters[setdiff(had, lag_parameters(model))] <- 0
  model
}

lag_parameters <- function(model) {
  c(weight_names(model$h), moderator_names(n_moderators(model)))
}

n_moderators <- function(model) {
  model$moderators * (model$h > 0)
}

# How many of a run's first trials have a shift of their own.
n_opening <- function(model) {
  ("first_trial" %in% model$terms) * max(isTRUE(model$opening) * model$h, 1)
}

n_factors <- function(model) {
  model$factors * ("shared_taste" %in% model$terms)
}

# The names of the parameters that a model estimates. With one cut, the error
# variance sets the latent scale's unit.
free_parameters <- function(model, study) {
  if (!is.null(study$pool)) {
    return(character())
  }
  names <- study$parameters$name
  own <- sub(":.*", "", names) %in% c(
    setdiff(model$terms, "shared_taste"), "taste", "context", "cut",
    if (length(study$family$cuts) != 1) "error"
  )
  c(names[own], factor_names(n_factors(model)), lag_parameters(model))
}

count_parameters <- function(model, study) {
  unsearched <- unlist(lapply(mixed_terms()[model$terms], function(term) {
    if (!is.null(term$df)) term$df(study)
  }))
  length(setdiff(free_parameters(model, study), "context")) + sum(unsearched) +
    ("susceptibility" %in% model$terms) + as.integer(n_opening(model))
}

# A variance at its lower bound is zero, and so is one that the model lacks.
variance_of <- function(model, names) {
  found <- pick(model$parameters[model$free], match(names, model$free), 0)
  rlang::set_names(found * (found > variance_bounds[[1]]), names)
}

is_noiseless <- function(model) {
  model$parameters[["error"]] < 10 * variance_bounds[[1]]
}

# The variances of the parts of a latent rating.
model_variances <- function(model, study) {
  variances <- variance_of(model, c("stimulus", "taste", "level"))
  variances[["error"]] <- model$parameters[["error"]]
  if ("taste" %in% study$held) variances[["taste"]] <- variances[["error"]]
  stretch <- variance_of(model, "scale")[[1]]
  variances[["level"]] <- variances[["level"]] +
    stretch * sum(model$parameters[names(model$parameters) == "scale:level"])^2
  further <- c(
    variance_of(model, c("drift", "runs")),
    scale = stretch * variances[["stimulus"]],
    shared_taste = sum(variance_of(model, factor_names(n_factors(model))))
  )
  c(variances, further[names(further) %in% model$terms])
}

# The log likelihood of the ratings in their own units.
as_log_lik <- function(deviance, study) {
  rating <- study$rating[!is.na(study$rating)]
  censored <- rating %in% if (study$family$barrier > 0) {
    range(rating)[study$family$mass == 1]
  } else {
    study$family$values
  }
  -deviance / 2 - sum(!censored) * log(study$units$spread)
}

# The ratings that are left to estimate error from: the repeats or, if there are
# more of those, the ratings beyond one for each person and each stimulus.
error_df <- function(study) {
  n <- sum(study$n_rated)
  shared <- !"stimulus" %in% study$held
  max(
    n - sum(study$trials$cells$n > 0),
    shared * (n - study$n_people - study$n_stimuli), 2
  )
}
