test_that("simulated experiments have the design and the effect asked for", {
  varies <- function(data, unit) {
    all(rowSums(table(data[[unit]], data$condition) > 0) == 2)
  }
  wanted <- list(
    within = c(TRUE, TRUE), blocked = c(TRUE, TRUE),
    between_people = c(FALSE, TRUE), between_stimuli = c(TRUE, FALSE)
  )
  for (design in names(wanted)) {
    draw <- function(effect) {
      simulate_seeded(1, 6, 2, 4, condition = design, effect = effect)
    }
    data <- draw(3)
    expect_identical(
      c(varies(data, "participant"), varies(data, "stimulus")), wanted[[design]]
    )
    expect_equal(
      data$truth - draw(0)$truth, ifelse(data$condition == "b", 1.5, -1.5)
    )
  }
  expect_error(i3_simulate(effect = 1), "needs a `condition`")
})

test_that("planned power is a paired t test's where only people differ", {
  withr::local_seed(1)
  data <- i3_simulate(10, 2, 30,
    condition = "within", w = 0, g = 0, sd_effect_people = 1.5
  )
  pilot <- plain_mixed(data, conditions = ~condition, h = 0)
  plan <- i3_plan(pilot, participants = c(30, 60), effect = 0.7, times = 6)
  means <- tapply(data$rating, data[c("participant", "condition")], mean)
  paired <- stats::power.t.test(
    c(30, 60), 0.7, stats::sd(means[, 2] - means[, 1]), type = "paired"
  )
  expect_lt(max(abs(plan$power - paired$power)), 0.12)
  expect_equal(ggplot2::layer_data(autoplot(plan), 3)$y, plan$power)
})

test_that("planned power is the share of studies that find the effect", {
  skip_if_quick()
  withr::local_seed(1)
  study <- function(people) {
    data <- i3_simulate(10, 2, people,
      condition = "within", effect = 0.35, w = 0, g = 0, sd_effect_people = 0.3
    )
    plain_mixed(data, conditions = ~condition, h = 0)
  }
  plan <- i3_plan(
    study(300), participants = c(14, 60), effect = 0.35, times = 12
  )
  found <- mean(replicate(120, condition_tests(study(14))$p.value < 0.05))
  expect_lt(abs(plan$power[[1]] - found), 0.12)
  expect_gt(plan$power[[2]], 0.9)
  expect_equal(ggplot2::layer_data(autoplot(plan), 3)$y, plan$power)
})

test_that("an effect must say which coefficient it is for", {
  pilot <- plain_mixed(
    small_experiment(), conditions = ~ condition + group, h = 0
  )
  expect_error(i3_plan(pilot, effect = 0.3), "conditionb")
  expect_match(
    printed(i3_plan(pilot, participants = 8, times = 2)), "pilot's estimates"
  )
})

test_that("a plan says when its effects are simple ones", {
  withr::local_seed(1)
  data <- small_experiment()
  plan <- function(data) {
    pilot <- plain_mixed(data, conditions = ~ condition * group, h = 0)
    i3_plan(pilot, participants = 16, times = 3)
  }
  simple <- plan(data)
  expect_match(printed(simple), "simple effect")
  withr::local_options(contrasts = c("contr.sum", "contr.poly"))
  # Such a coefficient is half of a main effect.
  expect_lt(2 * plan(data)$std.error[[1]], 0.9 * simple$std.error[[1]])
  expect_error(
    i3_plan(condition = "within", effect = 1, h = 2), "`h`",
    class = "judgr_error_argument"
  )
})
