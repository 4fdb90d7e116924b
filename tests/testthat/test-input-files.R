study <- tibble::tibble(
  id = 1:5000, word = rep(c("caf\u00e9", "tea"), 2500), x = 0.125
)

test_that("compressed text reads as plain text does, unless it was cut short", {
  lines <- c(toString(names(study)), do.call(paste, c(study, sep = ",")))
  openers <- list(.csv.gz = gzfile, .tsv.bz2 = bzfile, .CSV.XZ = xzfile)
  for (ending in names(openers)) {
    path <- tempfile(fileext = ending)
    file <- openers[[ending]](path, "wb")
    writeLines(enc2utf8(lines), file, useBytes = TRUE)
    close(file)
    expect_identical(read_judgments(path), study)
    writeBin(readBin(path, "raw", file.size(path) * 0.7), path)
    expect_error(read_judgments(path), class = "judgr_error_file")
  }
})

test_that("a folder's compressed and saved copies are not read twice", {
  folder <- new_folder()
  saveRDS(study, file.path(folder, "all.rds"))
  utils::write.csv(study[1:2, 1], gzfile(file.path(folder, "a.csv.gz")))
  expect_identical(nrow(quiet_input(read_judgments(folder))), 2L)
  text_file("id", "1", path = file.path(folder, "a.csv"))
  expect_message(read <- read_judgments(folder), "a.csv.gz.*all.rds")
  expect_identical(nrow(read), 1L)
})

test_that("an rds file keeps its columns' types, and must hold a table", {
  data <- tibble::tibble(
    id = c("1", "2"), k = factor(c("b", "a"), c("b", "a")), x = c(1, -99),
    day = as.Date("2024-01-01") + 0:1, order = list("a", c("b", "a"))
  )
  path <- tempfile(fileext = ".rds")
  saveRDS(data, path)
  expect_identical(read_judgments(path), data)
  expect_identical(quiet_input(read_judgments(path, na = -99))$x, c(1, NA))
  saveRDS(1:3, path)
  expect_error(read_judgments(path), "must be a data frame")
})

test_that("files that label a column in part keep its codes", {
  skip_if_not_installed("haven")
  folder <- new_folder()
  ends <- haven::labelled(c(1, 4), c(left = 1, right = 7))
  haven::write_dta(tibble::tibble(x = ends), file.path(folder, "a.dta"))
  haven::write_dta(tibble::tibble(x = 7), file.path(folder, "b.dta"))
  expect_identical(column_numbers(read_judgments(folder)$x, "x"), c(1, 4, 7))
})

test_that("a gzip file is whole by its size, however its text ends", {
  path <- tempfile(fileext = ".csv.gz")
  file <- gzfile(path, "wb")
  cat("x\n", paste(1:500, collapse = "\n"), file = file)
  close(file)
  expect_identical(read_judgments(path)$x, 1:500)
  bytes <- readBin(path, "raw", 1e4)
  for (size in 400:420) {
    writeBin(bytes[seq_len(size)], path)
    expect_error(read_judgments(path), class = "judgr_error_file")
  }
})

test_that("null is a word, except in jsPsych's files and among numbers", {
  expect_identical(read_lines_as("k,x", "null,1", "a,null")$k, c("null", "a"))
  read <- read_lines_as("k,trial_index", "null,1", "a,2")
  expect_identical(read$k, c(NA, "a"))
})

test_that("a row of words after an empty one is no second table", {
  rows <- c("id,sex,town,q", "p1,f,Rome,3", "", "p3,nb,Bonn,NA", "p4,f,Rome,5")
  expect_identical(nrow(read_lines_as(rows)), 3L)
})

test_that("a Stata file keeps its labels, and its missing values are missing", {
  skip_if_not_installed("haven")
  refused <- haven::tagged_na("a")
  path <- tempfile(fileext = ".dta")
  haven::write_dta(tibble::tibble(
    k = haven::labelled(c(2, 1, refused), c(lo = 1, hi = 2, refused = refused)),
    x = c(1.5, refused, 3)
  ), path)
  read <- read_judgments(path)
  expect_identical(read$x, c(1.5, NA, 3))
  expect_identical(
    formula_values(~k, read)$k, factor(c("hi", "lo", NA), c("lo", "hi"))
  )
})
