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
  expect_warning(
    fit <- rating_models$i3_fit(sim_morality, max_iterations = 1),
    class = "judgr_warning_convergence"
  )
  expect_false(glance(fit)$converged)
  expect_match(printed(fit), "did not converge")
  expect_match(report_text(fit)[["results"]], "The estimation did not conv")
})

test_that("a stimulus with only missing ratings is not dropped silently", {
  data <- simulate_seeded(1, 8, 4, 4)
  data$rating[data$participant == 1 & data$stimulus == 1] <- NA
  for (model in rating_models) {
    expect_message(fit <- model(data), class = "judgr_message_unrated")
    expect_identical(nrow(impressions(fit)), 31L)
  }
})

test_that("typing errors are pointed out", {
  data <- simulate_seeded(1, 8, 4, 10, scale = c(1, 7))
  expect_no_match(printed(i3_mixed(data, h = 1)), "far from")
  data$rating[c(5, 50)] <- 34
  for (model in rating_models) {
    expect_message(fit <- model(data), class = "judgr_message_stray")
    expect_match(printed(fit), "2 ratings are far .* such as 34")
    expect_match(report_text(fit)[["results"]], "far from all the others")
  }
})

test_that("shifts between runs are not passed off as carry-over", {
  data <- simulate_seeded(3, 20, 4, 30, w = 0, g = 0)
  shift <- withr::with_seed(1, rnorm(120, sd = 0.7))
  data$rating <- data$rating + shift[(data$participant - 1) * 4 + data$pass]
  fit <- quietly(i3_fit(data, run = pass, h = 0:3))
  expect_match(printed(fit), "shift in level from one run to the next")
  expect_match(report_text(fit)[["results"]], "shifts in a participant's")
  expect_match(printed(fit), "best h was the largest tried")
  expect_no_match(printed(i3_fit(sim_morality)), "shift in level|largest")

  fit <- i3_mixed(data, run = pass, h = 0:3)
  expect_match(printed(fit), "No sequential effect .* suggest: .*runs")
  expect_identical(glance(update(fit, allow_for = "none"))$h, 0L)
})

test_that("rows that are all doubled get a warning", {
  data <- simulate_seeded(1, 8, 2, 5)
  for (rows in list(rep(1:80, each = 2), rep(1:80, 2))) {
    for (model in c(i3_fit, i3_mixed)) {
      suppressWarnings(classes = "judgr_warning_noiseless", expect_warning(
        model(data[rows, ], trial = NULL, h = 0),
        class = "judgr_warning_doubled"
      ))
    }
  }
  expect_error(i3_fit(rbind(data, data)), "Every row occurs twice")
  expect_false("doubled" %in% doubts(i3_fit(data, h = 0))$kind)
})
