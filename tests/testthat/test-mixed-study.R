expect_usable <- function(fit, explanation) {
  expect_true(all(is.finite(as.matrix(impressions(fit)[-(1:2)]))))
  expect_true(all(is.finite(vcov(fit))))
  expect_match(printed(fit), explanation)
}

test_that("one participant, or unshared stimuli, give an explained fit", {
  data <- simulate_seeded(1, 15, 4, 4)
  expect_usable(i3_mixed(data[1:60, ], h = 0:2), "With one participant")
  data$stimulus <- paste(data$participant, data$stimulus)
  fit <- plain_mixed(data, h = 1, anchor = "start")
  expect_usable(fit, "No two participants")
  expect_equal(logLik(fit)[[1]], dense_at(fit, data)$log_lik)
  expect_false(variance_components(fit)$estimated[[1]])
})

test_that("a single pass is quiet, and says what rests on a guess", {
  data <- simulate_seeded(1, 20, 1, 20)
  fit <- expect_silent(i3_mixed(data))
  expect_no_match(printed(fit), "Reliability of the impressions")
  expect_usable(fit, "decontaminate\\(\\) the rest")
})

test_that("a variance at zero is explained", {
  data <- simulate_seeded(3, 10, 4, 10, w = 0, g = 0)
  data$rating <- data$rating - stats::ave(data$rating, data$participant)
  fit <- i3_mixed(data, h = 0)
  expect_usable(fit, "level variance is estimated at zero")
  expect_identical(variance_components(fit)$sd[[3]], 0)
})

test_that("repeats that are copies warn", {
  data <- simulate_seeded(1, 8, 3, 6, w = 0, g = 0, sd_error = 0)
  expect_warning(
    fit <- i3_mixed(data, h = 0),
    class = "judgr_warning_noiseless"
  )
  expect_equal(fitted(fit), data$truth, tolerance = 1e-4)
})

test_that("designs with nothing to estimate, or too large, are refused", {
  crossed <- simulate_seeded(1, 101, 1, 100)
  crossed$speaker <- seq_len(nrow(crossed)) %% 5001
  expect_snapshot(error = TRUE, {
    i3_mixed(simulate_seeded(1, 30, 1, 1))
    i3_mixed(simulate_seeded(1, 1, 10, 5))
    i3_mixed(crossed, groups = speaker)
  })
})

test_that("h = 0 needs no trial column and uses no row order", {
  data <- simulate_seeded(1, 30, 1, 12, sd_drift = 2)[c(
    "participant", "stimulus", "rating"
  )]
  fit <- expect_silent(i3_mixed(data, h = 0))
  sorted <- i3_mixed(data[order(data$rating), ], h = 0)
  expect_equal(stimulus_norms(sorted), stimulus_norms(fit), tolerance = 1e-3)
  expect_error(i3_mixed(data), "h = 0", class = "judgr_error_column")
})

test_that("one vignette for everyone is a t test, or a probit regression", {
  withr::local_seed(1)
  data <- data.frame(participant = 1:90, group = c("a", "b", "b"))
  data$rating <- stats::rnorm(90) + (data$group == "b")
  fit <- plain_mixed(data, stimulus = NULL, trial = NULL, conditions = ~group)
  peer <- stats::lm(rating ~ group, data)
  expect_equal(vcov(fit), stats::vcov(peer), tolerance = 1e-4)
  expect_equal(condition_effects(fit)$df, 88, tolerance = 1e-3)
  expect_equal(sigma(fit), sigma(peer), tolerance = 1e-4)
  expect_identical(VarCorr(fit)$grp, "Residual")
  expect_match(report_text(fit)[["methods"]], "no random intercepts.*as fixed")

  data$rating <- as.double(data$rating > 0.5)
  peer <- stats::glm(rating ~ group, stats::binomial("probit"), data)
  expect_equal(
    condition_effects(update(fit, data = data))$statistic,
    stats::coef(summary(peer))[[2, 3]], tolerance = 0.02
  )
})

test_that("new stimuli, or stimuli as conditions, lose just their own terms", {
  skip_if_not_installed("lmerTest")
  same_test <- function(data, conditions, model) {
    ours <- condition_tests(plain_mixed(data, conditions = conditions, h = 0))
    theirs <- stats::anova(lmerTest::lmer(model, data))
    expect_equal(ours$statistic, theirs$`F value`, tolerance = 1e-3)
    expect_equal(ours$df2, theirs$DenDF, tolerance = 1e-2)
  }
  data <- small_experiment(people = 20)
  data$z <- (data$condition == "b") - 0.5
  data$stimulus <- seq_len(nrow(data))
  same_test(data, ~z, rating ~ z + (z || participant))

  data <- simulate_seeded(1, 2, 10, 20)
  data$z <- data$stimulus - 1.5
  same_test(data, ~ factor(stimulus), rating ~ z + (z || participant))
  fit <- i3_mixed(data, conditions = ~ factor(stimulus), h = 0:1)
  expect_true("fixed_stimuli" %in% doubts(fit)$kind)
  norms <- stimulus_norms(fit)
  expect_true(all(abs(norms$norm - norms$baseline) < 2 * norms$se))
})
