expect_best_modes <- function(names, abilities = c("individual", "shared")) {
  withr::local_seed(1)
  orders <- all_positions(5)
  for (case in mallows_cases()[names]) {
    for (ability in abilities) {
      exact <- do.call(slow_posterior, c(case, ability = ability))
      prior <- if (length(exact) > 1) long_orderings(case[[2]])
      # So few draws that counting them would not find it.
      fit <- suppressWarnings(quick_fit(
        long_orderings(case[[1]]),
        prior = prior, ability = ability, unranked = case$unranked, draws = 20
      ))
      for (group in names(exact)) {
        mode <- consensus(fit, "mode", group)
        found <- colSums(t(orders) == mode$position[order(mode$item)]) == 5
        expect_gt(exact[[group]][found] / max(exact[[group]]), 0.9)
      }
    }
  }
}

test_that("the mode is as probable as the best order by enumeration", {
  skip_if_quick()
  expect_best_modes(c(
    "crowd", "camps", "one_prior", "prior_camps", "subsets", "top_prior"
  ))
})

test_that("it is so for one crowd, and for one witness with a prior", {
  expect_best_modes("crowd", "individual")
  expect_best_modes("one_prior", "shared")
})

test_that("a path between reversed orders takes one swap at a time", {
  withr::local_seed(1)
  path <- order_path(1:5, 5:1, 10)
  expect_identical(path[c(1, 11)], list(1:5, 5:1))
  expect_identical(mapply(slow_distance, path[-1], path[-11]), rep(1L, 10))
})

test_that("one witness's mode is their own order, though no draw repeats", {
  withr::local_seed(1)
  data <- mallows_simulate(40, 1)
  fit <- quick_fit(data, theta0 = 0.1, lambda = 200)
  stream <- .Random.seed
  mode <- consensus(fit, "mode")
  expect_identical(mode$item, data$item)
  expect_identical(mode$p_order[[1]], 0)
  expect_identical(.Random.seed, stream)
})
