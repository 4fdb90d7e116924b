# The weights of earlier trials: their names, and their form for the core.

#' Name the intercept and the 2h lag weights as `coef()` gives them
#' @param intercept Number.
#' @param weights Double vector: impression lags 1 to h, then rating lags.
#' @noRd
name_coefficients <- function(intercept, weights) {
  rlang::set_names(c(intercept, 1, weights), c(
    "(Intercept)", "impression_lag0", weight_names(length(weights) / 2)
  ))
}

weight_names <- function(h) {
  sprintf("%s_lag%d", rep(c("impression", "rating"), each = h), seq_len(h))
}

# The weights of the earlier impressions and ratings, from lag 1.
lag_weights <- function(fit) {
  lags <- seq_len(fit$h)
  weights <- unname(fit$coefficients[-(1:2)])
  list(w = weights[lags], g = weights[fit$h + lags])
}

# The parameters by which the standardised columns of `carryover` change the
# weights of the previous trial.
moderator_names <- function(n) {
  sprintf("%s:%d", rep(weight_names(1), each = n), seq_len(n))
}

#' The user's names for those parameters, and the divisors that give their units
#' @param trials List from `new_trials()`.
#' @return Named double vector.
#' @noRd
moderator_units <- function(trials) {
  spread <- trials$codings$carryover$spread
  rlang::set_names(
    rep(as.double(spread), 2),
    sprintf("%s:%s", rep(weight_names(1), each = length(spread)), names(spread))
  )
}

#' The pull, as `r_pull()` reads it in C
#' @param h Integer.
#' @param n_moderators Integer: the columns of `carryover` that count.
#' @param names Character vector: all the parameters.
#' @inheritParams moderator_units
#' @noRd
as_pull <- function(trials, h, n_moderators, names) {
  own <- rbind(
    matrix(weight_names(h), ncol = 2),
    matrix(moderator_names(n_moderators), ncol = 2)
  )
  list(
    depth = trials$depth, n_moderators = as.integer(n_moderators),
    moderator = as.double(if (n_moderators > 0) trials$covariates$carryover),
    w_parameter = match(own[, 1], names) - 1L,
    g_parameter = match(own[, 2], names) - 1L
  )
}

#' A series at known weights, as `r_pull_series()` reads it in C
#' @param weights List: `w` and `g` from lag 1, and any `changes` in the two by
#'   the standardised columns of `carryover`.
#' @param family List from `new_family()`.
#' @param impression,baseline,strength Double vectors over trials.
#' @inheritParams moderator_units
#' @noRd
pull_series <- function(trials, weights, family, impression, baseline,
                        strength) {
  h <- max(lengths(weights[c("w", "g")]))
  n_moderators <- length(weights$changes) / 2
  from_one <- function(x) c(x, double(h - length(x)))
  list(
    h = as.integer(h), family = family, impression = impression,
    baseline = baseline, strength = strength,
    parameters = as.double(c(
      from_one(weights[["w"]]), from_one(weights[["g"]]), weights$changes
    )),
    pull = as_pull(
      trials, h, n_moderators, c(weight_names(h), moderator_names(n_moderators))
    )
  )
}

# A mixed fit's weights, for `pull_series()`.
series_weights <- function(fit) {
  c(lag_weights(fit), list(
    changes = if (!is.null(fit$carryover)) {
      fit$carryover * moderator_units(fit$trials)
    }
  ))
}
