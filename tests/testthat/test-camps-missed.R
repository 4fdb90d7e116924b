three <- list(letters[1:6], letters[6:1], letters[c(3, 6, 1, 5, 2, 4)])

test_that("a fit with one order notices camps, and says what to call", {
  withr::local_seed(1)
  unanimous <- quietly(quick_fit(camped(three, rep(50, 3), 50)))
  expect_match(
    subset(doubts(unanimous), kind == "camps")$message, "camps = 1:4"
  )
  expect_false("camps" %in% doubts(quick_fit(mallows_simulate(8, 150)))$kind)
  sushi <- read.csv(real_data("rankings", "sushi.csv.gz"))
  expect_true("camps" %in% doubts(quick_fit(sushi, draws = 10))$kind)
})

test_that("a fit warns of missed camps as it is made, with advice that works", {
  withr::local_seed(1)
  fit_of <- function(...) mallows_fit(..., shared_error = 0)
  data <- camped(three[1:2], c(30, 15))
  expect_warning(fit <- fit_of(data), "1:4", class = "judgr_warning_camps")
  expect_match(attr(consensus(fit), "notes"), "camps", all = FALSE)
  expect_warning(fit_of(data, ability = "shared"), "without `ability`")
  expect_no_warning(fit_of(data, camps = 1:4))
  expect_no_warning(fit_of(data, camps = 2))
  data <- camped(three, rep(30, 3))
  expect_warning(fit_of(data, camps = 2), "more than 2 camps")
})

test_that("a fit of format 2 still tells of its camps", {
  withr::local_seed(1)
  fit <- quick_fit(camped(three[1:2], c(30, 15)))
  old <- fit
  old$format_version <- 2L
  old$tasks[[1]]$minority <- NULL
  expect_true("camps" %in% doubts(old)$kind)
  expect_identical(doubts(old), doubts(fit))
})
