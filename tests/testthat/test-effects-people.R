# Each person rates each of 24 stimuli once, half of them in each condition.
own_effects <- function(seed, sd, people = 30, noise = 0) {
  withr::local_seed(seed)
  data <- i3_design(24, 1, people)
  data$x <- (data$participant + data$stimulus) %% 2 - 0.5
  data$truth <- stats::rnorm(people, 0.5, sd)[data$participant]
  data$rating <- stats::rnorm(people)[data$participant] + data$x * data$truth +
    stats::rnorm(24)[data$stimulus] + stats::rnorm(nrow(data)) *
      exp(stats::rnorm(people, sd = noise))[data$participant]
  data
}

people_of <- function(data, conditions = ~x, ...) {
  individual_effects(
    quietly(plain_mixed(data, conditions = conditions, h = 0, ...))
  )
}

test_that("effects are lme4's, and their test is that of an ANOVA", {
  skip_if_not_installed("lme4")
  data <- own_effects(1, 0.7)
  ours <- people_of(data)
  expect_named(ours, c(
    "participant", "term", "estimate", "std.error", "conf.low", "conf.high"
  ))
  peer <- suppressMessages(
    lme4::lmer(rating ~ x + (x || participant) + (x || stimulus), data)
  )
  expect_lt(max(abs(ours$estimate - stats::coef(peer)$participant$x)), 0.05)

  data$stimulus <- seq_len(nrow(data))
  found <- glance(people_of(data))
  table <- stats::anova(stats::lm(rating ~ factor(participant) * x, data))
  expect_equal(found$statistic, table$`F value`[[3]], tolerance = 0.03)
  expect_equal(c(found$df1, found$df2), table$Df[3:4], tolerance = 1e-3)
  expect_equal(found$reliability, 1 - 1 / found$statistic, tolerance = 0.02)
})

test_that("intervals hold the truth, and noisy raters do not seem to differ", {
  skip_if_quick()
  skip_on_cran()
  covered <- sapply(1:30, function(seed) {
    data <- own_effects(seed, 0.6)
    truth <- tapply(data$truth, data$participant, mean)
    with(people_of(data), conf.low < truth & truth < conf.high)
  })
  expect_equal(mean(covered), 0.95, tolerance = 0.03)
  statistics <- sapply(1:60, function(seed) {
    glance(people_of(own_effects(seed, 0, noise = 0.8)))$statistic
  })
  expect_lte(sum(statistics > stats::qf(0.95, 29, 660)), 6)
})

test_that("an effect includes that of one's group, and needs each condition", {
  data <- own_effects(2, 0.1, people = 40)
  data$kind <- c("a", "b")[1 + (data$participant > 20)]
  data$rating <- data$rating + 2 * data$x * (data$kind == "b")
  data <- data[data$participant != 3 | data$x > 0, ]
  data$participant <- sprintf("p%02d", data$participant)
  ours <- people_of(data, ~ x * kind)
  expect_identical(ours$participant[is.na(ours$estimate)], "p03")
  expect_equal(mean(ours$estimate[21:40]), 2.5, tolerance = 0.1)
  expect_equal(mean(ours$estimate[1:20], na.rm = TRUE), 0.5, tolerance = 0.4)
  expect_lt(glance(ours)$sd, 0.5)
  expect_match(printed(ours), "among people who are alike in their conditions")
  data$level <- factor(data$stimulus %% 3)
  data <- data[data$participant != "p05" | data$level != 2, ]
  gappy <- people_of(data, ~level)
  expect_identical(unique(gappy$participant[is.na(gappy$estimate)]), "p05")
  expect_error(people_of(data, ~kind), class = "judgr_error_no_slopes")
})

test_that("each dimension has its own effects, on its own scale", {
  parts <- list(warm = crowded(own_effects(1, 1), 7), able = own_effects(2, 0))
  ours <- people_of(
    vctrs::vec_rbind(!!!parts, .names_to = "trait"), dimension = trait
  )
  expect_equal(
    ours$estimate[ours$dimension == "warm"], people_of(parts$warm)$estimate
  )
  expect_identical(glance(ours)$p.value < 0.05, c(FALSE, TRUE))
  expect_match(printed(ours), "warm: People differ in x")
})
