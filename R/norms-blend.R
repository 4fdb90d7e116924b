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
  habits <- habit_correction(panel)
  pooling <- pooling_correction(panel, fit)
  # The model may be right on the whole and still far off for one stimulus.
  most <- 1.5 * sqrt(panel$total / panel$n)
  shift <- pmin(pmax(habits$shift + pooling$shift, -most), most)
  ends <- scale_ends(fit)
  norm <- pmin(pmax(panel$average(panel$rating) - shift, ends[[1]]), ends[[2]])

  sample <- sample_variance(panel, fit)
  variance <- sample$variance + habits$variance + pooling$variance
  df <- variance^2 / ((sample$variance + habits$variance)^2 / sample$df +
    pooling$own^2 / (panel$n - 1 + borrowed_df))
  found <- c(
    list(estimate = norm, se = sqrt(variance)),
    interval_on_scale(norm, sqrt(variance), level, df, ends),
    list(latent = latent_norms(fit, norm, panel$model, panel$stimuli))
  )
  lapply(found, `[`, match(seq_along(fit$norm), panel$stimuli))
}

#' Who rated what, beside what the model expects
#'
#' @inheritParams blended_norms
#' @return List. The rated `people` and `stimuli`. Over rated cells: their
#'   places `person` and `stimulus` in those, the `rating` and what is
#'   `expected`. A function to `average` those for each stimulus. Over stimuli:
#'   the `n` of raters; the `model`'s norm, and its `slope` by the latent one;
#'   the `total` variance over raters, and the parts that are `error` and
#'   `habits`.
#' @noRd
rater_panel <- function(fit) {
  cells <- fit$trials$cells
  rated <- cells$n > 0
  people <- unique(cells$person[rated])
  people <- people[order(abs(fit$level[people] - mean(fit$level)))]
  stimuli <- sort(unique(cells$stimulus[rated]))
  stimulus <- match(cells$stimulus[rated], stimuli)
  average <- function(x) group_means(x, stimulus, length(stimuli))

  expected <- expected_cells(fit)
  left <- (cells$baseline - expected$rating)[rated]
  slips <- reversed_raters(fit)$slips
  if (length(slips) > 0) {
    fit <- turn_round(fit, slips)
    expected <- expected_cells(fit)
    left <- ifelse(cells$person[rated] %in% slips, -left, left)
  }
  rating <- expected$rating[rated] + left
  model <- expected_norms(fit)[stimuli]

  counts <- tabulate(cells$person[rated])[people] * fit$sd[["level"]]^2
  spent <- sum(counts / (counts + cell_variance(fit, people)))
  df <- length(stimulus) - length(stimuli)
  total <- pooled_variances(rating, stimulus, model)
  error <- pooled_variances(left, stimulus, model) * df / max(df - spent, 1)
  list(
    people = people, stimuli = stimuli,
    person = match(cells$person[rated], people), stimulus = stimulus,
    rating = rating, expected = expected$rating[rated], average = average,
    n = tabulate(stimulus), model = model,
    slope = average(expected$slope[rated]), total = total, error = error,
    habits = pmax(total - error, 0)
  )
}

# The fit as it would be, had some people used the scale the other way round.
turn_round <- function(fit, people) {
  fit$scale$estimate[people] <- -fit$scale$estimate[people]
  if (!is.null(fit$shared_taste)) {
    fit$shared_taste$loadings[people, ] <- -fit$shared_taste$loadings[people, ]
  }
  fit
}

# What other stimuli say of one's variance is worth this many raters.
borrowed_df <- 8

#' Each stimulus's variance over raters, steadied by those with like norms
#' @param norm Double vector over stimuli.
#' @inheritParams crossed_anova
#' @noRd
pooled_variances <- function(x, stimulus, norm) {
  n <- length(norm)
  x <- x - group_means(x, stimulus, n)[stimulus]
  squares <- group_sums(x^2, stimulus, n)
  df <- tabulate(stimulus) - 1
  # Neighbours are a sixth of the stimuli, and have 60 degrees of freedom.
  reach <- ceiling(max(n / 12, 30 / mean(df)))
  norm <- signif(norm - mean(norm), 8)
  first <- pmax(rank(norm, ties.method = "min") - reach, 1)
  last <- pmin(rank(norm, ties.method = "max") + reach, n)
  nearby <- function(x) {
    sums <- cumsum(c(0, x[order(norm)]))
    sums[last + 1] - sums[first]
  }
  usual <- (nearby(squares) + sum(squares) / sum(df)) / (nearby(df) + 1)
  rounding <- max(1e-12 * mean(norm^2), 1e-75)
  pmax((squares + borrowed_df * usual) / (df + borrowed_df), rounding)
}

