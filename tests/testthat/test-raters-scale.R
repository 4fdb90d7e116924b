test_that("a scale is the slope on the norms, whatever shared taste takes", {
  withr::local_seed(1)
  data <- expand.grid(stimulus = 1:80, participant = 1:16)
  effect <- stats::rnorm(80)
  # The pattern runs with the stimulus effects.
  pattern <- effect + stats::rnorm(80, sd = 0.7)
  data$rating <- stats::rnorm(1280, sd = 0.25) +
    stats::rnorm(16, 1, 0.3)[data$participant] * effect[data$stimulus] +
    stats::rnorm(16, sd = 0.6)[data$participant] * pattern[data$stimulus]
  fit <- i3_mixed(
    data, h = 0, family = "gaussian", allow_for = c("scale", "shared_taste")
  )
  norm <- stimulus_norms(fit)$norm
  slopes <- vapply(split(data$rating, data$participant), function(rating) {
    stats::coef(summary(stats::lm(rating ~ norm)))[2, 1]
  }, double(1))
  expect_lt(max(abs(raters(fit)$scale - slopes)), 0.08)
  expect_equal(
    mean(raters(fit)$scale_se) * sqrt(79) * stats::sd(norm), 0.25,
    tolerance = 0.1
  )
})

test_that("real raters who agree with the rest have a positive scale", {
  skip_if_quick()
  data <- utils::read.csv(real_data("ratings", "prices_furl.csv"))
  traded <- 0
  for (first in c(0, 8, 16, 24)) {
    people <- unique(data$participant)[first + 1:8]
    fit <- quietly(i3_mixed(data[data$participant %in% people, ], h = 0))
    agreeing <- screen_raters(fit)$agreement > 0.7
    expect_gt(min(raters(fit)$scale[agreeing]), 0.3)
    traded <- traded + sum(fit$scale$estimate[agreeing] < 0)
  }
  expect_gt(traded, 0)
})
