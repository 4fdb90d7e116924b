# The R code never sends these. They show that the C code checks what it is
# about to index by, so that an edited fit cannot crash R.
trials <- quietly(i3_fit(ragged_ratings(), h = 0))$trials
settings <- list(tolerance = 1e-6, max_iterations = 10L)

test_that("I3's entry points refuse a malformed series", {
  series <- as_series(trials, rating_units(trials))
  fit <- function(...) {
    .Call(C_i3_fit, utils::modifyList(series, list(...)), 1L, 1, NULL, settings)
  }
  expect_length(fit()$coefficients, 3)
  expect_error(fit(cell = NULL), "a list with the element 'cell'")
  expect_error(fit(rating = 1), "values of type double")
  expect_error(fit(cell = series$cell + 1L), "integers from 0")
  expect_error(fit(depth = series$depth + 1L), "unbroken runs")
  expect_error(
    .Call(C_i3_tune, series, series, series$rating, integer(), 1, settings),
    "expected candidates"
  )
  expect_error(group_sums(1:2, c(1L, NA), 2), "integers from 1")
})

test_that("the mixed model's entry points refuse a malformed network", {
  study <- study_of(simulate_seeded(1, 6, 2, 4))
  model <- with_lags(plain_model(study), 1L)
  network <- study$exact$core
  evaluate <- function(...) {
    study$exact$core <- utils::modifyList(network, list(...))
    fit_model(model, study, no_search)$deviance
  }
  expect_true(is.finite(evaluate()))
  expect_error(evaluate(owner = rev(network$owner)), "parents before")
  expect_error(evaluate(parent = rev(network$parent)), "parents before")
  expect_error(evaluate(first_link = rev(network$first_link)), "parents before")
  expect_error(evaluate(noisy = network$noisy + 2L), "integers from 0")
  expect_error(evaluate(owner = 0L), "smaller network")
  expect_identical(evaluate(base = network$base - 9), Inf)
  expect_error(
    expected_rating(new_family("other"), 0, 1), "family that it knows"
  )
  expect_error(expected_rating(new_family("ordinal"), 0, 1), "family that it")
  expect_error(
    evaluate_model(model, with_ratings(study, replace(study$given, 1, Inf))),
    class = "judgr_error_numerical"
  )
})
