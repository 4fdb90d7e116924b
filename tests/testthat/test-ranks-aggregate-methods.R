test_that("Borda gives the answer worked out by hand", {
  data <- data.frame(
    participant = c(2, 1, 3, 1, 2, 3, 1),
    item = c("c", "b", "b", "a", "a", "c", "c"),
    position = c(1, 2, NA, 1, 5, 1, 2)
  )
  last <- aggregate_rankings(data, unranked = "last")
  expect_identical(last$item, c("c", "a", "b"))
  expect_equal(last$mean_position, c(4.5, 5.5, 8) / 3)
  unknown <- aggregate_rankings(data, unranked = "unknown")
  expect_identical(unknown$item, c("a", "c", "b"))
  expect_equal(unknown$mean_position, c(11 / 6, 23 / 12, 2.5))
})

test_that("Borda and Kemeny equal literal versions on messy data with counts", {
  withr::local_seed(1)
  for (unranked in rep(c("last", "unknown"), 10)) {
    n <- sample(3:6, 1)
    positions <- messy_positions(7, n)
    count <- sample(3, 7, TRUE)
    data <- long_positions(positions)
    data$n <- count[data$participant]
    positions <- with_meaning(positions, unranked)

    ranks <- t(apply(positions, 1, function(x) {
      x <- rank(x, na.last = "keep")
      spoke <- ifelse(var(x, na.rm = TRUE) > 0, 1, NA)
      spoke * x * (n + 1) / (sum(!is.na(x)) + 1)
    }))
    means <- apply(ranks, 2, stats::weighted.mean, count, na.rm = TRUE)
    borda <- aggregate_rankings(data, unranked = unranked, count = n)
    expect_equal(by_item(borda, "mean_position"), means)
    expect_identical(by_item(borda), rank(round(means, 9), ties.method = "min"))

    votes <- slow_votes(positions, count)
    kemeny <- quietly_aggregate(data, "kemeny", unranked = unranked, count = n)
    least <- min(slow_costs(votes, all_positions(n)))
    expect_identical(slow_costs(votes, rbind(by_item(kemeny))), least)
    expect_identical(unique(kemeny$distance), least)
  }
})

test_that("the most common answer is found however it is written", {
  withr::local_seed(2)
  positions <- rbind(
    c(1, 2, 3, 3), c(10, 20, NA, NA), c(1, 2, 3.5, 3.5), 4:1, 4:1, rep(1, 4),
    rep(1, 4), rep(1, 4), rep(1, 4)
  )
  last <- aggregate_rankings(long_positions(positions), "most_common",
    unranked = "last"
  )
  expect_identical(by_item(last), c(1L, 2L, 3L, 3L))
  expect_identical(by_item(last, "tied"), c(FALSE, FALSE, TRUE, TRUE))
  expect_identical(list(last$count[[1]], last$rivals[[1]]), list(3, 0L))

  subset <- rbind(c(2, 1, NA), c(5, 3, NA), 1:3)
  unknown <- aggregate_rankings(long_positions(subset), "most_common",
    unranked = "unknown"
  )
  expect_identical(unknown$item, c("b", "a", "c"))
  expect_identical(unknown$position, c(1L, 2L, NA))
})

test_that("of equally common answers, the most central is taken", {
  withr::local_seed(3)
  positions <- t(replicate(9, sample(8)))
  costs <- slow_costs(slow_votes(positions), positions)
  expect_message(
    result <- aggregate_rankings(long_positions(positions), "most_common"),
    class = "judgr_message_ties"
  )
  expect_identical(by_item(result), positions[which.min(costs), ])
  expect_identical(result$rivals[[1]], 8L)
})

test_that("pair totals equal a literal sum, and check their arguments", {
  withr::local_seed(4)
  for (unranked in c("last", "unknown")) {
    positions <- messy_positions(30, 6)
    answers <- coded_positions(positions, unranked)
    value <- matrix(stats::rnorm(36), 6)
    expect_equal(
      pair_totals(answers, value),
      apply(with_meaning(positions, unranked), 1, function(x) {
        sum(value * outer(x, x, "<"), na.rm = TRUE)
      })
    )
  }
  expect_error(pair_totals(answers, value[-1, ]), "expected")
  answers$item[[1]] <- 6L
  expect_error(pair_totals(answers, value), "expected")
})

test_that("Borda has its known distances from the truth on real data", {
  distances <- lapply(c("sherlock", "cities"), function(name) {
    data <- utils::read.csv(real_data("rankings", paste0(name, ".csv")))
    truth <- utils::read.csv(real_data("rankings", paste0(name, "_truth.csv")))
    result <- aggregate_rankings(data, task = task, unranked = "unknown")
    both <- merge(result, truth, by = c("task", "item"))
    vapply(split(both, both$task), function(x) {
      truth_distance(x$position.x, x$position.y)
    }, numeric(1), USE.NAMES = FALSE)
  })
  expect_identical(unlist(distances), c(62, 119.5, 218.5))
})
