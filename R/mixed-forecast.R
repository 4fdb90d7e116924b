# The method of `context_of()`. All that is latent becomes an expected rating.
#' @export
context_of.i3_mixed <- function(fit, # nolint: object_name_linter.
                                trials, known) {
  found <- forecast_trials(fit, trials, known)
  doubt <- pick(fit$impression_se, known$cell, unseen_sd(fit, known))^2
  at <- function(shift, variance) {
    expected_rating(fit$family, known$impression + shift, doubt + variance)
  }
  impression <- at(0, found$error_variance)
  offset <- pick(fit$offset, known$person, mean(fit$offset))
  list(
    impression = impression,
    contamination = at(found$pull + found$shift - offset, found$variance) -
      impression,
    drift = at(found$shift, found$error_variance) - impression
  )
}

# The doubt about the impression of a stimulus that a person did not rate.
unseen_sd <- function(fit, known) {
  sqrt(
    (fit$sd[["taste"]] * pick(fit$noise$estimate, known$person, 1))^2 +
      pick(fit$stimulus_se, known$stimulus, fit$sd[["stimulus"]])^2 +
      is.na(known$person) * fit$sd[["level"]]^2
  )
}

#' Predict each trial's latent value from the trials before it
#'
#' @param fit An `i3_mixed`.
#' @param known List from `look_up_trials()`.
#' @param shift Double vector: how far each baseline lies from its level, if
#'   that is known.
#' @inheritParams explain_trials
#' @return List over trials: that `shift`, the `pull`, the `variance` of the
#'   prediction given the impression, and the `error_variance` in that.
#' @noRd
forecast_trials <- function(fit, trials, known, shift = NULL) {
  variance <- function(name) {
    is.null(shift) * sum(fit$sd[names(fit$sd) == name]^2)
  }
  level <- known$level - pick(fit$offset, known$person, mean(fit$offset))
  given <- shift %||% pick(fit$first_trial, trials$depth + 1, 0)
  rating <- given_ratings(trials)
  if (fit$missing == "plain mean") {
    rating <- ifelse(is.na(rating), known$baseline, rating)
  }
  impression <- known$impression - known$level
  out <- left_out(trials)
  if (any(out)) {
    level[out] <- pick(fit$conditions$context$centre, known$person, level)[out]
    impression[out] <- context_values(fit, known, rating, level)[out]
  }
  run <- pick(fit$runs$offset, look_up_runs(fit, trials, known$person), NA)
  error <- error_variance(fit, known$person, trial_spreads(fit, trials))
  found <- .Call(
    C_pull_forecast,
    pull_series(
      trials, series_weights(fit), fit$family, impression, level + given,
      pick(fit$susceptibility$estimate, known$person, 1)
    ),
    list(
      person = trials$person, rating = rating, error_variance = error,
      drift_variance = variance("drift"),
      drift_carry = drift_carry(fit$drift$trials %||% 1),
      run_offset = is.null(shift) * replace(run, is.na(run), 0),
      run_variance = is.na(run) * variance("runs")
    )
  )
  found$shift <- found$shift + given
  c(found, list(error_variance = error))
}

# A trial that is left out has only its own rating to give it an impression.
context_values <- function(fit, known, rating, level) {
  context <- fit$conditions$context
  usual <- pick(context$level, known$person, 0) +
    pick(context$effect, known$stimulus, 0)
  own <- sum(context$share) *
    (rating_scores(fit$family, rating) - usual - level)
  usual + replace(own, is.na(own), 0)
}

# Each trial's place among the fit's `sittings()`, or NA.
look_up_runs <- function(fit, trials, person) {
  if (is.null(fit$runs)) {
    return(rep(NA_integer_, length(person)))
  }
  own <- sittings(fit$trials)
  run <- match_labels(trials$runs, fit$trials$runs)[trials$run]
  match_pairs(person, run, own$person, own$run)
}
