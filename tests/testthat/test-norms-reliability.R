icc_of <- function(data) {
  intraclass(data$rating, data$participant, data$stimulus, 0.95)
}

test_that("ICCs and their intervals are psych's on complete data", {
  skip_if_not_installed("psych")
  for (people in c(3, 9)) {
    data <- simulate_seeded(people, 25, 2, people)
    ours <- reliability(plain_mixed(data, h = 0), times = 1)[1:4, ]
    wide <- tapply(data$rating, data[c("stimulus", "participant")], mean)
    theirs <- psych::ICC(wide, lmer = FALSE)$results[c(2, 5, 3, 6), ]
    expect_equal(ours$baseline, theirs$ICC)
    expect_equal(ours$baseline_lower, theirs$`lower bound`)
    expect_equal(ours$baseline_upper, theirs$`upper bound`)
  }
})

test_that("an incomplete design has the sums of squares of lm()", {
  data <- simulate_seeded(1, 20, 1, 15)
  data <- data[data$trial <= 6, ]
  ours <- crossed_anova(data$rating, data$participant, data$stimulus)
  theirs <- stats::drop1(stats::lm(
    rating ~ factor(stimulus) + factor(participant), data
  ))
  expect_equal(unname(ours$df[1:2]), theirs$Df[-1])
  expect_equal(
    unname(ours$squares * ours$df), c(theirs$`Sum of Sq`[-1], theirs$RSS[[1]])
  )
})

test_that("with gaps it is the squared correlation with the truth", {
  withr::local_seed(1)
  runs <- replicate(150, {
    data <- i3_design(60, 1, 30)
    data <- data[data$trial <= 10, ]
    truth <- stats::rnorm(60)
    data$rating <- truth[data$stimulus] + stats::rnorm(30)[data$participant] +
      stats::rt(300, 6) * sqrt(4 / 6)
    icc <- icc_of(data)
    means <- tapply(data$rating, data$stimulus, mean)
    c(
      icc[c("agreement_single", "consistency_single", "consistency_mean"), 1],
      stats::cor(means, truth[as.integer(names(means))])^2,
      icc["consistency_single", 2] < 0.5 && 0.5 < icc["consistency_single", 3]
    )
  })
  found <- unname(rowMeans(runs))
  expect_equal(found[1:3], c(1 / 3, 1 / 2, found[[4]]), tolerance = 0.04)
  expect_gt(found[[5]], 0.9)
})

test_that("noise scores near 0, and so do raters who differ only in level", {
  skip_if_quick()
  withr::local_seed(1)
  data <- i3_design(400, 1, 12)
  data$rating <- stats::rnorm(nrow(data))
  levels <- transform(data, rating = rating + 3 * sin(participant))
  apart <- transform(levels, stimulus = paste(participant %% 2, stimulus))
  for (data in list(data, levels, levels[levels$trial <= 200, ], apart)) {
    found <- reliability(i3_mixed(data, h = 0), times = 2)
    expect_lt(max(abs(unlist(found[1:4, c("baseline", "norm")]))), 0.2)
    expect_lt(abs(found$norm[[5]]), 0.3)
  }
})

test_that("raters who each rate once have a one-way analysis", {
  data <- simulate_seeded(1, 12, 1, 5)
  data$participant <- seq_len(60)
  f <- stats::anova(stats::lm(rating ~ factor(stimulus), data))$`F value`[[1]]
  expect_equal(unname(icc_of(data)[c(2, 4), 1]), rep(1 - 1 / f, 2))
})

test_that("split-half shows what weighting gains, and the plan follows it", {
  withr::local_seed(1)
  data <- i3_simulate(200, 1, 16, w = 0, g = 0, sd_noise = 0.7)
  fit <- i3_mixed(data, h = 0, allow_for = "noise")
  found <- reliability(fit)
  expect_equal(found$baseline[[5]], found$baseline[[4]], tolerance = 0.03)
  expect_gt(found$norm[[5]], found$baseline_upper[[5]])

  plan <- norms_plan(fit, c(0.8, 0.95))
  single <- found$baseline[[3]]
  expect_equal(plan$ratings[c(1, 3)], ceiling(c(4, 19) * (1 - single) / single))
  expect_true(all(plan$ratings[c(2, 4)] < plan$ratings[c(1, 3)]))
  expect_true(all(plan$lower <= plan$ratings & plan$ratings <= plan$upper))
  expect_true(all(ggplot2::layer_data(autoplot(plan), 3)$y >= plan$reliability))
})

test_that("reliability needs shared stimuli, and a plan a share", {
  fit <- i3_fit(simulate_seeded(1, 3, 4, 5), h = 0)
  expect_error(reliability(fit), class = "judgr_error_unshared")
  expect_error(norms_plan(fit, 90), class = "judgr_error_argument")
})
