test_that("the plots draw the scores", {
  withr::local_pdf(NULL)
  withr::local_seed(1)
  tasks <- c("bus", "clay")
  fit <- mallows_fit(events_of(tasks),
    task = task, prior = events_of(tasks, sim_events_prior)
  )
  score <- crowd_score(fit, sim_events_truth, kind = type)
  people <- tidy(score)
  people <- people[people$group == "witnesses", ]

  bars <- plot(score)
  means <- tapply(people$distance, people$participant, mean)
  expect_equal(ggplot2::layer_data(bars, 1)$y, sort(as.vector(means)))
  expect_equal(
    ggplot2::layer_data(bars, 2)$yintercept, c(mean(score$distance), 22.5)
  )

  spread <- plot(score, "distances")
  drawn <- ggplot2::layer_data(spread, 1)
  totals <- tapply(drawn$y, drawn[c("PANEL", "fill")], sum)
  expect_equal(as.vector(totals), rep(100, 4))
  chance <- ggplot2::layer_data(spread, 2)
  binned <- colSums(matrix(kendall_null(10)$probability, 2))
  expect_equal(chance$y[chance$PANEL == 1], 100 * binned)

  points <- ggplot2::layer_data(plot(score, "calibration"), 1)
  expect_equal(list(points$x, points$y), list(people$theta, people$distance))
  expect_error(plot(score, "bars"), class = "judgr_error_argument")
})

test_that("unequal tasks, gaps, large crowds and lone witnesses all plot", {
  withr::local_pdf(NULL)
  withr::local_seed(2)
  mixed <- rbind(
    cbind(mallows_simulate(letters[1:5], 200), task = "{x}"),
    cbind(mallows_simulate(letters[1:8], 3), task = strrep("long ", 20))
  )
  fits <- list(
    mallows_fit(mixed[-1, ], task = task, unranked = "unknown"),
    mallows_fit(mallows_simulate(30, 1, 1))
  )
  scores <- lapply(fits, crowd_score, "truth")
  for (type in c("people", "distances", "calibration")) {
    for (score in scores) expect_silent(plot(score, type))
  }
  lines <- ggplot2::layer_data(autoplot(scores[[1]]), 2)$yintercept
  expect_equal(lines, 50 * c(with(scores[[1]], mean(distance / chance)), 1))
})

test_that("a truth that says nothing of the witnesses' pairs cannot be drawn", {
  withr::local_seed(3)
  data <- long_positions(rbind(c(1, 2, NA, NA), c(NA, NA, 1, 2)))
  fit <- suppressWarnings(mallows_fit(data, unranked = "unknown"))
  score <- crowd_score(fit, c(a = 1, b = 1, c = 2, d = 2))
  expect_identical(glance(score)$average, NA_real_)
  expect_error(plot(score), class = "judgr_error_truth")
})
