# A model with every term that is linear, at parameters that are no maximum.
busy_model <- function(study, h, terms = c("drift", "runs", "first_trial")) {
  model <- with_lags(with_terms(plain_model(study), terms), h)
  model$parameters[weight_names(h)] <- stats::runif(2 * h, -0.3, 0.3)
  model
}

# Repeats make dense blocks, and a single pass makes wide bands.
layouts <- function(seed) {
  once <- simulate_seeded(seed, 40, 1, 3)
  once$block <- 1 + (once$trial > 25)
  once$rating[c(1, 2, 30, 31, 80)] <- NA
  list(ragged_ratings(seed), once)
}

# The slopes of the deviance by central differences, with the sites at rest.
numerical_gradient <- function(model, study, names, step = 1e-5) {
  vapply(names, function(name) {
    ends <- vapply(c(-step, step), function(by) {
      model$parameters[[name]] <- model$parameters[[name]] + by
      at_rest(model, study)$deviance
    }, double(1))
    diff(ends) / (2 * step)
  }, double(1))
}

test_that("the deviance is that of a dense multivariate normal", {
  withr::local_seed(1)
  for (h in c(0L, 1L, 3L)) {
    for (data in layouts(h)) {
      study <- study_of(data, "block")
      at <- evaluate_model(busy_model(study, h), study, posterior = TRUE)
      data$rating <- study$rating
      weights <- at$parameters[weight_names(h)]
      dense <- dense_mixed(
        data, posterior_of(at, study, "mean"), weights[seq_len(h)],
        weights[-seq_len(h)], sqrt(model_variances(at, study)), data$block,
        drift_trials = -1 / log(at$parameters[["drift:carry"]]),
        first = posterior_of(at, study, "first_trial")[[1]]
      )
      expect_equal(at$deviance, -2 * dense$log_lik)
    }
  }
})

test_that("the gradient is the slope of the deviance, by ML and by REML", {
  withr::local_seed(1)
  for (data in layouts(1)) {
    study <- study_of(data, "block")
    for (restricted in c(FALSE, TRUE)) {
      model <- replace(busy_model(study, 2L), "restricted", restricted)
      at <- evaluate_model(model, study)
      expect_equal(
        at$gradient, numerical_gradient(model, study, at$free), tolerance = 1e-5
      )
    }
  }
})

test_that("with sites at rest, that holds for cuts, spreads and slopes too", {
  withr::local_seed(1)
  data <- small_experiment(people = 8)
  data$condition[data$trial %% 7 == 0] <- NA
  for (family in c("ordinal", "monotone", "gaussian")) {
    points <- if (family == "ordinal") 5 else 60
    study <- study_of(crowded(data, points), NULL, family, ~condition)
    model <- busy_model(study, 1L, c("drift", "spread"))
    model$parameters[startsWith(names(model$parameters), "spread:")] <-
      c(0.3, 0.2, -0.25)
    study$parameters$prior[] <- study$family$barrier <- 0
    at <- at_rest(model, study)
    expect_equal(
      at$gradient, numerical_gradient(at, study, at$free), tolerance = 1e-3
    )
  }
})

test_that("an ordinal likelihood is that of quadrature over each level", {
  withr::local_seed(1)
  data <- i3_design(1, 8, 30)
  data$stimulus <- data$trial
  data$rating <- stats::rnorm(30)[data$participant] + stats::rnorm(240)
  data <- crowded(data, 4)
  study <- study_of(data, family = "ordinal")
  model <- plain_model(study)
  model$parameters[c("stimulus", "level", "error")] <- c(1e-7, 0.6, 0.2)
  at <- at_rest(model, study, posterior = TRUE)
  edges <- c(-Inf, study$family$cuts, Inf) - posterior_of(at, study, "mean")
  exact <- vapply(split(data$rating, data$participant), function(rating) {
    stats::integrate(Vectorize(function(level) {
      below <- stats::pnorm(edges, level, sqrt(0.4))
      prod(diff(below)[rating]) * stats::dnorm(level, 0, sqrt(0.6))
    }), -6, 6, rel.tol = 1e-9)$value
  }, double(1))
  expect_lt(abs(at$deviance + 2 * sum(log(exact))), 0.3)
})

test_that("the information is the variance of the score", {
  skip_if_quick()
  skip_if_quick()
  withr::local_seed(1)
  study <- study_of(simulate_seeded(1, 15, 3, 8))
  model <- with_lags(with_terms(plain_model(study), "drift"), 1L)
  model$parameters[c("drift", weight_names(1))] <- c(0.2, -0.2, 0.3)
  model$restricted <- TRUE
  copies <- for_drawn_ratings(model, study, 600, function(copy) {
    evaluate_model(model, copy, information = TRUE)
  })
  scores <- sapply(copies, function(copy) copy$gradient / 2)
  information <- rowMeans(sapply(copies, function(x) diag(x$information)))
  # The stimuli are drawn with a fixed spread, so theirs varies less.
  kept <- rownames(scores) != "stimulus"
  ratio <- (apply(scores, 1, stats::var) / information)[kept]
  expect_true(all(abs(ratio - 1) < 0.2))
  expect_lt(max(abs(rowMeans(scores) / sqrt(information))[kept]), 0.15)
})

test_that("the means and their covariance have their numerical slopes", {
  withr::local_seed(1)
  study <- study_of(small_experiment(people = 8), conditions = ~condition)
  model <- busy_model(study, 1L, c("drift", "spread"))
  model$parameters[startsWith(names(model$parameters), "spread:")] <- 0.2
  nodes <- unlist(lapply(reported_sets(model), nodes_of, network = study$exact))
  at <- ask_model(model, study, TRUE)
  for (k in seq_along(at$free)) {
    ends <- lapply(c(-1e-4, 1e-4), function(step) {
      model$parameters[at$free[[k]]] <- model$parameters[at$free[[k]]] + step
      ask_model(model, study, TRUE)
    })
    slope <- function(of) (of(ends[[2]]) - of(ends[[1]])) / 2e-4
    expect_equal(
      matrix(at$uncertainty$changes, 4)[, k],
      slope(function(end) end$uncertainty$covariance), tolerance = 1e-3
    )
    expect_equal(
      matrix(at$uncertainty$slopes, length(nodes))[, k],
      slope(function(end) end$posterior$mean[nodes]), tolerance = 1e-3
    )
  }
})
