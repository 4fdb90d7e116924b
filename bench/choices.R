# Are the scores of pairs_fit() and best_worst_fit() good, and their intervals
# true? JUDGR_REAL_DATA=<folder> Rscript bench/choices.R [pattern] [share]
source("bench/timing.R")
library(judgr)

read_choices <- function(name) {
  path <- file.path(Sys.getenv("JUDGR_REAL_DATA"), "choices", name)
  read_judgments(paste0(path, ".csv.gz"))
}
fit_pairs <- function(data, ...) {
  pairs_fit(data, trial = !!(if (isTRUE(all(data$order_known))) "trial"), ...)
}

# Bradley-Terry scores with a ridge, and with a tie as half a win.
ridge_scores <- function(data, items, ridge) {
  left <- match(data$left, items)
  right <- match(data$right, items)
  won <- (data$chosen == data$left) + (data$chosen == "tie") / 2
  ends <- factor(c(left, right), seq_along(items))
  stats::optim(0 * seq_along(items), function(x) {
    lead <- x[left] - x[right]
    ridge * sum(x^2) / 2 - sum(won * lead - log1p(exp(lead)))
  }, function(x) {
    off <- stats::plogis(x[left] - x[right]) - won
    ridge * x + tapply(c(off, -off), ends, sum, default = 0)
  }, method = "L-BFGS-B", control = list(maxit = 500))$par
}
ridges <- 2^(-5:3)

for (name in c(
  "clark", "davies", "lightfield", "lotteries", "readinglevel", "cems"
)) {
  data <- suppressMessages(read_choices(paste0("pairs_", name)))
  data <- data[!is.na(data$chosen), ]
  items <- unique(c(data$left, data$right))
  # The ridge is the best on the held-out pairs themselves, which flatters it.
  held <- average(paste("Predicted, held out:", name), 1, function() {
    fold <- sample(seq_len(nrow(data)) %% 5)
    losses <- rowMeans(sapply(0:4, function(k) {
      test <- data[fold == k & data$chosen != "tie", ]
      loss <- \(p) -mean(log(ifelse(test$chosen == test$left, p, 1 - p)))
      fit <- fit_pairs(data[fold != k, ])
      left <- predict(fit, test)
      tie <- if (any(data$chosen == "tie")) predict(fit, test, answer = "tie")
      c(loss(left / (1 - if (is.null(tie)) 0 else tie)), sapply(ridges, \(r) {
        x <- stats::setNames(ridge_scores(data[fold != k, ], items, r), items)
        loss(stats::plogis(x[paste(test$left)] - x[paste(test$right)]))
      }))
    }))
    c(
      judgr = losses[[1]], ridge = min(losses[-1]),
      less = 1 - losses[[1]] / min(losses[-1]),
      best = ridges[[which.min(losses[-1])]]
    )
  })
  # Each half is fitted afresh. The peer keeps that ridge.
  times <- if (name %in% c("davies", "cems")) 30 else 8
  average(paste("Predicted, by halves:", name), times, function() {
    people <- factor(data$participant)
    halves <- split(data, sample(seq_len(nlevels(people)) %% 2)[people])
    scores <- lapply(halves, function(half) {
      found <- item_scores(fit_pairs(half))
      found[match(items, found$item), ]
    })
    both <- !is.na(scores[[1]]$score + scores[[2]]$score)
    gap <- scores[[1]]$score - scores[[2]]$score
    c(
      judgr = stats::cor(scores[[1]]$score[both], scores[[2]]$score[both]),
      ridge = stats::cor(
        sapply(halves, ridge_scores, items, held[["best"]])[both, ]
      )[[2]],
      agree = mean((gap^2 < 3.84 * (scores[[1]]$se^2 + scores[[2]]$se^2))[both])
    )
  })
  average(paste("Reliability:", name), 1, function() {
    found <- reliability(fit_pairs(data))
    stats::setNames(found$estimate, found$measure)
  })
  average(paste("Sham sides and order:", name), 20, function() {
    people <- unique(data$participant)
    data <- data[data$participant %in% sample(people, length(people) / 3 + 6), ]
    swap <- stats::runif(nrow(data)) < 0.5
    data[swap, c("left", "right")] <- data[swap, c("right", "left")]
    data$trial <- sample(nrow(data))
    kept <- glance(pairs_fit(data, trial = "trial"))$allow_for
    c(side = grepl("side", kept), carryover = grepl("carryover", kept))
  })
}

