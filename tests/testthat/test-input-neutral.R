data <- small_experiment(people = 20)
data$x <- withr::with_seed(1, sample(0:9, 20, TRUE))[data$participant]
fit_with <- function(conditions, ...) {
  quietly(i3_mixed(data, conditions = conditions, h = 1, ...))
}

test_that("no test depends on a covariate's origin or unit", {
  skip_if_quick()
  expected <- condition_tests(fit_with(~ condition * (x + I(x^2))))[-1]
  for (moved in list(1995 + data$x, 20240310 + data$x, 1.7e9 + 3600 * data$x)) {
    data$when <- moved
    fit <- quietly(
      i3_mixed(data, conditions = ~ condition * (when + I(when^2)), h = 1)
    )
    expect_equal(condition_tests(fit)[-1], expected, tolerance = 1e-4)
  }
  data$when <- as.POSIXct("2024-03-01", tz = "UTC") + 60 * data$x
  timed <- quietly(i3_mixed(data, conditions = ~ condition * when, h = 1))
  plain <- fit_with(~ condition * x)
  expect_equal(
    condition_tests(timed)[-1], condition_tests(plain)[-1], tolerance = 1e-4
  )
  expect_equal(predict(timed, data), predict(plain), tolerance = 1e-4)
  expect_error(
    predict(timed, transform(data, when = as.Date(when))), "held POSIXct"
  )
  pull <- function(carryover) {
    carryover_tests(quietly(i3_mixed(data, carryover = carryover, h = 1)))[-1]
  }
  expect_equal(pull(~ group * when), pull(~ group * x), tolerance = 1e-4)
})

test_that("coefficients are those of the formula as it was written", {
  data$born <- 1995 + data$x
  for (model in c(
    ~ condition * (born + I(born^2)), ~ condition + I(x^2), ~ condition:x,
    ~ log(x + 1) * condition, ~ x + I(x > 4), ~ poly(born, 2)
  )) {
    fit <- quietly(plain_mixed(data, conditions = model, h = 0))
    plain <- stats::lm(stats::update(model, rating ~ .), data)
    expect_equal(
      condition_effects(fit)$baseline, unname(stats::coef(plain)[-1]),
      tolerance = 1e-5
    )
    expect_named(fixef(fit), names(stats::coef(plain)))
  }
})
