bus <- events_of("bus")
expected <- events_of("bus", sim_events_prior)

test_that("a prior helps one witness, and more witnesses help every method", {
  withr::local_seed(1)
  curve <- crowd_curve(bus, sim_events_truth, c(28, 1),
    prior = expected, times = 28
  )
  expect_identical(curve$k, rep(c(1L, 28L), each = 5))
  expect_identical(curve$method[1:5], names(curve_labels))
  average <- crowd_score(mallows_fit(bus), sim_events_truth)$average
  expect_equal(curve$distance[c(1, 3:5)], rep(average, 4))
  expect_lt(curve$distance[[2]], 0.6 * average)
  expect_true(all(curve$distance[6:10] < curve$distance[1:5]))
})

test_that("the model's arguments are used", {
  worst <- function(...) {
    withr::local_seed(2)
    crowd_curve(bus, sim_events_truth, 1, "worst", expected, ...)$distance[1:2]
  }
  expect_lt(worst()[[2]], 10)
  ignored <- worst(theta_star = 0, theta0 = 5, lambda = 5)
  expect_identical(ignored[[2]], ignored[[1]])
})

test_that("a seed fixes the result, whatever the rows and other methods", {
  run <- function(data, ...) {
    withr::local_seed(3)
    crowd_curve(data, sim_events_truth, 2:3, times = 5, ...)
  }
  all <- run(bus)
  expect_identical(run(bus[280:1, ]), all)
  expect_identical(run(bus, methods = "kemeny")[], all[c(3, 7), ][])
  expect_equal(all$se, vapply(all$distances, stats::sd, numeric(1)) / sqrt(5))
})

test_that("curves do not depend on the workers", {
  skip_if_quick()
  expect_same_under_plans(function() {
    crowd_curve(bus, sim_events_truth, 1:4, prior = expected, times = 3)
  })
})

test_that("default sizes follow the crowd", {
  expect_identical(default_sizes(c(5, 28)), 1:28)
  expect_equal(default_sizes(c(26, 40)), c(1:5, 7, 10, 15, 20, 26, 30, 40))
  snacks <- read_snacks()
  snacks$count <- snacks$count * 1e6
  curve <- withr::with_seed(4, crowd_curve(
    snacks, unique(snacks$item),
    unranked = "last", count = count, times = 2
  ))
  expect_identical(max(curve$k), 100L)
  expect_false(anyNA(curve$distance))
})

test_that("chains that are too short are reported", {
  withr::local_seed(5)
  expect_warning(
    curve <- crowd_curve(bus, sim_events_truth, 2, draws = 1, warmup = 0),
    class = "judgr_warning_convergence"
  )
  expect_output(print(curve), "chains disagreed")
})

test_that("bad arguments are refused before any fit", {
  truth <- sim_events_truth
  uneven <- rbind(bus[1:30, ], events_of("clay"))
  expect_snapshot(error = TRUE, {
    crowd_curve(bus, truth, 29)
    crowd_curve(uneven, truth, 4, task = task)
    crowd_curve(bus, truth, 1.5)
    crowd_curve(bus, truth, select = "best")
    crowd_curve(bus, truth, methods = "mean")
    crowd_curve(bus, truth, methods = "borda", prior = expected)
    crowd_curve(bus, truth, theta_star = 1)
    crowd_curve(bus, truth, groups = 5)
  })
  expect_error(
    crowd_curve(bus, truth, draws = 1e8),
    class = "judgr_error_limit"
  )
})

test_that("an interrupt stops a curve", {
  skip_if_quick()
  expect_interruptible(
    function() sim_events[sim_events$task == "bus", ],
    function(data) crowd_curve(data, sim_events_truth, times = 1e4),
    function() nrow(aggregate_rankings(sim_events, task = "task")) == 60
  )
})

test_that("intrusions and repeats are set aside, as in a fit", {
  recalls <- data.frame(
    participant = rep(1:2, c(5, 3)), position = c(1:5, 1:3),
    item = c("c", "a", "x", "b", "c", "a", "b", "c")
  )
  distance <- function(repeats) {
    crowd_curve(
      recalls, letters[1:3],
      k = 1, methods = "borda", items = letters[1:3], repeats = repeats
    )$distance
  }
  expect_equal(c(distance("first"), distance("last")), c(1, 0))
})
