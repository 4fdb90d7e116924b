# A norm is the mean rating that more raters would give. On a latent scale that
# is a mean over people of their expected ratings.

#' The norms of a mixed fit
#' @param fit An `i3_mixed`.
#' @param level Number: the coverage.
#' @return As `expected_interval()`, with the `latent` norms and, on a latent
#'   scale, the `smooth` ones that lack `norm_misfit()`.
#' @noRd
expected_norms <- function(fit, level) {
  latent <- fit$norm + mean(fit$offset)
  se <- fit$stimulus_se
  if (is_linear(fit$family)) {
    norms <- expected_interval(fit$family, latent, se, 0, level)
    return(c(norms, list(latent = latent)))
  }
  stimuli <- seq_along(latent)
  # People stand for each other closely enough that some of them will do.
  people <- which(ratings_by_person(fit$trials) > 0)
  people <- people[order(fit$level[people])]
  n <- min(length(people), max(2e5 %/% length(stimuli), 20))
  people <- people[ceiling((seq_len(n) - 0.5) * length(people) / n)]
  views <- latent_views(
    fit, rep(people, each = length(stimuli)), rep(stimuli, n)
  )
  at <- function(shift, variance = 0) {
    rowMeans(matrix(
      expected_rating(
        fit$family, views$mean + shift, views$variance + variance
      ),
      ncol = n
    ))
  }
  estimate <- at(0, se^2)
  usual <- lapply(interval(0, se, 0.95), at)
  ends <- if (level == 0.95) usual else lapply(interval(0, se, level), at)
  se <- (usual$upper - usual$lower) / (2 * stats::qnorm(0.975))

  misfit <- norm_misfit(fit, se)
  limits <- range(fit$family$values)
  inside <- function(x) pmin(pmax(x, limits[[1]]), limits[[2]])
  end <- function(end, sign) {
    inside(estimate + misfit$shift + sign * sqrt(
      (end - estimate)^2 + stats::qnorm((1 + level) / 2)^2 * misfit$variance
    ))
  }
  list(
    estimate = inside(estimate + misfit$shift),
    se = sqrt(se^2 + misfit$variance),
    lower = end(ends$lower, -1), upper = end(ends$upper, 1), latent = latent,
    smooth = estimate
  )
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

#' How far the model's norms miss what the raters gave
#'
#' The model favours quiet raters, and is never quite right about the ends of
#' the scale. So each stimulus's mean residual is added, in so far as those
#' residuals vary more than chance would make them.
#'
#' @param se Double vector: the model's standard errors.
#' @inheritParams expected_norms
#' @return List over stimuli: the `shift`, and the `variance` that it adds.
#' @noRd
norm_misfit <- function(fit, se) {
  trials <- fit$trials
  cells <- trials$cells
  views <- latent_views(fit, cells$person, cells$stimulus)
  # Each rating had its own groups, which a norm averages over.
  units <- lapply(random_sides(trials), side_index, trials = trials)
  groups <- rep_len(group_shift(fit$groups, units), length(trials$cell))
  expected <- expected_rating(
    fit$family, views$mean + cell_means(groups, trials),
    views$variance - group_variance(fit, NA) + fit$stimulus_se[cells$stimulus]^2
  )
  cleaned <- trials$rating
  if (fit$h > 0) {
    parts <- explain_trials(fit, trials)
    cleaned <- cleaned - (parts$contamination - parts$drift)
  }
  means <- stimulus_means(trials)
  left <- cell_means(cleaned, trials) - expected
  residual <- means$average(left)
  # What the norm has taken from these ratings is no longer in their residuals.
  plain <- mean(left[cells$n > 0]^2) / means$n
  chance <- pmax(plain - se^2 * own_share(fit), plain / 10)
  known <- means$n > 0
  excess <- max(mean((residual^2 - chance)[known]), 0)
  share <- excess / (excess + chance)
  list(shift = share * residual, variance = share * chance)
}

# The share of each latent norm's variance that is not the overall mean's.
own_share <- function(fit) {
  groups <- Filter(function(group) !group$over %in% "stimulus", fit$groups)
  common <- fit$sd[["level"]]^2 / sum(ratings_by_person(fit$trials) > 0) +
    sum(vapply(groups, function(x) x$sd^2 / length(x$effect), double(1)))
  pmax(1 - common / fit$stimulus_se^2, 0)
}
