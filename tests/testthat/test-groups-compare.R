usual <- letters[1:8]
moved <- letters[c(1, 3:7, 2, 8)]
compared <- function(data, ..., group = "group", times = 199) {
  fit <- quick_fit(data, ..., chains = 1, draws = 30, shared_error = 0)
  compare_groups(fit, !!group, times)
}

test_that("a difference in order is found, with the item that moved", {
  withr::local_seed(1)
  found <- compared(camped(list(usual, moved), c(30, 20), 1))
  expect_identical(found$term, c("order", "ability"))
  expect_lte(found$p.value[[1]], 0.01)
  expect_gt(found$p.value[[2]], 0.05)
  items <- subset(tidy(found), group == "B")
  expect_identical(items$item[which.max(abs(items$shift))], "b")
  expect_gt(items$shift[items$item == "b"], 2)
  expect_gt(items$p.adjusted[items$item == "h"], 0.05)
  expect_match(report_text(found)[["results"]], "b. came [0-9.]+ places later")
  expect_identical(nrow(ggplot2::layer_data(autoplot(found), 2)), 16L)
})

test_that("a difference in ability is not taken for one in order", {
  skip_if_quick()
  withr::local_seed(1)
  p <- replicate(20, {
    compared(camped(list(usual, usual), c(15, 30), c(0.25, 1)))$p.value
  })
  expect_lte(sum(p[1, ] <= 0.05), 3)
  expect_gte(sum(p[2, ] <= 0.05), 19)
})

test_that("equal groups with unequal lists raise few false alarms", {
  skip_if_quick()
  withr::local_seed(1)
  p <- replicate(40, {
    data <- camped(list(usual, usual), c(12, 24), 0.5)
    data <- data[data$position <= 3 | data$group == "B", ]
    quietly(compared(data, unranked = "last", times = 99))$p.value
  })
  expect_true(all(rowSums(p <= 0.05) <= 5))
})

test_that("three groups, a covariate, and tasks within people all work", {
  withr::local_seed(1)
  data <- camped(list(usual, usual, moved), c(15, 15, 15), 1.2)
  expect_lt(compared(data)$p.value[[1]], 0.01)
  data$age <- 20 + data$participant
  by_age <- compared(data, group = "age", times = 1999)
  expect_lt(by_age$p.value[[1]], 0.01)
  expect_gt(subset(tidy(by_age), item == "b")$shift[[1]], 0)
  data <- camped(list(usual, usual), c(20, 20), c(0.3, 1.5))
  data$participant <- data$participant %% 20
  within <- compared(data, task = group)
  expect_lt(within$p.value[[2]], 0.01)
  expect_match(report_text(within)[["methods"]], "within participants")
})

test_that("people with no group are counted, and a bad column is refused", {
  withr::local_seed(1)
  data <- camped(list(usual, usual), c(10, 10))
  data$group[data$participant == 1] <- NA
  expect_message(found <- compared(data), "Left out: 1 ordering")
  expect_identical(tidy(found, "groups")$n, c(9L, 10L))
  expect_error(compared(data, group = "position"), "more than one")
  expect_error(compared(transform(data, group = "A")), "2 to")
})

test_that("gender is found in real preferences for sports", {
  withr::local_seed(1)
  sports <- read.csv(real_data("rankings", "sports.csv"))
  expect_warning(
    found <- compared(sports, group = "gender"), class = "judgr_warning_pile"
  )
  expect_lt(found$p.value[[1]], 0.01)
})

test_that("shifts are the differences between the groups' mean positions", {
  withr::local_seed(1)
  orders <- list(letters[1:5], c("d", "e", "b", "c", "a"))
  data <- camped(orders, c(30, 20), 1.2)
  items <- subset(tidy(compared(data)), group == "B")
  means <- tapply(data$position, data[c("item", "group")], mean)
  shifts <- (means[, "B"] - means[, "A"])[as.character(items$item)]
  expect_equal(items$shift, unname(shifts))
})

