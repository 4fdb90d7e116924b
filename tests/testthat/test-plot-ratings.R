data <- simulate_seeded(1, 8, 4, 12)
types <- c(
  "weights", "impressions", "norms", "sequence", "errors", "tuning",
  "convergence"
)

test_that("every plot of every fit draws without a complaint", {
  skip_if_quick()
  withr::local_pdf(NULL)
  null <- simulate_seeded(2, 40, 2, 5, w = 0, g = 0)
  null$rating[[3]] <- NA
  for (model in list(i3_fit, i3_mixed)) {
    for (fit in list(model(data, h = 0:2), model(null, h = 0:2))) {
      for (type in c(list(NULL), types)) {
        expect_silent(drawn <- plot(fit, type = type))
        expect_s3_class(drawn, "ggplot")
      }
    }
  }
})

test_that("plots show the fit's own numbers", {
  fit <- i3_mixed(data, h = 2)
  points <- function(type, layer, ...) {
    ggplot2::layer_data(autoplot(fit, type, ...), layer)
  }
  expect_setequal(points("weights", 4)$y, coef(fit)[-(1:2)])
  expect_equal(points("impressions", 2)$y, impressions(fit)$impression)
  expect_setequal(points("norms", 1)$xmin, stimulus_norms(fit)$lower)
  expect_equal(
    points("sequence", 3, participant = 2)$y,
    augment(fit)$.contamination[data$participant == 2]
  )
  expect_match(
    autoplot(fit, "errors")$labels$caption,
    format(errors_of(fit, data)[["fit"]], digits = 3)
  )
})

test_that("long names are shortened at the middle", {
  data$stimulus <- paste("*a* very long name among the stimuli", data$stimulus)
  plot <- autoplot(i3_fit(data, h = 0), "norms")
  labels <- ggplot2::layer_scales(plot)$y$get_labels()
  expect_setequal(labels, paste0("*a* very long na...stimuli ", 1:8))
})

test_that("arguments that do not belong to a plot are refused", {
  fit <- i3_fit(data, h = 0)
  expect_snapshot(error = TRUE, {
    autoplot(fit, "weight")
    autoplot(fit, participant = 2)
    autoplot(fit, "sequence", participant = 99)
  })
})
