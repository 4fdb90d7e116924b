#' Turn the core's posterior into estimates in the user's units
#'
#' Standard errors add, by the delta method, the doubt about the mean, weights
#' and variances to the posterior variance at their estimates.
#'
#' @param core List: the posterior from `maximise_mixed()`.
#' @param parameters Double vector: three relative variances, then weights.
#' @param problem List from `mixed_problem()`.
#' @param individual List from `estimate_susceptibility()`, or `NULL`.
#' @return List of parts of an `i3_mixed`.
#' @noRd
mixed_posterior <- function(core, parameters, problem, individual) {
  spread <- problem$units$spread
  mean <- problem$units$centre + spread * core$mean
  relative <- rlang::set_names(parameters[1:3], names(problem$start))
  weights <- parameters[-(1:3)]
  covariance <- parameter_covariance(core, parameters, problem)
  is_weight <- 3 + seq_along(weights)
  covariance[is_weight, is_weight] <- covariance[is_weight, is_weight] +
    (individual$scale_variance %||% 0) * tcrossprod(weights)

  standard_error <- function(variance, sensitivity) {
    sensitivity <- matrix(sensitivity, length(variance))
    carried <- rowSums((sensitivity %*% covariance) * sensitivity)
    spread * sqrt(pmax(core$error_variance * variance + carried, 0))
  }
  coefficients <- name_coefficients(mean, weights)
  vcov <- matrix(0, length(coefficients), length(coefficients),
    dimnames = list(names(coefficients), names(coefficients))
  )
  vcov[1, 1] <- spread^2 * core$error_variance / core$mean_precision
  vcov[-(1:2), -(1:2)] <- covariance[is_weight, is_weight]
  shared <- !"stimulus" %in% problem$held

  list(
    coefficients = coefficients, vcov = vcov,
    sd = spread * sqrt(core$error_variance * c(
      relative * (relative > variance_bounds[[1]]),
      error = 1
    )),
    noiseless = any(relative >= variance_bounds[[2]]),
    level = mean + spread * core$level,
    impression = mean + spread * core$impression,
    impression_se = standard_error(
      core$impression_variance, core$impression_sensitivity
    ),
    stimulus_effect = if (shared) {
      spread * core$stimulus
    } else {
      double(problem$n_stimuli)
    },
    stimulus_se = if (shared) {
      standard_error(core$stimulus_variance, core$stimulus_sensitivity)
    }
  )
}

# The covariance of the parameters and, last, the mean. A variance that is held
# or at a bound counts as known.
parameter_covariance <- function(core, parameters, problem) {
  n <- length(parameters)
  relative <- parameters[1:3]
  free <- which(c(
    problem$control$estimate == 1 &
      relative > variance_bounds[[1]] & relative < variance_bounds[[2]],
    rep(TRUE, n - 3)
  ))
  covariance <- matrix(0, n + 1, n + 1)
  covariance[n + 1, n + 1] <- core$error_variance / core$mean_precision
  if (length(free) > 0) {
    information <- matrix(core$information, n)[free, free, drop = FALSE]
    if (!all(is.finite(information))) abort_numerical(problem$call)
    covariance[free, free] <- invert_information(information)
  }
  covariance
}

# A direction that the data say nothing about gets a vast variance, not none.
invert_information <- function(information) {
  scale <- tcrossprod(1 / sqrt(pmax(diag(information), 1e-12)))
  parts <- eigen(information * scale, symmetric = TRUE)
  scale * (parts$vectors %*% (t(parts$vectors) / pmax(parts$values, 1e-8)))
}
