calibration <- function(shared_error) {
  do.call(rbind, lapply(1:6, function(task) {
    cbind(task, mallows_simulate(10, 25, shared_error = shared_error))
  }))
}

test_that("shared error is found where it is, and can be passed on", {
  withr::local_seed(1)
  learn <- function(data) shared_error(quick_fit(data, task = task), truth)
  none <- learn(calibration(0))
  data <- calibration(0.3)
  much <- learn(data)
  expect_lt(none$estimate, 0.03)
  expect_identical(none$lower, 0)
  expect_gt(much$lower, 0.03)
  expect_true(much$lower < much$estimate && much$estimate < much$upper)
  again <- quick_fit(data, task = task, shared_error = much, draws = 500)
  expect_equal(sum(glance(again)$truth_swaps), much$swaps, tolerance = 0.2)
})

test_that("tasks with no known truth are left out", {
  withr::local_seed(1)
  fit <- quick_fit(events(c("bus", "clay")), task = task)
  expect_identical(
    shared_error(fit, events("bus", sim_events_truth))$n_tasks, 1L
  )
})

test_that("one easy task does not rule out shared error, or the truth", {
  withr::local_seed(1)
  data <- mallows_simulate(6, 60, theta = 1.5)
  learnt <- shared_error(quick_fit(data), truth)
  expect_identical(c(learnt$swaps, learnt$estimate), c(0, 0))
  expect_gt(learnt$upper, 0.15)
  expect_identical(
    glance(quick_fit(data, shared_error = learnt))$shared_error, 0.01
  )
})
