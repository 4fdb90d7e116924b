test_that("the share that is chance is a posterior mean", {
  chance <- 3
  for (shift in list(c(1, -2, 0.5, 1.5), c(1, -2, 0.5, 9), c(8, -6, 7, -9))) {
    usual <- function(root) 0.98 * stats::dnorm(shift, sd = sqrt(chance) / root)
    either <- function(root) {
      usual(root) + 0.02 * stats::dnorm(shift, sd = 10 * sqrt(chance) / root)
    }
    total <- function(f) {
      weighted <- Vectorize(function(root) f(root) * prod(either(root)))
      stats::integrate(weighted, 0, 1, abs.tol = 0)$value
    }
    share <- function(root) root^2 * (usual(root) / either(root))[[4]]
    literal <- total(share) / total(function(root) 1)
    found <- chance_share(shift, rep(chance, 4), 4, rep(8, 4))
    expect_equal(found$mean[[4]], literal, tolerance = 1e-3)
  }
})

test_that("a correction far beyond the rest is not made, and they are", {
  shift <- c(6, stats::qnorm(stats::ppoints(59)))
  found <- chance_share(shift, rep(1, 60), 59, rep(8, 60))$mean
  expect_lt(found[[1]], 0.01)
  expect_gt(stats::median(found), 0.8)
})
