# Only the first level varies between people.
one_level_varies <- function(seed, levels, stimuli = 6, people = 40) {
  withr::local_seed(seed)
  data <- expand.grid(
    stimulus = seq_len(stimuli), level = factor(seq_len(levels)),
    participant = seq_len(people)
  )
  data$rating <- stats::rnorm(people)[data$participant] +
    (data$level == 1) * stats::rnorm(people, sd = 2)[data$participant] +
    stats::rnorm(nrow(data))
  data$stimulus <- paste(data$stimulus, data$participant)
  data
}

paired_se <- function(data, first, second) {
  means <- tapply(data$rating, data[c("participant", "level")], mean)
  stats::t.test(means[, first] - means[, second])$stderr
}

test_that("each contrast has the error of its own paired t test", {
  data <- one_level_varies(1, 6)
  fit <- plain_mixed(data, conditions = ~level, h = 0)
  effects <- condition_effects(fit)
  expect_equal(effects$std.error[[1]], paired_se(data, 1, 2), tolerance = 0.02)
  expect_equal(effects$df[[1]], 39, tolerance = 0.15)
  calm <- c(0, 1, -1, 0, 0, 0)
  expect_equal(
    sqrt(drop(calm %*% vcov(fit) %*% calm)), paired_se(data, 2, 3),
    tolerance = 0.05
  )
  expect_gt(min(condition_contrasts(fit)$df), 30)
  expect_match(report_text(fit)[["methods"]], "sandwich")

  data$level <- factor(data$level, c(4, 2, 6, 1, 3, 5))
  withr::local_options(contrasts = c("contr.sum", "contr.poly"))
  expect_equal(
    condition_tests(update(fit, data = data)), condition_tests(fit),
    tolerance = 1e-3
  )
})

test_that("so has a simple effect, and a cell's mean", {
  skip_if_not_installed("emmeans")
  data <- one_level_varies(2, 4, people = 100)
  data$a <- data$level %in% 3:4
  data$b <- data$level %in% c(2, 4)
  fit <- plain_mixed(data, conditions = ~ a * b, h = 0)
  means <- emmeans::emmeans(fit, ~ b | a)
  expect_equal(
    as.data.frame(pairs(means))$SE,
    c(paired_se(data, 1, 2), paired_se(data, 3, 4)), tolerance = 0.05
  )
  own <- tapply(data$rating, data[c("participant", "level")], mean)
  expect_equal(
    as.data.frame(means)$SE, unname(apply(own, 2, stats::sd)) / 10,
    tolerance = 0.05
  )
})

test_that("a calm simple effect has about the interval of its paired t test", {
  for (seed in 1:3) {
    data <- one_level_varies(seed, 4, people = 20)
    data$a <- data$level %in% c(2, 4)
    data$b <- data$level %in% 3:4
    rows <- condition_contrasts(plain_mixed(data, conditions = ~ a * b, h = 0))
    rows <- rows[rows$type == "simple", ]
    paired <- c(paired_se(data, 1, 2), paired_se(data, 3, 4))
    ratio <- (rows$conf.high - rows$estimate) / (stats::qt(0.975, 19) * paired)
    expect_true(all(ratio > 0.9 & ratio < 1.3))
  }
})

test_that("an unbalanced design's effects are as unsure as its people's", {
  # Each person has one trial in the cell that varies, and nine in its opposite.
  data <- one_level_varies(1, 4, stimuli = 9, people = 150)
  trial <- seq_len(nrow(data)) %% 9
  data <- data[trial < c(1, 3, 3, 9)[data$level], ]
  data$a <- data$level %in% c(2, 4)
  data$b <- data$level %in% 3:4
  rows <- condition_contrasts(plain_mixed(data, conditions = ~ a * b, h = 0))
  means <- tapply(data$rating, data[c("participant", "level")], mean)
  own <- means %*% cbind(c(-1, 1, -1, 1) / 2, c(1, -1, -1, 1))
  expect_equal(
    rows$std.error[c(1, 3)] / apply(own, 2, stats::sd) * sqrt(150), c(1, 1),
    tolerance = 0.05
  )
})

test_that("many levels are tested at the 5% level, and keep their power", {
  skip_if_quick()
  skip_on_cran()
  p <- vapply(1:80, function(seed) {
    # With one rating in each level, slopes cannot be told from error.
    data <- one_level_varies(seed, 8, stimuli = 1 + seed %% 2, people = 24)
    fit <- quietly(plain_mixed(data, conditions = ~level, h = 0))
    data$rating <- data$rating + 1.2 * (data$level == 2)
    shifted <- quietly(update(fit, data = data))
    c(condition_tests(fit)$p.value, condition_tests(shifted)$p.value)
  }, double(2))
  expect_gt(stats::ks.test(p[1, ], "punif")$p.value, 0.01)
  expect_lt(mean(p[1, ] < 0.05), 0.1)
  expect_gt(mean(p[2, ] < 0.05), 0.8)
})

test_that("groups do not count their people's scatter again", {
  skip_if_quick()
  data <- one_level_varies(3, 6, people = 200)
  data$class <- data$participant %% 50
  fit <- plain_mixed(data, conditions = ~level, groups = class, h = 0)
  by_class <- paired_se(transform(data, participant = class), 1, 2)
  expect_equal(condition_effects(fit)$std.error[[1]] / by_class, 1,
    tolerance = 0.03
  )
})

test_that("stimuli that scatter less than error make a test surer", {
  # Here people scatter about alike in every direction.
  withr::local_seed(1)
  data <- expand.grid(stimulus = 1:6, level = factor(1:6), participant = 1:20)
  shown <- interaction(data$stimulus, data$level)
  error <- stats::rnorm(720)
  data$rating <- stats::rnorm(20)[data$participant] +
    stats::rnorm(6)[data$stimulus] + stats::rnorm(6, sd = 0.3)[data$level] +
    stats::rnorm(120, sd = 0.7)[interaction(data$participant, data$level)] +
    error - 0.2 * stats::ave(error, shown)
  data[c("stimulus", "participant")] <-
    lapply(data[c("stimulus", "participant")], factor)
  table <- stats::anova(stats::lm(
    rating ~ (level + stimulus + participant)^2, data
  ))
  squares <- rlang::set_names(table[["Mean Sq"]], rownames(table))
  expect_lt(squares[["level:stimulus"]], 0.8 * squares[["Residuals"]])
  quasi_f <- squares[["level"]] / (squares[["level:participant"]] +
    squares[["level:stimulus"]] - squares[["Residuals"]])
  fit <- quietly(plain_mixed(data, conditions = ~level, h = 0))
  expect_equal(condition_tests(fit)$statistic, quasi_f, tolerance = 0.02)
})
