trial_text <- function(...) {
  trials <- quiet_input(ratings_from_wide(...))
  paste(trials$stimulus, trials$rating, collapse = ", ")
}

twice <- data.frame(
  t1_tea = 1, t1_gin = 2, t2_tea = 3, t2_gin = 4, o1 = "gin|tea", o2 = "tea|gin"
)

test_that("passes are paired with their orders", {
  expected <- "gin 2, tea 1, tea 3, gin 4"
  expect_identical(trial_text(twice, list(1:2, 3:4), c(o1, o2)), expected)
  passes <- list(c("t1_tea", "t1_gin"), c("t2_tea", "t2_gin"))
  expect_identical(trial_text(twice, passes, list(o1, o2)), expected)
  listed <- data.frame(a = 1, b = 2, c = 3, d = 4, o1 = "d|a", o2 = "c|b")
  expect_identical(trial_text(listed, a:d, o1:o2), "d 4, a 1, c 3, b 2")
})

test_that("the orders, not the items, say which pass came first", {
  survey <- data.frame(Q1_1 = 1, Q1_DO = "1", Q2_2 = 2, Q2_DO = "2")
  expect_identical(
    trial_text(survey, c(Q1_1, Q2_2), c(Q2_DO, Q1_DO)), "Q2_2 2, Q1_1 1"
  )
})

test_that("a fixed order is stated by columns or by names", {
  data <- with_questions(
    data.frame(Q1_1 = 1, Q1_2 = 2, Q2_1 = 3, Q2_2 = 4),
    Q1_1 = "R - tea", Q1_2 = "R - gin", Q2_1 = "R - tea", Q2_2 = "R - gin"
  )
  expect_identical(
    trial_text(data, 1:2, factor(c("gin", "tea"))), "gin 2, tea 1"
  )
  expect_identical(
    trial_text(data, 1:4, c("gin", "tea")), "gin 2, tea 1, gin 4, tea 3"
  )
  expected <- "gin 2, tea 1, tea 3, gin 4"
  orders <- list(c("gin", "tea"), c("tea", "gin"))
  expect_identical(trial_text(data, 1:4, c(Q1_2, Q1_1, Q2_1, Q2_2)), expected)
  expect_identical(trial_text(data, 1:4, orders), expected)
  expect_identical(trial_text(data, 1:4, unlist(orders)), expected)
})

test_that("passes that cannot be paired are refused", {
  expect_error(trial_text(twice, 1:4, "o3"), class = "judgr_error_column")
  order <- c("gin", "tea")
  expect_conditions({
    ratings_from_wide(twice, 1:4, c(o1, o2))
    ratings_from_wide(twice, list(1:2, 3:4), list(order, order, order))
    ratings_from_wide(twice, 1:4, c(t1_gin, t1_tea, t2_gin))
  })
})

test_that("blocks in a random order get a warning", {
  data <- cbind(twice, FL_6_DO = "B2|B1")
  expect_conditions(error = FALSE, {
    x <- ratings_from_wide(data, list(1:2, 3:4), c(o1, o2))
  })
})
