# Orderings as a matrix of positions, with a row per person and a column per
# item, and literal versions of what is worked out from them.

long_positions <- function(positions, items = letters) {
  data <- data.frame(
    participant = c(row(positions)), item = items[c(col(positions))],
    position = c(positions)
  )
  data[sample(nrow(data)), ]
}

coded_positions <- function(positions, unranked) {
  roles <- as.list(rlang::set_names(c("item", "position", "participant")))
  study <- read_rankings(long_positions(positions), NULL, roles, unranked)
  study$tasks[[1]]$witnesses
}

read_snacks <- function() {
  read_preflib(system.file("extdata", "snacks.toi", package = "judgr"))
}

# Complete orderings, top-k lists, subsets and ties. The first is complete.
messy_positions <- function(people, n) {
  t(vapply(seq_len(people), function(person) {
    x <- sample(n)
    switch(if (person == 1) 1 else sample(4, 1),
      x,
      replace(x, x > sample(n, 1), NA),
      replace(x, sample(n, sample(n - 1, 1)), NA),
      ceiling(x / 2)
    )
  }, numeric(n)))
}

with_meaning <- function(positions, unranked) {
  if (unranked == "last") positions[is.na(positions)] <- ncol(positions) + 1
  positions
}

# How many people put the row's item before the column's.
slow_votes <- function(positions, count = rep(1, nrow(positions))) {
  Reduce(`+`, lapply(seq_len(nrow(positions)), function(person) {
    before <- outer(positions[person, ], positions[person, ], "<")
    count[[person]] * (before & !is.na(before))
  }))
}

# The votes that each row of `orders` goes against.
slow_costs <- function(votes, orders) {
  cost <- 0
  for (a in seq_len(nrow(votes))) {
    for (b in seq_len(nrow(votes))) {
      cost <- cost + votes[a, b] * (orders[, a] > orders[, b])
    }
  }
  cost
}

# The least cost of any order, by a recursion over all the subsets of items.
subset_cost <- function(votes) {
  bits <- 2^(seq_len(nrow(votes)) - 1)
  sets <- seq_len(2^nrow(votes)) - 1
  member <- outer(sets, bits, bitwAnd) > 0
  against <- member %*% votes
  best <- c(0, rep(Inf, length(sets) - 1))
  for (rows in split(sets + 1, rowSums(member))[-1]) {
    for (a in seq_along(bits)) {
      own <- rows[member[rows, a]]
      best[own] <- pmin(best[own], best[own - bits[[a]]] + against[own, a])
    }
  }
  best[[length(sets)]]
}

by_item <- function(result, column = "position", items = NULL) {
  result[[column]][match(items %||% sort(result$item), result$item)]
}

quietly_aggregate <- function(...) {
  suppressMessages(aggregate_rankings(...), "judgr_message_ties")
}

events_of <- function(task, data = sim_events) {
  data[data$task %in% task, ]
}

# The score of some tasks of two kinds, each done by 8 of 12 people.
many_scores <- function(tasks, kinds = c("easy", "hard")) {
  data <- do.call(rbind, lapply(seq_len(tasks), function(task) {
    data <- mallows_simulate(letters[1:5], 8)
    data$participant <- sample(12)[data$participant]
    cbind(data, task = task, type = kinds[[task %% 2 + 1]])
  }))
  fit <- suppressWarnings(
    mallows_fit(data, task = "task", chains = 2, draws = 100, warmup = 50)
  )
  crowd_score(fit, "truth", kind = "type")
}
