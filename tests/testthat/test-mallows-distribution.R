test_that("probabilities equal the normalised weights of all orderings", {
  all <- all_positions(5)
  centre <- c(3, 1, 5, 2, 4)
  for (theta in c(0, 1e-14, 0.7, 40)) {
    weight <- exp(-theta * apply(all, 1, slow_distance, centre))
    expect_equal(dmallows(all, centre, theta), weight / sum(weight))
  }
})

test_that("extreme thetas do not overflow at 500 items", {
  expect_equal(
    dmallows(1:500, 1:500, c(0, 1e-300, 1e300), log = TRUE),
    c(-lfactorial(500), -lfactorial(500), 0)
  )
  expect_equal(dmallows(500:1, 1:500, 1000, log = TRUE), -1000 * choose(500, 2))
  expect_equal(rmallows(1, 1:500, 1e300)[1, ], 1:500)
  expect_setequal(rmallows(1, 1:500, 1e-300), 1:500)
})

test_that("draws follow the distribution", {
  withr::local_seed(1)
  all <- all_positions(4)
  key <- function(x) apply(x, 1, paste, collapse = "")
  for (theta in c(0, 0.6)) {
    draws <- rmallows(20000, c(2, 4, 1, 3), theta)
    counts <- table(factor(key(draws), key(all)))
    test <- chisq.test(counts, p = dmallows(all, c(2, 4, 1, 3), theta))
    expect_gt(test$p.value, 0.001)
  }
})

test_that("draws take the form of the centre", {
  items <- withr::with_seed(1, rmallows(5, c("c", "a", "b"), 0.2))
  places <- withr::with_seed(1, rmallows(5, c(a = 2, b = 3, c = 1), 0.2))
  expect_equal(items, t(apply(places, 1, function(x) names(sort(x)))))
  expect_equal(dim(rmallows(0, 1:3, 1)), c(0, 3))
})

test_that("impossible arguments are refused", {
  expect_error(dmallows(c(1, 1), 1:2, 1), class = "judgr_error_ties")
  expect_error(rmallows(1, c(1, 1), 1), class = "judgr_error_ties")
  expect_error(rmallows(1, 1:2, -1), class = "judgr_error_argument")
  expect_error(rmallows(3, 1:2, 1:2), class = "judgr_error_argument")
  expect_error(rmallows(1e9, 1:10, 1), class = "judgr_error_limit")
})