test_that("opposite orders differ in order, and not in ability", {
  skip_if_quick()
  withr::local_seed(1)
  for (sizes in list(c(30, 15), c(20, 20))) {
    p <- replicate(12, {
      compared(camped(list(letters[1:6], letters[6:1]), sizes))$p.value
    })
    expect_true(all(p[1, ] <= 0.01))
    expect_lte(sum(p[2, ] <= 0.05), 2)
  }
  data <- camped(list(letters[1:6], letters[6:1]), c(30, 15))
  expect_lte(compared(data, camps = 2)$p.value[[1]], 0.01)
})

test_that("a small group is not flattered by its own order", {
  skip_if_quick()
  withr::local_seed(1)
  found <- replicate(25, {
    data <- camped(list(usual, usual), c(5, 40), 0.5)
    tidy(compared(data), "groups")$accuracy
  })
  right <- 1 - mallows_mean_distance(8, 0.5) / 28
  expect_lt(max(abs(rowMeans(found) - right)), 0.025)
})

test_that("guessers among real people change agreement, and not the order", {
  skip_if_quick()
  withr::local_seed(1)
  data <- read.csv(real_data("rankings", "sushi.csv.gz"))
  data <- data[data$participant <= 1200, ]
  data$group <- data$participant %% 2 == 0
  guess <- data$participant %% 4 == 0
  data$position[guess] <- replicate(300, sample(10))
  p <- compared(data)$p.value
  expect_gt(p[[1]], 0.05)
  expect_lt(p[[2]], 1e-6)
})

# Each person's share of pairs in the true order.
slow_accuracy <- function(data, by) {
  tapply(seq_len(nrow(data)), by, function(rows) {
    (cor(data$position[rows], data$truth[rows], method = "kendall") + 1) / 2
  })
}

test_that("against a truth, the test is Welch's, or the paired t test", {
  withr::local_seed(1)
  data <- camped(list(usual, usual), c(20, 20), c(0.4, 0.7))
  scores <- matrix(slow_accuracy(data, data$participant), 20)
  against_truth <- function(data, ...) {
    fit <- quick_fit(data, ..., draws = 10)
    compare_groups(fit, group, 9, truth = usual)
  }
  found <- against_truth(data)
  welch <- t.test(scores[, 1], scores[, 2])
  expect_equal(found$statistic[[2]], unname(welch$statistic^2))
  expect_equal(found$den.df[[2]], 38)
  groups <- tidy(found, "groups")
  expect_equal(groups$accuracy, colMeans(scores))
  expect_equal(groups$conf.high[[1]], t.test(scores[, 1])$conf.int[[2]])
  data$participant <- (data$participant - 1) %% 20
  found <- against_truth(data, task = group)
  paired <- t.test(scores[, 1], scores[, 2], paired = TRUE)
  expect_equal(found$p.value[[2]], paired$p.value)
  expect_match(report_text(found)[["results"]], "Accuracy .* t\\(19\\)")
})

test_that("each of two factors is tested with the other allowed for", {
  withr::local_seed(1)
  data <- camped(list(usual, moved), c(60, 60), c(0.5, 1.2))
  data$linked <- (runif(120) < rep(c(0.2, 0.8), each = 60))[data$participant]
  fit <- quick_fit(data, draws = 10)
  expect_true(all(compare_groups(fit, linked, 199)$p.value < 0.05))
  both <- compare_groups(fit, c(group, linked), 199)
  expect_identical(unique(both$factor), c("group", "linked", "group:linked"))
  expect_identical(both$p.value < 0.02, rep(c(TRUE, FALSE), c(2, 4)))
  expect_match(report_text(both)[["results"]], "interaction of group and")
  expect_identical(nrow(ggplot2::layer_data(autoplot(both))), 32L)
  expect_identical(nrow(ggplot2::layer_data(autoplot(both, "groups"))), 8L)
  fit$data$copy <- fit$data$group
  expect_error(compare_groups(fit, c(group, copy)), "says nothing")
})

