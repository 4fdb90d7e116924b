test_that("the separator is found, whatever else is inside the cells", {
  expected <- tibble::tibble(id = 1:2, order = c("a,b;c", "c|b,a"), x = 3:4)
  for (sep in c(",", ";", "\t", "|")) {
    lines <- c("id_order_x", "1_\"a,b;c\"_3", "2_\"c|b,a\"_4")
    expect_identical(read_lines_as(gsub("_", sep, lines)), expected)
  }
  expect_named(read_lines_as("id,x", "1,a;b;c", "2,c;b;a"), c("id", "x"))
  expect_named(read_lines_as("id;x", "1;a,b,c", "2;c,b,a"), c("id", "x"))
})

test_that("a sep= line states the separator", {
  expect_identical(
    read_lines_as("sep=:", "id:x", "1:a,b"), tibble::tibble(id = 1L, x = "a,b")
  )
})

test_that("a single column is not split at the marks inside its cells", {
  expect_identical(read_lines_as("rating", "4", "", "5")$rating, 4:5)
  expect_identical(
    read_lines_as("rating", "2,5", "3", "4,5")$rating, c(2.5, 3, 4.5)
  )
  expect_identical(
    read_lines_as("order", "a;b;c", "c;a;b")$order, c("a;b;c", "c;a;b")
  )
})

test_that("cells that spaces separate get a warning", {
  local_folder()
  expect_conditions(x <- read_study("id item x", "1  a 3"), error = FALSE)
})

test_that("quotation marks are special only around a cell", {
  read <- read_lines_as(
    "id,x", "1,6\" nail", "2,\"say \"\"hi\"\"\"", "3, \"a,b\" ", "4,\"c:\\\""
  )
  expect_identical(read$x, c("6\" nail", "say \"hi\"", "a,b", "c:\\"))
})

test_that("quotation marks in a cell may be doubled, escaped or left alone", {
  cells <- c(
    '"say ""hi"", now"' = 'say "hi", now',
    '"say \\"hi\\", now"' = 'say "hi", now',
    '"now, say "hi" twice"' = 'now, say "hi" twice',
    '"Hi" or not' = '"Hi" or not'
  )
  for (written in names(cells)) {
    for (before in c(0, 300)) {
      read <- read_lines_as(
        "x,id", rep("a,0", before), paste0(written, ",1"), "b,2"
      )
      expect_identical(tail(read$x, 2), c(cells[[written]], "b"))
      expect_identical(tail(read$id, 2), 1:2)
    }
  }
})

test_that("a fault far into a file is an error that names its row", {
  local_folder()
  rows <- c("id,note,x", "0,\"two\nlines\",0", paste0(1:5000, ",a,1"))
  expect_identical(nrow(read_study(rows)), 5001L)
  expect_conditions({
    read_study(rows, "5001,\"cut sh")
    read_study(rows, "5001,a,2,5", "5002,a,1")
  })
  expect_error(
    read_study(rows, "5001,a,2,5,6,7", rows), class = "judgr_error_file"
  )
})

test_that("short rows are filled, but a file that was cut off is noticed", {
  rows <- c("id,item,x", "1,a,3", "2,b", "3,c,4")
  expect_message(read <- read_judgments(text_file(rows)), "short rows")
  expect_identical(read$x, c(3L, NA, 4L))
  expect_warning(read_lines_as(rows[-3], "4,d"), "cut off")
  expect_error(
    read_judgments(text_file("id,item,x\n1,a,3\n2,", eol = "")), "cut off",
    class = "judgr_error_ragged"
  )
})

test_that("sep settles the separator", {
  expect_named(
    read_judgments(text_file("id x", "1 a"), sep = " "), c("id", "x")
  )
})

test_that("skip counts lines, even those that are not valid CSV", {
  path <- text_file("\"Draft", "a,b,c", "id,x", "1,2")
  expect_silent(read <- read_judgments(path, skip = 2))
  expect_identical(read, tibble::tibble(id = 1L, x = 2L))
})

test_that("a small file that implies a vast table is refused", {
  local_folder()
  expect_conditions(read_study(strrep(",", 2e4), rep("1,2", 2e4)))
})

test_that("random tables read back, and damaged ones fail cleanly", {
  skip_if_quick()
  expect_identical(failing_seeds("tables", 1:40), integer())
})
