#' Impressions of new participants under a fitted model
#'
#' Applies what was learned from a pool of participants to other people, who
#' may have rated each stimulus only once. Each person is treated on their own,
#' so it makes no difference who else is in `newdata`.
#'
#' A fit from [i3_fit()] lends its weights and ridge. A fit from [i3_mixed()]
#' also lends its variances and what it knows of each stimulus, which does far
#' more for a single rating; each new person gets a drift, scale, noise and
#' shared taste of their own, if the fit has those terms. The task and the
#' rating scale must be the same as the pool's. A fit with `conditions`,
#' `carryover` or `groups` cannot be lent: fit the new people together with the
#' pool. Everyone in `newdata` counts as new, whatever their label; for the pool
#' itself, use [impressions()].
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
  if (has_dimensions(fit)) {
    return(stack_dimensions(
      fit, decontaminate, rescale, level, newdata = newdata
    ))
  }
  fit <- check_ratings_fit(fit)
  rlang::check_required(newdata)
  call <- rlang::current_env()
  trials <- read_new_trials(fit, newdata, call)
  check_any_rating(trials, fit$columns$rating, call)
  warn_other_scale(trials$rating, fit$trials$rating)
  unrated <- doubt_messages(unrated_doubt(trials))
  if (!is.null(unrated)) inform_judgr("unrated", "{unrated}")

  scored <- score_new_people(fit, trials, check_level(level), call)
  tabulate_impressions(trials, scored, rescale)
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
#' @inherit cell_impressions params return
#' @noRd
score_new_people <- function(fit, trials, level, call) {
  UseMethod("score_new_people")
}

#' @export
score_new_people.i3_fit <- function(fit, trials, level, call) {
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
  list(estimate = solved$impression)
}
