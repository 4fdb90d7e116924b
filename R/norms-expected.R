# What the model makes of a norm: the mean over people of the ratings that it
# expects of them.

#' The model's own norms
#' @param fit An `i3_mixed`.
#' @return Double vector over stimuli.
#' @noRd
expected_norms <- function(fit) {
  stimuli <- seq_along(fit$norm)
  everyone <- which(ratings_by_person(fit$trials) > 0)
  everyone <- everyone[order(fit$level[everyone])]
  # Some people stand for all, once their habits have the same mean.
  n <- min(length(everyone), max(2e5 %/% length(stimuli), 20))
  people <- everyone[ceiling((seq_len(n) - 0.5) * length(everyone) / n)]
  match_mean <- function(x) x + mean(x[everyone]) - mean(x[people])
  fit$level <- match_mean(fit$level)
  if (!is.null(fit$scale)) fit$scale$estimate <- match_mean(fit$scale$estimate)
  if (!is.null(fit$shared_taste)) {
    fit$shared_taste$loadings <- apply(fit$shared_taste$loadings, 2, match_mean)
  }
  views <- latent_views(
    fit, rep(people, each = length(stimuli)), rep(stimuli, n)
  )
  variance <- views$variance + fit$stimulus_se^2
  rowMeans(matrix(expected_rating(fit$family, views$mean, variance), ncol = n))
}

#' What the habits of each cell's rater lead one to expect of its ratings
#' @inheritParams expected_norms
#' @return List over cells: the `rating`, averaged over any crossed groups; its
#'   `slope` by the latent value; and the rating `with_groups` that it had.
#' @noRd
expected_cells <- function(fit) {
  trials <- fit$trials
  cells <- trials$cells
  views <- latent_views(fit, cells$person, cells$stimulus)
  units <- lapply(random_sides(trials), side_index, trials = trials)
  groups <- rep_len(group_shift(fit$groups, units), length(trials$cell))
  variance <- views$variance + fit$stimulus_se[cells$stimulus]^2
  at <- function(shift, known = 0) {
    expected_rating(fit$family, views$mean + shift, variance - known)
  }
  step <- 0.1 * sqrt(variance)
  list(
    rating = at(0), slope = (at(step) - at(-step)) / (2 * step),
    with_groups = at(cell_means(groups, trials), group_variance(fit, NA))
  )
}

#' The latent value that goes with each norm
#' @param norm Double vector, in the ratings' units.
#' @param model The same, from `expected_norms()`.
#' @param stimuli Integer vector: their places in the fit.
#' @inheritParams expected_norms
#' @noRd
latent_norms <- function(fit, norm, model, stimuli) {
  if (is_linear(fit$family)) {
    return(norm)
  }
  curve <- scale_curve(fit)
  back <- function(x) {
    stats::approx(curve$expected, curve$latent, x, rule = 2, ties = mean)$y
  }
  fit$norm[stimuli] + mean(fit$offset) + back(norm) - back(model)
}

#' What people's habits lead one to expect of their latent ratings of stimuli
#' @param person,stimulus Integer vectors: places in the fit.
#' @inheritParams expected_norms
#' @return List: the `mean`, and the `variance` around it.
#' @noRd
latent_views <- function(fit, person, stimulus) {
  trials <- fit$trials
  by_stimulus <- function(x) {
    cell_means(x, trials, trials$stimulus, length(fit$norm))[stimulus]
  }
  effect <- fit$stimulus_effect[stimulus]
  spread <- trial_spreads(fit, trials)
  mean <- fit$level[person] + pick(fit$scale$estimate, person, 1) * effect
  variance <- fit$level_se[person]^2 +
    (pick(fit$scale$se, person, 0) * effect)^2 +
    sum(fit$sd[names(fit$sd) %in% c("drift", "runs")]^2) +
    group_variance(fit, NA) +
    cell_variance(fit, person, lapply(spread, by_stimulus))
  for (k in seq_along(fit$shared_taste$sd)) {
    mean <- mean + fit$shared_taste$loadings[person, k] *
      fit$shared_taste$factors[stimulus, k]
  }
  if (!is.null(fit$conditions)) {
    units <- trial_units(trials, "stimulus")
    units$person <- NULL
    shift <- condition_shift(fit$conditions, trials, units)
    others <- setdiff(random_sides(trials), names(units))
    own <- (fit$level - fit$offset - fit$coefficients[[1]])[person]
    stretch <- by_stimulus(spread$level)
    mean <- mean + by_stimulus(shift) + own * (stretch - 1)
    variance <- variance - by_stimulus(shift)^2 +
      own^2 * (by_stimulus(spread$level^2) - stretch^2) +
      by_stimulus(
        shift^2 + slope_variance(fit, neutral_columns(trials), others)
      )
  }
  list(mean = mean, variance = variance)
}
