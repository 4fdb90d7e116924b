test_that("the median, its intervals and its probability equal enumeration", {
  withr::local_seed(1)
  case <- mallows_cases()$crowd_prior
  exact <- do.call(slow_posterior, case)
  orders <- all_positions(5)
  apart <- apply(orders, 1, function(x) apply(orders, 1, slow_distance, x))
  fit <- mallows_fit(
    long_orderings(case[[1]]),
    prior = long_orderings(case[[2]]), draws = 10000
  )
  for (group in names(exact)) {
    p <- exact[[group]]
    found <- consensus(fit, group = group, level = 0.8)
    found <- found[order(found$item), ]
    best <- which.min(apart %*% p)
    expect_equal(found$position, orders[best, ])
    expect_lt(abs(found$p_order[[1]] - p[[best]]), 0.015)
    expect_equal(found$mean_position, c(p %*% orders), tolerance = 0.01)
    mass <- function(inside) colSums(p * t(inside))
    expect_true(all(mass(t(orders) < found$lower) < 0.11))
    expect_true(all(mass(t(orders) <= found$lower) > 0.09))
    expect_true(all(mass(t(orders) > found$upper) < 0.11))
    expect_true(all(mass(t(orders) >= found$upper) > 0.09))
  }
  best <- which.min(apart %*% exact$witnesses)
  swaps <- sum(apart[best, ] * exact$witnesses)
  expect_lt(abs(glance(fit)$expected_swaps - swaps), 0.03)
})

test_that("items that the data cannot separate are flagged", {
  withr::local_seed(1)
  answers <- rbind(1:4, c(1, 3, 2, 4))[rep(1:2, 10), ]
  order <- consensus(mallows_fit(long_orderings(answers)))
  expect_identical(order$tied, c(FALSE, TRUE, TRUE, FALSE))
  expect_output(print(order), "cannot separate")
})

test_that("labels do not settle a tie", {
  skip_if_quick()
  data <- long_orderings(rbind(1:2, 2:1))
  first <- sapply(1:30, function(seed) {
    consensus(withr::with_seed(seed, quick_fit(data)))$item[[1]]
  })
  expect_gt(min(table(factor(first, c("a", "b")))), 5)
})

test_that("tasks are stacked, and can be chosen", {
  withr::local_seed(1)
  fit <- quick_fit(events(c("bus", "clay")), task = task)
  expect_identical(consensus(fit)$task, rep(c("bus", "clay"), each = 10))
  expect_identical(consensus(fit, task = "clay")[], consensus(fit)[11:20, ])
  expect_identical(precedence(fit)$clay, precedence(fit, task = "clay"))
  single <- quick_fit(events("bus"))
  expect_snapshot(error = TRUE, {
    consensus(fit, task = "car")
    consensus(single, task = "bus")
    precedence(fit, group = "prior")
    consensus(fit, level = 95)
    abilities(sim_events)
  })
})

test_that("the truth's interval is the shortest that holds its level", {
  withr::local_seed(1)
  shares <- proportions(matrix(stats::rexp(7 * 40)^3, 7), 2)
  runs <- subset(expand.grid(lower = 1:7, upper = 1:7), lower <= upper)
  best <- apply(shares, 2, function(share) {
    held <- mapply(\(a, b) sum(share[a:b]), runs$lower, runs$upper)
    which.min(ifelse(held >= 0.8, runs$upper - runs$lower - held / 2, Inf))
  })
  expect_identical(shortest_interval(shares, 0.8), c(runs[best, ]))
})
