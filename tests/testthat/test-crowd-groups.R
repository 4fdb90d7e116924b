bus_truth <- events_of("bus", sim_events_truth)$item

test_that("few groups are all used, and match aggregate_rankings()", {
  withr::local_seed(1)
  data <- events_of("bus")
  data <- data[data$participant <= 5, ]
  curve <- crowd_curve(data, bus_truth, k = 3, methods = "borda")
  literal <- utils::combn(5, 3, function(people) {
    result <- aggregate_rankings(data[data$participant %in% people, ])
    x <- by_item(result, items = bus_truth)
    (45 + slow_distance(x, 1:10) - slow_distance(-x, 1:10)) / 2
  })
  expect_identical(curve$distances[[1]], c(literal))
  expect_identical(c(curve$distance, curve$se), c(mean(literal), 0))
})

test_that("random groups are fair samples of the counted people", {
  withr::local_seed(2)
  task <- list(witnesses = list(count = c(60, 30, 9, 1)))
  drawn <- draw_groups(task, 5, list(select = "random", times = 4000))
  counts <- vapply(drawn$groups, tabulate, integer(4), 4)
  expect_equal(rowMeans(counts), c(60, 30, 9, 1) / 20, tolerance = 0.03)
  expect_identical(max(counts[4, ]), 1L)
  expect_true(all(colSums(counts) == 5))
})

test_that("the worst come first, and equally bad people take turns", {
  withr::local_seed(3)
  positions <- rbind(1:4, c(2, 1, 3, 4), 4:1, c(1, 2, 4, 3), c(2, 1, NA, NA))
  task <- list(witnesses = coded_positions(positions, "unknown"), truth = 1:4)
  worst <- function(k) {
    lapply(draw_groups(task, k, list(select = "worst", times = 9))$groups, c)
  }
  expect_equal(worst(1), list(3, 5))
  expect_equal(worst(3), list(c(2, 3, 5), c(3, 4, 5)))
  expect_equal(worst(5), list(1:5))
})

test_that("short chains score as full fits do", {
  skip_if_quick()
  withr::local_seed(4)
  data <- events_of("bus")
  data <- data[data$participant <= 6, ]
  prior <- events_of("bus", sim_events_prior)
  curve <- crowd_curve(data, bus_truth, 5, prior = prior, methods = "mallows")
  full <- utils::combn(6, 5, function(people) {
    group <- data[data$participant %in% people, ]
    fits <- list(mallows_fit(group), mallows_fit(group, prior = prior))
    vapply(fits, function(fit) crowd_score(fit, bus_truth)$distance, numeric(1))
  })
  expect_lt(max(abs(curve$distance - rowMeans(full))), 0.75)
})

test_that("labels that spell out the truth give no advantage", {
  withr::local_seed(5)
  positions <- rbind(1:8, 8:1, matrix(1, 2, 8))
  data <- do.call(rbind, lapply(1:30, function(task) {
    cbind(long_positions(positions), task)
  }))
  curve <- crowd_curve(data, letters[1:8], c(1, 4), task = task, draws = 20) |>
    suppressWarnings("judgr_warning_convergence")
  average <- tidy(curve)
  expect_true(all(abs(average$distance - 14) <= 4 * average$se_tasks))
})
