test_that("a score equals what the public pieces give", {
  skip_if_quick()
  withr::local_seed(1)
  data <- events_of("yogurt")
  truth <- events_of("yogurt", sim_events_truth)$item
  fit <- mallows_fit(data, prior = events_of("yogurt", sim_events_prior))
  own <- vapply(split(data, data$participant), function(x) {
    kendall_distance(x$item[order(x$position)], truth)
  }, numeric(1), USE.NAMES = FALSE)
  model <- kendall_distance(consensus(fit)$item, truth)

  score <- crowd_score(fit, truth)
  columns <- c("distance", "chance", "average", "best", "better", "worse")
  expect_equal(
    as.list(score[columns]),
    list(
      distance = model, chance = 22.5, average = mean(own), best = min(own),
      better = sum(own < model), worse = sum(own > model)
    )
  )
  expect_equal(score$p.value, kendall_null(10)$cumulative[[model + 1]])
  expect_equal(
    score$correlation,
    cor(signif(abilities(fit)$theta, 10), -own, method = "spearman")
  )
  people <- tidy(score)
  expect_identical(people$distance[people$group == "witnesses"], own)
  expect_identical(people$theta[-(1:28)], abilities(fit, "prior")$theta)
  expect_identical(
    crowd_score(fit, truth, "mode")$distance,
    kendall_distance(consensus(fit, "mode")$item, truth)
  )
})

test_that("partial answers and a tied truth are scored on shared pairs", {
  withr::local_seed(2)
  for (unranked in c("last", "unknown")) {
    positions <- messy_positions(12, 6)
    truth <- c(a = 1, b = 2, c = 2, d = 4, e = 5, f = 6)
    fit <- mallows_fit(long_positions(positions), unranked = unranked)
    model <- by_item(consensus(fit))
    wrong <- outer(model, model, "-") * outer(truth, truth, "-") < 0
    literal <- t(apply(with_meaning(positions, unranked), 1, function(x) {
      own <- slow_distance(x, truth)
      pairs <- own + slow_distance(-x, truth)
      c(own, pairs, sum(wrong[which(outer(x, x, "<"))]))
    }))
    score <- crowd_score(fit, truth)
    people <- as.matrix(tidy(score)[c("distance", "pairs", "model")])
    expect_equal(people, literal, ignore_attr = TRUE)
    expect_equal(score$better, sum(literal[, 1] < literal[, 3]))
    expect_identical(score$chance, 7)
    guesses <- apply(all_positions(6), 1, slow_distance, truth)
    expect_lt(abs(score$p.value - mean(guesses <= score$distance)), 0.01)
    expect_output(print(score), "tied or left out")
  }
})

test_that("counts stand for repeated people", {
  withr::local_seed(3)
  positions <- rbind(1:5, c(2, 1, 3:5), c(1:3, 5, 4), c(3, 1, 2, 5, 4), 5:1)
  count <- c(9, 3, 2, 2, 1)
  counted <- long_positions(positions)
  counted$n <- count[counted$participant]
  score <- function(...) glance(crowd_score(mallows_fit(...), letters[1:5]))
  expect_equal(
    score(counted, count = n),
    score(long_positions(positions[rep(1:5, count), ]))
  )
})

test_that("tasks keep their kind, and ids of two types become text", {
  withr::local_seed(4)
  prior <- events_of(c("bus", "clay"), sim_events_prior)
  prior$participant <- paste0("p", prior$participant)
  fit <- mallows_fit(events_of(c("bus", "clay")), task = task, prior = prior)
  score <- crowd_score(fit, sim_events_truth, kind = type)
  expect_identical(score$kind, c("stereotyped", "random"))
  people <- tidy(score)
  expect_identical(people$task, rep(c("bus", "clay"), each = 44))
  expect_identical(people$participant[c(1, 29)], c("1", "p101"))
  expect_equal(glance(score)$average, mean(people$distance[-c(29:44, 73:88)]))

  score$people <- NULL
  expect_snapshot(error = TRUE, {
    tidy(score)
    crowd_score(sim_events, sim_events_truth)
  })
})
