test_that("predictions follow the model's equation", {
  data <- simulate_seeded(1, 6, 4, 3)
  fit <- i3_fit(data, h = 2, ridge = 1)
  rows <- augment(fit)
  now <- which(data$trial > 2)
  lags <- function(x, k) sapply(k, function(k) x[now - k])
  x <- cbind(1, lags(rows$.impression, 0:2), lags(data$rating, 1:2))
  expect_equal(fitted(fit)[now], drop(x %*% coef(fit)))
  expect_identical(which(rows$.used), now)
  expect_identical(nobs(fit), length(now))
  expect_equal(glance(fit)$sigma, sqrt(mean(residuals(fit)[now]^2)))
})

test_that("augment() splits each rating into its parts", {
  data <- ragged_ratings()
  for (model in rating_models) {
    fit <- model(data, run = block)
    rows <- augment(fit)
    expect_identical(rows[names(data)], data)
    expect_equal(rows$.cleaned, data$rating - rows$.contamination)
    expect_equal(rows$.cleaned, rows$.impression + residuals(fit))
    expect_identical(predict(fit, data), fitted(fit))
  }
})

test_that("a prediction never sees its own rating, or a later one", {
  data <- simulate_seeded(1, 6, 4, 3)
  changed <- data
  changed$rating[10:24] <- 50
  for (model in rating_models) {
    fit <- model(data)
    moved <- predict(fit, changed) != fitted(fit)
    expect_identical(which(moved), 11:24)
  }
})

test_that("absent history and unseen stimuli stand at the person's level", {
  data <- simulate_seeded(1, 6, 4, 3)
  fit <- i3_fit(data, h = 2, ridge = 1)
  level <- mean(data$rating[1:24])
  new <- data.frame(participant = "1", trial = 1, stimulus = 99, rating = NA)
  expect_equal(predict(fit, new), sum(coef(fit) * c(1, rep(level, 5))))
})

test_that("a new participant is predicted from the group, with a warning", {
  fit <- i3_mixed(simulate_seeded(1, 6, 4, 8), h = 1)
  new <- data.frame(participant = "{x}", trial = 1, stimulus = 3, rating = NA)
  expect_warning(predicted <- predict(fit, new), "{x}", fixed = TRUE)
  expect_equal(predicted, expected_norms(fit)[[3]], tolerance = 1e-3)
  expect_error(predict(fit, new[-2]), class = "judgr_error_column")
})
