# Each person's bias over the stimulus, fitted so that lapses count for little.

#' What one unit's bias is made of
#'
#' That is up to six harmonics of the stimulus, as the trials allow, and a level
#' for each run that is not short.
#'
#' @param study List from `with_cycles()`.
#' @param rows Integer vector: the unit's trials.
#' @return Matrix with orthonormal columns.
#' @noRd
bias_basis <- function(study, rows) {
  stimulus <- study$stimulus[rows]
  period <- study$period
  run <- vctrs::vec_group_id(study$cycle_first[rows])
  runs <- outer(run, which(tabulate(run) >= least_responses), `==`)
  harmonics <- seq_len(min(length(stimulus) %/% 30, 6))
  if (is.null(period)) {
    place <- (rank(stimulus) - 0.5) / length(stimulus)
    waves <- cbind(stimulus - mean(stimulus), cos(pi * outer(place, harmonics)))
  } else {
    angle <- 2 * pi * outer(stimulus / period, harmonics)
    waves <- cbind(cos(angle), sin(angle))
  }
  found <- svd(cbind(1, runs, waves / max(abs(waves), 1e-300)), nv = 0)
  found$u[, found$d > 1e-6 * found$d[[1]], drop = FALSE]
}

#' Fit a bias to one unit's errors, with Tukey's biweight
#'
#' An error counts for nothing beyond 4.685 standard deviations, or halfway
#' round a circle. Lapses and reversals then add noise, and no bias.
#'
#' @param error Double vector.
#' @param basis Matrix from `bias_basis()`.
#' @param step Number: the least that two errors can differ by.
#' @inheritParams wrapped
#' @return List over trials: `bias`, `residual` and `weight`; and `working`
#'   residuals, on which least squares gives the biweight's estimates and their
#'   standard errors.
#' @noRd
fit_bias <- function(error, basis, period, step) {
  bias <- if (is.null(period)) {
    stats::median(error)
  } else {
    Arg(resultant(error, period)) * period / (2 * pi)
  }
  bias <- rep(bias, length(error))
  inflation <- sqrt(length(error) / (length(error) - ncol(basis)))
  reach <- Inf
  for (round in 1:15) {
    residual <- wrapped(error - bias, period)
    size <- abs(residual)
    kept <- size <= max(reach, min(size))
    sd <- inflation * stats::median(size[kept]) / 0.6745
    # On a coarse scale, most answers may be exactly right.
    reach <- min(4.685 * max(sd, 0.75 * step), period / 2)
    u <- pmin(size / reach, 1)
    weight <- (1 - u^2)^2
    if (round == 15) break
    bias <- bias + drop(basis %*% crossprod(basis, weight * residual))
  }
  slope <- max(mean((1 - u^2) * (1 - 5 * u^2)), 0.2)
  list(
    bias = bias, residual = residual, weight = weight,
    working = weight * residual / slope
  )
}

#' `fit_bias()` for every unit
#' @param study List from `serial_study()`.
#' @param error Double vector over its trials.
#' @return Data frame over its trials, with `NA` where they are only context.
#' @noRd
fit_biases <- function(study, error = study$error) {
  sizes <- sort(unique(round(abs(study$error) / study$span, 7)))
  step <- study$span * min(diff(sizes), if (length(sizes) < 2) 1)
  rows <- unit_rows(study)
  fits <- lapply(rows, function(own) {
    basis <- bias_basis(study, own)
    vctrs::new_data_frame(fit_bias(error[own], basis, study$period, step))
  })
  in_trial_order(vctrs::vec_rbind(!!!fits), study)
}

# From rows in the order of `unit_rows()` to a row for each trial.
in_trial_order <- function(x, study) {
  vctrs::vec_slice(x, match(seq_along(study$unit), unlist(unit_rows(study))))
}
