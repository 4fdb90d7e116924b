pairs <- chosen_at(1, 12, 15, 30)
fit <- pairs_fit(pairs)
in_items <- function(fit) {
  scores <- item_scores(fit)
  scores[order(scores$item), ]
}

test_that("the posterior is that of a long sampler run", {
  for (shown in c(2, 4)) {
    data <- chosen_at(2, 6, 1, 80 / shown, shown)
    if (shown == 2) {
      found <- pairs_fit(data)
      items <- cbind(data$chosen, data$left + data$right - data$chosen)
    } else {
      found <- best_worst_fit(data)
      sorted <- order(data$trial, data$worst - data$best)
      items <- matrix(data$item[sorted], ncol = 4, byrow = TRUE)
    }
    set.seed(1)
    draws <- sample_scores(items, found$parameters[["stimulus"]], 8000)
    expect_lt(max(abs(in_items(found)$score - colMeans(draws))), 0.06)
    expect_equal(found$variance, apply(draws, 2, stats::var), tolerance = 0.1)
    ahead <- outer(1:6, 1:6, Vectorize(\(i, j) mean(draws[, i] > draws[, j])))
    expect_lt(max(abs(precedence(found, 1:6) - ahead)), 0.05)
  }
})

test_that("on dense data, scores and errors are those of a probit regression", {
  data <- chosen_at(3, 10, 10, 300)
  x <- outer(data$left, 1:10, `==`) - outer(data$right, 1:10, `==`)
  codes <- stats::contr.sum(10)
  peer <- stats::glm(
    data$chosen == data$left ~ 0 + I(x %*% codes), stats::binomial("probit")
  )
  found <- in_items(pairs_fit(data, allow_for = "none"))
  expect_equal(found$score, c(codes %*% coef(peer)), tolerance = 0.02)
  expect_equal(
    found$se, unname(sqrt(diag(codes %*% vcov(peer) %*% t(codes)))),
    tolerance = 0.03
  )
  expect_equal(found$n, colSums(x != 0))
  expect_equal(found$baseline, tabulate(data$chosen) / found$n)
})

test_that("the loose solver gives the exact one's scores, where pairs recur", {
  once <- chosen_at(4, 80, 1, 200)
  data <- once[rep(1:200, 6), ]
  data$participant <- rep(1:6, each = 200)
  truth <- attr(once, "truth")
  set.seed(1)
  ahead <- truth[data$left] - truth[data$right] > stats::rnorm(1200)
  data$chosen <- ifelse(ahead, data$left, data$right)
  fits <- lapply(c(FALSE, TRUE), function(loose) {
    withr::with_options(list(judgr.loose = loose), pairs_fit(data))
  })
  expect_equal(fits[[2]]$score, fits[[1]]$score, tolerance = 0.03)
  expect_equal(fits[[2]]$se, fits[[1]]$se, tolerance = 0.12)
})

test_that("rows, sides, labels and the form of the answer change nothing", {
  same <- function(data, ...) {
    found <- in_items(pairs_fit(data, ...))
    expect_equal(found$score, in_items(fit)$score, tolerance = 1e-3)
  }
  same(pairs[rev(seq_len(nrow(pairs))), ])
  same(pairs, right, left)
  same(transform(pairs, chosen = ifelse(chosen == left, "Left", "right")))
  same(transform(pairs, loser = left + right - chosen), chosen, loser, chosen)
  named <- pairs
  named[3:5] <- lapply(pairs[3:5], function(x) factor(letters[x], letters))
  same(named)
  expect_s3_class(item_scores(pairs_fit(named))$item, "factor")
  sets <- chosen_at(1, 8, 6, 8, 4)
  by_name <- transform(sets, best = rep(item[best == 1], each = 4))
  expect_equal(best_worst_fit(by_name)$score, best_worst_fit(sets)$score)
})

test_that("an item that always wins has a finite score, and the highest", {
  data <- transform(pairs, chosen = ifelse(left == 3 | right == 3, 3, chosen))
  top <- item_scores(pairs_fit(data))[1, ]
  expect_identical(top$item, 3L)
  expect_lt(top$upper, 6)
  perfect <- pairs_fit(transform(pairs, chosen = pmax(left, right)))
  expect_identical(item_scores(perfect)$item, 12:1)
  expect_true("no_error" %in% doubts(perfect)$kind)
})

