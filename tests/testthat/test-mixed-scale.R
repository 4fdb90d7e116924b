# The log of the mean of exp(x), with weights.
log_mean_exp <- function(x, weights) {
  max(x) + log(sum(weights * exp(x - max(x))) / sum(weights))
}

# People who rate different stimuli are independent, and people who share them
# nearly so. Integrating one person at a time is the literal check of that.
integrate_people <- function(fit, data, name, grid, density) {
  own <- fit[[name]]$estimate
  # A part of each level follows the person's stretch.
  follows <- sum(fit$scale$level)
  fit$sd[["level"]] <- sqrt(fit$sd[["level"]]^2 - sum(follows * fit$scale$sd)^2)
  at <- function(values) {
    data$rating <- data$rating - follows * (values - 1)[data$participant]
    do.call(dense_at, c(list(fit, data), stats::setNames(list(values), name)))
  }
  held <- at(own)$log_lik
  each <- sapply(seq_along(own), function(j) {
    log_lik <- sapply(grid, function(x) at(replace(own, j, x))$log_lik)
    posterior <- density * exp(log_lik - max(log_lik))
    mean <- stats::weighted.mean(grid, posterior)
    c(
      gain = log_mean_exp(log_lik, density) - held, mean = mean,
      sd = sqrt(stats::weighted.mean((grid - mean)^2, posterior))
    )
  })
  list(log_lik = held + sum(each["gain", ]), each = each)
}

test_that("stretches agree with quadrature of a dense likelihood", {
  skip_if_quick()
  data <- simulate_seeded(1, 10, 2, 8, sd_scale = 0.6, sd_taste = 0.5)
  fit <- i3_mixed(data, h = 1, allow_for = "scale", anchor = "start")
  grid <- seq(-1, 3, 0.1)
  exact <- integrate_people(
    fit, data, "scale", grid, stats::dnorm(grid, 1, fit$scale$sd)
  )
  expect_lt(abs(logLik(fit)[[1]] - exact$log_lik), 1)
  expect_lt(max(abs(raters(fit)$scale - exact$each["mean", ])), 0.1)
  # Ours also have the doubt about the group's mean stretch.
  ratio <- raters(fit)$scale_se / exact$each["sd", ]
  expect_true(all(ratio > 0.9 & ratio < 1.5))
})

test_that("noise agrees with quadrature of a dense likelihood", {
  skip_if_quick()
  data <- simulate_seeded(1, 10, 2, 8, sd_noise = 0.5)
  fit <- i3_mixed(data, h = 1, allow_for = "noise")
  grid <- exp(seq(-1.5, 2, 0.1))
  half <- fit$noise$prior_df / 2
  density <- stats::dgamma(grid^-2, half, half) * grid^-2
  exact <- integrate_people(fit, data, "noise", grid, density)
  expect_lt(abs(logLik(fit)[[1]] - exact$log_lik), 0.5)
  expect_equal(raters(fit)$noise, exact$each["mean", ], tolerance = 0.06)
  expect_equal(raters(fit)$noise_se, exact$each["sd", ], tolerance = 0.15)
})

test_that("raters() recovers who stretches, reverses and guesses", {
  data <- simulate_seeded(1, 60, 2, 15, sd_taste = 0.5, sd_error = 0.6)
  times <- c(2, 0.3, -1, rep(1, 12))[data$participant]
  data$rating <- 5.5 + times * (data$rating - 5.5)
  guesser <- data$participant == 4
  data$rating[guesser] <- withr::with_seed(1, stats::rnorm(120, 5.5, 2))
  people <- raters(i3_mixed(data, h = 2))
  usual <- stats::median(people$scale)
  expect_lt(max(abs(people$scale[1:4] / usual - c(2, 0.3, -1, 0))), 0.3)
  expect_identical(which.max(people$noise), 4L)
  expect_identical(people$n, rep(120L, 15))
  expect_true(all(people[c("level_se", "scale_se", "noise_se")] > 0))
})

test_that("raters() says what was not estimated", {
  people <- raters(plain_mixed(ragged_ratings(), h = 0))
  expect_true(all(people$scale == 1 & is.na(people$noise_se)))
  expect_match(printed(people), "does not allow for .* scale or noise")
  expect_error(raters(i3_fit(sim_morality, h = 0)), class = "judgr_error_fit")
})
