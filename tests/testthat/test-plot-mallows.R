test_that("every plot draws, for every kind of fit", {
  withr::local_seed(1)
  withr::local_pdf(NULL)
  labels <- c("*a*", "<b>", "$5", "{x}", strrep("long ", 30))
  data <- mallows_simulate(labels, 4, 2)
  fits <- list(
    readRDS(test_path("fixtures", "mallows_fit-1.rds")),
    quick_fit(data, prior = data, ability = "shared", theta0 = 1),
    quick_fit(data, prior = data, theta0 = 1, chains = 7, draws = 1)
  )
  for (fit in fits) {
    for (type in eval(formals(autoplot.mallows_fit)$type)) {
      expect_s3_class(expect_silent(plot(fit, type = type)), "ggplot")
    }
  }
})

test_that("rows show the items that they are labelled with", {
  fit <- readRDS(test_path("fixtures", "mallows_fit-1.rds"))
  order <- consensus(fit, task = "clay")[3:5, ]
  plot <- autoplot(fit, "intervals", task = "clay", positions = 3:5)
  points <- ggplot2::layer_data(plot, 2)
  labels <- ggplot2::layer_scales(plot)$y$get_labels()
  expect_equal(points$x, order$mean_position)
  expect_equal(unname(labels[points$y]), sprintf("%s (%d)", order$item, 3:5))

  tiles <- ggplot2::layer_data(autoplot(fit, task = "clay", positions = 3))
  cells <- tidy(fit, "positions")
  expect_equal(
    tiles$x, which(cells$probability[cells$item == order$item[[1]]] > 0)
  )

  both <- autoplot(fit, "prior", task = "clay", positions = 3)
  expected <- consensus(fit, group = "prior")
  expect_setequal(ggplot2::layer_data(both, 2)$x, c(
    order$mean_position[[1]],
    expected$mean_position[expected$item == order$item[[1]]]
  ))
})

test_that("a large crowd is thinned, and the plot says so", {
  withr::local_seed(1)
  plot <- autoplot(quick_fit(mallows_simulate(4, 900)), "abilities")
  expect_identical(nrow(plot$data), 500L)
  expect_match(plot$labels$caption, "sample")
})

test_that("the priors that are drawn are those that were used", {
  withr::local_seed(1)
  data <- long_orderings(1:5)
  task <- quick_fit(data, prior = data)$tasks[[1]]
  draws <- log(hyperprior_draws(task, 2e4))
  expect_equal(exp(median(draws[, "theta0"])), slow_centre(5), tolerance = 0.03)
  link <- draws[, "theta_star"] - draws[, "prior_theta0"]
  expect_equal(c(mean(link), sd(link)), c(log(2), 0.5), tolerance = 0.03)
})

test_that("a plot that cannot be made is refused", {
  withr::local_seed(1)
  fit <- quick_fit(long_orderings(1:3), theta0 = 1, lambda = 1)
  expect_snapshot(error = TRUE, {
    autoplot(fit, "prior")
    autoplot(fit, "parameters")
    autoplot(fit, "trace", group = "prior")
    autoplot(fit, positions = 4)
    autoplot(fit, "heat")
  })
})
