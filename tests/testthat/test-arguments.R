test_that("a bad argument is named, with what it must be", {
  expect_snapshot(error = TRUE, {
    i3_fit(sim_morality, h = 1.5)
    i3_fit(sim_morality, ridge = c(1, 0))
    i3_fit(sim_morality, tolerance = "small")
    i3_fit(sim_morality, max_iterations = 1:10)
    i3_fit(sim_morality, rigde = 1)
    i3_mixed(sim_morality, anchor = "end")
    i3_simulate(mean = NA_real_)
  })
})

test_that("numbers come back plain, and flags must be flags", {
  expect_identical(check_number(c(a = 2), whole = TRUE), 2L)
  expect_identical(check_number(2L), 2)
  expect_error(check_number(3e9, whole = TRUE), class = "judgr_error_argument")
  expect_true(check_flag(TRUE))
  expect_error(check_flag(NA), class = "judgr_error_argument")
})
