# A fit holds latent values. What it shows of impressions, norms and cell means
# is the rating that they lead one to expect, which depends on how far the
# latent value varies around each.

# The factor on the error variance, for rows of the standardised conditions.
spreads_at <- function(fit, x) {
  exp(drop(x %*% fit$trials$codings$conditions$basis %*% fit$spread))
}

trial_spreads <- function(fit, trials) {
  if (is.null(fit$spread)) {
    return(rep(1, length(trials$person)))
  }
  spreads_at(fit, trials$covariates$conditions)
}

#' @param fit An `i3_mixed`.
#' @param person Integer vector: places in the fit, or `NA`.
#' @param spread Double vector.
#' @noRd
error_variance <- function(fit, person, spread) {
  spread * (fit$sd[["error"]] * pick(fit$noise$estimate, person, 1))^2
}

# The method of `cell_impressions()`.
#' @export
cell_impressions.i3_mixed <- function(fit, # nolint: object_name_linter.
                                      level = 0.95) {
  trials <- fit$trials
  spread <- group_means(
    trial_spreads(fit, trials), trials$cell, length(trials$cells$n)
  )
  found <- expected_interval(
    fit$family, fit$impression, fit$impression_se,
    error_variance(fit, trials$cells$person, spread), level
  )
  c(found, list(latent = fit$impression))
}

# The variance of someone's latent ratings around what their habits suggest.
cell_variance <- function(fit, person = seq_along(fit$level), spread = 1) {
  single <- max(fit$trials$cells$n) == 1
  pick(fit$noise$estimate, person, 1)^2 * fit$sd[["taste"]]^2 *
    (if (single) spread else 1) + error_variance(fit, person, spread)
}

# The variance of one stimulus's latent ratings over people and occasions, less
# that of scale, shared taste and slopes.
rater_variance <- function(fit, spread) {
  noise <- mean((fit$noise$estimate %||% 1)^2)
  sum(fit$sd[names(fit$sd) %in% c("level", "drift", "runs")]^2) +
    noise * cell_variance(fit, NA_integer_, spread)
}

# What the slopes over one side add to the latent variance, at rows of `z`.
slope_variance <- function(fit, z, side) {
  rowSums((z %*% fit$conditions$slopes[[side]]$covariance) * z)
}

#' The mean rating in some conditions, over people and stimuli
#'
#' @param x Matrix of standardised conditions, with a row for each.
#' @inheritParams error_variance
#' @return List: the `estimate`s, their `slopes` by the intercept, the effects
#'   and any spreads, and the `covariance` of those.
#' @noRd
expected_means <- function(fit, x) {
  z <- x %*% fit$trials$codings$conditions$basis
  spread <- if (is.null(fit$spread)) 1 else spreads_at(fit, x)
  scaled <- rater_variance(fit, spread) - rater_variance(fit, 0)
  variance <- rater_variance(fit, spread) +
    sum(fit$sd[names(fit$sd) %in% c("stimulus", "scale", "shared_taste")]^2) +
    slope_variance(fit, z, "person") + slope_variance(fit, z, "stimulus")
  mean <- fit$coefficients[[1]] + mean(fit$offset) +
    drop(x %*% fit$conditions$effects)
  at <- function(shift, more) {
    expected_rating(fit$family, mean + shift, variance + more)
  }
  step <- 1e-4 * sqrt(variance)
  by_mean <- (at(step, 0) - at(-step, 0)) / (2 * step)
  by_spread <- (at(0, 1e-4 * scaled) - at(0, -1e-4 * scaled)) / 2e-4
  list(
    estimate = at(0, 0),
    slopes = cbind(
      by_mean * cbind(1, x), if (!is.null(fit$spread)) by_spread * z
    ),
    covariance = fit$fixed$with_spread %||% fit$fixed$covariance
  )
}

#' The fitted scale, over the range of the latent ratings
#' @inheritParams error_variance
#' @return A tibble of `latent` values, the `rating` at each, and the rating
#'   that is `expected` of a stimulus there.
#' @noRd
scale_curve <- function(fit) {
  reach <- 2 * fit$sd[["error"]]
  latent <- range(
    impression_quantiles(fit)$latent + c(-reach, reach), fit$family$cuts
  )
  latent <- seq(
    latent[[1]] - reach / 4, latent[[2]] + reach / 4, length.out = 1000
  )
  tibble::tibble(
    latent = latent, rating = expected_rating(fit$family, latent, 0),
    expected = expected_rating(fit$family, latent, rater_variance(fit, 1))
  )
}

impression_quantiles <- function(fit) {
  tibble::tibble(latent = stats::quantile(
    fit$impression[fit$trials$cells$n > 0], stats::ppoints(100), names = FALSE
  ))
}

scale_name <- function(fit) {
  family_kind(fit$family)$name
}
