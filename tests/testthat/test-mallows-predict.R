test_that("fitted places and residuals add up to the answers", {
  withr::local_seed(1)
  data <- events(c("bus", "clay"))
  data <- data[data$position %% 3 > 0 | data$participant > 4, ]
  fit <- quick_fit(data, task = task, unranked = "unknown")
  place <- ave(data$position, data$task, data$participant, FUN = rank)
  expect_equal(fitted(fit) + residuals(fit), place)
  expect_equal(predict(fit, data), fitted(fit))
  order <- consensus(fit)
  expect_equal(predict(fit, order[c("task", "item")]), order$position)
  unknown <- data.frame(task = "bus", item = "x")
  expect_error(predict(fit, unknown), class = "judgr_error_new_item")
})

test_that("simulated studies have the real ties, gaps and accuracy", {
  withr::local_seed(1)
  data <- mallows_simulate(8, 60, 0.8, lambda = 20)
  data$position[data$position == 2] <- 1
  data <- data[data$position <= 5, 1:3]
  fit <- quick_fit(data, unranked = "last")
  studies <- simulate(fit, 2, seed = 1)
  expect_identical(studies, simulate(fit, 2, seed = 1))
  expect_equal(c(table(studies$sim_1$position)), c(120, 60, 60, 60),
    ignore_attr = TRUE
  )
  again <- quick_fit(studies$sim_2, unranked = "last")
  expect_equal(glance(again)$agreement, glance(fit)$agreement, tolerance = 0.05)
})

test_that("each person's log-likelihood equals the sum over completions", {
  withr::local_seed(1)
  answers <- mallows_cases()$top[[1]]
  edges <- c(0, exp(seq(-8, 4, by = 0.02)), Inf)
  theta <- pmin(sqrt(edges[-1] * edges[-length(edges)]), 60)
  for (unranked in c("last", "unknown")) {
    fit <- quick_fit(
      long_orderings(answers),
      unranked = unranked, theta0 = 0.8, lambda = 3, draws = 5
    )
    orders <- fit$tasks[[1]]$draws$position
    slow <- apply(answers, 1, function(answer) {
      slow_likelihood(answer, orders, theta, unranked == "last") %*%
        diff(pgamma(edges, 2.4, 3))
    })
    expect_equal(unname(person_log_lik(fit)), log(slow), tolerance = 0.002)
  }
})

test_that("loo takes the fit, and prefers camps where there are some", {
  skip_if_not_installed("loo")
  withr::local_seed(1)
  data <- camped(list(1:6, 6:1), c(20, 15))
  elpd <- vapply(1:2, function(camps) {
    fit <- quick_fit(data, camps = camps, shared_error = 0)
    suppressWarnings(loo::loo(fit))$estimates[["elpd_loo", 1]]
  }, 1)
  expect_gt(elpd[[2]], elpd[[1]] + 20)
})

test_that("the tables of pairs agree with the matrix and with the data", {
  withr::local_seed(1)
  data <- mallows_simulate(letters[1:5], 40, 0.6)
  fit <- quick_fit(data)
  table <- tidy(fit, "precedence")
  cells <- cbind(table$item, table$other)
  expect_equal(table$probability, of_consensus(fit)[cells])
  expect_equal(table$truth_probability, precedence(fit)[cells])
  check <- tidy(fit, "pairs")
  ranks <- tapply(data$position, data[1:2], sum)
  majority <- colMeans(sign(ranks[, check$other] - ranks[, check$item]))
  expect_equal(check$observed, unname(majority))
  expect_gt(mean(check$conf.low <= majority & majority <= check$conf.high), 0.7)
  expect_identical(nrow(ggplot2::layer_data(autoplot(fit, "pairs"), 2)), 10L)
})

test_that("posterior's formats honour their arguments, and keep labels", {
  withr::local_seed(1)
  labels <- c("one, two", "a[1]", "3", "plain")
  data <- mallows_simulate(labels, 4, 1)
  fit <- quick_fit(rbind(cbind(data, task = "x, y"), cbind(data, task = "z")),
    task = task
  )
  frame <- posterior::as_draws_df(fit, abilities = FALSE, task = "z")
  expect_false(any(grepl("^theta\\[|x, y", names(frame))))
  rvars <- posterior::as_draws_rvars(fit, abilities = FALSE)
  expect_null(rvars[["theta"]])
  order <- consensus(fit)
  expect_equal(
    mean(rvars$position)[cbind(order$task, order$item)], order$mean_position
  )
})
