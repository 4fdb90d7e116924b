test_that("a small fixed ridge warns when repeats are few", {
  expect_warning(
    fit <- i3_fit(simulate_seeded(1, 20, 3, 10), h = 1, ridge = 0.3),
    class = "judgr_warning_small_ridge"
  )
  expect_match(printed(fit), "can invent sequential effects")
  expect_no_warning(update(fit, ridge = 1))
  expect_no_warning(i3_fit(simulate_seeded(1, 20, 6, 10), h = 1, ridge = 0.01))
})

test_that("a fit that did not converge warns, prints and reports it", {
  for (model in rating_models) {
    expect_warning(
      fit <- model(sim_morality, max_iterations = 1),
      class = "judgr_warning_convergence"
    )
    expect_false(glance(fit)$converged)
    expect_match(printed(fit), "did not converge")
    expect_match(report_text(fit)[["results"]], "^The estimation did not conv")
  }
})

test_that("a stimulus with only missing ratings is not dropped silently", {
  data <- simulate_seeded(1, 8, 4, 4)
  data$rating[data$participant == 1 & data$stimulus == 1] <- NA
  for (model in rating_models) {
    expect_message(fit <- model(data), class = "judgr_message_unrated")
    expect_identical(nrow(impressions(fit)), 31L)
  }
})
