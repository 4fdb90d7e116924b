test_that("row order, labels and scale change results only as they should", {
  skip_if_quick()
  for (seed in 1:5) {
    for (model in list(i3_fit, i3_mixed)) {
      data <- ragged_ratings(seed, 8)
      fit_to <- function(data) quietly(model(data, run = block, h = 0:2))
      fit <- fit_to(data)
      rows <- withr::with_seed(seed, sample(nrow(data)))
      expect_identical(impressions(fit_to(data[rows, ])), impressions(fit))
      expect_identical(fitted(fit_to(data[rows, ])), fitted(fit)[rows])

      renamed <- data
      renamed$stimulus <- rev(letters)[data$stimulus]
      renamed$participant <- factor(-data$participant)
      expect_equal(fitted(fit_to(renamed)), fitted(fit), tolerance = 1e-4)

      slope <- c(-1, 1e-100, 1e100, 3, -0.01)[[seed]]
      data$rating <- slope * (data$rating + 1000)
      scaled <- fit_to(data)
      expect_equal(fitted(scaled) / slope - 1000, fitted(fit), tolerance = 1e-4)
      expect_equal(coef(scaled)[-1], coef(fit)[-1], tolerance = 1e-4)
    }
  }
})

# Checks the fits to random degenerate data, and says how many were not refused.
fit_degenerate <- function(times) {
  withr::local_seed(1)
  fitted <- 0
  for (i in seq_len(times)) {
    n <- sample(c(1:12, 40), 1)
    pool <- list(1:2, c(1, NA), c(1:5, NA), c(0, 0, 0, 1e9), stats::rnorm(n))
    data <- data.frame(
      participant = sample(sample(3, 1), n, TRUE), trial = seq_len(n),
      stimulus = sample(sample(5, 1), n, TRUE),
      rating = sample(pool[[sample(5, 1)]], n, TRUE)
    )
    model <- list(i3_fit, i3_mixed)[[1 + i %% 2]]
    h <- list(0:10, 0, 1, 2)[[sample(4, 1)]]
    fit <- tryCatch(quietly(model(data, h = h)), judgr_error = function(e) NULL)
    if (is.null(fit)) next
    fitted <- fitted + 1
    numbers <- c(
      unlist(impressions(fit)), coef(fit), fitted(fit), glance(fit)$sigma
    )
    expect_true(all(is.finite(numbers)))
    expect_no_match(paste(printed(fit), report_text(fit)), "\\b(NaN|NA)\\b")
  }
  fitted
}

test_that("degenerate data give finite results or a classed error", {
  skip_if_quick()
  expect_gt(fit_degenerate(300), 50)
})

test_that("so do the first few of those data", {
  expect_gt(fit_degenerate(30), 0)
})

test_that("update() refits from the fit's own data", {
  data <- ragged_ratings()
  names(data)[names(data) == "rating"] <- "score"
  fit <- i3_fit(data, score, run = block, h = 1, ridge = 1)
  direct <- i3_fit(data, score, h = 2, ridge = 1)
  rm(data)
  updated <- update(fit, h = 2, run = NULL)
  expect_identical(impressions(updated), impressions(direct))
  expect_identical(updated$call$h, 2)
  expect_error(update(fit, 2), class = "judgr_error_argument")
})

test_that("update() does not take unordered rows for the order of trials", {
  data <- simulate_seeded(1, 10, 1, 10)[c("participant", "stimulus", "rating")]
  fit <- plain_mixed(data, h = 0)
  expect_identical(logLik(update(fit, h = 0)), logLik(fit))
  expect_error(update(fit, h = 1), "trial", class = "judgr_error_column")
  expect_error(update(update(fit, trial = NULL), h = 1), "order of the trials")
  expect_identical(glance(update(fit, h = 1, trial = NULL))$h, 1L)
})
