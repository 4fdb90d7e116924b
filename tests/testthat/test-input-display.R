shown_in <- function(data, ...) quiet_input(ratings_from_wide(data, ...))$rating

# Each rating is the place at which its item was shown.
drinks <- with_questions(
  data.frame(Q1_1 = 2, Q1_2 = 3, Q1_3 = 1),
  Q1_1 = "Rate - Tea, hot", Q1_2 = "Rate - Gin", Q1_3 = "Rate - Milk"
)

test_that("an order may use names, columns or numbers, in any case", {
  orders <- c("Milk|Tea, hot|Gin", "MILK | tea, hot|gin", "q1_3;Q1_1;Q1_2")
  for (order in c(orders, "3|1|2", "[3, 1, 2]")) {
    expect_equal(shown_in(cbind(drinks, order), 1:3, "order"), 1:3)
  }
})

test_that("an order may be split by item or by place", {
  by_item <- cbind(drinks, Q1_DO_2 = 3, Q1_DO_1 = 2, Q1_DO_3 = 1)
  expect_equal(shown_in(by_item, 1:3, 4:6), 1:3)
  by_name <- cbind(drinks, `at_Tea, hot` = 2, at_Gin = 3, at_Milk = 1)
  expect_equal(shown_in(by_name, 1:3, 4:6), 1:3)
  by_place <- cbind(drinks, s1 = "Milk", s2 = "Tea, hot", s3 = "Gin")
  expect_equal(shown_in(by_place, 1:3, s1:s3), 1:3)
})

test_that("a block's order may list instructions, with a warning", {
  data <- data.frame(Q2_1 = 2, Q3_1 = 1, Block_DO = "Q1|Q3|Q2")
  expect_conditions(ratings_from_wide(data, 1:2, Block_DO), error = FALSE)
})

test_that("an order that does not fit the ratings is refused", {
  with_order <- function(...) {
    ratings_from_wide(cbind(drinks, ...), 1:3, -(1:3))
  }
  expect_conditions({
    with_order(Q1_DO = "Milk|Gin|{Rum}")
    with_order(Q1_DO = "Milk|Gin|Milk")
    with_order(Q1_DO = "Milk|Gin")
    with_order(Q1_DO_1 = 1, Q1_DO_2 = 2, Q1_DO_3 = 2)
  })
})

test_that("an order that could be read in two ways is refused", {
  crossed <- with_questions(
    data.frame(Q1_1 = 4, Q1_2 = 5, Q1_DO = "1|2"),
    Q1_1 = "Rate - 2", Q1_2 = "Rate - 1"
  )
  expect_conditions({
    ratings_from_wide(crossed, 1:2, 3)
    ratings_from_wide(cbind(drinks, o_1 = 3, o_2 = 1, o_3 = 2), 1:3, 4:6)
  })
})

test_that("random surveys read back, and damage loses no rating", {
  skip_if_quick()
  expect_identical(failing_seeds("display_orders", 1:20), integer())
})
