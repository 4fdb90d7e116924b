read_files <- function(...) {
  quiet_input(read_judgments(vapply(list(...), text_file, character(1))))
}

test_that("files are stacked by name, with NA where one lacks a column", {
  read <- read_files(c("id,x,y", "1,2,a"), c("z,x,id", "b,2.5,2"))
  expect_identical(read[-1], tibble::tibble(
    id = 1:2, x = c(2, 2.5), y = c("a", NA), z = c(NA, "b")
  ))
})

test_that("types are settled over all the files", {
  read <- read_files(c("id,x", "12,1.5"), c("id;x", "007;2,5"))
  expect_identical(read$id, c("12", "007"))
  expect_identical(read$x, c(1.5, 2.5))
})

test_that("letter case joins columns, unless one file has both", {
  expect_identical(read_files(c("id,x", "1,2"), c("ID,X", "2,3"))$x, 2:3)
  read <- read_files(c("x,X", "1,2"), c("X,y", "3,4"))
  expect_identical(read$x, c(1L, NA))
  expect_identical(read$X, 2:3)
})

test_that("question text is kept only if the files agree on it", {
  wave <- function(text) c("ResponseId,Q1", paste0("Response ID,", text), "a,1")
  same <- read_files(wave("Tea"), wave("Tea"))
  expect_identical(attr(same$Q1, "label"), "Tea")
  expect_conditions(error = FALSE, {
    read <- read_files(wave("Tea"), wave("Coffee"))
  })
  expect_identical(read$Q1, c(1L, 1L))
})

test_that("SPSS files that code a column differently are joined by label", {
  skip_if_not_installed("haven")
  save <- function(codes) {
    path <- tempfile(fileext = ".sav")
    haven::write_sav(tibble::tibble(x = haven::labelled(c(1, 2), codes)), path)
    path
  }
  one <- save(c(tea = 1, coffee = 2))
  expect_identical(
    read_judgments(c(one, save(c(coffee = 1, tea = 2))))$x,
    c("tea", "coffee", "coffee", "tea")
  )
  other <- text_file("y,z", "1,2")
  alike <- read_judgments(c(one, other, save(c(tea = 1, coffee = 2))))$x
  expect_identical(value_labels(alike), c(tea = 1, coffee = 2))
  expect_identical(as.vector(unclass(alike)), c(1, 2, NA, 1, 2))
})
