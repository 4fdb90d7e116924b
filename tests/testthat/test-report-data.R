skip_if_not_installed("knitr")

report <- new.env()
for (part in c("report-data.R", "report-rules.R", "report-apa.R")) {
  source(system.file("rmarkdown", part, package = "judgr"), report)
}

filtered <- function(data, filter = "", exclude = "", rating = "rating") {
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(data, file, row.names = FALSE)
  report$in_sequence(report$read_rows(list(
    file = file, filter = filter, exclude = exclude, encoding = "UTF-8",
    recipe = "auto", rating = rating, stimulus = "stimulus",
    participant = "participant", trial = "trial", chosen = "chosen"
  )))
}
trials <- expand.grid(trial = 1:4, participant = 1:3)
trials$stimulus <- letters[trials$trial]
trials$rating <- 1:12

test_that("excluded people go, but an excluded trial keeps its place", {
  # One trial timed out, and one repeats the stimulus before it.
  trials$rt <- replace(rep(500, 12), c(6, 10), c(100, NA))
  trials$rating[[10]] <- NA
  trials$stimulus[[6]] <- trials$stimulus[[5]]
  rows <- filtered(trials, exclude = "participant == 1 | rt < 200")
  expect_equal(rows$rating, c(5, NA, 7:9, NA, 11:12))
  expect_match(
    report$exclusions_text(rows),
    "^We excluded 1 participant, and 1 row of the others.*counted as missing"
  )
  expect_identical(
    report$exclusions_text(filtered(trials)), "No data were excluded."
  )
})

test_that("so does an excluded pair", {
  pairs <- data.frame(participant = 1, trial = 1:3, chosen = c("a", "b", "a"))
  rows <- filtered(pairs, exclude = "trial == 2", rating = NULL)
  expect_identical(rows$chosen, c("a", NA, "a"))
})

test_that("other screens and other scales hold no place", {
  both <- rbind(cbind(trials, scale = "x"), cbind(trials, scale = "y"))
  both <- both[order(both$participant, both$trial), ]
  for (data in list(both, transform(both, trial = seq_along(trial)))) {
    rows <- filtered(data, "scale == 'x'")
    expect_equal(rows$rating, 1:12)
    expect_match(report$exclusions_text(rows), "left out 12 rows.$")
    rows <- filtered(data, "scale == 'x'", "rating == 2")
    expect_equal(rows$rating, c(1, NA, 3:12))
  }
})

test_that("a filter may cut off people, but not trials", {
  trials <- transform(trials, age = 16 + participant, rt = 100 * rating)
  expect_error(filtered(trials, "age > 1 & rt > 200"), "cut-off on rt")
  rows <- filtered(trials, "age >= 18")
  expect_equal(rows$rating, 5:12)
  expect_match(report$exclusions_text(rows), "left out 1 participant.$")
})

test_that("a rule is about the task's rows, and about numbers", {
  trials <- transform(trials, task = trial > 1, rt = c("none", 90, 1500, 900))
  expect_error(filtered(trials, exclude = "rt < 200"), "the text \"none\"")
  rows <- filtered(trials, "task", "rt < 200")
  expect_equal(which(is.na(rows$rating)), c(1, 4, 7))
  rows <- filtered(trials, "task", "rating == min(rating)")
  expect_equal(which(is.na(rows$rating)), 1)
  expect_error(filtered(trials, exclude = "rating > NA"), "neither true")
})

test_that("people in a wide file keep their row numbers", {
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(data.frame(a = 1:3, b = 4:6), file, row.names = FALSE)
  rows <- report$read_rows(list(
    file = file, exclude = "a == 1", encoding = "UTF-8", recipe = "auto"
  ))
  long <- quietly(
    report$from_wide(rows, ratings_from_wide, "", items = "a:b", order = "a:b")
  )
  expect_equal(long$participant[long$stimulus == "a"], 2:3)
})
