test_that("estimates, standard errors and df are lmerTest's", {
  skip_if_not_installed("lmerTest")
  data <- small_experiment(people = 16)[-c(3, 50, 51, 200), ]
  data$z <- (data$condition == "b") - mean(data$condition == "b")
  data$g <- (data$group == "y") - mean(data$group == "y")
  data$rating <- data$rating + data$g * cos(2 * data$stimulus)
  fit <- plain_mixed(data, conditions = ~ condition + group, h = 0)
  peer <- lmerTest::lmer(
    rating ~ condition + group + (z || participant) + (z + g || stimulus) +
      (1 | participant:stimulus), data
  )
  ours <- condition_effects(fit)
  theirs <- unname(stats::coef(summary(peer))[-1, ])
  expect_identical(ours$term, c("conditionb", "groupy"))
  expect_equal(ours$estimate, theirs[, 1], tolerance = 1e-4)
  expect_equal(ours$std.error, theirs[, 2], tolerance = 1e-3)
  expect_equal(ours$df, theirs[, 3], tolerance = 5e-3)
  expect_equal(fixef(fit), lme4::fixef(peer), tolerance = 1e-4)
  expect_equal(sigma(fit), sigma(peer), tolerance = 1e-3)
  expect_equal(
    ranef(fit)$participant[["(Intercept)"]],
    lme4::ranef(peer)$participant[["(Intercept)"]],
    tolerance = 1e-2
  )
  plain <- stats::coef(stats::lm(rating ~ condition + group, data))
  expect_equal(ours$baseline, unname(plain[-1]))
  expect_equal(ours$d, ours$estimate / sqrt(sum(VarCorr(fit)$vcov)))
})

test_that("three levels have lmerTest's F test, however they are coded", {
  skip_if_not_installed("lmerTest")
  data <- simulate_seeded(2, 12, 3, 14, w = 0, g = 0)
  data$dose <- factor(c("lo", "mid", "hi")[data$pass], c("lo", "mid", "hi"))
  own <- withr::with_seed(1, matrix(stats::rnorm(78, sd = 0.8), 26))
  data$rating <- data$rating + 0.3 * data$pass +
    own[cbind(data$participant, data$pass)] +
    own[cbind(14 + data$stimulus, data$pass)]
  test <- function(data) {
    condition_tests(quietly(plain_mixed(data, conditions = ~dose, h = 0)))
  }
  ours <- test(data)
  data[c("a", "b")] <- as.data.frame(stats::contr.helmert(3)[data$pass, ])
  theirs <- stats::anova(suppressWarnings(lmerTest::lmer(
    rating ~ dose + (1 | participant) + (0 + a + b | participant) +
      (1 | stimulus) + (0 + a + b | stimulus) + (1 | participant:stimulus), data
  )))
  expect_equal(ours$statistic, theirs$`F value`, tolerance = 5e-3)
  expect_equal(ours$df2, theirs$DenDF, tolerance = 0.05)

  data$dose <- factor(data$dose, c("hi", "lo", "mid"))
  withr::local_options(contrasts = c("contr.sum", "contr.poly"))
  expect_equal(test(data)$statistic, ours$statistic, tolerance = 1e-3)
})

test_that("a blocked effect is freed of the pull that inflates it", {
  estimates <- sapply(c(0, 2), function(effect) {
    data <- simulate_seeded(1, 12, 2, 30,
      condition = "blocked", effect = effect, w = 0, g = 0.35
    )
    fit <- plain_mixed(data, conditions = ~condition, h = 1)
    unlist(condition_effects(fit)[c("estimate", "baseline")])
  })
  change <- estimates[, 2] - estimates[, 1]
  expect_equal(change[["estimate"]], 2, tolerance = 0.12)
  expect_gt(change[["baseline"]], 2.8)
})

test_that("effects reach the tables, the predictions and the prose", {
  data <- small_experiment()
  fit <- i3_mixed(data, conditions = ~ condition * group + poly(size, 2), h = 1)
  effects <- condition_effects(fit)
  expect_identical(effects$term, colnames(
    stats::model.matrix(~ condition * group + poly(size, 2), data)
  )[-1])
  terms <- tidy(fit)
  expect_equal(terms$p.value[match(effects$term, terms$term)], effects$p.value)
  expect_equal(unname(confint(fit, "conditionb")[1, 2]), effects$conf.high[[1]])
  expect_equal(unname(sqrt(diag(vcov(fit))[effects$term])), effects$std.error)
  expect_identical(summary(fit)$tests, condition_tests(fit))
  expect_equal(predict(fit, data[1:24, ]), fitted(fit)[1:24])

  impression <- function(level) {
    data$condition[] <- level
    mean(augment(fit, data)$.impression)
  }
  main <- effects$estimate[[1]] + effects$estimate[[5]] / 2
  expect_equal(impression("b") - impression("a"), main, tolerance = 0.02)
  expect_match(
    report_text(fit)[["results"]],
    paste0("higher for .b. [^,]* than for .a. [^,]*, b = ", format_fixed(main))
  )
  drawn <- ggplot2::layer_data(autoplot(fit, "effects"), 2)
  expect_equal(drawn$xmin, effects$conf.low)
})

test_that("a slope variance of zero is no failure", {
  data <- simulate_seeded(4, 10, 2, 8, condition = "within", w = 0, g = 0)
  expect_silent(fit <- plain_mixed(data, conditions = ~condition, h = 0))
  expect_true(any(variance_components(fit)$sd == 0))
  expect_true(all(is.finite(unlist(condition_effects(fit)[-1]))))
})

test_that("a fit without conditions says how to get them", {
  expect_error(
    condition_tests(plain_mixed(ragged_ratings(), h = 0)), "conditions = ~",
    class = "judgr_error_no_conditions"
  )
})
