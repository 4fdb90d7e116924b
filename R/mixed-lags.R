#' Zero, and the candidates that have two ratings in reach for each parameter
#' @param candidates Integer vector, ascending.
#' @inheritParams plain_model
#' @return List of integer vectors: `h`, and those `dropped`.
#' @noRd
supported_lags <- function(study, candidates) {
  h <- c(0L, candidates[candidates > 0])
  depth <- study$trials$depth[!is.na(study$rating)]
  have <- vapply(h, function(lags) sum(depth >= lags), integer(1))
  plain <- count_parameters(plain_model(study), study) -
    ncol(cut_moves(study$family))
  need <- 2L * (plain + 2L * h)
  keep <- have >= need
  # An experiment is worth fitting without lags, if that was among the choices.
  lagless <- !is.null(study$slopes) && candidates[[1]] == 0 &&
    is.null(study$trials$codings$carryover)
  if (lagless) keep[[1]] <- have[[1]] > plain
  if (!keep[[1]] || (length(h) > 1 && !any(keep[-1]) && !lagless)) {
    abort_too_few_trials(h[!keep][[1]], have[!keep][[1]], need[!keep][[1]],
      call = study$call
    )
  }
  list(h = h[keep], dropped = h[!keep & max(depth) > 0])
}

#' The lags with which the terms are judged
#'
#' There are none without evidence of carry-over, unless `h` is fixed, or the
#' pull depends on something and so can be there and average zero. Otherwise
#' there are enough that neither terms nor lags are kept for the other's work.
#'
#' @param evidence List from `test_carry_over()`.
#' @param h Integer vector: the candidates, from 0.
#' @inheritParams estimate_mixed
#' @inheritParams plain_model
#' @noRd
first_lags <- function(study, settings, evidence, h) {
  if (length(settings$h) == 1 || length(h) == 1) {
    return(min(settings$h))
  }
  moderated <- !is.null(study$trials$codings$carryover)
  if (moderated || evidence$p.value < 0.05) max(h[h <= 3], h[[2]]) else 0L
}

#' The model with the best number of lags, if it has any
#'
#' Longer ones than stood out in the test are not considered.
#'
#' @inheritParams first_lags
#' @inheritParams fit_model
#' @return The model, with a `forecast` of the deviances of the first
#'   candidates, from any origin.
#' @noRd
choose_lags <- function(model, study, h, evidence) {
  model$forecast <- -c(0, evidence$statistics)
  if (model$h == 0 || length(h) <= 2) {
    return(model)
  }
  if (!identical(model$free, free_parameters(model, study))) {
    model <- fit_surely(model, study, rough_control)
  }
  near <- h[h <= max(evidence$h, model$h)]
  model$forecast <- forecast_lags(model, study, near)
  if (model$h == 0) {
    model
  } else {
    with_lags(model, best_lags(model$forecast, near, study))
  }
}

#' The deviances that a fitted model would reach with other numbers of lags
#'
#' Near the estimates the deviance is so nearly quadratic in the weights that
#' one evaluation forecasts it for them all. As in the test, each lag is
#' measured from its mean over shuffled orders.
#'
#' @param h Integer vector, ascending from 0.
#' @inheritParams fit_model
#' @return Double vector, relative to the model's own.
#' @noRd
forecast_lags <- function(model, study, h) {
  model$restricted <- TRUE
  at <- evaluate_model(
    with_lags(model, max(h)), study, information = TRUE, test = TRUE
  )
  inside <- at$free[is_inside(at, study)]
  vapply(h, function(lags) {
    dropped <- setdiff(lag_parameters(at), lag_parameters(with_lags(at, lags)))
    kept <- setdiff(inside, dropped)
    step <- -at$parameters[dropped]
    pushed <- drop(at$information[, dropped, drop = FALSE] %*% step)
    slope <- (at$gradient / 2 + pushed)[kept]
    sum(step * (at$gradient + pushed)[dropped]) - sum(slope * (
      invert_information(at$information[kept, kept, drop = FALSE]) %*% slope
    ))
  }, double(1))
}

# The best h above 0 by AIC, corrected for small samples (Hurvich and Tsai,
# 1989).
best_lags <- function(forecast, h, study) {
  n <- error_df(study)
  penalty <- 4 * h * n / pmax(n - 2 * h - 1, 1e-3)
  h[-1][[which.min((forecast + penalty)[-1])]]
}

#' Each candidate's parameters and likelihood
#' @inheritParams forecast_lags
#' @return A tibble of `h`, `df`, the `logLik` of the one that was fitted, and
#'   the `forecast` of the others'.
#' @noRd
lag_table <- function(model, study, h) {
  shared <- without_term(model, "susceptibility")
  fitted <- h == model$h
  forecast <- model$forecast[seq_along(h)]
  tibble::new_tibble(list(
    h = h,
    df = vapply(h, function(lags) {
      count_parameters(with_lags(shared, lags), study)
    }, integer(1)),
    logLik = ifelse(fitted, model$shared, NA),
    forecast = ifelse(
      fitted, NA, model$shared + (forecast[fitted] - forecast) / 2
    )
  ))
}
