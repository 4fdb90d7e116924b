test_that("slopes go wherever the design allows, and nowhere else", {
  slopes <- function(design) {
    data <- small_experiment(condition = design)
    parts <- variance_components(plain_mixed(
      data, conditions = ~condition, h = 0
    ))
    sub("condition by ", "", grep(" by ", parts$component, value = TRUE))
  }
  expect_identical(slopes("within"), c("participant", "stimulus"))
  expect_identical(slopes("between_people"), "stimulus")
  expect_identical(slopes("between_stimuli"), "participant")
})

test_that("a trial that is left out pulls on the next, and does nothing else", {
  data <- simulate_seeded(1, 24, 2, 20, condition = "within", w = 0, g = 0.5)
  data$condition[data$trial %% 2 == 1] <- NA
  fit_to <- function(data, h) plain_mixed(data, conditions = ~condition, h = h)
  expect_message(fit <- fit_to(data, 1), class = "judgr_message_context_only")
  expect_identical(nobs(fit), 480L)
  expect_equal(sum(coef(fit)[3:4]), 0.5, tolerance = 0.2)

  kept <- data[!is.na(data$condition), ]
  expect_equal(
    condition_effects(quietly(fit_to(data, 0))),
    condition_effects(fit_to(kept, 0)), tolerance = 1e-4
  )
  expect_lt(sigma(fit), 0.85 * sigma(quietly(fit_to(kept, 1))))
})

test_that("a saved fit holds no environment, and can be updated", {
  fit <- local({
    ballast <- double(1e6)
    degree <- 2
    plain_mixed(small_experiment(), conditions = ~ poly(size, degree), h = 0)
  })
  saved <- serialize(fit, NULL)
  expect_lt(length(saved), 5e5)
  expect_equal(fixef(update(unserialize(saved), h = 0)), fixef(fit))
})

test_that("an effect between stimuli survives raters who stretch it", {
  data <- simulate_seeded(1, 20, 1, 60,
    condition = "between_stimuli", effect = 2, w = 0, g = 0, sd_taste = 0.5
  )
  shared <- stats::ave(data$truth, data$stimulus) - mean(data$truth)
  data$rating <- data$rating + 0.6 * sin(data$participant) * shared
  expect_false(
    "scale" %in% i3_mixed(data, conditions = ~condition, h = 0)$terms
  )
  fit <- i3_mixed(data, conditions = ~condition, h = 0, allow_for = "scale")
  plain <- plain_mixed(data, conditions = ~condition, h = 0)
  columns <- c("estimate", "std.error")
  expect_equal(
    condition_effects(fit)[columns], condition_effects(plain)[columns],
    tolerance = 0.05
  )
})

test_that("a factor between people has no slopes over them, in any order", {
  data <- withr::with_seed(1, {
    data <- expand.grid(again = 1:3, within = factor(1:2), participant = 1:24)
    data$rating <- stats::rnorm(24)[data$participant] + stats::rnorm(144) +
      rep(stats::rnorm(48), each = 3)
    data
  })
  for (levels in list(0:2, c(1, 0, 2), c(0, 2, 1))) {
    data$between <- factor(data$participant %% 3, levels)
    table <- summary(stats::aov(
      rating ~ between * within + Error(factor(participant) / within), data
    ))
    exact <- unlist(lapply(table[1:2], function(x) x[[1]][["Pr(>F)"]]))
    for (model in c(~ between * within, ~ within * between)) {
      fit <- plain_mixed(data, stimulus = NULL, conditions = model, h = 0)
      expect_equal(
        sort(condition_tests(fit)$p.value), sort(unname(exact)),
        tolerance = 1e-3
      )
    }
  }
})
