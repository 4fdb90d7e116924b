# A fit holds latent values. What it shows of impressions, norms and cell means
# is the rating that they lead one to expect, which depends on how far the
# latent value varies around each.

#' The factors on the spreads of errors, levels and stimulus effects
#' @param x Matrix of standardised conditions, with a row for each.
#' @inheritParams error_variance
#' @return List: on the `error` variance, and on the others' SDs.
#' @noRd
spreads_at <- function(fit, x) {
  if (is.null(fit$spread)) {
    return(no_spread)
  }
  z <- x %*% fit$trials$codings$conditions$basis
  linear <- lapply(fit$spread, function(effects) drop(z %*% effects))
  list(
    error = exp(linear$error), level = 1 + linear$level,
    stimulus = 1 + linear$stimulus
  )
}

no_spread <- list(error = 1, level = 1, stimulus = 1)

trial_spreads <- function(fit, trials) {
  spreads <- spreads_at(fit, trials$covariates$conditions)
  lapply(spreads, rep_len, length(trials$person))
}

#' @param fit An `i3_mixed`.
#' @param person Integer vector: places in the fit, or `NA`.
#' @param spread List from `spreads_at()`.
#' @noRd
error_variance <- function(fit, person, spread) {
  spread$error * (fit$sd[["error"]] * pick(fit$noise$estimate, person, 1))^2
}

# The method of `cell_impressions()`.
#' @export
cell_impressions.i3_mixed <- function(fit, # nolint: object_name_linter.
                                      level = 0.95) {
  trials <- fit$trials
  spread <- lapply(
    trial_spreads(fit, trials), group_means, trials$cell, length(trials$cells$n)
  )
  found <- expected_interval(
    fit$family, fit$impression, fit$impression_se,
    error_variance(fit, trials$cells$person, spread), level
  )
  c(found, list(latent = fit$impression))
}

# The variance of someone's latent ratings around what their habits suggest.
cell_variance <- function(fit, person = seq_along(fit$level),
                          spread = no_spread) {
  single <- max(fit$trials$cells$n) == 1
  pick(fit$noise$estimate, person, 1)^2 * fit$sd[["taste"]]^2 *
    (if (single) spread$error else spread$stimulus^2) +
    error_variance(fit, person, spread)
}

# The variance of one stimulus's latent ratings over people and occasions, less
# that of scale, shared taste and slopes.
rater_variance <- function(fit, spread) {
  noise <- mean((fit$noise$estimate %||% 1)^2)
  spread$level^2 * (fit$sd[["level"]]^2 + group_variance(fit, "person")) +
    group_variance(fit, NA) +
    sum(fit$sd[names(fit$sd) %in% c("drift", "runs")]^2) +
    noise * cell_variance(fit, NA_integer_, spread)
}

# What the slopes over some sides add to the latent variance, at rows of `z`.
slope_variance <- function(fit, z, sides = random_sides(fit$trials)) {
  covariances <- lapply(fit$conditions$slopes[sides], `[[`, "covariance")
  rowSums((z %*% Reduce(`+`, covariances)) * z)
}

#' The mean rating in some conditions, over people and stimuli
#'
#' @param x Matrix of standardised conditions, with a row for each.
#' @inheritParams error_variance
#' @return List: the `estimate`s, their `slopes` by the intercept, the effects
#'   and any spreads, and the `covariance` of those; and a function for the
#'   means once they are `shifted` on the latent scale.
#' @noRd
expected_means <- function(fit, x) {
  z <- x %*% fit$trials$codings$conditions$basis
  spread <- spreads_at(fit, x)
  mean <- fit$coefficients[[1]] + mean(fit$offset) +
    drop(x %*% fit$conditions$effects)
  variance <- function(spread) {
    stimuli <- fit$sd[["stimulus"]]^2 + group_variance(fit, "stimulus")
    rater_variance(fit, spread) + spread$stimulus^2 * stimuli +
      sum(fit$sd[names(fit$sd) %in% c("scale", "shared_taste")]^2) +
      slope_variance(fit, z)
  }
  at <- function(shift, spread) {
    expected_rating(fit$family, mean + shift, variance(spread))
  }
  step <- 1e-4 * sqrt(variance(spread))
  by_mean <- (at(step, spread) - at(-step, spread)) / (2 * step)
  parts <- setdiff(rownames(fit$fixed$with_spread), "")
  by_spread <- lapply(parts, function(part) {
    step <- if (part == "error") 1e-4 * spread$error else 1e-4
    moved <- function(by) replace(spread, part, list(spread[[part]] + by))
    z * (at(0, moved(step)) - at(0, moved(-step))) / 2e-4
  })
  list(
    estimate = at(0, spread), shifted = function(by) at(by, spread),
    slopes = do.call(cbind, c(list(by_mean * cbind(1, x)), by_spread)),
    covariance = unname(fit$fixed$with_spread) %||% fit$fixed$covariance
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
    expected = expected_rating(
      fit$family, latent, rater_variance(fit, no_spread)
    )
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
