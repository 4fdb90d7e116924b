test_that("accuracy is the share of pairs that are right", {
  withr::local_seed(1)
  data <- mallows_simulate(8, 12, 0.4)
  found <- person_accuracy(quick_fit(data), truth)
  swaps <- vapply(split(data, data$participant), function(rows) {
    slow_distance(rows$position, rows$truth)
  }, 1)
  expect_equal(found$accuracy, unname(1 - swaps / 28))
})

test_that("it means the same for short lists, and its intervals cover", {
  skip_if_quick()
  withr::local_seed(1)
  data <- mallows_simulate(20, 600, 0.3)
  expected <- mean(person_accuracy(quick_fit(data, draws = 5), truth)$accuracy)
  shown <- ave(runif(nrow(data)), data$participant, FUN = rank) <= 4
  fits <- list(
    quick_fit(data, draws = 5),
    quick_fit(data[shown, ], unranked = "unknown", draws = 5),
    quick_fit(data[data$position <= 5, ], unranked = "last", draws = 5)
  )
  order <- unique(data.frame(item = data$item, position = data$truth))
  for (fit in fits) {
    found <- person_accuracy(fit, order)
    expect_equal(mean(found$accuracy), expected, tolerance = 0.03)
    expect_gt(mean(found$lower <= expected & expected <= found$upper), 0.9)
  }
})

test_that("several tasks give one score, with a narrower interval", {
  withr::local_seed(1)
  width <- function(data) {
    found <- person_accuracy(quick_fit(data, task = task), sim_events_truth)
    expect_identical(nrow(found), 28L)
    mean(found$upper - found$lower)
  }
  expect_lt(width(sim_events), 0.8 * width(events("clay")))
})
