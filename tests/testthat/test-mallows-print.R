test_that("labels stay text", {
  withr::local_seed(1)
  labels <- c("*a*", "<b>", "$5", "{x}")
  data <- mallows_simulate(labels, 20, 3)
  data$task <- "{stop('task')}"
  data$position[data$position == 4] <- 3
  fit <- quick_fit(data, task = task)
  printed <- paste(capture.output(print(fit), summary(fit)), collapse = " ")
  for (label in c(labels, data$task[[1]])) {
    expect_match(printed, label, fixed = TRUE)
    expect_match(report_text(fit)[["results"]], label, fixed = TRUE)
  }
  expect_no_match(report_text(fit, "markdown")[["results"]], "[*<${]")
})

test_that("long orders, many tasks and many doubts are cut short", {
  withr::local_seed(1)
  long <- capture.output(quick_fit(mallows_simulate(60, 3)))
  expect_match(long, "and 40 more items", all = FALSE)
  expect_lt(length(long), 50)
  data <- data.frame(task = rep(1:15, 14:28), item = sequence(14:28))
  data$position <- data$item
  many <- capture.output(quick_fit(data, participant = NULL, task = task))
  expect_match(many[[1]], "15 tasks, each with 14 to 28 items")
  expect_match(many, "and 12 more tasks", all = FALSE)
  expect_identical(sum(startsWith(many, "! With one witness")), 1L)
  expect_match(
    gsub("\\s+", " ", paste(many, collapse = " ")),
    "theta alone. doubts\\(\\) lists 14 more of this kind"
  )
  # Too few draws give each of six tasks a second doubt.
  six <- capture.output(quick_fit(
    data[data$task <= 6, ],
    participant = NULL, task = task, draws = 9
  ))
  expect_identical(sum(startsWith(six, "!")), 9L)
})
