test_that("numbers are written as APA style asks", {
  expect_identical(
    format_p(c(1e-5, 0.0321, 1)), c("< .001", "= .032", "> .999")
  )
  expect_identical(format_fixed(c(-0.001, 1.239)), c("0.00", "1.24"))
  expect_identical(count_of(1200, "stimulus", "stimuli"), "1,200 stimuli")
})
