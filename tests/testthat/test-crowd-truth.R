quick_fit <- function(data, ...) {
  withr::with_seed(1, mallows_fit(data, ..., ability = "shared"))
}

test_that("every form of the truth gives the same score", {
  withr::local_seed(1)
  rows <- events_of("clay", sim_events_truth)
  data <- events_of("clay")
  data$real <- rows$position[match(data$item, rows$item)]
  fit <- quick_fit(data)
  score <- crowd_score(fit, rows[sample(10), c("item", "position")])
  forms <- list(
    sim_events_truth, rows$item, factor(rows$item), "real",
    data.frame(item = rows$item, truth = rows$position),
    rev(stats::setNames(10 * rows$position, rows$item))
  )
  for (truth in forms) expect_identical(crowd_score(fit, truth), score)
  expect_identical(crowd_score(fit, real), score)
})

test_that("the truth's columns may be named as in the data", {
  data <- events_of(c("bus", "clay"))
  renamed <- function(x) stats::setNames(x, sub("item", "event", names(x)))
  fit <- quick_fit(renamed(data), item = event, task = task)
  expect_identical(
    crowd_score(fit, renamed(sim_events_truth)),
    crowd_score(fit, sim_events_truth)
  )
})

test_that("a truth that does not fit the data is refused or explained", {
  fit <- quick_fit(events_of("clay")[c("participant", "item", "position")])
  truth <- events_of("clay", sim_events_truth)
  expect_snapshot(error = TRUE, {
    crowd_score(fit)
    crowd_score(fit, 1:10)
    crowd_score(fit, list())
    crowd_score(fit, c("{x}", truth$item[-1]))
    crowd_score(fit, rbind(truth, transform(truth, position = 11 - position)))
    crowd_score(fit, transform(truth, position = 1))
    crowd_score(fit, truth["item"])
    crowd_score(fit, truth, kind = participant)
  })
  expect_snapshot(score <- crowd_score(fit, c(truth$item, "<b>")))
  expect_identical(score, crowd_score(fit, truth))
})
