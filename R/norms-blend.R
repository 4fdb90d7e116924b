# A norm is the mean rating that more raters would give. The plain mean has no
# bias for that, and the model has less noise. So a norm starts from the plain
# mean, and takes each of the model's two corrections as far as it is no larger
# than the sampling of raters would make it. `vignette("models")` has the rest.

#' The norms of a mixed fit
#' @param fit An `i3_mixed`.
#' @param level Number: the coverage.
#' @return List over stimuli: the `estimate`, `se`, `lower`, `upper` and
#'   `latent`. They are `NA` for one that nobody rated.
#' @noRd
blended_norms <- function(fit, level) {
  panel <- rater_panel(fit)
  ends <- scale_ends(fit)
  habits <- habit_correction(panel, ends)
  pooling <- pooling_correction(panel, fit)
  # The model may be right on the whole and still far off for one stimulus.
  most <- 1.5 * sqrt(panel$total / panel$n)
  shift <- pmin(pmax(habits$shift + pooling$shift, -most), most)
  norm <- pmin(pmax(panel$average(panel$rating) - shift, ends[[1]]), ends[[2]])

  sample <- sample_variance(panel, fit)
  variance <- sample$variance + habits$variance + pooling$variance
  if (group_variance(fit, NA) > 0) {
    # Only the model knows how well it has taken the groups out.
    own <- panel$slope * fit$stimulus_se[panel$stimuli]
    variance <- pmax(variance, own^2)
  }
  df <- variance^2 / ((sample$variance + habits$variance)^2 / sample$df +
    pooling$own^2 / (panel$n - 1 + borrowed_df))
  found <- c(
    list(estimate = norm, se = sqrt(variance)),
    interval_on_scale(norm, sqrt(variance), level, df, ends),
    list(latent = latent_norms(fit, norm, panel$model, panel$stimuli))
  )
  lapply(found, `[`, match(seq_along(fit$norm), panel$stimuli))
}

#' The correction for who happened to rate each stimulus
#'
#' The model takes a list that was rated high for raters who rate high. That
#' shows here as a correction beyond what raters of the same stimuli differ by.
#'
#' @param panel List from `rater_panel()`.
#' @param ends Double vector: the scale's two ends.
#' @return List over stimuli: the `shift` to take from the plain mean, and the
#'   `variance` that is left of its raters' habits.
#' @noRd
habit_correction <- function(panel, ends) {
  unshared <- unshared_raters(panel$person, panel$stimulus)
  if (unshared < 1e-9) {
    return(list(shift = 0, variance = 0))
  }
  # With the raters' leanings, all that moves a whole list is judged here.
  habit <- panel$rating - panel$left + panel$leaning
  shift <- panel$average(habit) - panel$model
  shift <- shift - mean(shift)
  apart <- panel$rating - panel$average(panel$rating)[panel$stimulus]
  explained <- sum(apart * habit) / sum(panel$n - 1)
  own <- 1 / panel$n - 1 / length(panel$people)
  df <- habit_df(panel$person, panel$stimulus, unshared)
  share <- chance_share(shift, explained * (own + unshared) / 2, df, panel$n)
  # Below three degrees of freedom no shrinking is sure to gain (Stein).
  made <- share$mean * min(df / 3, 1) *
    room_left(shift, panel$average(panel$rating), panel$average(habit), ends)
  plain <- panel$habits * own
  removed <- made * min(mean(shift^2) / max(mean(plain), 1e-300), 1)
  list(
    shift = made * shift,
    variance = (1 - removed) * plain + share$variance * shift^2 +
      (1 - made) * own * panel$error / mean(tabulate(panel$person))
  )
}

#' How much of a shift toward an end of the scale has room?
#'
#' The model worked the shift out where it `expected` the mean to be. A `plain`
#' mean that lies nearer the end moves by the same share of what is left.
#'
#' @param shift,plain,expected Double vectors over stimuli. A positive shift
#'   lowers the norm.
#' @inheritParams habit_correction
#' @noRd
room_left <- function(shift, plain, expected, ends) {
  room <- function(x) ifelse(shift > 0, x - ends[[1]], ends[[2]] - x)
  pmin(pmax(room(plain), 0) / pmax(room(expected), abs(shift), 1e-300), 1)
}

