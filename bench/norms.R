# How good are norms and their intervals? Takes 15 minutes on two cores:
# JUDGR_REAL_DATA=<folder> Rscript bench/norms.R [pattern] [share]
source("bench/timing.R")
library(judgr)

by_stimulus <- function(x, data) tapply(x, data$stimulus, mean, na.rm = TRUE)
plain_means <- function(data) {
  cells <- stats::aggregate(rating ~ participant + stimulus, data, mean)
  by_stimulus(cells$rating, cells)
}

# ITU-T P.910, Annex E: a level and a noise for each rater, with no pooling.
p910 <- function(data) {
  norm <- by_stimulus(data$rating, data)
  for (round in 1:100) {
    left <- data$rating - norm[as.character(data$stimulus)]
    level <- stats::ave(left, data$participant)
    weight <- 1 / (stats::ave((left - level)^2, data$participant) + 1e-8)
    norm <- by_stimulus(weight * (data$rating - level), data) /
      by_stimulus(weight, data)
  }
  norm
}

peers <- list(
  z_scores = function(data) {
    sd <- stats::ave(data$rating, data$participant, FUN = stats::sd)
    z <- (data$rating - stats::ave(data$rating, data$participant)) / sd
    data$rating <- replace(z, !is.finite(z), 0) * mean(sd, na.rm = TRUE)
    plain_means(data)
  },
  lmer = function(data) {
    model <- lme4::lmer(rating ~ (1 | participant) + (1 | stimulus), data)
    as.matrix(lme4::ranef(model)$stimulus)[, 1]
  },
  p910 = p910
)

# Does each interval hold a mean, once it is widened by that mean's own error?
covers <- function(norms, mean, variance = 0) {
  arm <- ifelse(mean > norms$norm, norms$upper, norms$lower) - norms$norm
  (mean - norms$norm)^2 <= arm^2 + stats::qnorm(0.975)^2 * variance
}

# Norms from `n` of a study's raters, against the mean of all the others.
score_split <- function(data, n, peers) {
  own <- data$participant %in% sample(unique(data$participant), n)
  lags <- if (is.null(data$trial)) 0 else 0:10
  norms <- stimulus_norms(i3_mixed(data[own, ], h = lags))
  labels <- as.character(norms$stimulus)
  rest <- stats::aggregate(rating ~ participant + stimulus, data[!own, ], mean)
  criterion <- by_stimulus(rest$rating, rest)[labels]
  variance <- tapply(rest$rating, rest$stimulus, function(x) {
    stats::var(x) / length(x)
  })[labels]
  rated <- data[own & !is.na(data$rating), ]
  found <- c(
    list(plain = norms$baseline, judgr = norms$norm),
    lapply(peers, function(peer) suppressWarnings(peer(rated))[labels])
  )
  c(
    vapply(found, function(x) stats::var(x - criterion, na.rm = TRUE), 1),
    covered = mean(covers(norms, criterion, variance), na.rm = TRUE)
  )
}

folder <- Sys.getenv("JUDGR_REAL_DATA")
files <- unlist(lapply(c("ratings", "studies"), function(kind) {
  file.path(kind, list.files(file.path(folder, kind), "[.]csv"))
}))
files <- files[!grepl("_expected_|/studies[.]csv", files)]
for (size in c("Eight ratings", "Half of the raters")) {
  rows <- lapply(stats::setNames(files, basename(files)), function(file) {
    data <- read_real(file)
    if (!is.null(data$scale)) data <- data[data$scale == "attractiveness", ]
    cells <- unique(data[!is.na(data$rating), c("participant", "stimulus")])
    each <- nrow(cells) / length(unique(cells$stimulus))
    few <- size == "Eight ratings"
    if (few && each < 8) {
      return(NULL)
    }
    share <- if (few) min(8 / each, 2 / 3) else 1 / 2
    n <- round(share * length(unique(data$participant)))
    times <- min(max(round(6e4 / (share * nrow(data))), 2), 24)
    found <- average(paste0(size, ": ", basename(file)), times, function() {
      score_split(data, n, peers[few])
    })
    if (!is.null(found)) {
      less <- 1 - found[c("judgr", names(peers[few]))] / found[["plain"]]
      100 * c(less, found["covered"])
    }
  })
  rows <- do.call(rbind, rows)
  if (!is.null(rows)) {
    cat("\n", size, ": percent less squared error than plain means\n", sep = "")
    print(round(
      rbind(rows, mean = colMeans(rows), least = apply(rows, 2, min)), 1
    ))
  }
}

