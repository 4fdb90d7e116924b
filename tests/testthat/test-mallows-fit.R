by_item <- function(fit, items) of_consensus(fit)[items, items]

test_that("a seed fixes the fit, whatever the order of the rows", {
  data <- events(c("bus", "clay"))
  run <- function(data) {
    withr::with_seed(1, quick_fit(data, task = task, prior = data))$tasks
  }
  expect_identical(run(data[withr::with_seed(2, sample(560)), ]), run(data))
})

test_that("renaming and reversing change results only as they should", {
  skip_if_quick()
  for (seed in 1:4) {
    withr::local_seed(seed)
    answers <- rmallows(sample(2:12, 1), 1:6, 0.6)
    answers[answers == 3 & row(answers) == 1] <- 2
    data <- long_orderings(answers)
    fit <- mallows_fit(data, draws = 2500)
    before <- by_item(fit, letters[1:6])

    renamed <- data
    renamed$item <- rev(LETTERS)[match(data$item, letters)]
    renamed$participant <- factor(-data$participant)
    renamed$position <- data$position^2 / 10
    other <- mallows_fit(renamed, draws = 2500)
    expect_lt(max(abs(by_item(other, rev(LETTERS)[1:6]) - before)), 0.04)
    expect_equal(
      rev(abilities(other)$theta), abilities(fit)$theta,
      tolerance = 0.08
    )

    data$position <- 7 - data$position
    reversed <- mallows_fit(data, draws = 2500)
    expect_lt(max(abs(t(by_item(reversed, letters[1:6])) - before)), 0.04)
  }
})

test_that("probabilities sum to 1 under any chains, thinning and warm-up", {
  withr::local_seed(1)
  settings <- list(
    list(chains = 7, draws = 33), list(thin = 13), list(warmup = 5000),
    list(chains = 1, draws = 1, warmup = 0)
  )
  for (setting in settings) {
    fit <- do.call(quick_fit, c(list(events("clay")), setting))
    cells <- tidy(fit, "positions")
    expect_equal(unname(c(rowsum(cells$probability, cells$item))), rep(1, 10))
    expect_equal(
      unname(c(rowsum(cells$probability, cells$position))), rep(1, 10)
    )
    before <- unname(of_consensus(fit))
    expect_equal(before + t(before), 1 - diag(10))
    expect_equal(
      dim(as_draws(fit))[1:2], c(fit$settings$draws, fit$settings$chains)
    )
    expect_equal(sum(consensus(fit)$mean_position), 55)
  }
})

test_that("each prior argument moves the answer", {
  withr::local_seed(1)
  witness <- long_orderings(1:5)
  guesses <- long_orderings(rbind(c(2, 1, 3, 4, 5))[rep(1, 6), ])
  first <- function(...) of_consensus(mallows_fit(witness, ...))["a", "b"]
  expect_gt(first(), 0.6)
  expect_lt(first(prior = guesses), 0.2)
  expect_gt(first(prior = guesses, theta_star = 0), 0.6)
  expect_gt(first(theta0 = 6, lambda = 5), 0.99)
  expect_lt(first(theta0 = 0.001), 0.55)
  width <- function(lambda) {
    with(
      abilities(mallows_fit(witness, theta0 = 1, lambda = lambda)),
      upper - lower
    )
  }
  expect_equal(
    width(100), diff(qgamma(c(0.025, 0.975), 100, 100)), tolerance = 0.01
  )
  expect_equal(width(2), diff(qgamma(c(0.025, 0.975), 2, 2)), tolerance = 0.05)
})

test_that("impossible settings are refused", {
  data <- long_orderings(1:3)
  expect_snapshot(error = TRUE, {
    mallows_fit(data, theta0 = 0)
    mallows_fit(data, lambda = -1)
    mallows_fit(data, theta_star = 1)
    mallows_fit(data, prior = data, theta_star = Inf)
    mallows_fit(data, lambda = 1e9)
    mallows_fit(data, ability = "same")
    mallows_fit(data, chains = 0)
    mallows_fit(data, priors = data)
  })
})

test_that("what is too large is refused at once", {
  expect_snapshot(error = TRUE, {
    mallows_fit(long_orderings(1:3), draws = 1e8)
    mallows_fit(data.frame(participant = 1, item = 1:2001, position = 1:2001))
    mallows_fit(
      data.frame(
        participant = rep(1:3e4, each = 2), item = 1:2000, position = 1:2
      ),
      unranked = "unknown"
    )
  })
})