#' In how many ways can raters' levels move the stimuli's means apart?
#'
#' With separate lists it is one less than their number. Made-up levels find it
#' for any design, as Satterthwaite's degrees of freedom.
#'
#' @param unshared Number from `unshared_raters()`.
#' @param person,stimulus Integer vectors from 1, over rated cells.
#' @noRd
habit_df <- function(person, stimulus, unshared) {
  n <- tabulate(stimulus)
  squares <- with_own_seed(1L, replicate(8, {
    means <- group_means(stats::rnorm(max(person))[person], stimulus, length(n))
    means <- means - mean(means)
    back <- group_sums((means / n)[stimulus], person, max(person))
    c(sum(means^2), sum(back^2))
  }))
  unshared * (length(n) - 1) * sum(squares[1, ]) / sum(squares[2, ])
}

#' The correction for error, by weighting raters and pooling stimuli
#' @inheritParams habit_correction
#' @inheritParams blended_norms
#' @return List over stimuli: the `shift`; the `variance` that is left of the
#'   error; and the part of that which rests on the stimulus's `own` variance.
#' @noRd
pooling_correction <- function(panel, fit) {
  shift <- panel$average(panel$left - panel$leaning)
  shift <- shift - mean(shift)
  plain <- panel$error / panel$n
  gain <- weighting_gain(panel, fit)
  # On a straight scale the model takes every stimulus to vary alike.
  assumed <- if (is_linear(fit$family)) mean(panel$error) / panel$n else plain
  model <- plain / (assumed / (panel$slope * fit$sd[["stimulus"]])^2 + gain)
  # The means that stimuli are drawn toward are estimates too.
  centres <- min(n_centres(fit) / length(shift), 1)
  model <- model + centres * (plain - model)
  chance <- pmax(plain - model, 0.02 * plain)
  share <- chance_share(shift, chance, length(shift) - 1, panel$n)
  list(
    shift = share$mean * shift,
    variance = model + (1 - share$mean) * chance + share$variance * shift^2,
    own = (1 - share$mean) * chance + model^2 / plain
  )
}

#' How many times less the weighted means follow the errors than plain ones do
#'
#' It goes by the errors that each rater really made, whatever the weights.
#'
#' @inheritParams pooling_correction
#' @noRd
weighting_gain <- function(panel, fit) {
  person <- panel$people[panel$person]
  scale <- pick(rater_scales(fit)$estimate, person, 1)
  weight <- scale / pick(fit$noise$estimate, person, 1)^2
  squares <- (panel$left - panel$average(panel$left)[panel$stimulus])^2
  followed <- panel$average(weight * squares) * panel$average(scale) /
    panel$average(weight * scale)
  gain <- sum(panel$average(squares)) / sum(followed)
  if (is.finite(gain)) max(gain, 1) else 1
}

# The overall mean, and the conditions and groups that lie between stimuli.
n_centres <- function(fit) {
  groups <- Filter(function(group) group$over %in% "stimulus", fit$groups)
  1 + sum(lengths(lapply(groups, `[[`, "effect"))) +
    if (is.null(fit$conditions)) 0 else between_df(fit$trials, "stimulus")
}

#' The doubt about how high this sample of raters lies
#' @inheritParams pooling_correction
#' @return List: its `variance` for each stimulus, and its `df`.
#' @noRd
sample_variance <- function(panel, fit) {
  groups <- Filter(function(group) !group$over %in% "stimulus", fit$groups)
  n <- c(length(panel$people), lengths(lapply(groups, `[[`, "effect")))
  sd <- vapply(groups, `[[`, double(1), "sd")
  # The groups that people are in are already a part of their habits.
  counted <- vapply(groups, function(x) x$over %in% "person", TRUE) / n[[1]]
  parts <- cbind(
    panel$habits / n[[1]],
    outer(panel$slope^2, sd^2 * pmax(1 / (n[-1] - 1) - counted, 0))
  )
  total <- rowSums(parts)
  squares <- drop(parts^2 %*% (1 / pmax(n - 1, 1)))
  list(variance = total, df = ifelse(total > 0, total^2 / squares, n[[1]] - 1))
}
