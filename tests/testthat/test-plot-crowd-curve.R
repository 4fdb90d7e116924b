curve_of <- function(...) {
  withr::with_seed(1, crowd_curve(sim_events, sim_events_truth, ...,
    methods = c("borda", "kemeny"), times = 3, task = "task", kind = "type"
  ))
}

test_that("the plot draws the means with the right error bars", {
  withr::local_pdf(NULL)
  for (select in c("random", "worst")) {
    curve <- curve_of(c(1, 5), select)
    average <- tidy(curve)
    se <- average[[if (select == "worst") "se_tasks" else "se"]]
    bars <- ggplot2::layer_data(plot(curve), 2)
    expect_equal(sort(bars$ymax), sort(average$distance + se))
    expect_length(unique(bars$PANEL), 2)
  }
  tasks <- ggplot2::layer_data(plot(curve, "tasks", methods = "borda"), 3)
  expect_equal(sort(tasks$y), sort(curve$distance[curve$method == "borda"]))
  expect_length(unique(tasks$PANEL), 6)
  expect_snapshot(plot(curve, methods = "mallows"), error = TRUE)
  expect_error(plot(rbind(curve, curve_of(1))), class = "judgr_error_fit")
})

test_that("one size, many sizes and large sizes all plot", {
  withr::local_pdf(NULL)
  withr::local_seed(2)
  crowd <- mallows_simulate(5, 200)
  for (k in list(3, 1:15, NULL)) {
    curve <- crowd_curve(crowd, truth, k, times = 1)
    expect_silent(plot(curve))
  }
})
