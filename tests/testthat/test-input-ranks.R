test_that("ranks are the inverse of orderings", {
  withr::local_seed(3)
  for (case in replicate(15, random_orderings(), simplify = FALSE)) {
    ranks <- do.call(rbind, lapply(case$orders, match, x = case$items))
    colnames(ranks) <- case$items
    expect_identical(quiet_input(rankings_from_ranks(ranks)), case$long)
  }
})

test_that("a named vector, a bare matrix and ranks as text are read", {
  items <- function(x) quiet_input(rankings_from_ranks(x))$item
  expect_identical(items(c(tea = 2, coffee = 3, gin = 1)), c(
    "gin", "tea", "coffee"
  ))
  expect_identical(items(rbind(c(2, 3, 1))), c("3", "1", "2"))
  expect_identical(items(data.frame(a = "2", b = factor("1"))), c("b", "a"))
})

test_that("ties, omissions and absent people and items are reported", {
  data <- data.frame(a = c(1.5, NA, 1), b = c(1.5, NA, NA), c = NA)
  expect_conditions(rankings_from_ranks(data), error = FALSE)
})

test_that("codes and orderings do not pass for ranks", {
  expect_conditions({
    rankings_from_ranks(data.frame(a = c(1, -99), b = c(2, 1)))
    rankings_from_ranks(data.frame(a = c(1, 99), b = c(2, 1)))
    x <- rankings_from_ranks(data.frame(a = c(1, 4), b = c(2, 1)))
    rankings_from_ranks(data.frame(first = "tea", second = "coffee"))
    x <- rankings_from_ranks(data.frame(choice1 = 2, choice2 = 1))
    rankings_from_ranks(cbind(a = 1, b = 2, a = 3))
    rankings_from_ranks(read_lines_as("a,b,a", "1,2,3"))
  })
})

test_that("a real Qualtrics ranking reads as read.csv() reads it", {
  path <- real_data("files", "qualtrics_ranks.csv")
  survey <- quiet_input(read_judgments(path))
  read <- quiet_input(
    rankings_from_ranks(survey, starts_with("Fruits"), ResponseId)
  )
  plain <- utils::read.csv(path, encoding = "UTF-8")
  columns <- grep("^Fruits_[0-9]+$", names(plain))
  fruits <- sub("(?s).* - ", "", unlist(plain[1, columns]), perl = TRUE)
  expect_identical(nrow(survey), nrow(plain) - 2L)
  expect_setequal(read$item, fruits)
  expect_identical(nrow(read), sum(plain[-(1:2), columns] != ""))
  cells <- cbind(
    match(read$participant, plain$ResponseId), match(read$item, fruits)
  )
  expect_identical(read$position, as.integer(plain[columns][cells]))
})

test_that("ranks may be worded, and remarks point to items", {
  data <- data.frame(a = c("2nd", "1st"), b = c("1st", "2nd"))
  expect_identical(
    quiet_input(rankings_from_ranks(data))$item, c("b", "a", "a", "b")
  )
  data$remarks <- c("took 5 minutes", NA)
  expect_error(rankings_from_ranks(data), "with `items`")
})
