skip_if_not_installed("knitr")

cells <- function(...) {
  lines <- grep("^[|]", strsplit(report_table(...), "\n")[[1]], value = TRUE)
  do.call(rbind, lapply(strsplit(lines[-2], "|", fixed = TRUE), function(row) {
    trimws(row[-1])
  }))
}

test_that("numbers are rounded by column, but labels and counts are not", {
  table <- data.frame(
    item = c(1.0001, 2), small = c(0.002468, -1e-7), large = c(1234.5678, NA),
    count = c(3, 4), p.value = c(1e-9, 0.0312)
  )
  expect_identical(cells(table)[-1, ], rbind(
    c("1&#46;0001", "0.00247", "1235", "3", "&#60; .001"),
    c("2", "-0.0000001", "", "4", ".031")
  ))
})

test_that("one large number does not round the others away", {
  shown <- cells(data.frame(estimate = c(426.1, 0.2412, -0.1634)))[-1, ]
  expect_identical(shown, c("426.100", "0.241", "-0.163"))
})

test_that("notes and a cut are stated", {
  result <- i3_validate(i3_fit(sim_morality, h = 1, ridge = 3))
  text <- report_table(result, "Gain", max_rows = 2)
  expect_match(text, "than plain means.*The first 2 of 4 rows")
  expect_match(text, "Table: Gain")
  expect_identical(nrow(cells(result, max_rows = 2)), 3L)
  expect_error(report_table(1:3), class = "judgr_error_argument")
})

test_that("labels come out of pandoc as they went in", {
  skip_if_not_installed("rmarkdown")
  skip_if_not(rmarkdown::pandoc_available())
  labels <- c("*a*", "<b>", "$5 or $6", "{x}", "a|b", "\\(x\\)", "`r 1`", "--")
  file <- withr::local_tempfile(fileext = ".md")
  writeLines(report_table(data.frame(label = labels)), file)
  rmarkdown::pandoc_convert(file, "plain", "markdown", output = file)
  expect_true(all(labels %in% trimws(readLines(file))))
})

test_that("the two ends of an interval have the same decimals", {
  skip_if_not_installed("knitr")
  table <- report_table(data.frame(lower = 42.14, upper = 109.26))
  expect_match(printed(table), "42.1| 109.3|", fixed = TRUE)
})

test_that("statistics are set as APA style has them", {
  table <- data.frame(
    agreement = c(0.853, -0.2), statistic = 12.345, df = c(7, 8.26),
    lower = -1.5, upper = 2.5, p.value = c(1, 0.5)
  )
  expect_identical(
    cells(table, headings = c(lower = "CI", upper = "CI"))[-1, -4],
    rbind(
      c(".85", "12.35", "7", "&#62; .999"), c("-.20", "12.35", "8.3", ".500")
    )
  )
  expect_identical(
    cells(table, headings = c(lower = "CI", upper = "CI"), columns = c(
      "lower", "upper"
    ))[1:2, 1],
    c("CI", "&#91;-1.50,&nbsp;2.50&#93;")
  )
  expect_error(report_table(table, columns = "x"), "columns of")
})
