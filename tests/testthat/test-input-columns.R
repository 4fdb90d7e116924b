column_for <- function(data, rating = "rating", ...) {
  find_column(data, rlang::enquo(rating), "rating", ...)
}

test_that("a column is a name, a string, a variable or a selection", {
  data <- data.frame(id = 1, score = 2)
  held <- "score"
  expect_identical(column_for(data, score), "score")
  expect_identical(column_for(data, "score"), "score")
  expect_identical(column_for(data, held), "score")
  expect_identical(column_for(data, starts_with("sc")), "score")
  wrapper <- function(data, column) column_for(data, {{ column }})
  expect_identical(wrapper(data, score), "score")
  expect_identical(wrapper(data.frame(rating = 1)), "rating")
  expect_null(column_for(data, NULL, if_null = "there is none"))
})

test_that("a default name matches in any case, if that is unambiguous", {
  expect_identical(column_for(data.frame(RATING = 1)), "RATING")
  expect_identical(column_for(data.frame(Rating = 1, rating = 2)), "rating")
  expect_conditions(column_for(data.frame(Rating = 1, RATING = 2)))
})

test_that("missing columns and bad data are named", {
  data <- data.frame(id = 1, rate = 2)
  expect_error(column_for(data, id:zzz), class = "judgr_error_column")
  expect_conditions({
    column_for(data, if_null = "there is none")
    column_for(data, id:rate)
    check_data(list(id = 1))
    check_data(data[0, ])
  })
})

test_that("a fit's copy of a data.table does not change with the original", {
  original <- data.table::data.table(x = c(2, 1))
  kept <- check_data(original)
  data.table::setorderv(original, "x")
  expect_identical(kept, tibble::tibble(x = c(2, 1)))
})

test_that("the nearest column may be a usual name for the same thing", {
  columns <- c("rating", "ID", "order", "image")
  expect_identical(nearest_name("participant", columns), "ID")
  expect_identical(nearest_name("trial", columns), "order")
  expect_identical(nearest_name("stimulus", columns), "image")
})
