test_that("the methods state the model that was fitted", {
  withr::local_seed(1)
  data <- long_orderings(rbind(1:4, c(1, 2, 2, 3), c(2, 1, NA, NA)))
  methods <- function(data, ...) report_text(quick_fit(data, ...))[["methods"]]
  fixed <- methods(
    data,
    prior = data, unranked = "last", theta0 = 0.7, lambda = 4, theta_star = 2
  )
  expect_match(fixed, "tied.*follow all.*prior group of 3 participants")
  expect_match(fixed, "mean was fixed at 0.7, and its rate was fixed at 4\\.")
  expect_match(fixed, "order was fixed at 2\\.")
  expect_match(
    methods(data, unranked = "unknown", ability = "shared", lambda = 2),
    "unobserved.*shared one.*equally probable.*gamma prior.*rate of 2\\."
  )
  plain <- methods(long_orderings(1:4), unranked = "last", ability = "shared")
  expect_no_match(plain, "tied|left out|gamma")
  expect_match(plain, paste("median", signif(slow_centre(4), 3)))
})

test_that("the results do not claim an order that the data lack", {
  withr::local_seed(1)
  results <- function(data) report_text(mallows_fit(data))[["results"]]
  expect_match(
    results(mallows_simulate(25, 40, 0)),
    "began with.*did not settle.*little more than expected by chance"
  )
  tied <- long_orderings(rbind(c(1, rep(2, 7)))[rep(1, 9), ])
  expect_match(
    results(tied),
    "did not settle the order of neighbours among the 7 items from"
  )
  pairs <- long_orderings(rbind(rep(1:7, each = 2))[rep(1, 9), ])
  expect_match(results(pairs), "within 7 sets")
  expect_match(results(long_orderings(1:5)), "that participant's own")
})
