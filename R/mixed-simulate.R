# The arguments of i3_simulate() that describe a mixed fit. It has no groups, so
# theirs is added to the nearest variance.
pilot_effects <- function(pilot) {
  sd <- pilot$sd[names(pilot$sd) != "scale"]
  over <- list(level = "person", stimulus = "stimulus", taste = NA)
  if (!is.null(pilot$groups)) {
    sd[names(over)] <- sqrt(
      sd[names(over)]^2 + vapply(over, group_variance, double(1), fit = pilot)
    )
  }
  effects <- c(
    if (pilot$h == 0) list(w = 0, g = 0) else lag_weights(pilot),
    rlang::set_names(as.list(sd), paste0("sd_", names(sd))),
    list(
      mean = pilot$coefficients[[1]],
      sd_susceptibility = pilot$susceptibility$sd %||% 0
    )
  )
  if (!is_linear(pilot$family)) {
    effects$scale <- structure(pilot$family, class = "judgr_family")
  }
  effects$drift_trials <- pilot$drift$trials
  effects$run <- if (!is.null(pilot$runs)) "pass"
  effects$sd_scale <- pilot$scale$sd
  effects$sd_shared_taste <- pilot$shared_taste$sd
  if (!is.null(pilot$noise)) {
    effects$sd_noise <- pilot$noise$sd
    # The simulation's noise factors have a geometric mean of 1.
    typical <- exp(mean(log(pilot$noise$estimate)))
    effects[c("sd_taste", "sd_error")] <- as.list(
      typical * sd[c("taste", "error")]
    )
  }
  effects
}

#' Ratings from a fit's model, for new people and stimuli
#' @param trials List from `new_trials()`, with the fit's covariates.
#' @param fit An `i3_mixed`.
#' @noRd
draw_like <- function(fit, trials) {
  model <- utils::modifyList(
    noisy_defaults(), pilot_effects(replace(fit, "groups", list(NULL)))
  )
  model$changes <- series_weights(fit)$changes
  model$spread <- trial_spreads(fit, trials)
  model$first_trial <- fit$first_trial
  units <- lapply(random_sides(trials), side_index, trials = trials)
  draw <- function(side, covariance) {
    n <- length(side_labels(trials, side))
    shape <- eigen(covariance, symmetric = TRUE)
    root <- sqrt(pmax(shape$values, 0)) * t(shape$vectors)
    matrix(stats::rnorm(n * nrow(root)), n) %*% root
  }
  parts <- fit$conditions
  for (side in names(parts$slopes)) {
    parts$slopes[[side]]$estimates <-
      draw(side, parts$slopes[[side]]$covariance)
  }
  groups <- Map(function(group, side) {
    list(over = NA, effect = draw(side, matrix(group$sd^2)))
  }, fit$groups, names(fit$groups))
  over <- function(side) {
    own <- vapply(fit$groups, function(group) group$over %in% side, logical(1))
    group_shift(groups[own], units)
  }
  model$groups <- list(level = over("person"), stimulus = over("stimulus"))
  model$added <- condition_shift(parts, trials, units) + over(NA)
  simulate_noisy(trials, NULL, model)$rating
}
