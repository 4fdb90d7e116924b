# Counts the bars under, at and over the model's line, as a reader would.
expect_plot_agrees <- function(score) {
  notes <- attr(score, "notes")
  numbers <- function(text, pattern) {
    regmatches(text, gregexpr(pattern, text, perl = TRUE))[[1]]
  }
  said <- numbers(
    grep("wisdom", notes, value = TRUE), "[0-9]+(?= (did|as well|worse))"
  )
  plot <- autoplot(score)
  bars <- ggplot2::layer_data(plot, 1)
  model <- ggplot2::layer_data(plot, 2)
  side <- sign(round(bars$y - model$y, 6))
  seen <- vapply(-1:1, \(k) sum((model$xend - model$x)[side == k]), 0)
  legend <- ggplot2::ggplot_build(plot)$plot$scales$get_scales("fill")
  keys <- paste(said, c("better", "as well", "worse"))
  testthat::expect_equal(seen, as.double(said))
  testthat::expect_equal(as.vector(legend$get_labels()), keys)
  testthat::expect_equal(bars$fill, as.vector(legend$map(keys))[side + 2])
  testthat::expect_equal(
    numbers(plot$labels$caption, "[0-9]+[.][0-9]"),
    numbers(notes[[1]], "[0-9]+[.][0-9]")[c(1, 3)]
  )
}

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
  expect_equal(ggplot2::layer_data(bars, 2)$y, rep(mean(score$distance), 28))
  expect_equal(ggplot2::layer_data(bars, 3)$yintercept, 22.5)

  spread <- plot(score, "distances")
  drawn <- ggplot2::layer_data(spread, 1)
  totals <- tapply(drawn$y, drawn[c("PANEL", "fill")], sum)
  expect_equal(as.vector(totals), rep(100, 4))
  chance <- ggplot2::layer_data(spread, 2)
  binned <- colSums(matrix(kendall_null(10)$probability, 2))
  expect_equal(chance$y[chance$PANEL == 1], 100 * binned)

  points <- ggplot2::layer_data(plot(score, "calibration"), 1)
  expect_equal(list(points$x, -points$y), list(people$theta, people$distance))
  expect_error(plot(score, "bars"), class = "judgr_error_argument")
})

test_that("unequal tasks, gaps, large crowds and lone witnesses all plot", {
  skip_if_quick()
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
  expect_equal(ggplot2::layer_data(autoplot(scores[[1]]), 3)$yintercept, 50)
  expect_plot_agrees(scores[[1]])
})

test_that("a truth that says nothing of the witnesses' pairs cannot be drawn", {
  withr::local_seed(3)
  data <- long_positions(rbind(c(1, 2, NA, NA), c(NA, NA, 1, 2)))
  fit <- suppressWarnings(mallows_fit(data, unranked = "unknown"))
  score <- crowd_score(fit, c(a = 1, b = 1, c = 2, d = 2))
  expect_identical(glance(score)$average, NA_real_)
  expect_error(plot(score), class = "judgr_error_truth")
})

test_that("the bars agree with the text, whatever each person ordered", {
  skip_if_quick()
  withr::local_seed(4)
  data <- long_positions(messy_positions(25, 6))
  for (unranked in c("last", "unknown")) {
    fit <- suppressWarnings(mallows_fit(data, unranked = unranked, draws = 100))
    expect_plot_agrees(crowd_score(fit, letters[1:6]))
    tied <- c(a = 1, b = 1, c = 2, d = 3, e = 3, f = 4)
    expect_plot_agrees(crowd_score(fit, tied))
  }
  fit <- quietly(mallows_fit(read_snacks(), count = count, unranked = "last"))
  expect_plot_agrees(crowd_score(fit, sort(consensus(fit)$item)))
})

test_that("the bars agree with the text on real partial lists", {
  skip_if_quick()
  withr::local_seed(5)
  for (name in c("sherlock", "nba_deng")) {
    files <- real_data("rankings", paste0(name, c("", "_truth"), ".csv"))
    fit <- suppressWarnings(mallows_fit(
      utils::read.csv(files[[1]]),
      unranked = if (name == "sherlock") "unknown" else "last",
      draws = 100, thin = 1
    ))
    expect_plot_agrees(crowd_score(fit, utils::read.csv(files[[2]])))
  }
})

test_that("many tasks share one panel, which slopes as the text says", {
  withr::local_seed(6)
  score <- many_scores(14)
  expect_plot_agrees(score)
  plot <- autoplot(score, "calibration")
  points <- ggplot2::layer_data(plot, 1)
  expect_identical(nlevels(points$PANEL), 1L)
  expect_gt(cor(points$x, points$y), 0.3)
  rho <- sub("mean rho = ", "of ", ggplot2::layer_data(plot, 2)$label)
  expect_match(attr(score, "notes"), rho, fixed = TRUE, all = FALSE)
  score$kind <- score$task
  bars <- ggplot2::layer_data(autoplot(score, "distances"), 1)
  expect_identical(nlevels(bars$PANEL), 1L)
})
