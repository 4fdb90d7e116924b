null <- simulate_seeded(1, 24, 2, 20, w = 0, g = 0)

test_that("the prose follows what each fit found", {
  local_reproducible_output(unicode = TRUE)
  skip_if_not(l10n_info()[["UTF-8"]])
  expect_snapshot(
    {
      report_text(i3_fit(sim_morality, h = 0:3))
      report_text(i3_mixed(sim_morality, h = 0:3))
    },
    transform = function(x) sub("[0-9]+[.][0-9]+[.][0-9]+", "x.y.z", x)
  )
})

test_that("no effect is never reported as one", {
  skip_if_quick()
  results <- function(fit) report_text(fit)[["results"]]
  for (model in list(i3_fit, i3_mixed)) {
    expect_match(results(model(null)), "No sequential effect was found")
    expect_no_match(results(model(null)), "weight of")
    expect_match(toString(report_text(model(null, h = 0))), "No correction")
  }
  fixed <- i3_fit(null, h = 1, validation = 9)
  expect_match(results(fixed), "no clear evidence")
  expect_match(results(i3_mixed(null, h = 1)), "No sequential effect was found")
})

test_that("fixed settings, runs and missing ratings reach the methods", {
  for (model in rating_models) {
    methods <- report_text(model(ragged_ratings(), run = block))[["methods"]]
    expect_match(methods, "6 ratings were missing.*block")
    expect_match(methods, "We fixed h at 2|2 trials, a number that we set")
  }
})

test_that("Results opens with the finding, and names no function", {
  opening <- function(fit) {
    report <- report_text(fit)
    expect_no_match(paste(report, collapse = " "), "[a-z]\\(\\)|`")
    report[["results"]]
  }
  pulled <- simulate_seeded(1, 20, 3, 20, w = -0.3, g = 0.4)
  for (model in list(i3_fit, i3_mixed)) {
    expect_match(
      opening(model(pulled, h = 0:1)),
      "^Ratings were drawn toward.* points.*pushed away from the previous stim"
    )
  }
  once <- i3_mixed(pulled[pulled$pass == 1, ], h = 0)
  best <- with(stimulus_norms(once), stimulus[which.max(norm)])
  expect_match(opening(once), paste0("^Ratings were highest for .", best))
  pulled$label <- withr::with_seed(1, sample(c("a", "b"), nrow(pulled), TRUE))
  pulled$rating <- pulled$rating - (pulled$label == "b")
  expect_match(
    opening(i3_mixed(pulled, h = 1, allow_for = "none", conditions = ~label)),
    "^There was an effect of label, .*: ratings were lower for .b. .M = "
  )
})

test_that("a standard deviation far beyond the ratings' is doubted", {
  data <- simulate_seeded(1, 10, 2, 10)
  data$rating[[7]] <- 5000
  fit <- suppressWarnings(quiet_input(i3_mixed(
    data, h = 0, allow_for = "none", family = "gaussian"
  )))
  expect_true("implausible" %in% doubts(fit)$kind)
  expect_no_match(report_text(fit)[["results"]], "Standard deviations, in")
})

test_that("the residual plot shows the fit's residuals", {
  fit <- i3_fit(simulate_seeded(1, 10, 2, 10), h = 0)
  drawn <- ggplot2::layer_data(autoplot(fit, "residuals"), 3)
  expect_equal(drawn$y, sort(unname(residuals(fit))))
})
