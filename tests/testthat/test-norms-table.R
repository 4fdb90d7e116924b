test_that("norms have each stimulus's SD, and flag only a real split", {
  data <- simulate_seeded(
    1, 60, 1, 24, w = 0, g = 0, sd_level = 2, sd_taste = 0.4
  )
  camps <- data$stimulus == 7
  data$rating[camps] <- data$rating[camps] +
    c(-3, 3)[data$participant[camps] %% 2 + 1]
  wide <- data$stimulus == 8
  data$rating[wide] <- data$rating[wide] + 3 * stats::qnorm(stats::ppoints(24))
  outlier <- which(data$stimulus == 9)[[1]]
  data$rating[outlier] <- data$rating[outlier] + 12
  twice <- rbind(
    data, transform(data, trial = trial + 60, rating = rating + 1e-9)
  )
  for (fit in list(plain_mixed(data, h = 0), i3_fit(twice, h = 0))) {
    norms <- stimulus_norms(fit)
    expect_equal(
      norms$sd, as.vector(tapply(data$rating, data$stimulus, stats::sd))
    )
    expect_identical(norms$stimulus[norms$split], 7L)
  }
})

test_that("groups that share no stimulus are counted, and get a note", {
  expect_identical(
    linked_groups(c(1L, 1L, 2L, 3L, 3L, 4L, 4L), c(5L, 4L, 1L, 4L, 3L, 3L, 2L)),
    c(1L, 1L, 2L, 1L, 1L, 1L, 1L)
  )
  data <- simulate_seeded(1, 10, 1, 12)
  expect_null(result_notes(stimulus_norms(plain_mixed(data, h = 0))))
  data$stimulus <- paste(data$participant %% 3, data$stimulus)
  fit <- plain_mixed(data, h = 0)
  expect_match(printed(stimulus_norms(fit)), "3 groups that share no stimulus")
  expect_match(report_text(fit)[["results"]], "different sets of stimuli")
  expect_match(printed(reliability(fit, times = 1)), "of the same list")
})

test_that("camps that part over most stimuli split them, and gain no credit", {
  withr::local_seed(1)
  data <- expand.grid(stimulus = 1:60, participant = 1:40)
  lean <- stats::rnorm(60, sd = 1.5)
  data$rating <- 5 + stats::rnorm(2400, sd = 0.7) +
    ifelse(data$participant <= 24, 1, -1) * lean[data$stimulus]
  fit <- i3_mixed(data, h = 0)
  again <- transform(data, rating = rating + stats::rnorm(2400, sd = 0.1))
  for (model in list(fit, i3_fit(rbind(data, again), trial = NULL, h = 0))) {
    split <- stimulus_norms(model)$split
    expect_true(all(split[abs(lean) > 1.8]))
    expect_false(any(split[abs(lean) < 0.8]))
  }
  halves <- reliability(fit, times = 6)[5, ]
  expect_lt(halves$norm, halves$baseline + 0.06)
})

test_that("neighbouring answers at a floor are not two camps", {
  withr::local_seed(1)
  data <- expand.grid(stimulus = 1:100, participant = 1:12)
  latent <- stats::rnorm(100)[data$stimulus] + stats::rnorm(1200)
  data$rating <- pmax(round(latent), 1)
  expect_lt(mean(stimulus_norms(i3_mixed(data, h = 0))$split), 0.04)
})

test_that("raters who only stretch the scale differently are seldom split", {
  data <- simulate_seeded(1, 200, 1, 30, sd_scale = 0.4, scale = c(1, 7))
  expect_lt(mean(stimulus_norms(i3_mixed(data, h = 0))$split), 0.02)
})

test_that("a plot of many norms draws a bounded number of them", {
  fit <- plain_mixed(simulate_seeded(1, 7000, 1, 3), h = 0)
  expect_identical(nrow(ggplot2::layer_data(autoplot(fit, "norms"), 2)), 2000L)
  expect_lt(nrow(ggplot2::layer_data(autoplot(fit, "impressions"), 2)), 3600)
})
