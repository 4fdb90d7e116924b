data <- simulate_seeded(1, 6, 4, 3)
fit_to <- function(...) fitted(i3_fit(..., h = 1, ridge = 1))

test_that("columns are named bare, by string, by variable or by selection", {
  renamed <- stats::setNames(data, c("id", "t", "pass", "item", "score", "x"))
  column <- "score"
  expect_identical(fit_to(renamed, score, "item", id, t), fit_to(data))
  expect_identical(
    fit_to(renamed, column, tidyselect::starts_with("it"), id, t), fit_to(data)
  )
})

test_that("NULL means one participant, or rows in order", {
  one <- data[data$participant == 1, ]
  expect_identical(
    fit_to(one[c("stimulus", "rating")], participant = NULL, trial = NULL),
    fit_to(one)
  )
})

test_that("trial numbers give order only, even as text or a factor", {
  other <- data
  other$trial <- as.character(data$trial^2)
  other$rating <- factor(data$rating)
  expect_equal(fit_to(other), fit_to(data))
})

test_that("trial numbers may restart in runs whose order is known", {
  restarted <- data
  restarted$trial <- (data$trial - 1) %% 6
  words <- c("warm", "main", "more", "last")
  for (labels in list(1:4, paste("block", 8:11), factor(words, words))) {
    restarted$block <- labels[data$pass]
    expect_identical(fit_to(restarted, run = block), fit_to(data, run = pass))
  }
  restarted$block <- words[data$pass]
  expect_error(fit_to(restarted, run = block), class = "judgr_error_run_order")
})

test_that("a factor's levels settle the order of runs, whatever its numbers", {
  restarted <- data
  restarted$trial <- stats::ave(
    data$trial, data$participant, data$pass, FUN = rank
  )
  labels <- paste("list", c(3, 10, 2, 1, 5:9))[seq_len(max(data$pass))]
  restarted$block <- factor(labels[data$pass], labels)
  expect_identical(fit_to(restarted, run = block), fit_to(data, run = pass))
  restarted$block <- factor(labels[data$pass])
  expect_error(fit_to(restarted, run = block), class = "judgr_error_run_order")
})

test_that("bad input names its cause", {
  with_cell <- function(column, value, rows = 30) {
    data[[column]] <- replace(data[[column]], rows, value)
    data
  }
  expect_snapshot(error = TRUE, {
    i3_fit(as.matrix(data))
    i3_fit(data[0, ])
    i3_fit(data, rating = ratng)
    i3_fit(data, stimulus = participant)
    i3_fit(with_cell("rating", "{oops}"))
    i3_fit(with_cell("rating", Inf))
    i3_fit(with_cell("trial", 5))
    i3_fit(with_cell("stimulus", NA))
    i3_fit(with_cell("rating", 3, TRUE))
    i3_fit(with_cell("rating", NA, TRUE))
  })
})

test_that("the advice for trial numbers that restart works", {
  data$`Event Index` <- data$trial
  restarted <- data
  restarted$trial <- data$trial %% 6
  expect_error(fit_to(restarted), "trial = \"Event Index\"")
  expect_identical(fit_to(restarted, trial = "Event Index"), fit_to(data))
  restarted$`Event Index` <- NULL
  expect_error(fit_to(restarted), "trial = NULL")
  expect_error(
    fit_to(cbind(restarted, block = NA), run = block), "trial = NULL"
  )
  expect_identical(fit_to(restarted, trial = NULL), fit_to(data))
})
