test_that("the chance of a crossing matches simulated likelihood ratios", {
  withr::local_seed(1)
  h <- c(1L, 2L, 5L)
  ratios <- apply(matrix(stats::rchisq(5e5, 2), 5), 2, cumsum)[h, ]
  for (gain in c(-1, 1.5, 6)) {
    crossed <- mean(colSums(ratios > gain + 4 * h) > 0)
    expect_lt(abs(crossing_chance(h, gain + 4 * h) - crossed), 0.005)
  }
  expect_equal(crossing_chance(3L, 9), stats::pchisq(9, 6, lower.tail = FALSE))
})

test_that("with no effect, the test rejects about one time in twenty", {
  rejected <- vapply(1:400, function(seed) {
    data <- simulate_seeded(seed, 12, 2, 20, w = 0, g = 0)
    i3_mixed(data, h = 0:3)$h > 0
  }, logical(1))
  expect_lt(abs(mean(rejected) - 0.05), 0.03)
})
