test_that("the distance counts opposed pairs, with and without ties", {
  withr::local_seed(1)
  for (n in c(1, 2, 7, 40)) {
    x <- matrix(sample(n, 20 * n, replace = TRUE) / 2, 20)
    for (y in list(sample(n), sample(3, n, replace = TRUE))) {
      expect_equal(kendall_distance(x, y), apply(x, 1, slow_distance, y))
    }
  }
})

test_that("the distance agrees with Kendall's correlation", {
  withr::local_seed(2)
  x <- sample(300)
  tau <- cor(x, 1:300, method = "kendall")
  expect_equal(kendall_distance(x, 1:300), choose(300, 2) * (1 - tau) / 2)
})

test_that("distances beyond the range of integers are exact", {
  expect_identical(kendall_distance(1e5:1, 1:1e5), choose(1e5, 2))
})

test_that("text is an ordering, and names are matched", {
  expect_equal(kendall_distance(c("c", "a", "b"), c("a", "b", "c")), 2)
  expect_equal(kendall_distance(factor(c("c", "a")), factor(c("a", "c"))), 1)
  expect_equal(kendall_distance(c(b = 3, c = 1, a = 2), c("c", "a", "b")), 0)
  expect_equal(kendall_distance(c("c", "a", "b"), c(a = 2, b = 3, c = 1)), 0)
})

test_that("rankings that cannot be compared are refused", {
  refused <- function(x, y, class) {
    expect_error(kendall_distance(x, y), class = paste0("judgr_error_", class))
  }
  refused(1:3, 1:4, "items")
  refused(c("a", "b"), 1:2, "items")
  refused(c("a", "a"), c("a", "b"), "items")
  refused(rbind(c("a", "b"), c("a", "z")), c("a", "b"), "items")
  refused(c("a", "b"), c("a", "a"), "duplicate")
  refused(c(1, NA), 1:2, "missing")
  refused(list(1, 2), 1:2, "argument")
  refused(1:2, rbind(1:2), "argument")
})

test_that("the chance distribution equals enumeration", {
  for (n in 1:6) {
    counts <- table(apply(all_positions(n), 1, slow_distance, seq_len(n)))
    expect_equal(kendall_null(n)$probability, as.vector(counts) / factorial(n))
  }
})

test_that("the chance distribution keeps its moments and its tails", {
  chance <- kendall_null(500)
  mean <- sum(chance$distance * chance$probability)
  expect_equal(mean, 500 * 499 / 4)
  expect_equal(
    sum((chance$distance - mean)^2 * chance$probability), 500 * 499 * 1005 / 72
  )
  tails <- kendall_null(100)$probability[c(1, 2, 4951)]
  expect_equal(tails * factorial(100), c(1, 99, 1))
  expect_error(kendall_null(1e6), class = "judgr_error_argument")
})