test_that("extreme thetas, unanimous crowds and 500 items do not overflow", {
  withr::local_seed(1)
  unanimous <- long_orderings(rbind(1:6)[rep(1, 50), ])
  for (ability in c("individual", "shared")) {
    for (theta0 in list(NULL, 1e-12, 1e-3, 800, 1e12)) {
      fit <- quick_fit(unanimous, ability = ability, theta0 = theta0)
      expect_true(all(is.finite(c(unlist(abilities(fit)), as_draws(fit)))))
      if (is.null(theta0) || theta0 > 1) {
        expect_identical(consensus(fit)$item, letters[1:6])
      }
    }
    data <- mallows_simulate(500, 5, 0.5)
    fit <- quick_fit(data, ability = ability, draws = 20, warmup = 30)
    expect_equal(mean(abilities(fit)$theta), 0.5, tolerance = 0.15)
  }
  expect_no_warning(fit <- mallows_fit(unanimous))
  expect_gt(consensus(fit)$p_order[[1]], 0.999)
})

test_that("a fit to 3,000 people holds nothing of the size people x draws", {
  withr::local_seed(1)
  data <- mallows_simulate(5, 3000, 0.3, lambda = 10)
  few <- quick_fit(data, draws = 50)
  many <- quick_fit(data, draws = 550)
  expect_lt(object.size(many) - object.size(few), 1000 * (2 * 5 * 4 + 16))
  expect_gt(cor(abilities(many)$theta, data$theta[data$position == 1]), 0.2)
})

# Checks the fits to random degenerate data, and says how many were not refused.
fit_degenerate <- function(times) {
  withr::local_seed(1)
  random_data <- function(n) {
    people <- sample(4, 1)
    values <- list(1:n, c(1, NA), c(1:n, NA), 1:2)[[sample(4, 1)]]
    long_orderings(matrix(sample(values, people * n, TRUE), people))
  }
  fitted <- 0
  for (i in seq_len(times)) {
    n <- sample(5, 1)
    fit <- tryCatch(
      suppressWarnings(classes = "judgr_warning", quick_fit(
        random_data(n),
        prior = if (i %% 3 == 0) random_data(n),
        unranked = sample(c("last", "unknown"), 1),
        ability = sample(c("individual", "shared"), 1),
        draws = sample(c(1, 9, 40), 1)
      )),
      judgr_error = function(cause) NULL
    )
    if (is.null(fit)) next
    fitted <- fitted + 1
    people <- abilities(fit)
    scores <- startsWith(names(people), "accuracy")
    silent <- fit$tasks[[1]]$witnesses$pairs == 0
    expect_identical(is.na(people$accuracy), silent)
    order <- consensus(fit, "mode")
    # One witness shows no spacing, and nor does an item that nobody placed.
    answers <- fit$tasks[[1]]$witnesses
    spaced <- any(item_crowds(answers) > 1) & (order$n > 0 | answers$last == 1)
    expect_identical(is.finite(order$spacing), spaced)
    numbers <- c(
      unlist(people[!scores]), unlist(people[!silent, scores]),
      unlist(order[!names(order) %in% c("item", "spacing")]), coef(fit),
      as_draws(fit), unlist(tidy(fit, "check"))
    )
    expect_true(all(is.finite(numbers)))
    text <- c(capture.output(print(fit)), report_text(fit))
    expect_no_match(text, "\\b(NaN|NA)\\b")
  }
  fitted
}

test_that("degenerate data give finite results or a classed error", {
  skip_if_quick()
  expect_gt(fit_degenerate(80), 30)
})

test_that("so do the first few of those data", {
  expect_gt(fit_degenerate(12), 0)
})

test_that("chains and tasks do not depend on the workers", {
  skip_if_quick()
  expect_same_under_plans(function() quick_fit(events("bus"))$tasks)
  expect_same_under_plans(function() {
    quick_fit(sim_events, task = task, prior = sim_events_prior)$tasks
  })
})

test_that("an interrupt stops sampling", {
  skip_if_quick()
  refits <- function() nobs(mallows_fit(mallows_simulate())) == 28
  expect_interruptible(
    function() mallows_simulate(),
    function(x) mallows_fit(x, warmup = 1e7, thin = 1e4), refits
  )
  expect_interruptible(
    function() mallows_simulate(1500, 100), function(x) mallows_fit(x), refits
  )
})