test_that("sets that never met have a scale each", {
  other <- chosen_at(5, 5, 15, 10)
  other[3:5] <- other[3:5] + 100L
  both <- pairs_fit(rbind(pairs, other))
  scores <- item_scores(both)
  expect_equal(c(tapply(scores$score, scores$set, mean)), c(`1` = 0, `2` = 0))
  expect_identical(scores$position, c(1:12, 1:5))
  expect_match(printed(both), "2 sets that were never")
  expect_true(is.na(precedence(both)["1", "101"]))
  expect_warning(
    predict(both, data.frame(left = 1, right = 101)),
    class = "judgr_warning_unlinked"
  )
})

test_that("each term is found where it is, and not where it is not", {
  truth <- c(
    sd_discrimination = 0.5, taste = 0.4, side = 0.3, sd_side = 0.3,
    carryover = -0.2, tie = 0.3
  )
  data <- rlang::inject(chosen_at(1, 12, 120, 80, !!!truth))
  found <- tidy(pairs_fit(data, trial = trial), "terms")
  found <- found$estimate[match(names(truth), found$term)]
  expect_lt(max(abs(found - truth)), 0.08)
  plain <- pairs_fit(chosen_at(1, 12, 60, 80), trial = trial)
  expect_identical(glance(plain)$allow_for, "none")
  leaning <- pairs_fit(chosen_at(1, 12, 60, 80, sd_side = 0.6), trial = trial)
  expect_identical(glance(leaning)$allow_for, "side")
})

test_that("a list with the better items on the left shows no side bias", {
  data <- chosen_at(1, 8, 20, 20, sd_items = 0.3)
  truth <- attr(data, "truth")
  swap <- truth[data$left] < truth[data$right]
  data[swap, c("left", "right")] <- data[swap, c("right", "left")]
  expect_false("side" %in% pairs_fit(data)$terms)
})

test_that("a chain of neighbours is neither flattened nor a side bias", {
  skip_if_quick()
  set.seed(1)
  truth <- 1:20 / 2 - 5.25
  found <- do.call(rbind, lapply(rep(c(0, 0.5), 8), function(flip) {
    data <- expand.grid(left = 1:19, participant = 1:40)
    data$right <- data$left + 1L
    data$chosen <- data$left + (stats::rnorm(760) < 0.5)
    swap <- stats::runif(760) < flip
    data[swap, c("left", "right")] <- data[swap, c("right", "left")]
    in_items(pairs_fit(data))
  }))
  expect_equal(found$score, rep(truth, 16), tolerance = 0.2)
  expect_gt(mean(found$lower < truth & truth < found$upper), 0.85)
})

test_that("a band of neighbours keeps its order and its length", {
  set.seed(1)
  for (judges in c(1, 5)) {
    data <- expand.grid(left = 1:60, step = 1:5, participant = seq_len(judges))
    data$right <- data$left + data$step
    data <- data[data$right <= 60, ]
    lost <- stats::rnorm(nrow(data)) < 0.15 * data$step
    data$chosen <- ifelse(lost, data$right, data$left)
    found <- in_items(pairs_fit(data))
    truth <- 0.15 * (1:60 - 30.5)
    expect_equal(found$score, truth, tolerance = 0.5 / sqrt(judges))
  }
})

test_that("a few random pairs are no chain, and a knockout shows no skill", {
  sparse <- quietly(pairs_fit(chosen_at(1, 400, 10, 55)))
  expect_lt(sparse$parameters[["stimulus"]], 3)
  knockout <- data.frame(left = 2:32, right = 2:32 %/% 2)
  expect_warning(
    pairs_fit(knockout, chosen = right, participant = NULL),
    class = "judgr_warning_no_signal"
  )
})

test_that("adaptive pairs do not make guesses reliable", {
  set.seed(1)
  wins <- double(200)
  data <- do.call(rbind, lapply(1:12, function(round) {
    met <- matrix(order(wins, stats::runif(200)), 2)
    chosen <- met[cbind(sample(2, 100, TRUE), 1:100)]
    wins[chosen] <<- wins[chosen] + 1
    data.frame(participant = sample(20, 100, TRUE), t(met), chosen)
  }))
  expect_warning(found <- pairs_fit(data, X1, X2), "mostly chance")
  expect_lt(max(reliability(found, times = 5)$estimate[-2]), 0.2)
})

