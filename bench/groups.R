# Are the tests of compare_groups() true? Takes 25 minutes on two cores:
# JUDGR_REAL_DATA=<folder> Rscript bench/groups.R [pattern] [share]
source("bench/timing.R")
library(judgr)

# The tests do not use the fit's draws.
verdict <- function(data, ..., group = "group") {
  fit <- mallows_fit(
    data, ..., chains = 1, draws = 1, warmup = 0, thin = 1, shared_error = 0
  )
  found <- compare_groups(fit, tidyselect::all_of(group), 199)
  alarms <- (found$p.value <= 0.05) %in% TRUE
  stats::setNames(alarms, paste(found[["factor"]], found$term))
}

# Two groups, the second of which holds the `other` order.
crowd <- function(sizes, theta = 0.45, other = 1:10, lambda = NULL) {
  group <- rep(c("a", "b"), sizes)
  data <- mallows_simulate(
    seq_along(other), sum(sizes), rep(rep_len(theta, 2), sizes), lambda
  )
  data$group <- group[data$participant]
  data$item <- ifelse(data$group == "a", data$item, other[data$item])
  data$item <- sample(letters, length(other))[data$item]
  data
}

for (sizes in list(c(25, 25), c(15, 45), c(45, 15))) {
  who <- paste(sizes, collapse = " and ")
  average(paste("Ability alone, at five to one:", who), 1000, function() {
    verdict(crowd(sizes, c(0.2, 1)))
  })
}
average("Ability alone, on 6 items: 15 and 30", 1000, function() {
  verdict(crowd(c(15, 30), c(0.3, 1.5), 1:6))
})
average("Ability alone, at two to one: 45 and 15", 1000, function() {
  verdict(crowd(c(45, 15), c(0.4, 0.8)))
})
orders <- list(
  "one swap" = c(1:4, 6, 5, 7:10), "an item moved" = c(1, 3:6, 2, 7:10),
  reversed = 10:1
)
sizes <- list(c(25, 25), c(45, 15), c(25, 25))
for (k in 1:3) {
  who <- toString(c(paste(sizes[[k]], collapse = " and "), names(orders)[k]))
  average(paste("Order alone:", who), 1000, function() {
    verdict(crowd(sizes[[k]], c(0.6, 0.6, 0.4)[[k]], orders[[k]], lambda = 8))
  })
}
average("Order alone: 30 and 15, 6 items reversed", 1000, function() {
  verdict(crowd(c(30, 15), 1.5, 6:1))
})
average("Order alone: 50 and 10 poor people, reversed", 500, function() {
  verdict(crowd(c(50, 10), 0.2, 10:1))
})

# People who sort noisy values, of which six of eight are close together.
average("Ability alone, unevenly spaced items: 50 and 50", 500, function() {
  data <- crowd(c(50, 50), other = 1:8)
  value <- c(0, 3, 3.3, 3.6, 3.9, 4.2, 4.5, 8)[data$truth]
  seen <- stats::rnorm(800, value, ifelse(data$group == "a", 1, 3))
  data$position <- stats::ave(seen, data$participant, FUN = rank)
  verdict(data)
})

average("Null: 15 who place any 4, and 35 who place all 10", 500, function() {
  data <- crowd(c(15, 35), lambda = 8)
  shown <- stats::ave(stats::runif(500), data$participant, FUN = rank) <= 4
  verdict(data[shown | data$group == "b", ], unranked = "unknown")
})
average("Null: 30 top-3 lists, and 20 whole ones", 500, function() {
  data <- crowd(c(30, 20), lambda = 8)
  verdict(data[data$position <= 3 | data$group == "b", ], unranked = "last")
})
average("Two factors, of which the first changes both", 300, function() {
  data <- crowd(c(40, 40), c(0.4, 0.8), orders[[2]], lambda = 8)
  linked <- stats::runif(80) < rep(c(0.3, 0.7), each = 40)
  data$linked <- linked[data$participant]
  verdict(data, group = c("group", "linked"))
})

