names_from <- function(...) {
  texts <- c(...)
  columns <- paste0("Q", seq_along(texts))
  data <- tibble::as_tibble(rlang::set_names(as.list(texts), columns))
  data <- with_questions(data, rlang::set_names(texts, columns))
  item_names(data, rlang::set_names(columns))
}

test_that("items are the part of the question text that differs", {
  drinks <- c("Tea", "Gin")
  expect_identical(names_from("Rate - it - Tea", "Rate - it - Gin"), drinks)
  expect_identical(names_from("Tea - Rate it", "Gin - Rate it"), drinks)
  expect_identical(names_from("Rate \u2013 Tea", "Rate - Gin"), drinks)
  expect_identical(names_from("Rate it [Tea]", "Rate it [Gin]"), drinks)
  expect_identical(names_from("Tea", "Gin"), drinks)
  expect_identical(names_from("R - Tea - 2", "R - Gin"), c("Tea - 2", "Gin"))
})

test_that("text that does not tell the items apart is not used", {
  expect_identical(names_from("Rate it", "Rate it"), c("Q1", "Q2"))
})

test_that("a name given in the selection comes first", {
  data <- with_questions(data.frame(a = 1, b = 2), a = "R - x", b = "R - y")
  read <- quiet_input(rankings_from_ranks(data, c(Tea = a, b)))
  expect_identical(read$item, c("Tea", "y"))
})

test_that("short names lose a shared start or end", {
  expect_identical(short_names(c("t1_cafe", "t1_park")), c("cafe", "park"))
  expect_identical(short_names(c("cafe.1", "park.1")), c("cafe", "park"))
})

test_that("places must be selected from first to last", {
  data <- data.frame(place1 = "a", place10 = "c", place2 = "b")
  expect_conditions({
    rankings_from_orders(data)
    rankings_from_orders(data.frame(Second = "b", First = "a"))
  })
  read <- quiet_input(rankings_from_orders(data, c(1, 3, 2)))
  expect_identical(read$item, c("a", "b", "c"))
})
