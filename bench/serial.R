# Are the tests and intervals of serial_dependence() true? Takes 35 minutes on
# two cores: JUDGR_REAL_DATA=<folder> Rscript bench/serial.R [pattern] [share]
source("bench/timing.R")
library(judgr)

periods <- list(
  orientation_fischer = 180, direction_moon = 360, orientation_sadil = 180,
  orientation_pascucci = 180, dots_xiang = NULL, lines_rouder = NULL
)
real <- Map(function(name, period) {
  folder <- if (is.null(period)) "ratings" else "circular"
  data <- read_real(folder, paste0(name, ".csv"))
  if (is.null(data$block)) data$block <- 1
  data
}, names(periods), periods)
fit_real <- function(name, data = real[[name]], ...) {
  serial_dependence(data, run = "block", period = periods[[name]], ...)
}
by_term <- function(table, x) stats::setNames(x, table$term)
alarms <- function(table) by_term(table, table$p.value < 0.05)

# Each source alone, and then both together.
all_alarms <- function(fit) {
  both <- fit(from = "both")
  c(
    alarms(tidy(fit(from = "stimulus"))), alarms(tidy(fit(from = "response"))),
    both = alarms(tidy(both)), misfit = "misfit" %in% doubts(both)$kind
  )
}

# Up to `most` of a study's people.
some_people <- function(data, most) {
  people <- unique(data$participant)
  data[data$participant %in% sample(people, min(length(people), most)), ]
}

for (name in names(real)) {
  average(paste("Real:", name), 1, function() {
    found <- rbind(tidy(fit_real(name)), tidy(fit_real(name, from = "both")))
    unlist(found[c("estimate", "std.error", "p.value")])
  })
}
for (name in names(real)) {
  average(paste("Shuffled:", name), 50, function() {
    data <- some_people(real[[name]], if (name == "dots_xiang") 20 else 6)
    data$trial <- rank(data$block + stats::runif(nrow(data)))
    all_alarms(function(...) fit_real(name, data, ...))
  })
}
average("Sham: people, and trials, dealt to two levels", 150, function() {
  name <- sample(names(real), 1)
  data <- some_people(real[[name]], 8)
  people <- factor(data$participant)
  data$between <- sample(seq_len(nlevels(people)) %% 2)[people]
  data$within <- sample(2, nrow(data), TRUE)
  differs <- function(by) {
    tidy(fit_real(name, data, by = !!by), "differences")$p.value < 0.05
  }
  c(between = differs("between"), within = differs("within"))
})
average("Sham: 3 varied people against 20 alike", 200, function() {
  few <- serial_simulate(3, 200, sd_pull = 3)
  few$participant <- -few$participant
  data <- rbind(few, serial_simulate(20, 200, sd_pull = 0.5))
  data$group <- data$participant > 0
  fit <- serial_dependence(data, period = 180, by = "group")
  alarms(tidy(fit, "differences"))
})

simulated <- function(period, ...) {
  data <- serial_simulate(..., period = period)
  function(...) serial_dependence(data, period = period, ...)
}
spaces <- list(circle = 180, line = NULL)
for (space in names(spaces)) {
  for (size in list(c(4, 800), c(12, 300), c(40, 80))) {
    title <- paste0(space, ", ", size[[1]], " people of ", size[[2]], " trials")
    draw <- function(...) simulated(spaces[[space]], size[[1]], size[[2]], ...)
    times <- if (space == "line") 120 else 200
    average(paste("No pull, with bias, drift and lapses:", title), times, \() {
      all_alarms(draw(pull = 0, bias = 8, lapses = 0.08, sd_drift = 4))
    })
    average(paste("People differ:", title), 500, function() {
      fit <- draw(pull = 3, lapses = 0.05)()
      found <- tidy(fit)
      c(
        misfit = "misfit" %in% doubts(fit)$kind,
        ratio = found$estimate / 3,
        covered = found$conf.low < 3 & 3 < found$conf.high,
        peak_covered = !isFALSE(found$peak.low < 22 & 22 < found$peak.high)
      )
    })
  }
  for (source in c("stimulus", "response")) {
    average(paste("Only the", source, "pulls:", space), 120, function() {
      pulls <- 3 * (c("stimulus", "response") == source)
      fit <- simulated(spaces[[space]], 16, 300, pulls[[1]], pulls[[2]])
      found <- tidy(fit(from = "both"))
      c(
        alarms(found), estimate = by_term(found, found$estimate),
        covered = sum((found$conf.low < 3 & 3 < found$conf.high)[pulls > 0])
      )
    })
  }
}
