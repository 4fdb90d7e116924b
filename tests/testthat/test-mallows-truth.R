tempered_error <- function(answers, power, prior = NULL, ...) {
  exact <- slow_posterior(answers, prior, ..., power = power)$witnesses
  fit <- quietly(mallows_fit(
    long_orderings(answers),
    prior = if (!is.null(prior)) long_orderings(prior), ...,
    shared_error = 0.3, draws = 8000
  ))
  found <- precedence(fit, about = "truth")[letters[1:5], letters[1:5]]
  max(abs(found - slow_precedence(exact, 5)))
}

test_that("the tempered posterior equals enumeration", {
  withr::local_seed(1)
  cases <- mallows_cases()
  crowd <- cases$crowd[[1]]
  power <- 1 / (1 + 4 * 0.3)
  expect_lt(tempered_error(crowd, power), 0.02)
  expect_lt(tempered_error(crowd, power, ability = "shared"), 0.02)
  expect_lt(tempered_error(crowd, power, cases$crowd_prior[[2]]), 0.02)
  mixed <- cases$top[[1]]
  expect_lt(tempered_error(mixed, 1 / (1 + 5 * 0.3), unranked = "last"), 0.02)
  placed <- !is.na(mixed)
  crowds <- placed %*% colSums(placed) / rowSums(placed)
  power <- c(1 / (1 + (crowds - 1) * 0.3))
  expect_lt(tempered_error(mixed, power, unranked = "unknown"), 0.02)
})

test_that("shared error widens the truth and leaves the consensus alone", {
  fits <- lapply(c(0, 0.15, 0.5), function(rho) {
    withr::with_seed(1, mallows_fit(events("clay"), shared_error = rho))
  })
  orders <- lapply(fits, consensus)
  released <- c("item", "position", "mean_position", "lower", "upper")
  expect_identical(c(orders[[1]][released]), c(orders[[3]][released]))
  widths <- vapply(orders, function(x) sum(x$truth_upper - x$truth_lower), 1)
  expect_true(all(diff(widths) > 0))
  expect_identical(
    quietly(precedence(fits[[1]], about = "truth")), precedence(fits[[1]])
  )
  expect_match(printed(fits[[2]]), "Truth (95%)", fixed = TRUE)
  expect_no_match(printed(fits[[1]]), "truth", ignore.case = TRUE)
  expect_no_match(paste(report_text(fits[[1]]), collapse = " "), "truth")
})

test_that("one witness has no shared error", {
  withr::local_seed(1)
  fit <- quick_fit(mallows_simulate(6, 1))
  expect_identical(precedence(fit, about = "truth"), precedence(fit))
  expect_error(shared_error(fit, truth), class = "judgr_error_one_witness")
})

test_that("the truth's intervals cover where errors are shared", {
  withr::local_seed(1)
  covered <- replicate(20, {
    data <- mallows_simulate(10, 40, shared_error = 0.15)
    order <- consensus(quick_fit(data, draws = 300))
    truth <- data$truth[match(order$item, data$item)]
    c(
      mean(order$lower <= truth & truth <= order$upper),
      mean(order$truth_lower <= truth & truth <= order$truth_upper)
    )
  })
  expect_lt(mean(covered[1, ]), 0.8)
  expect_gt(mean(covered[2, ]), 0.9)
})

test_that("the truth's intervals cover real general knowledge", {
  withr::local_seed(1)
  truth <- read.csv(real_data("rankings", "lee_short_truth.csv"))
  data <- read.csv(real_data("rankings", "lee_short.csv"))
  both <- merge(
    tidy(quick_fit(data, task = task, draws = 300)), truth,
    by = c("task", "item"), suffixes = c("_found", "")
  )
  inside <- both$truth_lower <= both$position &
    both$position <= both$truth_upper
  expect_gt(mean(inside), 0.88)
})

test_that("a bad shared error, or a truth for the prior, is refused", {
  expect_error(mallows_fit(events("bus"), shared_error = 2), "shared_error")
  fit <- quietly(quick_fit(events("bus"), prior = events("bus")))
  expect_error(precedence(fit, group = "prior", about = "truth"), "no truth")
})
