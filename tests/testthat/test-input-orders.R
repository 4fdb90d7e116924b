test_that("every shape of random orderings gives the same rankings", {
  skip_if_quick()
  withr::local_seed(2)
  for (case in replicate(10, random_orderings(), simplify = FALSE)) {
    width <- length(case$items)
    places <- t(vapply(case$orders, `[`, character(width), seq_len(width)))
    cells <- vapply(case$orders, paste, character(1), collapse = ";")
    shapes <- list(
      case$orders, places, as.data.frame(places), cells, data.frame(cells),
      tibble::tibble(order = case$orders)
    )
    for (shape in shapes) {
      expect_identical(quiet_input(rankings_from_orders(shape)), case$long)
    }
  }
})

test_that("a vector of items is one person's ordering", {
  expect_identical(
    quiet_input(rankings_from_orders(c("b", "a"))),
    tibble::tibble(participant = 1L, item = c("b", "a"), position = 1:2)
  )
})

test_that("a list column can be selected", {
  data <- tibble::tibble(id = "w", age = 30, order = list(c("b", "a")))
  read <- quiet_input(rankings_from_orders(data, order, id))
  expect_identical(read$item, c("b", "a"))
})

test_that("a stray column is not taken for a place", {
  data <- data.frame(first = "a", second = "b", remarks = "late")
  expect_conditions({
    rankings_from_orders(data)
    rankings_from_orders(data.frame(order = "a;b", remarks = "late"))
  })
  names(data)[[3]] <- "Last"
  expect_identical(nrow(quiet_input(rankings_from_orders(data))), 3L)
})

test_that("ranks are not quietly read as orderings", {
  expect_conditions({
    x <- rankings_from_orders(data.frame(tea = 2, coffee = 3, cocoa = 1))
    rankings_from_orders(c(tea = 2, coffee = 1))
  })
})

test_that("unclear or impossible orderings are refused", {
  expect_conditions({
    rankings_from_orders(c("Smith, J", "Jones, A"))
    rankings_from_orders(list(w1 = c("{a}", "b", "{a}")))
    rankings_from_orders(data.frame(x = NA))
    rankings_from_orders(mean)
    rankings_from_orders("a;b", sep = 1)
  })
})

test_that("free recall may repeat an item, for the fit to settle", {
  recalls <- c("a;b;a;c", "c;b;c")
  expect_message(
    long <- rankings_from_orders(recalls, allow_repeats = TRUE),
    "1 leaves items out"
  )
  expect_identical(long$item, c("a", "b", "a", "c", "c", "b", "c"))
  expect_identical(long$position, c(1:4, 1:3))
  expect_error(
    rankings_from_orders(recalls, allow_repeats = "first"),
    class = "judgr_error_argument"
  )
})