test_that("sorted rows show no carry-over, and doubled ones are refused", {
  sorted <- pairs[order(pairs$participant, pairs$chosen == pairs$left), ]
  sorted$trial <- seq_len(nrow(sorted))
  expect_false("carryover" %in% pairs_fit(sorted, trial = trial)$terms)
  expect_error(
    pairs_fit(rbind(pairs, pairs)), class = "judgr_error_duplicate_trial"
  )
})

test_that("a unanimous vote grows surer with its size", {
  lower <- vapply(c(12, 30, 40, 100), function(n) {
    votes <- data.frame(participant = 1:n, left = "a", right = "b")
    found <- pairs_fit(transform(votes, chosen = "a"))
    expect_identical(doubts(found)$kind, "no_error")
    item_scores(found)$lower[[1]]
  }, double(1))
  expect_true(all(diff(c(0, lower)) > 0))
})

test_that("judges who choose in reverse are named", {
  data <- chosen_at(1, 10, 12, 60)
  turned <- data$participant == 2
  data$chosen[turned] <- with(data, left + right - chosen)[turned]
  found <- doubts(pairs_fit(data))
  expect_identical(found$participants[found$kind == "reversed"], list("2"))
})

test_that("intervals cover the truth, with judges who differ", {
  skip_if_quick()
  covered <- vapply(1:30, function(seed) {
    data <- chosen_at(seed, sd_discrimination = 0.4)
    found <- item_scores(pairs_fit(data))
    truth <- attr(data, "truth")[found$item]
    mean(found$lower < truth - mean(truth) & truth - mean(truth) < found$upper)
  }, double(1))
  expect_equal(mean(covered), 0.95, tolerance = 0.03)
})

test_that("guessers are named, and people with a taste of their own are not", {
  guessing <- pairs_fit(chosen_at(1, 20, 20, 80, guessers = 0.15))
  expect_identical(which(raters(guessing)$guessed), 1:3)
  expect_identical(doubts(guessing)$participants[[1]], c("1", "2", "3"))
  data <- chosen_at(1, 10, 20, 120, taste = 0.3)
  own <- data$participant == 1
  liking <- stats::resid(stats::lm(sin(1:10 * 2) ~ attr(data, "truth")))
  data$chosen[own] <- with(data[own, ], {
    ifelse(liking[left] > liking[right], left, right)
  })
  expect_false(any(raters(pairs_fit(data))$guessed))
})

test_that("chance is not taken for a scale", {
  expect_warning(
    chance <- pairs_fit(chosen_at(1, 300, 60, 60, sd_items = 0)),
    class = "judgr_warning_no_signal"
  )
  expect_lt(reliability(chance, times = 5)$estimate[[1]], 0.2)
  expect_true(all(item_scores(chance)$lower < 0, item_scores(chance)$upper > 0))
})

test_that("reliability is the squared correlation with the truth", {
  data <- chosen_at(1, 300, 60, 60)
  large <- pairs_fit(data)
  truth <- stats::cor(large$score, attr(data, "truth")[large$choices$items])^2
  found <- reliability(large, times = 4)
  expect_equal(found$estimate[2:3], c(truth, truth), tolerance = 0.04)
  plan <- norms_plan(large, found$estimate[[2]], times = 4)
  expect_equal(c(plan$per_item, plan$trials), c(24, 3600), tolerance = 0.001)
  alone <- pairs_fit(pairs, participant = NULL)
  expect_identical(is.na(reliability(alone)$estimate), c(TRUE, TRUE, FALSE))
  expect_error(norms_plan(alone), class = "judgr_error_unshared")
})

test_that("predictions are calibrated, and use what a judge has shown", {
  data <- chosen_at(1, 10, 40, 150, taste = 0.6, tie = 0.2, guessers = 0.1)
  new <- data[data$trial > 50, ]
  trained <- pairs_fit(data[data$trial <= 50, ])
  left <- predict(trained, new)
  bins <- cut(left, 0:5 / 5)
  expect_lt(max(abs(tapply((new$chosen == new$left) - left, bins, mean))), 0.05)
  tie <- predict(trained, new, answer = "tie")
  expect_equal(mean(tie), mean(new$chosen == "tie"), tolerance = 0.15)
  error <- function(p) mean(((new$chosen == new$left) - p)^2)
  expect_lt(error(left), 0.85 * error(predict(trained, new[3:4])))
  without <- predict(pairs_fit(pairs[-7, ], allow_for = "none"), pairs[7, ])
  expect_equal(augment(fit)$.fitted[[7]], without, tolerance = 0.02)
})

