test_that("columns may have any names, and labels keep their type", {
  withr::local_seed(1)
  data <- tibble::tibble(
    who = rep(c("007", "07"), each = 3), day = as.Date("2020-01-01"),
    what = factor(rep(c("z", "y", "x"), 2), c("z", "y", "x", "unused")),
    rank = c(1, 2, 3, 1, 3, 2)
  )
  fit <- quick_fit(data, what, "rank", who, task = day)
  expect_s3_class(consensus(fit)$item, "factor")
  expect_identical(nrow(consensus(fit)), 3L)
  expect_identical(abilities(fit)$participant, c("007", "07"))
  expect_identical(glance(fit)$task, data$day[[1]])
  alone <- quick_fit(data[1:3, ], what, rank, participant = NULL, theta0 = 5)
  expect_identical(as.character(consensus(alone)$item), c("z", "y", "x"))
})

test_that("every way of writing a tie gives the same fit", {
  run <- function(tied) {
    withr::with_seed(1, quick_fit(long_orderings(rbind(tied, 1:4))))$tasks
  }
  expect_identical(run(c(1, 2, 2, 3)), run(c(1, 2, 2, 4)))
  expect_identical(run(c(1, 2.5, 2.5, 4)), run(c(1, 2, 2, 4)))
})

test_that("a missing position is the same as a missing row", {
  data <- long_orderings(rbind(c(1, NA, 2), 1:3))
  run <- function(x) withr::with_seed(1, quick_fit(x, unranked = "last"))$tasks
  expect_identical(run(data), run(na.omit(data)))
})

test_that("a count stands for that many people", {
  withr::local_seed(1)
  answers <- rbind(1:4, c(2, 1, 3, 4), c(1, 3, 4, 2))
  data <- long_orderings(answers)
  data$count <- c(6, 5, 2)[data$participant]
  fit <- mallows_fit(data, draws = 5000, count = count)
  expect_message(unnamed <- quick_fit(data), class = "judgr_message_count")
  expect_identical(nobs(unnamed), 3)
  ballots <- read_preflib(example_file("snacks.toi"))
  expect_equal(
    nobs(quick_fit(ballots, unranked = "last")),
    sum(ballots$count[!duplicated(ballots$participant)])
  )
  exact <- slow_posterior(answers[rep(1:3, c(6, 5, 2)), ])$witnesses
  found <- of_consensus(fit)[letters[1:4], letters[1:4]]
  expect_lt(max(abs(found - slow_precedence(exact, 4))), 0.015)
  expect_identical(abilities(fit)$count, c(6, 5, 2))
  expect_identical(nobs(quick_fit(data, count = NULL)), 3)
  both <- quick_fit(data, prior = long_orderings(answers), count = count)
  expect_identical(
    unlist(glance(both)[2:3]), c(n_participants = 13, n_prior = 3)
  )
})

test_that("bad orderings are refused with the person and the item", {
  data <- long_orderings(rbind(1:3, c(2, 1, 3)))
  expect_snapshot(error = TRUE, {
    mallows_fit(rbind(1:3, 3:1))
    mallows_fit(
      rbind(data, data.frame(participant = 2, item = "b", position = 4))
    )
    mallows_fit(rbind(cbind(data, task = 1), cbind(data, task = 2)))
    mallows_fit(data[-c(1, 4), ])
    mallows_fit(data, unranked = "first")
    mallows_fit(transform(data, position = position - 1))
    mallows_fit(transform(data, position = 1))
    mallows_fit(transform(data, position = NA_real_), unranked = "last")
    mallows_fit(data[1:2, ])
    mallows_fit(data, item = position)
    mallows_fit(transform(data, n = 1:6), count = n)
    mallows_fit(transform(data, n = 0.5), count = n)
  })
})

test_that("a prior must cover the same items and tasks", {
  data <- long_orderings(rbind(1:3, c(2, 1, 3)))
  expect_snapshot(error = TRUE, {
    mallows_fit(data, prior = transform(data, item = sub("c", "{C}", item)))
    mallows_fit(events("bus"), prior = sim_events_prior)
    mallows_fit(
      sim_events, task = task, prior = events("bus", sim_events_prior)
    )
  })
  withr::local_seed(1)
  expect_message(
    quick_fit(events("bus"), task = task, prior = sim_events_prior),
    class = "judgr_message_prior"
  )
})

test_that("in partial data the prior group may add an item", {
  withr::local_seed(1)
  data <- data.frame(
    task = rep(1:2, each = 2), participant = 1, item = 1:2, position = 1:2
  )
  prior <- rbind(
    data, data.frame(task = 2, participant = 1, item = 3L, position = 3)
  )
  for (convert in c(identity, as.character)) {
    prior$item <- convert(prior$item)
    expect_warning(
      fit <- quick_fit(data, task = task, prior = prior, unranked = "unknown"),
      class = "judgr_warning_unplaced"
    )
    expect_setequal(consensus(fit)$item, convert(1:3))
  }
})

test_that("tasks are not merged in silence", {
  withr::local_seed(1)
  expect_warning(
    quick_fit(events(c("bus", "clay"))), class = "judgr_warning_task"
  )
})

test_that("a position that is plainly a code stops the fit", {
  withr::local_seed(1)
  for (odd in list(c(1, 2, 99, 99), c(1, 2, 3, 99), c(1, 2, 50, 50))) {
    data <- long_orderings(rbind(odd, 1:4))
    expect_error(quick_fit(data), paste(odd[[4]]), class = "judgr_error_code")
    data$position <- stats::ave(data$position, data$participant, FUN = rank)
    expect_s3_class(quietly(quick_fit(data)), "mallows_fit")
  }
  tied_last <- long_orderings(rbind(c(1, 2, 5, 5), 1:4))
  expect_s3_class(quietly(quick_fit(tied_last)), "mallows_fit")
})