test_that("lists that differ by chance are no effect of their condition", {
  skip_if_quick()
  withr::local_seed(1)
  data <- do.call(rbind, lapply(1:12, function(task) {
    cbind(mallows_simulate(usual, 20, exp(rnorm(1, -0.5, 0.6))), task = task)
  }))
  fit <- quick_fit(data, task = task, chains = 1, draws = 10)
  p <- replicate(30, {
    fit$data$sham <- sample(rep(1:2, 6))[fit$data$task]
    compare_groups(fit, sham, 1, truth = usual)$p.value[[2]]
  })
  expect_lte(sum(p < 0.05), 4)
})

test_that("a condition between lists is found where its lists are easier", {
  withr::local_seed(1)
  data <- do.call(rbind, lapply(1:6, function(task) {
    easy <- task > 3
    cbind(mallows_simulate(usual, 20, 0.3 + easy), task = task, easy = easy)
  }))
  fit <- quick_fit(data, task = task, chains = 1, draws = 10)
  found <- compare_groups(fit, easy, 19, truth = usual)
  expect_lt(found$p.value[[2]], 0.01)
  expect_match(report_text(found)[["methods"]], "and between tasks")
})

test_that("Gasser and Davachi's predictable lists are recalled better", {
  skip_if_quick()
  skip_if_quick()
  data <- read.csv(real_data("rankings", "memory_gasser.csv.gz"))
  truth <- read.csv(real_data("rankings", "memory_gasser_truth.csv.gz"))
  fit <- quietly(quick_fit(
    data[data$experiment == 1, ], task = task, unranked = "unknown",
    repeats = "first", chains = 1, draws = 4, shared_error = 0
  ))
  found <- compare_groups(fit, condition, truth = truth)
  expect_lt(found$p.value[[2]], 0.005)
  expect_lt(diff(tidy(found, "groups")$accuracy), -0.03)
  expect_match(report_text(found)[["methods"]], "and between tasks")
})

test_that("preferences are written up as agreement", {
  withr::local_seed(1)
  found <- compared(camped(list(usual, moved), c(10, 10)))
  text <- c(report_text(found), autoplot(found, "groups")$labels$x)
  expect_no_match(text, "accura|truth|true|abilit", ignore.case = TRUE)
})

test_that("a group too small for an order of its own is left out, and said", {
  withr::local_seed(1)
  data <- camped(list(usual, usual, usual), c(10, 10, 2))
  expect_message(found <- compared(data), "2 orderings in groups of under")
  expect_identical(tidy(found, "groups")$n, c(10L, 10L))
})

test_that("noise over unevenly spaced items is no difference in order", {
  skip_if_quick()
  withr::local_seed(1)
  p <- replicate(25, compared(spaced_crowds(c(100, 100), c(1, 3)))$p.value)
  expect_lte(sum(p[1, ] <= 0.05), 3)
})

test_that("longer lists are cut to match those of the other group", {
  withr::local_seed(1)
  data <- spaced_crowds(c(40, 40), c(2, 2))
  short <- data[data$position <= 3 | data$group == "B", ]
  expect_message(found <- compared(short, unranked = "last"), "cut to match")
  both <- compared(data[data$position <= 3, ], unranked = "last")
  expect_equal(found$statistic, both$statistic)
  expect_match(report_text(found)[["methods"]], "lists were cut")
})

test_that("an item's interval counts people, however many lists they gave", {
  withr::local_seed(1)
  data <- camped(list(usual, usual), c(15, 15), 0.5)
  copies <- merge(data, data.frame(task = 1:4, late = 1:4 > 2))
  fit <- quick_fit(copies, task = task, draws = 4)
  found <- compare_groups(fit, c(group, late), 9)
  items <- subset(tidy(found), factor == "group" & group == "A" & item == "c")
  own <- data$position[data$group == "A" & data$item == "c"]
  expect_equal(c(items$conf.low, items$conf.high), c(t.test(own)$conf.int))
  expect_match(report_text(found)[["methods"]], "For late, the comparison was")
})
