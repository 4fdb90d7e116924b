header_table <- tibble::tibble(id = 1:2, item = c("a", "b"), x = 3:4)
header_lines <- c("id,item,x", "1,a,3", "2,b,4")

test_that("titles, empty rows and end-of-file lines are skipped", {
  top <- header_lines[1:2]
  layouts <- list(
    c("My study", header_lines),
    c("My study,,", ",,", "", header_lines, ",,", " "),
    c("Exported,2024-01-02", "By,lab 3", "", header_lines),
    c(top, "", header_lines[-2]),
    c(header_lines, "END OF FILE"),
    c(header_lines, ",,End\u00a0of file"),
    c(top, "END OF FILE", header_lines[-2], "END OF FILE", "\032"),
    c("```csv", header_lines, "```"),
    paste0(header_lines, ","),
    c(header_lines[[1]], paste0(header_lines[-1], ","))
  )
  for (lines in layouts) expect_identical(read_lines_as(lines), header_table)
})

test_that("names stay as written, unless blank or repeated", {
  expect_named(
    read_lines_as("Trial Number,1,{x},a.b,,r,r", "x,9,y,z,w,1,2"),
    c("Trial Number", "1", "{x}", "a.b", "...5", "r...6", "r...7")
  )
  expect_silent(numbered <- read_judgments(text_file("id,1,2,3", "a,3,1,2")))
  expect_named(numbered, c("id", "1", "2", "3"))
})

test_that("a header with blank names costs no rows", {
  expect_identical(read_lines_as(",x,", "1,5,3", "2,4,6")$x, c(5L, 4L))
})

test_that("Qualtrics' extra rows become labels", {
  names <- "ResponseId,Q1"
  texts <- "Response ID,How good? - Tea"
  ids <- "\"{\"\"ImportId\"\":\"\"_recordId\"\"}\",\"{\"\"ImportId\"\":1}\""
  labelled <- structure(5L, label = "How good? - Tea")
  expect_identical(read_lines_as(names, texts, ids, "R_1,5")$Q1, labelled)
  expect_identical(read_lines_as("Title", names, texts, "R_1,5")$Q1, labelled)
  expect_identical(read_lines_as(names, ids, "R_1,5")$Q1, 5L)
  expect_identical(read_lines_as(names, "R_1,5")$Q1, 5L)
})

test_that("SurveyMonkey's second row names the items", {
  read <- read_lines_as(
    "Respondent ID,Age,Rank these,,", ",Response,Tea,Coffee,Cocoa", "1,30,2,1,3"
  )
  expect_named(read, c("Respondent ID", "Age", "Tea", "Coffee", "Cocoa"))
  expect_identical(read$Cocoa, structure(3L, label = "Rank these - Cocoa"))
})

test_that("a first row of data with an empty id is no second header", {
  expect_identical(nrow(read_lines_as("id,x,y", ",a,b", "1,c,d")), 2L)
})

test_that("a row of totals gets a warning", {
  local_folder()
  expect_conditions(error = FALSE, x <- read_study(header_lines, "Total,,7"))
  expect_identical(x$x, c(3L, 4L, 7L))
})

test_that("a table with no header is refused, or named by the user", {
  local_folder()
  expect_conditions(read_study("1,a,3", "1,b,4", "2,a,5"))
  named <- function(...) read_judgments("study.csv", col_names = c(...))
  expect_equal(
    named("id", "item", "x"),
    tibble::tibble(id = c(1, 1, 2), item = c("a", "b", "a"), x = 3:5)
  )
  expect_named(read_judgments("study.csv", skip = 0), c("1", "a", "3"))
  later <- read_judgments("study.csv", skip = 1, col_names = c("id", "i", "x"))
  expect_identical(later$x, 4:5)
  expect_error(named("id", "x"), "has 3 cells", class = "judgr_error_header")
  expect_error(named(FALSE), class = "judgr_error_argument")
})

test_that("rising data, and a title above numbers, are not taken for names", {
  for (lines in list(
    c("a.jpg,3,812", "b.jpg,5,640"), c("1,cat,5", "1,dog,3"),
    c("Pilot,,,", "word,7,4,6", "cat,1,2,3", "dog,2,3,4")
  )) {
    expect_error(read_lines_as(lines), class = "judgr_error_header")
  }
  expect_identical(nrow(read_lines_as("id,1,2,4,7", "a,2,1,3,3")), 1L)
})

test_that("spaces may be spare, but cannot leave a cell empty", {
  read <- function(...) {
    read_judgments(text_file(...), sep = " ", col_names = c("id", "item", "x"))
  }
  expect_identical(
    read("  1   \"a  b\" 3 ", " 10 c 4,5"),
    tibble::tibble(id = c(1L, 10L), item = c("a  b", "c"), x = c(3, 4.5))
  )
  expect_error(read("1 a 3", "1  4", "2 a 5"), "Row 2 ")
  folder <- new_folder()
  text_file("1,a,", "2,b,", path = file.path(folder, "one.csv"))
  text_file("", path = file.path(folder, "two.csv"))
  expect_warning(found <- read_judgments(folder, col_names = c("id", "item")))
  expect_identical(found$id, 1:2)
})

test_that("files without a table are refused", {
  local_folder()
  expect_conditions({
    read_study("")
    read_study("id,item,x")
    read_judgments("study.csv", skip = 5)
  })
})

test_that("an answer that equals the header is kept", {
  expect_identical(nrow(read_lines_as("1,2,3", "2,1,3", "1,2,3")), 2L)
  letters <- read_judgments(text_file("A,B,C", "B,A,C", "A,B,C"), skip = 0)
  expect_identical(nrow(letters), 2L)
  expect_identical(nrow(read_lines_as("id,1,2", "a,2,1", "id,1,2")), 1L)
})
