# The mixed model written out as one multivariate normal over all the trials,
# straight from its equation. A missing rating is simply left out of it. `data`
# is sorted by participant and trial.
dense_mixed <- function(data, mean, w, g, sd, run = NULL, susceptibility = 1,
                        drift_trials = 1, scale = 1, noise = 1, first = 0) {
  n <- nrow(data)
  person <- factor(data$participant)
  cell <- interaction(data$stimulus, person, drop = TRUE)
  sitting <- paste(person, run)
  by_trial <- function(x) rep_len(x, nlevels(person))[person]
  lagged <- function(weights) {
    out <- matrix(0, n, n)
    for (k in seq_along(weights)) {
      t <- which(seq_len(n) > k)
      t <- t[sitting[t] == sitting[t - k]]
      out[cbind(t, t - k)] <- weights[[k]] * by_trial(susceptibility)[t]
    }
    out
  }
  same <- function(x) outer(x, x, "==")
  variance <- function(name) sum(sd[names(sd) == name]^2)
  apart <- abs(outer(seq_len(n), seq_len(n), "-"))

  of_u <- variance("stimulus") * same(data$stimulus) *
    tcrossprod(by_trial(scale)) +
    variance("taste") * same(cell) * by_trial(noise)^2
  of_level <- variance("level") * same(person)
  of_shift <- variance("runs") * same(sitting) +
    variance("drift") * same(person) * exp(-apart / drift_trials)
  echo <- solve(diag(n) - lagged(g))
  on_u <- echo %*% (diag(n) + lagged(w))
  covariance <- of_level + of_shift + on_u %*% of_u %*% t(on_u) +
    echo %*% (variance("error") * by_trial(noise)^2 * t(echo))

  rated <- !is.na(data$rating)
  y <- (data$rating - mean - first * !duplicated(sitting))[rated]
  with_y <- (of_u %*% t(on_u) + of_level)[, rated]
  root <- chol(covariance[rated, rated])
  precision <- chol2inv(root)
  list(
    log_lik = -sum(log(diag(root))) -
      0.5 * (sum(rated) * log(2 * pi) + sum(y * (precision %*% y))),
    impression = mean + drop(with_y %*% precision %*% y),
    variance = diag(of_u + of_level) - rowSums((with_y %*% precision) * with_y),
    shift = drop(of_shift[, rated] %*% precision %*% y)
  )
}

# dense_mixed() at a fit's estimates, or with some of them replaced.
dense_at <- function(fit, data, ..., coefficients = coef(fit)) {
  lags <- seq_len(fit$h)
  arguments <- list(
    mean = coefficients[[1]], w = coefficients[2 + lags],
    g = coefficients[2 + fit$h + lags], sd = fit$sd,
    drift_trials = fit$drift$trials %||% 1, first = sum(fit$first_trial),
    scale = fit$scale$estimate %||% 1, noise = fit$noise$estimate %||% 1
  )
  do.call(dense_mixed, c(list(data), utils::modifyList(arguments, list(...))))
}

plain_mixed <- function(...) i3_mixed(..., allow_for = "none")

# A study with every term described, under a family as it starts.
study_of <- function(data, run = NULL, family = "gaussian", conditions = NULL) {
  trials <- read_covariates(
    read_trials(data, c(simulated_columns, run = run)), data,
    list(conditions = conditions), NULL
  )
  study <- with_family(mixed_study(trials, NULL), family)
  describe_study(study, possible_terms(optional_terms, study), 3L)
}

# The model with its sites at rest, and its parameters where they are.
at_rest <- function(model, study, ...) {
  control <- mixed_control(0, 1e-12, 1e-8, 300)
  evaluate_model(fit_model(model, study, control, character()), study, ...)
}

# Ratings on a scale of some points, with a share of them at its top.
crowded <- function(data, points, top = 0.4) {
  edge <- stats::quantile(data$rating, 1 - top)
  step <- 2.5 * stats::sd(data$rating) / points
  data$rating <- pmax(points + pmin(floor((data$rating - edge) / step), 0), 1)
  data
}

# The share of a fit's intervals that hold the true impression.
coverage_of <- function(values, data) {
  truth <- truth_of(values, data)
  mean(values$lower < truth & truth < values$upper)
}

# Two conditions within people, with a covariate of the stimuli and two groups.
small_experiment <- function(seed = 1, ..., people = 12, condition = "within") {
  data <- simulate_seeded(seed, 12, 2, people,
    condition = condition, effect = 0.8, sd_effect_people = 0.7,
    sd_effect_stimuli = 0.7, ...
  )
  data$group <- c("x", "y")[1 + (data$participant > people / 2)]
  data$size <- sin(data$stimulus)
  data
}

with_solver <- function(loose, code) {
  withr::with_options(list(judgr.loose = loose), code)
}
