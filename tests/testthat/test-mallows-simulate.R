test_that("simulated people have the distances and thetas asked for", {
  withr::local_seed(1)
  data <- mallows_simulate(5, 4000)
  truth <- matrix(data$truth, ncol = 5, byrow = TRUE)
  expect_equal(mean(kendall_distance(truth, 1:5)), 2.5, tolerance = 0.03)
  expect_identical(nrow(unique(data[c("item", "truth")])), 5L)
  theta <- mallows_simulate(2, 4000, theta = 2, lambda = 4)$theta
  expect_equal(c(mean(theta), var(theta)), c(2, 0.5), tolerance = 0.04)
  expect_identical(mallows_simulate(c("z", "a"), 1, 99)$item, c("z", "a"))
})

test_that("impossible simulations are refused", {
  expect_snapshot(error = TRUE, {
    mallows_simulate(c("a", "a"))
    mallows_simulate(3, 5, theta = 1:2)
    mallows_simulate(1e5, 1e5)
  })
})
