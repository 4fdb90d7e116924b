numbers_in <- function(text) {
  text <- paste(text, collapse = " ")
  as.double(regmatches(text, gregexpr("-?[0-9]*[.]?[0-9]+", text))[[1]])
}

test_that("the report has the numbers of the print, however many tasks", {
  withr::local_seed(1)
  score <- many_scores(14)
  report <- report_text(score)
  # The report adds the tasks without an error, after the first five numbers.
  expect_equal(
    numbers_in(report[["results"]]),
    append(numbers_in(attr(score, "notes")), sum(score$distance == 0), 5)
  )
  words <- function(x) sum(lengths(strsplit(report_text(x)[1:2], " ")))
  expect_lte(words(score), words(score[1:2, ]))
  expect_lt(words(score), 200)
  expect_match(report[["references"]], "^Hemmer.*judgr authors")
})

test_that("the wording follows what happened", {
  withr::local_seed(2)
  report <- function(data, truth, ...) {
    fit <- suppressWarnings(mallows_fit(data, ability = "shared", ...))
    text <- report_text(crowd_score(fit, truth))[1:2]
    writeLines(strwrap(sub(judgr_version(), "x", text, fixed = TRUE), 72))
  }
  swapped <- t(sapply(c(1, 3, 5), function(k) replace(1:6, k + 0:1, k + 1:0)))
  three <- long_positions(swapped[rep(1:3, 3), ])
  short <- long_positions(rbind(1:3, 1:3, 1:3, c(2, 1, NA)), letters[7:9])
  both <- rbind(cbind(three, task = 1), cbind(short, task = 2))
  both$truth <- pmin(match(both$item, letters), 8)
  apart <- long_positions(rbind(c(1, 2, NA, NA), c(NA, NA, 1, 2)))
  expect_snapshot({
    report(three, letters[1:6])
    report(long_positions(rbind(4:1)), letters[1:4])
    report(both, "truth", task = task, unranked = "unknown")
  })
  expect_no_match(
    capture_output(
      report(apart, c(a = 1, b = 1, c = 2, d = 2), unranked = "unknown")
    ),
    "NA|wisdom"
  )
})

test_that("the labels of kinds stay text", {
  withr::local_seed(3)
  score <- many_scores(2, c("{x}", "*y*"))
  expect_match(report_text(score)[["results"]], "for {x} tasks", fixed = TRUE)
  expect_match(
    report_text(score, "markdown")[["results"]], "for &#42;y&#42; tasks",
    fixed = TRUE
  )
  expect_error(report_text(score, digits = 2), class = "judgr_error")
})
