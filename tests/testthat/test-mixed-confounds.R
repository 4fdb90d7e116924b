test_that("formulas that cannot be fitted name the cause", {
  data <- small_experiment()
  data$copy <- data$group
  data$cell <- ifelse(data$group == "x", "p", c("p", "q")[data$condition])
  fit_with <- function(conditions) {
    i3_mixed(data, conditions = conditions, h = 0)
  }
  expect_snapshot(error = TRUE, {
    fit_with(rating ~ condition)
    fit_with(~ condition + (1 | participant))
    fit_with(rating ~ condition + (condition || group / cell) + (1 | stimulus))
    i3_mixed(liking ~ condition + (1 | participant) + (1 | group), data = data)
    fit_with(~condtion)
    fit_with(~ 0 + condition)
    fit_with(~ group + copy)
    fit_with(~ group * cell)
    fit_with(~ factor(participant))
    fit_with(~ I(trial > 0))
    fit_with(~ I(1 / (trial - 1)))
  })
})

test_that("conditions that go with the order of the trials are doubted", {
  data <- small_experiment()
  kinds <- function(data, ...) {
    doubts(quietly(plain_mixed(data, h = 1, ...)))$kind
  }
  expect_length(
    grep("confounded|fixed", kinds(data, conditions = ~condition)), 0
  )
  blocked <- small_experiment(condition = "blocked")
  expect_length(grep("confounded", kinds(blocked, conditions = ~condition)), 0)

  data$late <- data$trial > 12
  expect_warning(
    plain_mixed(data, conditions = ~late, h = 0), "practice or fatigue",
    class = "judgr_warning_confounded_order"
  )
  expect_true("confounded_run" %in% kinds(data, run = pass, conditions = ~late))
  data$stimulus <- data$stimulus[data$trial]
  expect_true("fixed_order" %in% kinds(data))
})

test_that("few stimuli in random orders are no fixed order", {
  fit <- plain_mixed(simulate_seeded(1, 3, 30, 4), h = 1)
  expect_false("fixed_order" %in% doubts(fit)$kind)
})