# A covariate `x`, which sets each person's `theta`, or whether they hold the
# `other` order.
covaried <- function(x, theta = 0.5, changed = FALSE, other = 10:1) {
  data <- mallows_simulate(1:10, length(x), rep_len(theta, length(x)))
  changed <- rep_len(changed, length(x))[data$participant]
  data$item <- sample(letters, 10)[ifelse(changed, other[data$item], data$item)]
  data$group <- x[data$participant]
  data
}
for (kind in c("normal", "skewed")) {
  draw <- list(normal = stats::rnorm, skewed = stats::rlnorm)[[kind]]
  title <- function(what) paste0("A ", kind, " covariate: ", what)
  average(title("ability alone, at five to one"), 1000, function() {
    x <- draw(100)
    verdict(covaried(x, 0.2 * 5^(rank(x) / 100)))
  })
  average(title("the top eighth move an item"), 1000, function() {
    x <- draw(100)
    verdict(covaried(x, changed = rank(x) > 88, other = orders[[2]]))
  })
  average(title("the top eighth are reversed"), 1000, function() {
    x <- draw(100)
    verdict(covaried(x, changed = rank(x) > 88))
  })
  average(title("the top four of 80 are reversed"), 500, function() {
    x <- draw(80)
    verdict(covaried(x, changed = rank(x) > 76))
  })
  average(title("the top eighth all but guess"), 500, function() {
    x <- draw(100)
    verdict(covaried(x, ifelse(rank(x) > 88, 0.05, 0.5)))
  })
  average(title("the top third are reversed, of 45"), 1000, function() {
    x <- draw(45)
    verdict(covaried(x, changed = rank(x) > 30))
  })
}

# People of a real set, of whom `n` are put in a group.
sham <- function(data, n, people) {
  people <- sample(unique(data$participant), people)
  data <- data[data$participant %in% people, ]
  data$group <- data$participant %in% people[seq_len(n)]
  data
}
sports <- read_real("rankings", "sports.csv")[2:4]
average("Real: sham groups of 20 and 80 in sports", 300, function() {
  verdict(sham(sports, 20, 100))
})
average("Real: a covariate in sports, birth years shuffled", 300, function() {
  data <- read_real("rankings", "sports.csv")
  person <- factor(data$participant)
  data$group <- sample(tapply(data$birth_year, person, min))[person]
  verdict(data[c(names(sports), "group")])
})
sushi <- read_real("rankings", "sushi.csv")
sushi$task <- NULL
average("Real: 60 and 140 in sushi, half of the 60 guessing", 300, function() {
  data <- sham(sushi, 60, 200)
  guess <- data$group & data$participant %% 2 == 0
  noise <- stats::ave(stats::runif(2000), data$participant, FUN = rank)
  data$position[guess] <- noise[guess]
  verdict(data)
})
average("Real: 100 top-3 lists in sushi, and 100 whole ones", 300, function() {
  data <- sham(sushi, 100, 200)
  verdict(data[data$position <= 3 | data$group, ], unranked = "last")
})
average("Real: 20 and 60 in sushi, the 20 reversed", 300, function() {
  data <- sham(sushi, 20, 80)
  data$position[data$group] <- 11 - data$position[data$group]
  verdict(data)
})
average("Real: a covariate in sushi, the top 12 of 100 reversed", 300, \() {
  data <- sham(sushi, 12, 100)
  data$position[data$group] <- 11 - data$position[data$group]
  value <- sort(stats::rnorm(100))[rank(
    tapply(data$group, data$participant, any), ties.method = "random"
  )]
  data$group <- value[factor(data$participant)]
  verdict(data)
})
lee <- read_real("rankings", "lee_short.csv")
average("Real: sham groups of 10 and 30 on 8 tasks", 200, function() {
  verdict(sham(lee, 10, 40), task = "task")
})
cities <- read_real("rankings", "cities.csv")
cities <- cities[cities$task == cities$task[[1]], -1]
average("Real: sham groups of 50 and 150 who place 6 of 36", 200, function() {
  verdict(sham(cities, 50, 200), unranked = "unknown")
})

gasser <- read_real("rankings", "memory_gasser.csv")
gasser_truth <- read_real("rankings", "memory_gasser_truth.csv")
fit_gasser <- function(experiment) {
  suppressMessages(suppressWarnings(mallows_fit(
    gasser[gasser$experiment == experiment, ], task = "task",
    unranked = "unknown", repeats = "first", chains = 1, draws = 1, thin = 1
  )))
}
fits <- lapply(1:3, fit_gasser)
average("Real: a sham condition dealt to Gasser's lists", 300, function() {
  fit <- sample(fits, 1)[[1]]
  fit$data$sham <- sample(2, 128, TRUE)[factor(fit$data$task)]
  compare_groups(fit, "sham", 9, gasser_truth)$p.value[[2]] < 0.05
})
# They report t(62) = 4.35 for the share of items in the right place.
average("Real: Gasser and Davachi's predictable lists", 1, function() {
  found <- compare_groups(fits[[1]], "condition", truth = gasser_truth)
  c(
    tidy(found, "groups")$accuracy, t = sqrt(found$statistic[[2]]),
    df = found$den.df[[2]], p = found$p.value[[2]]
  )
})
