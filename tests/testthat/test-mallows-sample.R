# A prior group is slow to enumerate, so each such case is quick under one kind
# of ability at most.
slow_cases <- list(
  individual = c(
    "one_prior", "camps_prior", "prior_camps", "tight_link", "top_prior",
    "subsets_prior"
  ),
  shared = c("crowd_prior", "one_prior", "prior_camps", "fixed")
)

for (ability in c("individual", "shared")) {
  cases <- mallows_cases()
  for (name in names(cases)) {
    test_that(paste("precedence equals enumeration:", name, ability), {
      if (name %in% slow_cases[[ability]]) skip_if_quick()
      withr::local_seed(1)
      error <- do.call(enumeration_error, c(cases[[name]], ability = ability))
      expect_lt(error, 0.015)
    })
  }
}

test_that("a large crowd, given by counts, equals enumeration", {
  skip_if_quick()
  withr::local_seed(1)
  answers <- rbind(1:4, c(2, 1, 3, 4), c(1, 2, 4, 3), c(2, 1, 4, 3), 4:1)
  count <- c(300, 300, 301, 301, 30)
  orders <- all_positions(4)
  edges <- c(0, exp(seq(-8, 4, by = 0.02)), Inf)
  theta <- pmin(sqrt(edges[-1] * edges[-length(edges)]), 60)
  each <- apply(answers, 1, function(answer) {
    slow_likelihood(answer, orders, theta) %*% diff(pgamma(edges, 2, 2))
  })
  log_posterior <- c(log(each) %*% count)
  exact <- proportions(exp(log_posterior - max(log_posterior)))
  data <- long_orderings(answers)
  data$count <- count[data$participant]
  for (rows in list(data, long_orderings(answers[rep(1:5, count), ]))) {
    fit <- suppressWarnings(
      mallows_fit(
        rows, theta0 = 1, lambda = 2, draws = 5000, thin = 4,
        count = !!if ("count" %in% names(rows)) "count"
      ),
      classes = "judgr_warning_camps"
    )
    # The model is wrong for this crowd, so `precedence()` resamples it.
    draws <- posterior::as_draws_matrix(fit, abilities = FALSE)
    draws <- unclass(draws)[, sprintf("position[%s]", letters[1:4])]
    found <- outer(1:4, 1:4, Vectorize(function(a, b) {
      mean(draws[, a] < draws[, b])
    }))
    expect_lt(max(abs(found - slow_precedence(exact, 4))), 0.015)
  }
})

test_that("the mean theta of a crowd has its exact posterior", {
  withr::local_seed(2)
  answers <- rmallows(16, 1:4, rgamma(16, 3, 3))
  for (shared in c(FALSE, TRUE)) {
    exact <- slow_group(answers, all_positions(4), shared, FALSE, NULL, NULL)
    weight <- proportions(colSums(exact$joint))
    centre <- sum(weight * log(exact$mean))
    fit <- mallows_fit(
      long_orderings(answers),
      ability = if (shared) "shared" else "individual", draws = 10000
    )
    found <- log(fit$tasks[[1]]$draws$hyper[, 1])
    expect_lt(abs(mean(found) - centre), 0.015)
    expect_equal(
      sd(found), sqrt(sum(weight * (log(exact$mean) - centre)^2)),
      tolerance = 0.04
    )
  }
})

test_that("the ranks of true thetas among their draws are uniform", {
  skip_if_quick()
  skip_on_cran()
  withr::local_seed(1)
  truncated <- function(median, lower, upper) {
    bounds <- plnorm(c(lower, upper), log(median))
    qlnorm(runif(1, bounds[[1]], bounds[[2]]), log(median))
  }
  centre <- slow_centre(6)
  ranks <- replicate(300, {
    theta0 <- truncated(centre, centre / 100, 10)
    lambda <- truncated(3, 0.25, 50) / theta0
    data <- mallows_simulate(6, sample(c(3, 14), 1), theta0, lambda)
    fit <- quick_fit(data, chains = 1, draws = 49, thin = 8)
    draws <- unclass(as_draws(fit))[, 1, c("theta[1]", "theta0", "lambda")]
    rowSums(t(draws) < c(data$theta[[1]], theta0, lambda))
  })
  for (variable in rownames(ranks)) {
    counts <- tabulate(ranks[variable, ] %/% 5 + 1, 10)
    expect_gt(chisq.test(counts)$p.value, 0.005, label = variable)
  }
})

