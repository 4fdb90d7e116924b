test_that("h = 0 matches lme4, on unbalanced data too", {
  skip_if_not_installed("lme4")
  for (data in list(simulate_seeded(1, 12, 2, 15), ragged_ratings(2, 12))) {
    fit <- plain_mixed(data, h = 0)
    peer <- lme4::lmer(
      rating ~ (1 | participant) + (1 | stimulus) + (1 | participant:stimulus),
      data,
      REML = FALSE
    )
    expect_lt(max(abs(fitted(fit)[!is.na(data$rating)] - fitted(peer))), 1e-3)
    expect_equal(logLik(fit)[[1]], logLik(peer)[[1]], tolerance = 1e-7)
    expect_equal(BIC(fit), BIC(peer), tolerance = 1e-7)
    expect_equal(vcov(fit)[1, 1], vcov(peer)[1, 1], tolerance = 1e-3)
    expect_equal(
      sort(variance_components(fit)$sd),
      sort(as.data.frame(lme4::VarCorr(peer))$sdcor),
      tolerance = 1e-3
    )
  }
})

test_that("with lags it matches a dense multivariate normal", {
  for (h in c(1, 3)) {
    data <- ragged_ratings(h)
    fit <- plain_mixed(data, run = block, h = h, anchor = "start")
    dense <- dense_at(fit, data, run = data$block)
    expect_equal(logLik(fit)[[1]], dense$log_lik)
    expect_equal(augment(fit)$.impression, dense$impression, ignore_attr = TRUE)
  }
})

test_that("no nearby parameters have a higher dense likelihood", {
  data <- ragged_ratings(4)
  fit <- plain_mixed(data, h = 1)
  at <- function(x) {
    coefficients <- coef(fit) + c(x[[1]], 0, x[2:3])
    dense_at(fit, data, coefficients = coefficients, sd = fit$sd + c(x[4:7]))
  }
  for (step in asplit(rbind(diag(0.01, 7), diag(-0.01, 7)), 1)) {
    expect_lt(at(step)$log_lik, logLik(fit)[[1]])
  }
  expect_equal(
    utils::tail(tidy(fit, "convergence")$objective, 1), -2 * logLik(fit)[[1]]
  )
})

test_that("known weights come back, with intervals that cover", {
  skip_if_quick()
  runs <- sapply(1:12, function(seed) {
    data <- simulate_seeded(seed, 30, 2, 60)
    fit <- i3_mixed(data, h = 0:3)
    c(
      errors_of(fit, data), coef(fit)[c("impression_lag1", "rating_lag1")],
      covered = coverage_of(impressions(fit), data)
    )
  })
  means <- rowMeans(runs)
  expect_lt(means[["fit"]], 0.7 * means[["plain"]])
  expect_lt(max(abs(means[3:4] - c(-0.25, 0.35))), 0.04)
  expect_lt(abs(means[["covered"]] - 0.95), 0.02)
})

test_that("a sparse design over many stimuli is fitted", {
  withr::local_seed(1)
  design <- i3_design(6, 2, 60)
  design$stimulus <- (design$stimulus * 7 + design$participant * 3) %% 90
  data <- i3_simulate(design = design)
  errors <- errors_of(i3_mixed(data, h = 0:2), data)
  expect_lt(errors[["fit"]], errors[["plain"]])
})

test_that("lags that the runs are too short for are dropped or refused", {
  data <- simulate_seeded(1, 3, 2, 12)
  expect_message(i3_mixed(data), class = "judgr_message_dropped_h")
  expect_error(i3_mixed(data, h = 6), class = "judgr_error_too_few_trials")
})

test_that("weights are not shrunk by missing ratings", {
  skip_if_quick()
  weights <- sapply(1:12, function(seed) {
    data <- simulate_seeded(seed, 20, 3, 50)
    data$rating[withr::with_seed(seed, sample(3000, 1000))] <- NA
    coef(quietly(plain_mixed(data, h = 2)))[c("impression_lag1", "rating_lag1")]
  })
  expect_lt(max(abs(rowMeans(weights) - c(-0.25, 0.35))), 0.03)
})

