typed <- function(...) type_column(c(...))$values

test_that("columns get the narrowest type that loses nothing", {
  expect_identical(typed("1", "-2", "3.0", "", "null"), c(1L, -2L, 3L, NA, NA))
  expect_identical(typed("0.5", "1e3", "3000000000"), c(0.5, 1e3, 3e9))
  expect_identical(typed("true", "False", "NA"), c(TRUE, FALSE, NA))
  kept <- list(
    c("007", "12"), c("1.1", "1.10"), c("12345678901234567", "1"),
    c("0x1A", "2"), c("T", "F"), c("1d2", "3"), "2024-01-02"
  )
  for (text in kept) expect_identical(typed(text), text)
})

test_that("words for a missing value count only among numbers", {
  expect_identical(typed("1", "None", "#N/A"), c(1L, NA, NA))
  expect_identical(typed("Some", "None"), c("Some", "None"))
  expect_identical(typed("hi", "n/a", "#DIV/0!"), c("hi", NA, NA))
  expect_identical(typed("None", "None"), c("None", "None"))
})

test_that("decimal commas are read only where nothing contradicts them", {
  expect_identical(read_lines_as("id;x", "1;2,5", "2;-3")$x, c(2.5, -3))
  expect_identical(read_lines_as("id\tx", "1\t2,5")$x, 2.5)
  expect_identical(read_lines_as("id;x", "1;1,250")$x, 1.25)
  expect_identical(read_lines_as("id\tx", "1\t1,250")$x, "1,250")
  expect_identical(read_lines_as("id,x", "1,\"1,3\"")$x, "1,3")
  expect_identical(read_lines_as("id;rt;x", "1;0.5;1,3")$x, "1,3")
  expect_identical(read_lines_as("id;x", "1;3,1,2")$x, "3,1,2")
})

test_that("points that may group thousands get a warning", {
  local_folder()
  expect_conditions(error = FALSE, {
    x <- read_study("id;price", "1;950", "2;1.250")
  })
})

test_that("doubles survive being written as text", {
  withr::local_seed(1)
  x <- c(stats::rnorm(200) * 10^sample(-20:20, 200, TRUE), 0.1, 2^53, NA)
  expect_identical(text_numbers(exact_text(x)), x)
  expect_identical(exact_text(c(0.1, 1e5)), c("0.1", "100000"))
})