words <- read_choices("best_worst_hollis")
for (share in c(1, 1 / 4)) {
  average(paste("Best-worst, with a share of the trials of", share), 1, \() {
    trial <- as.integer(factor(paste(words$participant, words$trial)))
    kept <- words[(stats::runif(max(trial)) < share)[trial], ]
    unlist(reliability(best_worst_fit(kept), times = 6)[1, -1])
  })
}

designs <- list(
  "alike judges" = list(),
  "judges who differ" = list(sd_discrimination = 0.4),
  "a fifth guess" = list(
    # The judges are a sample, so the number who guess varies.
    guessers = quote(stats::rbinom(1, 20, 0.2) / 20), sd_discrimination = 0.2
  ),
  "taste, ties and sides" = list(taste = 0.4, tie = 0.3, sd_side = 0.3),
  "five items" = list(items = 5, taste = 0.5, sd_discrimination = 0.4),
  sparse = list(items = 200, sd_discrimination = 0.4),
  "items that hardly differ" = list(sd_items = 0.2),
  "best-worst" = list(shown = 4, trials = 12, sd_discrimination = 0.4),
  "best-worst of six" = list(shown = 6, trials = 10, taste = 0.3),
  "2,000 items" = list(2000, 200, 80, sd_discrimination = 0.4)
)
for (name in names(designs)) {
  average(paste("Coverage:", name), if (name == "2,000 items") 4 else 200, \() {
    design <- lapply(designs[[name]], eval)
    data <- do.call(choices_simulate, design)
    fit <- (if (is.null(data[["best"]])) pairs_fit else best_worst_fit)(data)
    found <- stats::na.omit(item_scores(fit))
    # The unit is the mean judge's, guessers and all.
    guessing <- 0.2 * !is.null(design[["guessers"]])
    truth <- attr(data, "truth")[found$item] * (1 - guessing)
    truth <- truth - stats::ave(truth, paste(found[["set"]], 0 * truth))
    named <- raters(fit)$guessed
    guessed <- seq_along(named) <= round(20 * sum(design[["guessers"]]))
    c(
      covered = mean(found$lower < truth & truth < found$upper),
      guessers_named = sum(named[guessed]) / 4, others = mean(named[!guessed])
    )
  })
}

average("Coverage: a chain of 20 neighbours", 200, function() {
  truth <- cumsum(stats::runif(20, 0, 0.8))
  data <- expand.grid(left = 1:19, participant = 1:30)
  data$right <- data$left + 1L
  data$chosen <- data$left + (stats::rnorm(570) < diff(truth))
  found <- item_scores(pairs_fit(data))
  truth <- truth[found$item] - mean(truth)
  c(covered = mean(found$lower < truth & truth < found$upper))
})

for (band in list(c(40, 5, 5), c(12, 3, 20), c(100, 5, 1))) {
  name <- paste("Coverage: a band of items, width, judges:", toString(band))
  average(name, 60, function() {
    truth <- cumsum(stats::runif(band[[1]], 0, 0.3))
    data <- expand.grid(
      left = seq_along(truth), step = seq_len(band[[2]]),
      participant = seq_len(band[[3]])
    )
    data$right <- data$left + data$step
    data <- data[data$right <= band[[1]], ]
    lead <- truth[data$left] - truth[data$right] + stats::rnorm(nrow(data))
    data$chosen <- ifelse(lead > 0, data$left, data$right)
    found <- item_scores(pairs_fit(data))
    truth <- truth[found$item] - mean(truth)
    c(covered = mean(found$lower < truth & truth < found$upper))
  })
}

# In each round, items meet their neighbours by the wins so far.
average("Adaptive pairs, and judges who guess", 40, function() {
  wins <- double(100)
  rounds <- lapply(1:12, function(round) {
    pairs <- matrix(order(wins, stats::runif(100)), 2)
    chosen <- pairs[cbind(sample(2, 50, TRUE), 1:50)]
    wins[chosen] <<- wins[chosen] + 1
    data.frame(
      participant = sample(20, 50, TRUE), left = pairs[1, ], right = pairs[2, ],
      chosen
    )
  })
  found <- reliability(pairs_fit(do.call(rbind, rounds)), times = 10)
  c(
    stats::setNames(found$estimate, found$measure),
    over_0.2 = found$estimate[[1]] > 0.2
  )
})
