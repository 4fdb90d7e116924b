test_that("notes go once the numbers that they describe have changed", {
  result <- new_result(tibble::tibble(x = 1:3), "mine", "The sum is 6.")
  expect_match(printed(result), "The sum is 6")
  edited <- result
  edited$y <- 0
  expect_match(printed(edited), "The sum is 6")
  edited$x[[1]] <- 5L
  changed <- list(
    edited, result[1:2, ], rbind(result, result), vctrs::vec_slice(result, 1)
  )
  for (table in changed) expect_no_match(printed(table), "The sum")
  skip_if_not_installed("knitr")
  expect_match(report_table(result), "The sum is 6")
  for (table in changed) expect_no_match(report_table(table), "The sum")
})

test_that("some rows of a score can still be plotted", {
  withr::local_seed(1)
  two <- sim_events[sim_events$task %in% c("bus", "clay"), ]
  score <- crowd_score(mallows_fit(two, task = task), sim_events_truth)
  bus <- subset(score, task == "bus")
  expect_s3_class(autoplot(bus), "ggplot")
  expect_identical(glance(bus)$distance, bus$distance)
  expect_no_match(printed(bus), "averaged over")
  expect_false(inherits(score["distance"], "crowd_score"))
})
