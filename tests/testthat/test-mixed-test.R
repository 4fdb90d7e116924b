test_that("the chance of a crossing matches simulated likelihood ratios", {
  withr::local_seed(1)
  h <- c(1L, 2L, 5L)
  ratios <- apply(matrix(stats::rchisq(5e5, 2), 5), 2, cumsum)[h, ]
  for (gain in c(-1, 1.5, 6)) {
    crossed <- mean(colSums(ratios > gain + 4 * h) > 0)
    expect_lt(abs(crossing_chance(h, gain + 4 * h) - crossed), 0.005)
  }
  expect_equal(crossing_chance(3L, 9), stats::pchisq(9, 6, lower.tail = FALSE))
})

found <- function(seeds, make) {
  mean(vapply(seeds, function(seed) {
    study <- study_of(withr::with_seed(seed, make()))
    guard <- fit_guard(plain_model(study), study)
    test_carry_over(guard, study, 1:3)$p.value < 0.05
  }, logical(1)))
}

no_pull <- function(...) i3_simulate(..., w = 0, g = 0)

test_that("with no effect the test rejects rarely, but not never", {
  skip_if_quick()
  rate <- found(1:200, function() no_pull(12, 2, 20))
  expect_gt(rate, 0.005)
  expect_lt(rate, 0.08)
})

test_that("raters who break the plain model are not taken for carry-over", {
  skip_if_quick()
  expect_lte(found(1:40, function() with_walk(no_pull(20, 2, 15), 0.2)), 0.1)
  expect_lte(found(1:40, function() no_pull(30, 2, 1)), 0.1)
  expect_lte(found(1:40, function() no_pull(10, 2, 3)), 0.1)
  expect_lte(found(1:40, function() {
    data <- no_pull(15, 2, 15)
    data$rating <- (data$rating - 5.5) *
      exp(stats::rnorm(15, sd = 0.6))[data$participant]
    data$rating[stats::runif(450) < 0.3] <- NA
    data
  }), 0.1)
})

test_that("carry-over is found under drift, and in one person", {
  expect_identical(found(1:5, function() i3_simulate(sd_drift = 0.7)), 1)
  expect_gte(found(1:5, function() i3_simulate(20, 15, 1)), 0.8)
})

test_that("people with opposite pulls are no evidence of a shared one", {
  withr::local_seed(1)
  data <- rbind(
    i3_simulate(10, 20, 1:8, w = 0.3, g = 0),
    i3_simulate(10, 20, 9:13, w = -0.3, g = 0)
  )
  fit <- plain_mixed(data, h = 1)
  expect_lt(anova(plain_mixed(data, h = 0), fit)[["Pr(>Chisq)"]][[2]], 0.01)
  expect_gt(glance(fit)$p.value, 0.05)
  expect_true("unsupported_lags" %in% doubts(fit)$kind)
})

test_that("each lag's score is measured from its mean over shuffled orders", {
  skip_if_quick()
  skip_if_quick()
  withr::local_seed(1)
  data <- no_pull(6, 1, 150, sd_scale = 0.5)
  data$rating[c(3, 20)] <- NA
  data$rating <- data$rating + (data$participant %% 2) * data$stimulus
  study <- study_of(data)
  model <- fit_model(
    replace(plain_model(study), "restricted", TRUE), study, rough_control
  )
  slope <- function(data, ...) {
    at <- evaluate_model(with_lags(model, 2L), study_of(data), ...)
    at$gradient[weight_names(2)]
  }
  shuffled <- replicate(300, {
    data$trial <- stats::runif(nrow(data))
    slope(data)
  })
  centre <- slope(data) - slope(data, test = TRUE)
  se <- apply(shuffled, 1, stats::sd) / sqrt(300)
  expect_lt(max(abs(centre - rowMeans(shuffled)) / se), 3.5)
})

test_that("shuffled real ratings have no carry-over", {
  skip_if_quick()
  skip_on_cran()
  withr::local_seed(1)
  for (name in c("projection_tonhauser", "truthfulness_roitero")) {
    data <- utils::read.csv(real_data("studies", paste0(name, ".csv.gz")))
    lags <- replicate(6, {
      data$trial <- stats::runif(nrow(data))
      glance(quietly(i3_mixed(data, allow_for = "none")))$h
    })
    expect_lte(sum(lags > 0), 1)
  }
})

test_that("fillers that show the drift are not taken for a pull", {
  skip_if_quick()
  reported <- sapply(1:15, function(seed) {
    data <- simulate_seeded(seed, 20, 1, 30,
      w = 0, g = 0, sd_drift = 1.5, sd_level = 2, condition = "within"
    )
    data$condition[data$stimulus %% 2 == 0 | data$trial == 1] <- NA
    glance(quietly(plain_mixed(data, conditions = ~condition, h = 0:2)))$h > 0
  })
  expect_lte(sum(reported), 2)
})