test_that("a prior helps one witness with stereotyped events only", {
  skip_if_quick()
  skip_on_cran()
  withr::local_seed(1)
  swaps <- function(prior_theta, theta_star) {
    rowMeans(replicate(80, {
      truth <- sample(letters[1:10])
      witness <- mallows_simulate(truth, 1, 0.25)
      natural <- rmallows(1, truth, theta_star)[1, ]
      prior <- mallows_simulate(natural, 16, prior_theta, 4 / prior_theta)
      fit <- suppressWarnings(quick_fit(witness, prior = prior, draws = 200))
      kendall_distance(rbind(witness$item, consensus(fit)$item), truth)
    }))
  }
  stereotyped <- swaps(0.45, 1)
  expect_equal(stereotyped[[1]], 15, tolerance = 0.12)
  expect_lt(stereotyped[[2]], 0.55 * stereotyped[[1]])
  expect_lt(diff(swaps(0.05, 0.05)), 1.5)
})

test_that("six items each out of many are put in order", {
  withr::local_seed(1)
  data <- mallows_simulate(6, 300, 1.5)
  shown <- replicate(300, sort(sample(120, 6)))
  data$item <- shown[cbind(data$truth, data$participant)]
  for (ability in c("individual", "shared")) {
    order <- consensus(quick_fit(data, unranked = "unknown", ability = ability))
    expect_gt(cor(order$item, order$position), 0.98)
  }
})

test_that("sampling by listed pairs agrees with sampling by all pairs", {
  withr::local_seed(1)
  # A chain a < b < c among many free items has the answer that it has alone.
  answers <- matrix(NA, 3, 12)
  answers[, 1:3] <- rbind(c(1, 2, NA), c(NA, 1, 2), c(1, 1, 2))
  for (ability in c("individual", "shared")) {
    fit <- suppressWarnings(mallows_fit(
      long_orderings(answers),
      unranked = "unknown", ability = ability, theta0 = 1.5, lambda = 2,
      draws = 5000
    ))
    exact <- slow_posterior(answers[, 1:4], NULL, ability, "unknown", 1.5, 2)
    found <- of_consensus(fit)[letters[1:4], letters[1:4]]
    expect_lt(max(abs(found - slow_precedence(exact$witnesses, 4))), 0.015)
  }
})

test_that("real crowds are closer to the truth than by their mean ranks", {
  skip_if_quick()
  withr::local_seed(1)
  swaps <- function(name) {
    data <- read.csv(real_data("rankings", paste0(name, ".csv")))
    truth <- read.csv(real_data("rankings", paste0(name, "_truth.csv")))
    fit <- quietly(mallows_fit(data, task = task, unranked = "unknown"))
    both <- merge(consensus(fit), truth, c("task", "item"))
    sum(sapply(split(both, both$task), function(x) {
      kendall_distance(x$position.x, x$position.y)
    }))
  }
  expect_lte(swaps("lee_short"), 0.9 * 56)
  expect_lte(swaps("lee_long"), 0.8 * 114.5)
  expect_lt(swaps("sherlock"), 62)
})

test_that("chains that need longer go on from where they were", {
  withr::local_seed(1)
  fit <- quick_fit(events("clay"), draws = 40)
  task <- fit$tasks[[1]]
  longer <- sample_task(task, fit$settings, 4L, task$draws)
  expect_identical(dim(longer$position), dim(task$draws$position))
  expect_identical(
    longer$hyper[c(1:10, 41:50), ], task$draws$hyper[seq(4, 80, 4), ]
  )
})

test_that("a chain reports its progress as it goes", {
  withr::local_seed(1)
  task <- quick_fit(events("clay"), draws = 10)$tasks[[1]]
  shares <- NULL
  report <- function(share) shares <<- c(shares, share)
  sweeps <- list(
    warmup = 100L, draws = 400L, thin = 1L, resample = 0L, report = report
  )
  none <- list(witnesses = NULL, prior = NULL)
  .Call(C_mallows_chain, task$model, task$witnesses, NULL, sweeps, none, none)
  expect_gt(length(shares), 10)
  expect_equal(sum(shares), 1, tolerance = 0.05)
})
