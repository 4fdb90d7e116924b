solve_votes <- function(votes) {
  found <- .Call(C_kemeny, as.double(t(votes) - votes), nrow(votes))
  c(found, cost = slow_costs(votes, rbind(found$position)))
}

random_votes <- function(n, density = 1, values = 1:3) {
  votes <- matrix(sample(values, n^2, TRUE) * (stats::runif(n^2) < density), n)
  votes * !diag(n)
}

test_that("the order and its ties equal brute force, up to 8 items", {
  withr::local_seed(1)
  for (n in 2:8) {
    orders <- all_positions(n)
    for (density in rep(c(0.15, 0.5, 1), if (n < 8) 6 else 2)) {
      votes <- random_votes(n, density)
      costs <- slow_costs(votes, orders)
      best <- orders[costs == min(costs), , drop = FALSE]
      found <- solve_votes(votes)
      expect_identical(
        list(found$cost, found$exact, found$tied == 1),
        list(min(costs), 1L, apply(best, 2, function(x) any(x != x[[1]])))
      )
    }
  }
})

test_that("pruning never loses the best order", {
  withr::local_seed(2)
  for (density in rep(c(0.08, 0.2, 0.5, 1), 3)) {
    for (values in list(1, stats::rexp(99))) {
      votes <- random_votes(sample(11:14, 1), density, values)
      found <- solve_votes(votes)
      expect_equal(found$cost, subset_cost(votes))
      expect_identical(found$exact, 1L)
    }
  }
})

test_that("22 items are exact even when every pair is a coin toss", {
  withr::local_seed(3)
  toss <- matrix(stats::runif(22^2) < 0.5, 22)
  votes <- (toss & upper.tri(toss)) + t(!toss & upper.tri(toss))
  found <- solve_votes(votes)
  shuffled <- sample(22)
  expect_identical(found$exact, 1L)
  expect_identical(solve_votes(votes[shuffled, shuffled])$cost, found$cost)
})

# Each cycle costs a vote, and the planted order pays no more than that.
planted_votes <- function(n, cycles) {
  votes <- upper.tri(diag(n)) + 0
  spent <- diag(n) > 0
  cost <- 0
  for (k in seq_len(cycles)) {
    three <- sort(sample(n, 3))
    if (sum(spent[three, three]) == 3) {
      spent[three, three] <- TRUE
      votes[three[c(1, 3)], three[c(1, 3)]] <- c(0, 1, 0, 0)
      cost <- cost + 1
    }
  }
  shuffled <- sample(n)
  list(votes = votes[shuffled, shuffled], cost = cost)
}

test_that("large blocks reach a planted optimum, and say if it is proven", {
  withr::local_seed(4)
  for (n in c(30, 50, 64, 65, 150)) {
    planted <- planted_votes(n, 2 * n)
    found <- solve_votes(planted$votes)
    expect_identical(found$cost, planted$cost)
    if (n == 30) expect_identical(found$exact, 1L)
    if (n == 150) expect_identical(found$exact, 0L)
  }
})

test_that("items without majorities are solved at any size, and flagged", {
  nothing <- solve_votes(matrix(0, 300, 300))
  expect_identical(nothing$exact, 1L)
  expect_true(all(nothing$tied == 1))

  # A cycle of three, a free item, and two chains that may interleave.
  votes <- matrix(0, 100, 100)
  votes[cbind(c(1, 2, 3, 5:51, 53:99), c(2, 3, 1, 6:52, 54:100))] <- 2
  votes[3, 1] <- 1
  found <- solve_votes(votes)
  expect_identical(list(found$cost, found$exact), list(1, 1L))
  expect_gt(sum(found$tied), 0)
})

test_that("the solver refuses what could send it out of bounds", {
  expect_error(.Call(C_kemeny, matrix(0, 3, 3), 4L), "expected")
  expect_error(.Call(C_kemeny, matrix(0L, 3, 3), 3L), "expected")
  expect_error(.Call(C_kemeny, matrix(1, 3, 3), 3L), "antisymmetric")
  expect_error(.Call(C_kemeny, c(0, Inf, -Inf, 0), 2L), "finite")
  expect_error(.Call(C_kemeny, c(0, NaN, NaN, 0), 2L), "finite")
  withr::local_seed(5)
  votes <- random_votes(9, values = 0:1)
  huge <- .Call(C_kemeny, (votes - t(votes)) * 1e308, 9L)
  expect_setequal(huge$position, 1:9)
})

test_that("an interrupt stops the search", {
  skip_if_quick()
  expect_interruptible(
    function() mallows_simulate(2000, 3, 0),
    function(data) for (time in 1:100) aggregate_rankings(data, "kemeny"),
    function() nrow(aggregate_rankings(sim_events, task = "task")) == 60
  )
})
