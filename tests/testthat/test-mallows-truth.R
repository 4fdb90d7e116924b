# Orderings of normal impressions, whose differences have an SD of 1.
thurstone_orderings <- function(values, people) {
  seen <- stats::rnorm(people * length(values), values, sqrt(0.5))
  data <- expand.grid(item = seq_along(values), participant = seq_len(people))
  data$position <- stats::ave(seen, data$participant, FUN = rank)
  data
}

test_that("the spacing is that of the impressions, in any kind of list", {
  withr::local_seed(1)
  values <- c(-1.6, -1.3, -0.2, 0.1, 1.2, 1.8)
  data <- thurstone_orderings(values, 600)
  expect_spacing <- function(data, tolerance, ...) {
    found <- consensus(quietly(quick_fit(data, ...)))
    expect_lt(max(abs(found$spacing - values)), tolerance)
  }
  expect_spacing(data, 0.15)
  expect_spacing(data[stats::runif(3600) < 0.6, ], 0.2, unranked = "unknown")
  expect_spacing(subset(data, position <= 4), 0.25, unranked = "last")
  expect_identical(consensus(quick_fit(data[1:6, ]))$spacing, rep(NA_real_, 6))
})

test_that("two items lie as far apart as their majority says", {
  data <- data.frame(
    participant = rep(1:2, each = 2), item = 1:2, position = c(1, 2, 2, 1),
    n = rep(c(550, 450), each = 2)
  )
  found <- consensus(quietly(quick_fit(data, count = n)))
  expect_equal(diff(found$spacing), stats::qnorm(0.55), tolerance = 0.01)
})

test_that("weak witnesses do not blur what a prior group knows", {
  withr::local_seed(1)
  prior <- thurstone_orderings(1:8, 30)
  seen <- thurstone_orderings(1:7 / 20, 60)
  fit <- quietly(quick_fit(seen, prior = prior, unranked = "unknown"))
  expect_lt(glance(fit)$truth_swaps, glance(fit)$expected_swaps + 1)
  expect_identical(is.na(consensus(fit)$spacing), consensus(fit)$n == 0)
})

test_that("pairs are counted as a loop over people counts them", {
  for (last in c(FALSE, TRUE)) {
    answers <- new_answers(
      c(1, 1, 1, 2, 2), c(3L, 1L, 4L, 4L, 3L), c(1L, 2L, 2L, 1L, 2L), 1:2,
      c(2, 5), 5, last
    )
    join <- if (last) `|` else `&`
    placed <- list(1:5 %in% c(1, 3, 4), 1:5 %in% 3:4)
    own <- lapply(placed, function(x) outer(x, x, join))
    expect_equal(pair_counts(answers), (2 * own[[1]] + 5 * own[[2]]) * !diag(5))
  }
})

test_that("a bias swaps each pair as often as its integral says", {
  withr::local_seed(1)
  spacing <- c(0, 0.1, 0.6, 3)
  draws <- biased_draws(
    matrix(c(3L, 1L, 4L, 2L), 4e4, 4, TRUE), spacing, rep(5, 4), 0.2
  )
  ahead <- function(gap) {
    bias <- 0.2 / 0.8 * (1 - 1 / 5) / 2
    sd <- sqrt(2 * bias * (1 + bias / stats::var(spacing)))
    within <- \(z) 2 * stats::dnorm(z) * stats::pnorm(gap / (sd * z))
    stats::integrate(within, 0, Inf)$value
  }
  expect_equal(
    colMeans(draws[, 2] < draws[, c(4, 1, 3)]), vapply(spacing[-1], ahead, 1),
    tolerance = 0.01
  )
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
  skip_if_quick()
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
