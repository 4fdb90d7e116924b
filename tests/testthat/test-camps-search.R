test_that("chains share their time between summits as the posterior does", {
  withr::local_seed(1)
  # Two camps must cover three crowds, which are alike, so each choice of two is
  # equally probable. No single move leads from one choice to another.
  orders <- list(c("a", "b", "c"), c("b", "c", "a"), c("c", "a", "b"))
  data <- camped(orders, rep(1, 3), 50)
  data$count <- 300
  fit <- quietly(
    mallows_fit(data, count = count, camps = 2, shared_error = 0, draws = 4000)
  )
  draws <- lapply(fit$tasks[[1]]$camps, function(camp) {
    drop(camp$draws$position %*% c(100, 10, 1))
  })
  choices <- proportions(table(paste(
    do.call(pmin, draws), do.call(pmax, draws)
  )))
  choices <- choices[choices > 0.01]
  expect_identical(length(choices) %% 3L, 0L)
  expect_lt(diff(range(sort(choices, TRUE)[1:3])), 0.08)
  expect_true(all(glance(fit)$converged))
})

test_that("every search of real goals reaches the same height", {
  skip_if_quick()
  data <- read.csv(real_data("rankings", "goals_german.csv"))
  task <- quick_fit(data, draws = 4, shared_error = 0)$tasks[[1]]
  task <- list(witnesses = merge_answers(task$witnesses), model = task$model)
  tops <- vapply(1:10, function(seed) {
    withr::with_seed(seed, find_summits(task, 2L)$summits$log_lik[[1]])
  }, double(1))
  expect_lt(diff(range(tops)), 5)
})

test_that("camps of long lists are found and mix", {
  skip_if_quick()
  withr::local_seed(1)
  orders <- list(letters[1:20], letters[c(11:20, 1:10)])
  data <- camped(orders, c(20, 15), 0.6)
  fit <- mallows_fit(data, camps = 2, shared_error = 0)
  expect_identical(camps(fit)$camp, rep(1:2, c(20, 15)))
  expect_true(all(glance(fit)$converged))
})

test_that("draws are numbered alike whatever numbers a chain used", {
  reference <- list(1:4, c(2L, 3L, 4L, 1L), c(3L, 4L, 1L, 2L), 4:1)
  turns <- all_positions(4)
  draws <- list(
    position = t(apply(turns, 1, function(turn) unlist(reference[turn]))),
    share = turns / 10
  )
  found <- match_camps(draws, reference)
  expect_identical(lapply(found$position, function(x) c(unique(x))), reference)
  expect_equal(c(unique(found$share)), 1:4 / 10)
})