#' The correction for who happened to rate each stimulus
#'
#' The model takes a list that was rated high for raters who rate high. That
#' shows here as a correction beyond what raters of the same stimuli differ by.
#'
#' @param panel List from `rater_panel()`.
#' @return List over stimuli: the `shift` to take from the plain mean, and the
#'   `variance` that is left of its raters' habits.
#' @noRd
habit_correction <- function(panel) {
  unshared <- unshared_raters(panel$person, panel$stimulus)
  if (unshared < 1e-9) {
    return(list(shift = 0, variance = 0))
  }
  shift <- panel$average(panel$expected) - panel$model
  shift <- shift - mean(shift)
  apart <- panel$rating - panel$average(panel$rating)[panel$stimulus]
  explained <- sum(apart * panel$expected) / sum(panel$n - 1)
  share <- chance_share(
    stats::var(shift), explained * unshared, habit_df(panel, unshared)
  )$mean
  plain <- panel$habits * (1 / panel$n - 1 / length(panel$people))
  removed <- share * min(stats::var(shift) / max(mean(plain), 1e-300), 1)
  list(shift = share * shift, variance = (1 - removed) * plain)
}

#' In how many ways can raters' levels move the stimuli's means apart?
#'
#' With separate lists it is one less than their number. Made-up levels find it
#' for any design, as Satterthwaite's degrees of freedom.
#'
#' @param unshared Number from `unshared_raters()`.
#' @inheritParams habit_correction
#' @noRd
habit_df <- function(panel, unshared) {
  n <- length(panel$people)
  squares <- with_own_seed(1L, replicate(8, {
    means <- panel$average(stats::rnorm(n)[panel$person])
    means <- means - mean(means)
    back <- group_sums((means / panel$n)[panel$stimulus], panel$person, n)
    c(sum(means^2), sum(back^2))
  }))
  unshared * (length(panel$n) - 1) * sum(squares[1, ]) / sum(squares[2, ])
}

#' The correction for error, by weighting raters and pooling stimuli
#' @inheritParams habit_correction
#' @inheritParams blended_norms
#' @return List over stimuli: the `shift`; the `variance` that is left of the
#'   error; and the part of that which rests on the stimulus's `own` variance.
#' @noRd
pooling_correction <- function(panel, fit) {
  shift <- panel$average(panel$rating - panel$expected)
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
  share <- chance_share(shift^2, chance, length(shift) - 1, panel$n)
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
  left <- panel$rating - panel$expected
  squares <- (left - panel$average(left)[panel$stimulus])^2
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
  parts <- cbind(
    panel$habits / n[[1]],
    outer(panel$slope^2, sd^2 * pmax(1 / n[-1] - 1 / n[[1]], 0))
  )
  total <- rowSums(parts)
  squares <- drop(parts^2 %*% (1 / pmax(n - 1, 1)))
  list(variance = total, df = ifelse(total > 0, total^2 / squares, n[[1]] - 1))
}

#' What share of some corrections is chance, and so should be made?
#'
#' The rest is the model's bias, which does not shrink as raters grow. The
#' answer is averaged over a flat prior on the root of the typical share, so
#' that a few corrections are never trusted outright.
#'
#' @param squares Double vector: the corrections, squared.
#' @param chance Double vector: what chance alone would make those.
#' @param df Number: how many are independent.
#' @param n Numeric vector: the raters behind each.
#' @return List of vectors: the `mean` share, and its `variance`.
#' @noRd
chance_share <- function(squares, chance, df, n = 1) {
  chance <- pmax(chance, 1e-12 * mean(squares), 1e-300)
  # Each counts as it does in the squared error of the norms.
  weight <- chance / mean(chance)
  weight <- weight * df / sum(weight^2)
  counts <- vctrs::vec_group_id(n)
  sums <- rowsum(cbind(weight, weight * squares / chance), counts)
  odds <- 1 / stats::ppoints(400)^2 - 1
  shares <- 1 / (1 + outer(unique(n) / mean(n), odds))
  log_lik <- colSums(sums[, 1] * log(shares) - sums[, 2] * shares) / 2
  posterior <- proportions(exp(log_lik - max(log_lik)))
  mean <- drop(shares %*% posterior)
  variance <- pmax(drop(shares^2 %*% posterior) - mean^2, 0)
  list(mean = mean[counts], variance = variance[counts])
}
