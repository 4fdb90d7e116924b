test_that("ties count half, and unplaced items stand in the middle", {
  expect_identical(truth_distance(c(2, 1, 3, 4), 1:4), 1)
  expect_identical(truth_distance(c(1, 1, 1, 4), 1:4), 1.5)
  expect_identical(truth_distance(c(2, 1, 4, 3), c(1, 1, 2, 3)), 1)
  expect_identical(truth_distance(c(NA, 1, 2, NA), 1:4), 2.5)
  expect_identical(truth_distance(rep(NA_integer_, 4), 1:4), 3)
})
