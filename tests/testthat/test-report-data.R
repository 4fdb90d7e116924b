skip_if_not_installed("knitr")

report <- new.env()
for (part in c("report-data.R", "report-apa.R")) {
  source(system.file("rmarkdown", part, package = "judgr"), report)
}

filtered <- function(data, filter, trial = "trial") {
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(data, file, row.names = FALSE)
  report$in_sequence(report$read_rows(list(
    file = file, filter = filter, encoding = "UTF-8", recipe = "auto",
    rating = "rating", stimulus = "stimulus", participant = "participant",
    trial = trial
  )))
}
trials <- expand.grid(trial = 1:4, participant = 1:3)
trials$stimulus <- letters[trials$trial]
trials$rating <- 1:12

test_that("a filter removes people, but a trial keeps its place", {
  for (trial in c("trial", "")) {
    rows <- filtered(trials, "participant > 1 & rating != 6", trial)
    expect_equal(rows$rating, c(5, NA, 7:12))
    expect_match(
      report$exclusions_text(rows),
      "1 participant, and 1 row of the others.*1 excluded rating counted"
    )
  }
})

test_that("other screens and other scales hold no place", {
  both <- rbind(cbind(trials, scale = "x"), cbind(trials, scale = "y"))
  both <- both[order(both$participant, both$trial), ]
  screens <- transform(both, trial = seq_along(trial))
  screens$rating[screens$scale == "y"] <- NA
  for (trial in c("trial", "")) {
    expect_equal(filtered(both, "scale == 'x'", trial)$rating, 1:12)
    expect_equal(filtered(screens, "scale == 'x'", trial)$rating, 1:12)
  }
})
