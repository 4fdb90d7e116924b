test_that("tasks are averaged by kind, at the sizes that they all have", {
  withr::local_seed(1)
  data <- events_of(c("bus", "wedding", "clay"))
  data <- data[data$task != "bus" | data$participant <= 9, ]
  expect_message(
    curve <- crowd_curve(data, sim_events_truth, c(3, 12),
      methods = "borda", task = task, kind = type
    ),
    class = "judgr_message_size"
  )
  expect_identical(curve$task, c("bus", "clay", "clay", "wedding", "wedding"))
  average <- tidy(curve)
  expect_identical(average$kind, c("stereotyped", "random", "random"))
  both <- curve[c(1, 4), ]
  expect_equal(
    with(average[1, ], c(distance, se, se_tasks, tasks)),
    with(both, c(sum(distance), sqrt(sum(se^2)), abs(diff(distance)), 4) / 2)
  )

  groups <- tidy(curve, "groups")
  expect_named(groups, c(names(curve)[1:5], "group", "distance"))
  expect_identical(groups$group, rep(1:20, 5))
  expect_equal(colMeans(matrix(groups$distance, 20)), curve$distance)
})

test_that("the notes give both ends of the curve", {
  withr::local_seed(2)
  notes <- function(data, ...) {
    curve <- crowd_curve(data, sim_events_truth, c(1, 28), "worst",
      methods = "borda", ...
    )
    writeLines(attr(curve, "notes"))
  }
  expect_snapshot({
    notes(events_of("bus"))
    notes(sim_events, task = task, kind = type)
  })
})
