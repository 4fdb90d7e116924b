test_that("impressions keep the user's labels and their types", {
  data <- ragged_ratings()
  data$participant <- as.Date("2020-01-01") + data$participant
  data$stimulus <- factor(data$stimulus, 7:1, c("{x}", letters[1:6]))
  values <- impressions(i3_fit(data, h = 1, ridge = 1))
  expect_named(
    values, c("participant", "stimulus", "n", "baseline", "impression")
  )
  expect_s3_class(values$participant, "Date")
  expect_identical(levels(values$stimulus), levels(data$stimulus))
  expect_identical(sum(values$n), sum(!is.na(data$rating)))
  expect_named(
    impressions(i3_mixed(data, h = 1)),
    c(names(values), "se", "lower", "upper", "latent")
  )
})

test_that("rescaling stretches each participant to the ends of the scale", {
  for (model in rating_models) {
    fit <- model(sim_gap[sim_gap$participant <= 3, ])
    values <- impressions(fit)[1:10, ]
    stretched <- impressions(fit, c(1, 10))[1:10, ]
    expect_equal(range(stretched$impression), c(1, 10))
    expect_equal(range(stretched$baseline), c(1, 10))
    expect_equal(stats::cor(values$impression, stretched$impression), 1)
    expect_identical(impressions(fit, TRUE), impressions(fit, c(1, 10)))
  }
  expect_equal(stretched$se, values$se * 9 / diff(range(values$impression)))
})

test_that("a constant rater is not stretched", {
  data <- simulate_seeded(1, 6, 4, 3)
  data$rating[data$participant == 2] <- 5
  expect_warning(
    values <- impressions(i3_fit(data, h = 1, ridge = 1), c(0, 100)),
    class = "judgr_warning_flat"
  )
  expect_equal(values$baseline[7:12], rep(5, 6))
})

test_that("the norms of I3 are t intervals over participants", {
  fit <- i3_fit(ragged_ratings(), h = 1, ridge = 1)
  values <- impressions(fit)
  norm <- stimulus_norms(fit, level = 0.9)[2, ]
  second <- values$impression[values$stimulus == 2]
  test <- stats::t.test(second, conf.level = 0.9)
  expect_equal(c(norm$lower, norm$upper), test$conf.int, ignore_attr = TRUE)
  expect_identical(norm$n, 4L)

  alone <- i3_fit(sim_gap[1:180, ], h = 0)
  expect_error(stimulus_norms(alone), class = "judgr_error_unshared")
})
