test_that("the anchor moves each participant as a whole, and nothing else", {
  data <- ragged_ratings()
  start <- i3_mixed(data, run = block, h = 2, anchor = "start")
  average <- update(start, anchor = "average")
  expect_equal(fitted(average), fitted(start))
  expect_equal(impressions(average)$se, impressions(start)$se)

  rated <- !is.na(data$rating)
  by_person <- function(x) {
    as.vector(tapply(x[rated], data$participant[rated], mean))
  }
  expect_equal(by_person(augment(average)$.contamination), double(5))
  shift <- augment(average)$.impression - augment(start)$.impression
  expect_equal(
    shift, by_person(augment(start)$.contamination)[data$participant]
  )
})

test_that("the model as written is kept while its average pull is small", {
  data <- simulate_seeded(1, 30, 2, 60)
  expect_equal(
    impressions(i3_mixed(data, h = 2)),
    impressions(i3_mixed(data, h = 2, anchor = "start"))
  )
})

test_that("a step at the start of each run does not lift the impressions", {
  data <- simulate_seeded(1, 8, 6, 30)
  first <- data$trial %% 8 == 1
  data$rating <- data$rating + 4 * first
  expect_message(
    fit <- i3_mixed(data, run = pass, h = 1),
    class = "judgr_message_run_start"
  )
  expect_match(printed(fit), "keep the average level")
  expect_match(report_text(fit)[["methods"]], "average level")
  expect_no_match(report_text(fit)[["results"]], "for stimulus")
  expect_gt(fit$sd[["stimulus"]], 3)
  expect_equal(
    pilot_effects(fit)$sd_stimulus, sd(stimulus_norms(fit)$norm),
    tolerance = 0.05
  )
  level <- mean(data$rating)
  expect_equal(mean(impressions(fit)$impression), level, tolerance = 0.01)
  expect_equal(mean(stimulus_norms(fit)$norm), level, tolerance = 0.01)
  expect_warning(variance_components(fit), class = "judgr_warning_run_start")
  again <- decontaminate(fit, data)
  expect_equal(mean(again$impression), level, tolerance = 0.01)
  start <- quietly(update(fit, anchor = "start"))
  expect_gt(mean(impressions(start)$impression), level + 2)
})
