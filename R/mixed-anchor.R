# An average pull below this many error SDs adds under 1% to the squared error
# of predicting a rating from its impression.
negligible_pull <- 0.1

#' Set how high each participant's impressions lie as a whole
#'
#' @param fit List with the `h`, `coefficients`, `sd`, `level`, `impression` and
#'   any `susceptibility` of the mixed model as written.
#' @param trials List from `new_trials()`.
#' @param anchor String, as in `i3_mixed()`.
#' @return `fit`, with the `anchor` in force and each participant's `offset`,
#'   which their level and impressions now include.
#' @noRd
anchor_impressions <- function(fit, trials, anchor) {
  offset <- average_pull(fit, trials)
  if (anchor == "auto") {
    size <- sqrt(mean((offset / fit$sd[["error"]])^2))
    anchor <- if (size > negligible_pull) "average" else "start"
  }
  fit$anchor <- anchor
  fit$offset <- offset * (anchor == "average")
  fit$level <- fit$level + fit$offset
  fit$impression <- fit$impression + fit$offset[trials$cells$person]
  fit
}

is_averaged <- function(fit) {
  fit$h > 0 && fit$anchor == "average"
}

average_pull <- function(fit, trials) {
  level <- fit$level[trials$person]
  pull <- lagged_pull(
    trials, lag_weights(fit), fit$impression[trials$cell] - level,
    trials$cells$baseline[trials$cell], level
  )
  rated <- !is.na(trials$rating)
  means <- group_means(pull[rated], trials$person[rated], length(fit$level))
  ifelse(is.na(means), 0, means) * (fit$susceptibility$estimate %||% 1)
}

# Stimulus effects have mean zero in the model. Lags do not reach a run's first
# trial, so the likelihood can mimic a step there by moving all of them one way
# and the intercept the other.
absorbs_run_start <- function(fit) {
  effects <- fit$stimulus_effect / fit$sd[["error"]]
  fit$h > 0 && abs(mean(effects)) > max(stats::sd(effects), 0.1)
}