test_that("the plain model gives the estimates of the first release", {
  released <- readRDS(test_path("fixtures", "i3_mixed-complete-1.rds"))
  fit <- update(released, h = glance(released)$h)
  expect_equal(coef(fit), coef(released), tolerance = 1e-4)
  expect_equal(logLik(fit), logLik(released))
  expect_equal(impressions(fit), impressions(released), tolerance = 0.01)
  expect_equal(fitted(fit), fitted(released), tolerance = 1e-5)
  expect_equal(
    variance_components(fit), variance_components(released),
    tolerance = 1e-4
  )
})

test_that("a fit neither uses nor moves the user's random numbers", {
  data <- simulate_seeded(1, 10, 3, 2)
  withr::local_seed(1)
  before <- .Random.seed
  first <- i3_mixed(data, h = 1)
  expect_identical(.Random.seed, before)
  expect_identical(withr::with_seed(2, i3_mixed(data, h = 1)), first)
})

test_that("a forecast is near the fitted likelihood, and is not shown as it", {
  data <- simulate_seeded(1, 30, 2, 30)
  grid <- tidy(plain_mixed(data, h = 0:3), "tuning")
  expect_identical(is.na(grid$AIC), !grid$chosen)
  fitted <- sapply(1:3, function(h) logLik(plain_mixed(data, h = h))[[1]])
  expect_lt(max(abs(grid$forecast[-1] - fitted), na.rm = TRUE), 1)
})

test_that("one model has one likelihood, by any path", {
  skip_if_quick()
  varied <- list(sd_drift = 0.8, sd_scale = 0.4, sd_noise = 0.4)
  studies <- list(
    rlang::exec(simulate_seeded, 1, 20, 2, 20, !!!varied),
    crowded(rlang::exec(simulate_seeded, 2, 20, 2, 20, !!!varied), 5),
    crowded(simulate_seeded(3, 20, 2, 20, sd_shared_taste = 1.5), 100)
  )
  for (data in studies) {
    chosen <- i3_mixed(data)
    expect_gt(length(chosen$terms), 0)
    grid <- tidy(chosen, "tuning")
    paths <- c(
      logLik(update(chosen, h = chosen$h, allow_for = chosen$terms)),
      logLik(update(chosen, allow_for = chosen$terms, h = c(0, chosen$h))),
      grid$logLik[grid$chosen]
    )
    expect_lt(max(abs(paths - logLik(chosen)[[1]])), 0.05)
  }
})

test_that("the reported test decides on lags, whatever is allowed for", {
  data <- simulate_seeded(1, 30, 2, 20, w = 0, g = 0, sd_drift = 1.5)
  plain <- glance(plain_mixed(data))
  expect_identical(plain$h, 0L)
  expect_gt(plain$p.value, 0.05)
  expect_equal(plain$p.value, glance(i3_mixed(data))$p.value)
})

test_that("a model that cannot be fitted gives way to a simpler one", {
  data <- simulate_seeded(1, 12, 3, 12, sd_drift = 1)
  expect_message(
    fit <- i3_mixed(data, h = 0, allow_for = "drift", max_iterations = 4),
    class = "judgr_message_simplified"
  )
  expect_true(glance(fit)$converged)
  expect_equal(logLik(fit), logLik(plain_mixed(data, h = 0)))
  expect_match(report_text(fit)[["results"]], "so this one is without")

  expect_warning(
    fit <- plain_mixed(data, h = 0, max_iterations = 1),
    class = "judgr_warning_convergence"
  )
  expect_match(printed(fit), "did not converge")
  expect_error(report_text(fit), class = "judgr_error_convergence")
})

test_that("a term that was taken on to converge does not stop the choice", {
  # With drift alone, the search stalls on this study.
  fit <- i3_mixed(simulate_seeded(54, 30, 2, 60))
  expect_true(glance(fit)$converged)
  expect_gt(fit$h, 0)
})
