# Are the probabilities about the truth true? Takes about five minutes:
# JUDGR_REAL_DATA=<folder> Rscript bench/truth-orderings.R [pattern] [share]
source("bench/timing.R")
library(judgr)

sets <- c(
  lee_short = "unknown", lee_long = "unknown", nba_deng = "last",
  knowledge_hosseini2024 = "unknown", cities = "unknown", sherlock = "unknown",
  potato = "unknown", memory_gasser = "unknown"
)
fit_task <- function(task, name) {
  data <- task$data[c("participant", "item", "position")]
  suppressWarnings(
    mallows_fit(data, unranked = sets[[name]], repeats = "first")
  )
}

# Sums over one task's items and pairs, for the consensus and for the truth.
score <- function(task, fit) {
  order <- consensus(fit)
  truth <- task$truth[order$item]
  lowest <- rank(truth, ties.method = "min")
  highest <- rank(truth, ties.method = "max")
  before <- outer(truth, truth, "<")
  one <- function(about, lower, upper) {
    p <- precedence(fit, about = about)[order$item, order$item][before]
    c(
      items = length(truth), covered = sum(lower <= highest & lowest <= upper),
      width = sum(upper - lower + 1) / length(truth), pairs = length(p),
      brier = sum((1 - p)^2), sure = sum(p > 0.95 | p < 0.05),
      wrong = sum(p < 0.05)
    )
  }
  rbind(
    consensus = one("consensus", order$lower, order$upper),
    truth = one("truth", order$truth_lower, order$truth_upper)
  )
}
in_percent <- function(x) {
  100 *
    cbind(
      covered = x[, "covered"] / x[, "items"],
      width = x[, "width"] / x[, "items"],
      sure_but_wrong = x[, "wrong"] / x[, "sure"],
      brier = x[, "brier"] / x[, "pairs"]
    )
}

average("Calibration by default, in percent", 1, function() {
  sums <- lapply(stats::setNames(nm = names(sets)), function(name) {
    Reduce(
      `+`,
      lapply(read_tasks(name), function(task) score(task, fit_task(task, name)))
    )
  })
  sums$pooled <- Reduce(`+`, sums)
  print(round(t(sapply(sums, function(x) {
    x <- in_percent(x)
    stats::setNames(c(x), outer(c("c", "t"), colnames(x), paste))
  })), 1))
  rowMeans(sapply(sums[names(sets)], function(x) in_percent(x)["truth", ]))
})

for (name in c(
  "lee_short",
  "lee_long",
  "knowledge_hosseini2024",
  "cities",
  "potato"
)) {
  average(paste("Swaps, calibrated on the other tasks:", name), 1, function() {
    data <- read_real("rankings", paste0(name, ".csv"))[1:4]
    truth <- read_real("rankings", paste0(name, "_truth.csv"))[1:3]
    fit <- function(data, ...) {
      mallows_fit(data, task = "task", unranked = "unknown", ...)
    }
    whole <- fit(data, shared_error = 0)
    tasks <- unique(data$task)
    folds <- split(tasks, seq_along(tasks) %% min(length(tasks), 4))
    rowSums(sapply(folds, function(out) {
      learnt <- shared_error(whole, truth[!truth$task %in% out, ])
      own <- fit(data[data$task %in% out, ], shared_error = learnt)
      c(
        shared_error = learnt$estimate / length(folds),
        expected = sum(glance(own)$truth_swaps),
        actual = sum(crowd_score(own, truth)$distance)
      )
    }))
  })
}

script <- letters[1:10]
recalled <- function(events, witnesses) {
  fit <- mallows_fit(
    mallows_simulate(events, witnesses, 1),
    prior = mallows_simulate(script, 16, 1.5)
  )
  row <- consensus(fit)[consensus(fit)$item == "b", ]
  place <- match("b", events)
  c(
    reported = "b" %in% tidy(fit, "conflicts")$item,
    any = nrow(tidy(fit, "conflicts")) > 0,
    consensus_covers = row$lower <= place && place <= row$upper,
    truth_covers = row$truth_lower <= place && place <= row$truth_upper
  )
}
for (witnesses in 1:2) {
  average(paste("Unusual event; witnesses:", witnesses), 200, function() {
    recalled(script[c(1, 3:9, 2, 10)], witnesses)
  })
  average(paste("Nothing unusual; witnesses:", witnesses), 200, function() {
    recalled(script, witnesses)
  })
}

average("Planning: swaps of 10 people in lee_short", 1, function() {
  rowMeans(sapply(read_tasks("lee_short"), function(task) {
    pilot <- fit_task(task, "lee_short")
    plan <- function(rho) {
      mallows_plan(
        pilot, participants = 10, shared_error = rho, times = 40
      )$swaps[[1]]
    }
    real <- crowd_curve(
      task$data[2:4], task$truth, k = 10, times = 40, methods = "mallows"
    )
    c(independent = plan(0), default = plan(0.15), real = real$distance)
  }))
})

# What each kind of task needs. A quarter of the memory lists will do.
for (name in names(sets)) {
  average(paste("Shared error:", name), 1, function() {
    data <- read_real("rankings", paste0(name, ".csv"))
    tasks <- unique(data$task)
    if (length(tasks) > 100) data <- data[data$task %in% sample(tasks, 96), ]
    fit <- mallows_fit(
      data, task = "task", unranked = sets[[name]], repeats = "first",
      shared_error = 0, chains = 2, draws = 500
    )
    truth <- read_real("rankings", paste0(name, "_truth.csv"))
    unlist(shared_error(fit, truth)[1:3])
  })
}
