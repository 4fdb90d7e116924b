#' The model with the terms that were asked for, or that the data support
#'
#' @param model The plain model, with the lags that terms are judged with.
#' @param guard The model from `fit_guard()`, to start from, or `NULL`.
#' @param terms Character vector: those that are possible.
#' @param auto Flag: keep only those that the data support?
#' @inheritParams plain_model
#' @noRd
choose_terms <- function(model, study, guard, terms, auto) {
  if (!is.null(guard)) {
    parts <- c("parameters", "sites", "failed", "information")
    model[parts] <- guard[parts]
  }
  own <- setdiff(intersect(terms, guard_terms), model$failed)
  if (auto) {
    guesses <- promising_terms(own, guard, study)
    model <- fit_surely(with_terms(model, names(guesses)), study, rough_control)
    model <- prune_terms(model, study, guesses)
  } else {
    model <- with_terms(model, own)
  }
  if ("shared_taste" %in% terms) {
    try_shared_taste(model, study, guard, auto)
  } else {
    model
  }
}

# A term that is guessed to gain less than this is not worth a fit to find out.
hopeless_gain <- 0.7

#' The terms that are worth trying, and what each is guessed to gain
#'
#' Lags bear little on the others, so the guard model speaks for all but drift.
#'
#' @param terms Character vector.
#' @inheritParams test_carry_over
#' @return Named double vector.
#' @noRd
promising_terms <- function(terms, guard, study) {
  terms <- rlang::set_names(intersect(terms, guard$terms))
  guesses <- vapply(terms, guess_gain, double(1), guard, study)
  # For these two the guess is close, and the bar can be higher.
  bars <- c(first_trial = 3, spread = 2 * sum(startsWith(guard$free, "spread")))
  guesses[guesses >= hopeless_gain * pick(bars, match(terms, names(bars)), 1)]
}

#' Drop each guard term that the data do not support
#' @param guesses From `promising_terms()`.
#' @inheritParams fit_model
#' @noRd
prune_terms <- function(model, study, guesses) {
  if ("drift" %in% model$terms) {
    guesses[["drift"]] <- guess_gain("drift", model, study)
  }
  # A term that the fit took on in order to converge has no guess, and stays.
  kept <- intersect(model$terms, names(guesses))
  for (term in intersect(guard_terms, kept)) {
    smaller <- without_term(model, term)
    needed <- needed_gain(term, model, smaller, study)
    if (guesses[[term]] >= 2 * needed) next
    smaller <- fit_model(smaller, study, rough_control)
    if (smaller$converged && gain_over(model, smaller) <= needed) {
      model <- smaller
    }
  }
  model
}

needed_gain <- function(term, larger, smaller, study) {
  df <- count_parameters(larger, study) - count_parameters(smaller, study)
  enough <- mixed_terms()[[term]]$enough
  if (is.null(enough)) clear_gain(df) else enough(df, study)
}

gain_over <- function(larger, smaller) {
  smaller$deviance - smaller$gain - (larger$deviance - larger$gain)
}

#' About what a term gains in deviance, without fitting the model that lacks it
#'
#' For a variance it is Wald's statistic, which is too small if anything.
#'
#' @param term String.
#' @inheritParams fit_model
#' @noRd
guess_gain <- function(term, model, study) {
  needed <- mixed_terms()[[term]]$needed
  if (!is.null(needed) && needed(study)) {
    return(Inf)
  }
  if (term == "noise") {
    return(model$noise$gain)
  }
  if (term == "first_trial") {
    of <- function(field) posterior_of(model, study, term, field)
    return((of("mean")^2 / of("variance"))[[1]])
  }
  own <- model$free[
    model$free == term | term == "spread" & startsWith(model$free, "spread:")
  ]
  inside <- is_inside(model, study) | model$free %in% own
  covariance <- invert_information(
    model$information[inside, inside, drop = FALSE]
  )
  value <- model$parameters[own]
  sum(value * invert_information(covariance[own, own, drop = FALSE]) %*% value)
}

try_shared_taste <- function(model, study, guard, auto) {
  larger <- with_shared_taste(model, study, guard)
  if (!auto) {
    return(larger)
  }
  if (larger$promise <= 0) {
    return(model)
  }
  larger <- fit_model(larger, study, rough_control)
  if (!larger$converged) {
    model$failed <- c(model$failed, "shared_taste")
  } else if (gain_over(larger, model) >
    needed_gain("shared_taste", larger, model, study)) {
    model <- larger
  }
  model
}
