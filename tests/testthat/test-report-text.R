label <- "*a* <b> $5 $6 {x} \\(y\\) @z"
data <- ragged_ratings()
data[[label]] <- data$block
fit <- i3_fit(data, run = label, h = 1, ridge = 1)

test_that("labels stay text in plain prose", {
  expect_match(report_text(fit)[["methods"]], label, fixed = TRUE)
})

test_that("labels stay text through knitr and pandoc", {
  skip_if_not_installed("rmarkdown")
  skip_if_not(rmarkdown::pandoc_available(), "pandoc is not installed")
  for (format in c("plain", "markdown")) {
    source <- withr::local_tempfile(
      lines = knitr::knit_print(report_text(fit, format))
    )
    rmarkdown::pandoc_convert(
      source, "plain", rmarkdown::from_rmarkdown(), source,
      options = "--wrap=none"
    )
    expect_match(toString(readLines(source)), label, fixed = TRUE)
  }
})

test_that("knitting turns on italics", {
  expect_match(report_text(fit)[["methods"]], "fixed h at")
  withr::local_options(knitr.in.progress = TRUE)
  expect_match(report_text(fit)[["methods"]], "fixed *h* at", fixed = TRUE)
})

test_that("only fits are reported", {
  expect_error(report_text(data), class = "judgr_error_fit")
})
