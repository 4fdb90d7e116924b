test_that("written norms keep their labels as text, and run no formula", {
  labels <- c("007", "a,\"b\"", "caf\u00e9", "-3", "=1+1", "-ish")
  data <- simulate_seeded(1, labels, 1, 6)
  fit <- plain_mixed(data, h = 0)
  path <- withr::local_tempfile(fileext = ".csv")
  expect_message(table <- write_norms(fit, path), "2 labels")
  back <- utils::read.csv(
    path,
    fileEncoding = "UTF-8-BOM", colClasses = c(stimulus = "character")
  )
  expect_setequal(back$stimulus, c(labels[1:4], "'=1+1", "'-ish"))
  expect_equal(back$norm, table$norm, tolerance = 2e-3)
  expect_match(readLines(path), "^\"007\",", all = FALSE)
})

test_that("written norms keep the digits that their errors call for", {
  data <- simulate_seeded(1, 10, 1, 20)
  for (unit in c(0.5, 1e-4, 1e3)) {
    fit <- plain_mixed(transform(data, rating = 1990 + unit * rating), h = 0)
    path <- withr::local_tempfile(fileext = ".csv")
    table <- write_norms(fit, path)
    back <- utils::read.csv(path, fileEncoding = "UTF-8-BOM")
    for (column in c("baseline", "norm", "se", "lower", "upper", "sd")) {
      expect_lt(max(abs(back[[column]] - table[[column]]) / table$se), 0.05)
    }
  }
  write_norms(fit, path, digits = 2, overwrite = TRUE)
  expect_equal(utils::read.csv(path)$norm, signif(table$norm, 2))
})

test_that("a file is replaced only on request, and a folder must exist", {
  fit <- plain_mixed(simulate_seeded(1, 10, 1, 6), h = 0)
  path <- withr::local_tempfile(lines = "my raw data")
  expect_error(write_norms(fit, path), "overwrite", class = "judgr_error_file")
  expect_identical(readLines(path), "my raw data")
  write_norms(fit, path, overwrite = TRUE)
  expect_length(readLines(path), 11)
  expect_error(
    write_norms(fit, file.path(tempfile(), "norms.csv")), "no folder",
    class = "judgr_error_file"
  )
  expect_error(write_norms(fit, tempfile(fileext = ".xlsx")), "CSV")
  expect_error(write_norms(fit, tempdir()), class = "judgr_error_argument")
})