test_that("the chances of being best are those of simulated trials", {
  sets <- best_worst_fit(chosen_at(1, 6, 20, 30, 4))
  set.seed(1)
  seen <- matrix(stats::rnorm(4e5, sets$score[1:4], sqrt(0.5)), 4)
  new <- data.frame(trial = 1, item = 1:4)
  for (sign in c(best = 1, worst = -1)) {
    found <- predict(sets, new, answer = if (sign > 0) "best" else "worst")
    expect_lt(max(abs(found - tabulate(max.col(sign * t(seen))) / 1e5)), 0.01)
  }
  only_best <- best_worst_fit(sets$data, worst = NULL)
  expect_equal(only_best$score, sets$score, tolerance = 0.25)
  again <- best_worst_fit(simulate(sets, seed = 1)[[1]])
  expect_equal(again$score, sets$score, tolerance = 0.25)
})

test_that("unanswered trials are left out, and unseen items have no score", {
  data <- rbind(pairs, list(1L, 98L, 1L, 50L, NA), list(1L, 99L, 2L, 2L, 2L))
  expect_message(more <- pairs_fit(data), "with itself")
  expect_identical(nobs(more), nobs(fit))
  expect_equal(more$score, c(fit$score, NA), tolerance = 1e-3)
  expect_identical(doubts(more)$items[[1]], "50")
})

test_that("best-worst trials cannot be simulated with what only pairs have", {
  expect_error(
    choices_simulate(shown = 4, tie = 0.3), "`tie`",
    class = "judgr_error_argument"
  )
})

test_that("bad choices are refused by row", {
  sets <- chosen_at(1, 8, 6, 8, 4)
  expect_snapshot(error = TRUE, {
    pairs_fit(transform(pairs, chosen = 1 + (chosen == left)))
    pairs_fit(pairs, allow_for = "carryover")
    pairs_fit(pairs[1, ])
    best_worst_fit(transform(sets, trial = trial %% 2, item = seq_along(item)))
    best_worst_fit(transform(sets, worst = best))
    best_worst_fit(transform(sets, best = best + 20))
    item_scores(pairs)
  })
})

test_that("print, prose and plots show the fit's numbers", {
  top <- item_scores(fit)[1, ]
  shown <- sprintf("%.2f, 95%% CI \\[%.2f", top$score, top$lower)
  expect_match(gsub("\\s+", " ", printed(fit)), shown)
  report <- report_text(fit)
  expect_match(report[["results"]], shown)
  expect_match(report[["results"]], format_unit(reliability(fit)$estimate[[1]]))
  expect_match(report[["references"]], "Thurstone")
  expect_match(printed(summary(fit)), "split_half")
  expect_equal(rev(ggplot2::layer_data(autoplot(fit), 3)$x), tidy(fit)$estimate)
  judges <- pairs_fit(pairs, allow_for = "discrimination")
  expect_equal(
    ggplot2::layer_data(autoplot(judges, "raters"), 3)$x,
    sort(raters(judges)$discrimination)
  )
})

test_that("real studies give their published reliabilities", {
  skip_if_quick()
  read <- function(name) read.csv(real_data("choices", paste0(name, ".csv.gz")))
  clark <- reliability(quiet_input(pairs_fit(read("pairs_clark"))), times = 10)
  expect_lt(max(abs(clark$estimate[-2] - c(0.958, 0.980))), 0.01)
  scenes <- read("pairs_lightfield")
  found <- quiet_input(pairs_fit(scenes, allow_for = "none"))
  expect_identical(glance(found)$n_sets, 14L)
  set.seed(1)
  people <- factor(scenes$participant)
  half <- scenes[sample(seq_len(nlevels(people)) %% 2)[people] == 0, ]
  half <- quiet_input(pairs_fit(half))
  whole <- found$score[match(half$choices$items, found$choices$items)]
  expect_gt(stats::cor(half$score, whole), 0.97)
})
