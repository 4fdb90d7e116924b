test_that("chains that disagree warn, and say what to do", {
  withr::local_seed(1)
  expect_warning(
    fit <- mallows_fit(events("clay"), draws = 12, thin = 1),
    "longer",
    class = "judgr_warning_convergence"
  )
  expect_false(glance(fit)$converged)
  expect_match(report_text(fit)[["results"]], "The chains did not converge")
})

test_that("what never moves is certainty only if the chains agree", {
  expect_identical(mixing(matrix(3, 50, 4)), c(1, 200))
  expect_identical(mixing(matrix(rep(c(1, 1, 1, 9), each = 50), 50))[[1]], Inf)
  expect_lt(mixing(matrix(c(1, 2, 2, 1), 100, 4))[[1]], 1.01)
})

test_that("the screen finds the one item on which the chains disagree", {
  withr::local_seed(1)
  task <- quick_fit(mallows_simulate(20, 30, 0.1))$tasks[[1]]
  task$draws$position[1:100, 7] <- task$draws$position[1:100, 7] + 10L
  found <- task_diagnostics(task, 2, all = FALSE)
  expect_identical(found$variable[which.max(found$rhat)], "position[7]")
  expect_false(has_converged(found))
})

test_that("an item that camps put at opposite ends shows it under any seed", {
  skip_if_quick()
  answers <- rbind(1:12, c(12, 1:11))[rep(1:2, 40), ]
  for (seed in 1:4) {
    fit <- withr::with_seed(seed, quietly(mallows_fit(long_orderings(answers))))
    order <- consensus(fit)
    disputed <- order[order$item == "a", ]
    expect_identical(c(disputed$lower, disputed$upper), c(1L, 12L))
    expect_true(disputed$tied)
  }
})

test_that("gaps in the answers are named", {
  withr::local_seed(1)
  answers <- rbind(
    c(1, 2, NA, NA, NA), c(NA, NA, 1, 2, NA), c(1, 1, NA, NA, NA)
  )
  expect_snapshot({
    fit <- quick_fit(long_orderings(answers), unranked = "unknown")
    fit <- quick_fit(long_orderings(answers), unranked = "last")
  })
})

test_that("a conflict with the prior group warns, and agreement does not", {
  withr::local_seed(1)
  prior <- events(c("bus", "morning"), sim_events_prior)
  data <- events(c("bus", "morning"))
  expect_no_warning(quick_fit(data, task = task, prior = prior))
  data$position <- 11 - data$position
  for (people in list(1:28, 14)) {
    expect_warning(
      quick_fit(
        data[data$participant %in% people, ], task = task, prior = prior
      ),
      "1 more of this kind",
      class = "judgr_warning_conflict"
    )
  }
})

test_that("a second camp is noted, but guessers are not taken for one", {
  withr::local_seed(1)
  camp <- function(order, theta) {
    answers <- rbind(rmallows(25, 1:10, 1), rmallows(15, order, theta))
    found <- doubts(quick_fit(long_orderings(answers)))
    unlist(found$participants[found$kind == "camps"])
  }
  expect_identical(camp(10:1, 1), as.character(26:40))
  expect_identical(camp(c(6:10, 1:5), 1), as.character(26:40))
  expect_null(unlist(replicate(10, camp(10:1, 0))))
})

test_that("guessing is noted", {
  withr::local_seed(1)
  guesses <- mallows_simulate(letters[1:10], 60, 0)
  doubts <- summary(quick_fit(guesses, prior = guesses, draws = 500))$doubts
  expect_true(all(c("near_chance", "weak_prior") %in% names(doubts)))
})

test_that("a few people who left the list as it was shown are named", {
  withr::local_seed(1)
  crowd <- mallows_simulate(letters[1:8], 100, 0.1)[1:3]
  untouched <- data.frame(
    participant = rep(101:112, each = 8),
    item = letters[c(6, 1, 4, 8, 3, 7, 5, 2)],
    position = 1:8
  )
  expect_warning(
    fit <- quick_fit(rbind(crowd, untouched), shared_error = 0),
    "12 participants", class = "judgr_warning_pile"
  )
  found <- doubts(fit)
  expect_identical(
    found$participants[found$kind == "pile"], list(as.character(101:112))
  )
  expect_match(report_text(fit)[["results"]], "left the items as they were")
  few <- rbind(crowd[crowd$participant <= 20, ], untouched[1:48, ])
  expect_warning(quick_fit(few), "6 witnesses", class = "judgr_warning_pile")
  # Able crowds have many exact orderings too, but with near misses.
  for (theta in c(0.6, 1.2, 4)) {
    able <- quick_fit(mallows_simulate(6, 100, theta, lambda = 2))
    expect_false("pile" %in% doubts(able)$kind)
  }
})
