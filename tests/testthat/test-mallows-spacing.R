test_that("values and precisions come back from Thurstone's mean ranks", {
  withr::local_seed(1)
  values <- c(-1.5, -0.2, 0, 0.4, 1.3)
  means <- t(vapply(c(1, 2.5), function(noise) {
    ranks <- replicate(2e4, rank(rnorm(5, values, noise * sqrt(0.5))))
    (rowMeans(ranks) - 3) / 2
  }, double(5)))
  found <- fit_spacing(means, c(1, 1), 1:5)
  expect_lt(max(abs(found$values - mean(found$values) - values)), 0.05)
  expect_lt(max(abs(found$fitted - means)), 0.015)
})
