test_that("people are named by a column, their row names or their numbers", {
  who <- function(...) unique(quiet_input(rankings_from_ranks(...))$participant)
  ranks <- data.frame(a = 1:2, b = 2:1)
  expect_identical(who(ranks), 1:2)
  expect_identical(who(`rownames<-`(ranks, c("y", "x"))), c("y", "x"))
  expect_identical(who(cbind(ranks, PARTICIPANT = c(9, 7))), c(9, 7))
  expect_identical(who(cbind(ranks, participant = 7), a:b, NULL), 1:2)
})

test_that("a variable may hold the names of the columns", {
  columns <- c("b", "c")
  read <- quiet_input(
    rankings_from_ranks(data.frame(a = 9, b = 2, c = 1), columns)
  )
  expect_identical(read$item, c("c", "b"))
})

test_that("typed answers are left out, with a message", {
  data <- data.frame(Q1_1 = 2, Q1_2 = 1, Q1_2_TEXT = "kale")
  expect_conditions(rankings_from_ranks(data), error = FALSE)
})

test_that("a scale of words is scored only if all columns share it", {
  scale <- c("low", "mid", "high")
  data <- data.frame(a = ordered("high", scale), b = ordered("mid", scale))
  expect_conditions(ratings_from_wide(data, a:b, a:b), error = FALSE)
  read <- quiet_input(ratings_from_wide(droplevels(data), a:b, a:b))
  expect_identical(read$rating, c("high", "mid"))
})

test_that("bad selections and participants are refused", {
  data <- data.frame(id = c(7, 7), a = 1:2, b = 2:1)
  expect_error(rankings_from_ranks(data, z), class = "judgr_error_column")
  expect_conditions({
    rankings_from_ranks(data)
    rankings_from_ranks(data, a:b, id)
    rankings_from_ranks(data, starts_with("Q"))
    rankings_from_ranks(data[1, ], id, id)
  })
})
