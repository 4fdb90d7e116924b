test_that("shared error sets a floor that no crowd passes", {
  withr::local_seed(1)
  plan <- function(rho) {
    mallows_plan(NULL, 1, c(1, 40), shared_error = rho, times = 30)
  }
  alone <- plan(0)
  shared <- plan(0.3)
  # One witness with the default theta reverses about a quarter of 45 pairs.
  expect_equal(alone$swaps[[1]], 45 / 4, tolerance = 0.25)
  expect_identical(alone$swaps[[3]], 0)
  expect_lt(alone$swaps[[2]], 1.5)
  expect_gt(shared$swaps[[3]], 4)
  expect_equal(shared$swaps[[2]], shared$swaps[[3]], tolerance = 0.25)
  expect_match(printed(shared), "No number of such witnesses")
  expect_identical(nrow(ggplot2::layer_data(autoplot(shared), 2)), 2L)
})

test_that("a pilot sets the plan, if it has one task", {
  withr::local_seed(1)
  pilot <- quick_fit(mallows_simulate(6, 20, 1), shared_error = 0)
  plan <- mallows_plan(pilot, 1, c(1, 10), times = 10)
  expect_match(printed(plan), "For 6 items.*10 is the first")
  several <- quick_fit(events(c("bus", "clay")), task = task)
  expect_error(mallows_plan(several), "one task")
})

test_that("simulated people share the stated part of their error", {
  withr::local_seed(1)
  errors <- replicate(60, {
    data <- mallows_simulate(100, 2, 0.5, shared_error = 0.3)
    data <- data[order(data$participant, data$truth), ]
    matrix(data$position - data$truth, ncol = 2)
  })
  shared <- cor(c(errors[, 1, ]), c(errors[, 2, ]))
  expect_equal(shared, 0.3, tolerance = 0.15)
})

test_that("a pilot of short lists plans as one of whole lists does", {
  withr::local_seed(1)
  whole <- mallows_simulate(24, 150, 0.2)
  short <- whole[ave(runif(nrow(whole)), whole$participant, FUN = rank) <= 6, ]
  pilot <- quick_fit(short, unranked = "unknown")
  expect_equal(plan_pilot(pilot)$theta, 0.2, tolerance = 0.25)
})

test_that("a pilot that says nothing of ability cannot set it", {
  withr::local_seed(1)
  for (data in list(mallows_simulate(8, 1), mallows_simulate(8, 40, 1e-4))) {
    pilot <- suppressWarnings(quick_fit(data))
    expect_error(mallows_plan(pilot), "says nothing of how able")
    expect_length(mallows_plan(pilot, NULL, 2, theta = 1, times = 2)$swaps, 2)
  }
})
