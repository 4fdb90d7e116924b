#' Impressions of new participants under a fitted model
#'
#' Applies what was learned from a pool of participants to other people, who
#' may have rated each stimulus only once. Each person is treated on their own,
#' so it makes no difference who else is in `newdata`.
#'
#' A fit from [i3_fit()] lends its weights and ridge. A fit from [i3_mixed()]
#' also lends its variances and what it knows of each stimulus, which does far
#' more for a single rating. The task and the rating scale must be the same as
#' the pool's. Everyone in `newdata` counts as new, whatever their label; for
#' the pool itself, use [impressions()].
#'
#' @param newdata A data frame with the columns that the fit used.
#' @inheritParams impressions
#' @return A tibble like that of [impressions()].
#' @examples
#' in_pool <- sim_morality$participant <= 30
#' fit <- i3_mixed(sim_morality[in_pool, ], h = 2)
#' decontaminate(fit, sim_morality[!in_pool & sim_morality$pass == 1, ])
#' @export
decontaminate <- function(fit, newdata, rescale = NULL, level = 0.95) {
  check_ratings_fit(fit)
  rlang::check_required(newdata)
  call <- rlang::current_env()
  trials <- read_new_trials(fit, newdata, call)
  check_any_rating(trials, fit$columns$rating, call)
  warn_other_scale(trials$rating, fit$trials$rating)
  unrated <- describe_unrated(trials)
  if (!is.null(unrated)) inform_judgr("unrated", "{unrated}")

  score <- if (is_mixed(fit)) decontaminate_mixed else decontaminate_i3
  scored <- score(fit, trials, call)
  tabulate_impressions(trials, scored$impression, scored$se, rescale, level)
}

warn_other_scale <- function(new, pool) {
  new <- range(new, na.rm = TRUE)
  pool <- range(pool, na.rm = TRUE)
  if (max(pool[[1]] - new[[1]], new[[2]] - pool[[2]]) > diff(pool)) {
    warn_judgr("scale", c(
      "The new ratings run from {signif(new[[1]], 3)} to {signif(new[[2]], 3)},
       but the fit's ran from {signif(pool[[1]], 3)} to
       {signif(pool[[2]], 3)}.",
      i = "The model holds only on the scale that it was fitted to."
    ))
  }
}

#' @param fit A fit from `new_ratings_fit()`.
#' @param trials List from `new_trials()`: the new participants'.
#' @param call Environment of the function that the user called.
#' @return List: the `impression` of each cell, and any `se`.
#' @noRd
decontaminate_i3 <- function(fit, trials, call) {
  targets <- !is.na(trials$rating) & trials$depth >= fit$h
  brief <- setdiff(trials$person[!is.na(trials$rating)], trials$person[targets])
  if (length(brief) > 0) {
    warn_judgr(
      "too_few_trials",
      "{cli::qty(length(brief))}Participant{?s}
       {.val {label_text(trials$participants[brief])}} {?has/have} no rating
       after the first {fit$h} of a run, and so
       {cli::qty(length(brief))}keep{?s/} plain means."
    )
  }
  solved <- solve_i3(trials, fit$h, fit$ridge, fit$settings, fit$coefficients)
  if (!solved$converged) {
    warn_judgr("convergence", c(
      "The new impressions did not converge, and may be off.",
      i = "Fit the pool again with a larger {.arg max_iterations}."
    ))
  }
  solved["impression"]
}

decontaminate_mixed <- function(fit, trials, call) {
  units <- list(centre = fit$coefficients[[1]], spread = fit$sd[["error"]])
  relative <- pmax((fit$sd[1:3] / units$spread)^2, variance_bounds[[1]])
  # A pool of one says nothing of how levels vary, so a new level is left free.
  if ("level" %in% fit$held) relative[["level"]] <- variance_bounds[[2]]

  known <- match_labels(trials$stimuli, fit$trials$stimuli)
  if (anyNA(known)) {
    inform_judgr(
      "new_stimulus",
      "The pool did not rate {.val {label_text(trials$stimuli[is.na(known)])}},
       so nothing is borrowed for {?it/them}."
    )
  }
  stimulus <- known[trials$cells$stimulus]
  doubt <- (fit$stimulus_se / units$spread)^2
  series <- as_mixed_series(trials, units, shared = FALSE)
  check_mixed_size(series, call)
  core <- .Call(
    C_mixed_score, series, fit$h, unname(c(relative, unlist(lag_weights(fit)))),
    pick(fit$stimulus_effect, stimulus, 0) / units$spread,
    relative[["taste"]] + pick(doubt, stimulus, relative[["stimulus"]])
  ) %||% abort_numerical(call)
  scored <- list(
    h = fit$h, coefficients = fit$coefficients,
    level = units$centre + units$spread * core$level,
    impression = units$centre + units$spread * core$impression,
    se = units$spread * sqrt(core$variance)
  )
  anchor_impressions(scored, trials, fit$anchor)
}
