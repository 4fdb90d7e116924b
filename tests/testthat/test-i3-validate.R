# Percent less squared error on the later trials than plain early means.
gain_by_hand <- function(data, early, predicted) {
  plain <- predict(i3_fit(data[early, ], h = 0), data)
  error <- function(x) sum((data$rating - x)[!early]^2)
  100 * (1 - error(predicted) / error(plain))
}

test_that("the gains are those of fits made by hand to the early trials", {
  data <- simulate_seeded(1, 15, 4, 20)
  early <- data$trial <= 45
  for (model in list(i3_fit, i3_mixed)) {
    result <- i3_validate(model(data, h = 0:3))
    rows <- augment(model(data[early, ], h = 0:3), data)
    gains <- result$reduction
    expect_equal(gains[[1]], gain_by_hand(data, early, rows$.fitted))
    alone <- result$part == "impressions_alone"
    expect_equal(gains[alone], gain_by_hand(data, early, rows$.impression))
    expect_equal(gains[[1]], sum(gains[!alone][-1]))
    expect_true(all(result$lower <= gains & gains <= result$upper))
  }
  expect_identical(result$part, c(
    "total", "pooling", "raters", "drift", "sequence", "impressions_alone"
  ))
  pooled <- predict(plain_mixed(data[early, ], h = 0), data)
  expect_equal(gains[[2]], gain_by_hand(data, early, pooled))
})

test_that("raters, drift and sequence each get their own credit", {
  parts <- function(...) {
    fit <- i3_mixed(simulate_seeded(1, 20, 3, 20, ...), h = 0:2)
    result <- i3_validate(fit, test = 0.5)
    stats::setNames(result$reduction, result$part)[
      c("raters", "drift", "sequence")
    ]
  }
  gains <- rbind(
    parts(w = 0, g = 0, sd_scale = 0.8, sd_taste = 0.2),
    parts(w = 0, g = 0, sd_drift = 1), parts(w = -0.5, g = 0)
  )
  expect_true(all(diag(gains) > 10))
  expect_lt(max(abs(gains - diag(diag(gains)))), 2)
})

test_that("the sequence part of I3 is a regression on plain means", {
  data <- simulate_seeded(2, 15, 4, 10)
  early <- data$trial <= 45
  plain <- predict(i3_fit(data[early, ], h = 0), data)
  back <- function(x) c(NA, x[-length(x)])
  lagged <- data.frame(
    y = data$rating - plain, a = back(plain), r = back(data$rating)
  )
  pull <- predict(stats::lm(y ~ ., lagged[early & data$trial > 1, ]), lagged)
  result <- i3_validate(i3_fit(data, h = 1, ridge = 1))
  expect_equal(
    result$reduction[result$part == "sequence"],
    gain_by_hand(data, early, plain + pull)
  )
})

test_that("a share, a count and a training length mean the same split", {
  fit <- i3_fit(sim_morality, h = 2, ridge = 1)
  expect_equal(i3_validate(fit, test = 25), i3_validate(fit))
  expect_equal(i3_validate(fit, train = 75), i3_validate(fit))
  expect_match(
    printed(i3_validate(fit)), "1,250 held-out .* less squared error"
  )
  expect_null(attr(i3_validate(fit)[1, ], "notes"))
})

test_that("the notes say what was and was not scored", {
  notes <- function(fit, ...) printed(i3_validate(fit, ...))
  null <- simulate_seeded(1, 20, 4, 10, w = 0, g = 0)
  expect_match(notes(i3_fit(null)), "neither gains nor loses")
  expect_match(notes(i3_fit(null, h = 1, ridge = 9)), "includes zero")
  expect_match(notes(i3_fit(null[1:80, ], h = 1, ridge = 9)), "no interval")
  expect_match(notes(i3_mixed(null, h = 1)), "Only the sequence and drift")
  once <- quietly(i3_mixed(null[null$pass == 1, ], h = 1))
  expect_match(notes(once), "each participant's mean rating")
  null$stimulus[null$trial == 80] <- 99
  expect_match(notes(quietly(i3_fit(null))), "10 later ratings were not scored")
})

test_that("splits that cannot be scored are refused", {
  fit <- i3_fit(sim_morality, h = 2, ridge = 1)
  expect_snapshot(error = TRUE, {
    i3_validate(fit, test = 0.2, train = 50)
    i3_validate(fit, train = 100)
    i3_validate(fit, train = 20)
  })
  exact <- simulate_seeded(1, 6, 4, 3, w = 0, g = 0, sd_error = 0)
  expect_error(i3_validate(i3_fit(exact)), class = "judgr_error_constant")
  stopped <- quietly(update(fit, max_iterations = 1))
  expect_warning(i3_validate(stopped), class = "judgr_warning_convergence")
})

test_that("held-out gains on real data meet their targets", {
  skip_if_quick()
  gains <- function(fit, train) {
    result <- i3_validate(fit, train = train)
    result$reduction[match(c("total", "impressions_alone"), result$part)]
  }
  prices <- real_ratings("prices_furl")
  expect_gt(gains(i3_fit(prices), 150)[[1]], 7)
  least <- list(
    prices_furl = c(150, 50, 38), lines_rouder = c(48, 25.9, 23.1),
    duration_qu = c(60, 25.5, 2.5), pain_woo = c(33, 8.4, 0.4),
    faces_feed_attractiveness = c(75, 14.6, 16.6)
  )
  for (name in names(least)) {
    data <- real_ratings(name)
    # Only the settings and the data of this fit are used.
    fit <- quietly(plain_mixed(data[data$trial <= 240, ], h = 0))
    fit$settings[c("h", "allow_for")] <- list(0:10, "auto")
    found <- gains(fit, least[[name]][[1]])
    expect_true(all(found > least[[name]][-1]), label = name)
  }
})
