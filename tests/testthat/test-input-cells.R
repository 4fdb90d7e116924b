cell_items <- function(text, sep = find_separator(text, "", NULL)) {
  places <- split_cells(text, sep, NULL)
  paste0(places$cell, ":", places$position, ":", places$item)
}

test_that("any one separator is found, with or without spaces", {
  for (sep in c(";", " | ", ", ", " > ", " -> ", "\t", "\n")) {
    expect_identical(
      cell_items(c(paste0("a b", sep, "c", sep), NA, "c")),
      c("1:1:a b", "1:2:c", "3:1:c")
    )
  }
})

test_that("an empty place keeps its position, and = marks a tie", {
  expect_identical(cell_items("a;;b"), c("1:1:a", "1:3:b"))
  expect_identical(cell_items("a = b > c"), c("1:1:a", "1:1:b", "1:2:c"))
})

test_that("cells split at spaces or into characters on request", {
  expect_identical(cell_items("a  b", " "), c("1:1:a", "1:2:b"))
  expect_identical(cell_items("a b", ""), c("1:1:a", "1:2:b"))
})

test_that("JavaScript and Python arrays are read", {
  expect_identical(
    cell_items(c("[\"a,b\",\"6\\\" nail\"]", "['it\\'s', None, 3]", "[]", NA)),
    c("1:1:a,b", "1:2:6\" nail", "2:1:it's", "2:3:3")
  )
})

test_that("an unclear separator is not guessed", {
  cells <- data.frame(x = c("a, b;c", "c;a, b"))
  expect_conditions({
    rankings_from_orders(cells)
    rankings_from_orders(data.frame(x = "abc"))
  })
  expect_identical(cell_items(cells$x[[1]], ";"), c("1:1:a, b", "1:2:c"))
})

test_that("too many items are refused before they are split", {
  cells <- rep(strrep("a;", 1e6), 51)
  expect_conditions(split_cells(cells, ";", NULL))
  expect_null(check_cell_items(cells, "|", NULL))
})

test_that("random cells read back, and damaged ones fail cleanly", {
  skip_if_quick()
  expect_identical(failing_seeds("cells", 1:30), integer())
})