# Each case gives some `data`, and the `truth` for each stimulus.
crossed <- function(stimuli, people, rate) {
  data <- expand.grid(stimulus = 1:stimuli, participant = 1:people)
  data$rating <- rate(data$stimulus, data$participant)
  data
}
lists <- function(means, links) {
  truth <- c(stats::rnorm(60, rep(means, each = 30), 0.5), mean(means))
  data <- crossed(30, 20, function(stimulus, person) 0)
  data$stimulus <- data$stimulus + 30 * (data$participant > 10)
  data <- rbind(data, data.frame(
    stimulus = 61, participant = c(1, 11, 2:10, 12:20), rating = 0
  )[seq_len(links), ])
  data$rating <- truth[data$stimulus] + normal(data$participant, 0.5) +
    stats::rnorm(nrow(data))
  list(data = data, truth = truth)
}
cases <- list(
  "nine in ten at the floor" = function() {
    latent <- stats::rnorm(60, -1)
    rate <- function(stimulus, person) {
      value <- latent[stimulus] + normal(person) + stats::rnorm(length(person))
      pmin(pmax(round(value), 1), 7)
    }
    above <- outer(latent, 1.5:6.5, function(x, cut) (x - cut) / sqrt(2))
    list(data = crossed(60, 40, rate), truth = 1 + rowSums(stats::pnorm(above)))
  },
  "lists at 3 and 7" = function() lists(c(3, 7), 0),
  "the same, with a link" = function() lists(c(3, 7), 2),
  "lists at 4.7 and 5.3" = function() lists(c(4.7, 5.3), 0),
  "lists alike" = function() lists(c(5, 5), 0),
  "24 lean one way, 16 the other" = function() {
    lean <- stats::rnorm(40, sd = 1.5)
    list(truth = 5 + 0.2 * lean, data = crossed(40, 40, function(s, person) {
      5 + ifelse(person <= 24, 1, -1) * lean[s] + stats::rnorm(1600, sd = 0.7)
    }))
  },
  "one of 12 reverses the scale" = function() {
    truth <- stats::rnorm(40, 5)
    data <- crossed(40, 12, function(stimulus, person) {
      truth[stimulus] + normal(person, 0.5) + stats::rnorm(480, sd = 0.7)
    })
    data$rating[1:40] <- 10 - data$rating[1:40]
    list(data = data, truth = truth)
  }
)
for (name in names(cases)) {
  found <- average(paste("Simulated:", name), 100, function() {
    case <- cases[[name]]()
    norms <- stimulus_norms(i3_mixed(case$data, h = 0))
    truth <- case$truth[norms$stimulus]
    c(
      judgr = 100 * mean((norms$norm - truth)^2),
      plain = 100 * mean((norms$baseline - truth)^2),
      covered = mean(covers(norms, truth))
    )
  })
  if (!is.null(found)) {
    cat("Error over plain means':", round(found[[1]] / found[[2]], 2), "\n")
  }
}

# The published figure is .976.
average("OASIS: split-half, corrected and not", 1, function() {
  data <- read_real("ratings", "beauty_oasis.csv")
  found <- reliability(i3_mixed(data, h = 0, allow_for = "none"))
  corrected <- found$baseline[found$measure == "split_half"]
  c(corrected = corrected, halves = corrected / (2 - corrected))
})

average("P.910: correlations with the reference model's output", 1, function() {
  fit <- i3_mixed(read_real("ratings", "video_p910.csv"), h = 0)
  people <- read_real("ratings", "video_p910_expected_participants.csv")
  stimuli <- read_real("ratings", "video_p910_expected_stimuli.csv")
  c(
    level = stats::cor(raters(fit)$level, people$bias),
    noise = stats::cor(raters(fit)$noise, people$inconsistency),
    norm = stats::cor(stimulus_norms(fit)$norm, stimuli$mos)
  )
})
