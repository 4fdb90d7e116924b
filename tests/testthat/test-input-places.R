test_that("lists hold ties, gaps and empty orderings", {
  orders <- list(a = list("x", c("y", "z")), b = c("z", NA, "x"), c = NULL)
  expect_identical(quiet_input(rankings_from_orders(orders)), tibble::tibble(
    participant = c("a", "a", "a", "b", "b"), item = c("x", "y", "z", "z", "x"),
    position = c(1L, 2L, 2L, 1L, 3L)
  ))
})

test_that("a place's cell may hold tied items", {
  data <- data.frame(first = "a;b", second = "c")
  read <- quiet_input(rankings_from_orders(data, first:second, sep = ";"))
  expect_identical(read$item, c("a", "b", "c"))
  expect_identical(read$position, c(1L, 1L, 2L))
})

test_that("items stay numbers, and factors give their labels", {
  items <- function(...) quiet_input(rankings_from_orders(data.frame(...)))$item
  expect_identical(items(place1 = 30, place2 = 10, place3 = NA), c(30, 10))
  expect_identical(
    items(place1 = factor("b"), place2 = factor(" a"), place3 = 1e5),
    c("b", "a", "100000")
  )
})

test_that("a comma as `sep` leaves arrays whole", {
  read <- quiet_input(rankings_from_orders("[\"a\",\"b\"]", sep = ","))
  expect_identical(read$item, c("a", "b"))
})

test_that("a wrong separator and a nested list are pointed out", {
  expect_conditions({
    x <- rankings_from_orders(c("a;b", "b;a"), sep = ",")
    rankings_from_orders(list(w1 = "a", w2 = matrix(1:4, 2)))
  })
})
