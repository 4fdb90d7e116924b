#' Have all the impressions moved one way from the level, and the level the
#' other?
#'
#' Stimulus effects and tastes have mean zero in the model. But no lag reaches
#' the start of a run, so the likelihood can mimic a change over a run's first
#' trials by such a move. Their mean then fails a t test over stimuli at the 1%
#' level, and is too large to ignore beside the error.
#'
#' @param u Double vector over cells: impression less level, in error SDs.
#' @param trials List from `new_trials()`.
#' @noRd
is_off_centre <- function(u, trials) {
  means <- group_means(u, trials$cells$stimulus, length(trials$stimuli))
  means <- means[!is.na(means)]
  n <- length(means)
  by_chance <- if (n > 1) stats::qt(0.995, n - 1) * stats::sd(means) / sqrt(n)
  abs(mean(u[trials$cell])) > max(by_chance, 0.1)
}

absorbs_run_start <- function(fit) {
  u <- fit$impression - fit$level[fit$trials$cells$person] -
    (fit$conditions$by_cell %||% 0) - cell_groups(fit$groups, fit$trials)
  fit$h > 0 && is_off_centre(u / fit$sd[["error"]], fit$trials)
}

#' Set how high each participant's impressions lie as a whole
#'
#' @param fit An `i3_mixed` with its `anchor`, and the model as written.
#' @return `fit`, with each participant's `offset`, which their level and
#'   impressions now include.
#' @noRd
anchor_impressions <- function(fit) {
  trials <- fit$trials
  fit$offset <- double(length(fit$level))
  if (fit$anchor == "start" || fit$h == 0) {
    return(fit)
  }
  rated <- !is.na(trials$rating)
  by_person <- function(x) {
    means <- group_means(x[rated], trials$person[rated], length(fit$level))
    replace(means, is.na(means), 0)
  }
  shift <- baseline_shift(fit)
  offset <- by_person(pull_given_shift(fit, shift))
  fit$offset <- offset + level_misfit(
    fit, shift + offset[trials$person], by_person
  )
  fit$level <- fit$level + fit$offset
  fit$impression <- fit$impression + fit$offset[trials$cells$person]
  fit
}

#' The move in each latent level that gives a person's own mean rating
#'
#' On a curved scale, the right mean latent value need not do that. The move is
#' kept to the share of their level that their own ratings settle, and to two
#' standard errors.
#'
#' @param shift Double vector: what each trial adds to its impression.
#' @param by_person Function that averages over each person's ratings.
#' @inheritParams anchor_impressions
#' @noRd
level_misfit <- function(fit, shift, by_person) {
  if (is_linear(fit$family)) {
    return(0)
  }
  trials <- fit$trials
  known <- look_up_trials(fit, trials)
  variance <- fit$impression_se[trials$cell]^2 +
    error_variance(fit, trials$person, trial_spreads(fit, trials))
  at <- function(move) {
    by_person(expected_rating(
      fit$family, known$impression + shift + move[trials$person], variance
    ))
  }
  se <- fit$level_se
  here <- at(0 * se)
  steps <- (by_person(trials$rating) - here) / pmax(at(se) - here, 1e-300)
  reliability <- pmax(1 - (se / fit$sd[["level"]])^2, 0, na.rm = TRUE)
  se * reliability * pmin(pmax(steps, -2), 2)
}

# How far each trial's baseline lies from its person's level, in the light of
# all their trials.
baseline_shift <- function(fit) {
  pick(fit$runs$offset, sittings(fit$trials)$index, 0) +
    (fit$drift$path %||% 0) + pick(fit$first_trial, fit$trials$depth + 1, 0)
}

# The latent pull of the earlier trials on each, once that shift is known.
pull_given_shift <- function(fit, shift) {
  known <- look_up_trials(fit, fit$trials)
  forecast_trials(fit, fit$trials, known, shift)$pull
}

is_averaged <- function(fit) {
  any(fit$offset != 0)
}
