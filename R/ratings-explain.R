#' Split the prediction of each trial into impression and contamination
#'
#' @param fit A fit from `new_ratings_fit()`.
#' @param trials List from `new_trials()`.
#' @return List of vectors over trials: `impression`, `contamination` and any
#'   `drift` in it, the fit's `baseline`, and whether the fit had `seen` a
#'   rating of that cell.
#' @noRd
explain_trials <- function(fit, trials) {
  known <- look_up_trials(fit, trials)
  parts <- context_of(fit, trials, known)
  parts$impression[left_out(trials)] <- NA
  c(known[c("baseline", "seen")], parts)
}

#' The `impression`, `contamination` and any `drift` of `explain_trials()`
#' @param known List from `look_up_trials()`.
#' @inheritParams explain_trials
#' @noRd
context_of <- function(fit, trials, known) {
  UseMethod("context_of")
}

# I3 measures its lags from zero. History that is absent stands at the level.
#' @export
context_of.i3_fit <- function(fit, trials, known) {
  weights <- lag_weights(fit)
  impression <- known$impression - known$level
  rating <- ifelse(is.na(trials$rating), known$baseline, trials$rating) -
    known$level
  pull <- fit$coefficients[[1]] + known$level * sum(unlist(weights))
  for (k in seq_len(fit$h)) {
    now <- which(trials$depth >= k)
    pull[now] <- pull[now] +
      weights$w[[k]] * impression[now - k] + weights$g[[k]] * rating[now - k]
  }
  list(impression = known$impression, contamination = pull)
}

match_pairs <- function(first, second, known_first, known_second) {
  size <- as.double(max(known_second, second, na.rm = TRUE))
  match(first * size + second, known_first * size + known_second)
}

# What the fit knows of each trial's participant and stimulus. For a mixed fit,
# the level and impression are latent.
look_up_trials <- function(fit, trials) {
  own <- fit$trials
  person <- match_labels(trials$participants, own$participants)[trials$person]
  stimulus <- match_labels(trials$stimuli, own$stimuli)[trials$stimulus]
  cell <- match_pairs(person, stimulus, own$cells$person, own$cells$stimulus)
  level <- pick(fit$level, person, mean(fit$level))
  expected <- level + pick(fit$scale$estimate, person, 1) *
    pick(fit$stimulus_effect, stimulus, 0)
  taste <- fit$shared_taste
  for (k in seq_along(taste$sd)) {
    expected <- expected +
      pick(taste$loadings[, k], person, 0) *
        pick(taste$factors[, k], stimulus, 0)
  }
  impression <- pick(fit$impression, cell, expected)
  units <- Map(function(new, old) {
    match_labels(new$labels, old$labels)[new$index]
  }, trials$groups, own$groups)
  units[c("person", "stimulus")] <- list(person, stimulus)
  impression <- impression - pick(design_by_cell(fit), cell, 0) +
    condition_shift(fit[["conditions"]], trials, units) +
    group_shift(fit[["groups"]], units)
  list(
    person = person, stimulus = stimulus, cell = cell, level = level,
    seen = pick(own$cells$n, cell, 0L) > 0,
    impression = impression,
    baseline = pick(own$cells$baseline, cell, pick(own$level, person, level))
  )
}
