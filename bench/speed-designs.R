# How the time of an experiment grows. Takes a quarter of an hour:
# JUDGR_REAL_DATA=<folder> Rscript bench/speed-designs.R [pattern]
source("bench/timing.R")
library(judgr)

seconds <- function(data, ...) {
  cpu_seconds(i3_mixed(data, ...), times = 1)
}
invisible(i3_mixed(sim_morality, h = 0:1))

sized <- function(stimuli, people, passes = 1) {
  i3_simulate(stimuli, passes, people,
    condition = "within", effect = 0.5, sd_effect_people = 0.4,
    sd_effect_stimuli = 0.3
  )
}
sizes <- list(
  "people, to 300" = list(c(60, 30), c(60, 300)),
  "stimuli, to 1,000" = list(c(100, 30), c(1000, 30)),
  "stimuli, to 3,000" = list(c(300, 30), c(3000, 30)),
  "stimuli, to 1,000, rated twice" = list(c(100, 20, 2), c(1000, 20, 2))
)
for (name in names(sizes)) {
  average(paste("Ten times the", name), 2, function() {
    took <- vapply(sizes[[name]], function(size) {
      seconds(do.call(sized, as.list(size)), conditions = ~condition)
    }, double(1))
    c(small = took[[1]], large = took[[2]], ratio = took[[2]] / took[[1]])
  })
}

for (passes in 1:2) {
  title <- paste("18 cells and two, in 3,200 ratings; passes:", passes)
  average(title, 2, function() {
    data <- sized(80 / passes, 40, passes)
    data[c("a", "b")] <- replicate(2, sample(letters[1:3], 3200, TRUE))
    took <- c(
      two = seconds(data, conditions = ~condition),
      eighteen = seconds(data, conditions = ~ a * b * condition)
    )
    c(took, ratio = took[[2]] / took[[1]])
  })
}

# lmer() gets the fit's own slopes, uncorrelated, on the same codes.
peer_seconds <- function(fit, data, conditions) {
  x <- stats::model.matrix(conditions, stats::model.frame(conditions, data))
  data <- data[rownames(x), ]
  coding <- fit$trials$codings$conditions
  z <- fit$trials$covariates$conditions[match(rownames(x), fit$trials$row), ]
  data[paste0("z", seq_along(coding$term))] <- z %*% coding$basis
  random <- Map(function(slopes, name) {
    columns <- sprintf("z%d", which(coding$term %in% slopes$terms))
    paste0("(", paste(c(1, columns), collapse = " + "), " || ", name, ")")
  }, fit$conditions$slopes, c("participant", "stimulus", fit$settings$groups))
  model <- stats::reformulate(c(
    paste0("z", seq_along(coding$term)),
    sub("(1 ||", "(1 |", random, fixed = TRUE),
    if (!"taste" %in% fit$held) "(1 | participant:stimulus)"
  ), "rating")
  cpu_seconds(suppressWarnings(lmerTest::lmer(model, data)), times = 1)
}

studies <- read_real("studies", "studies.csv")
for (row in which(nzchar(studies$conditions))) {
  average(paste("Beside lmer():", studies$study[[row]]), 1, function() {
    data <- read_real("studies", paste0(studies$study[[row]], ".csv"))
    conditions <- stats::as.formula(studies$conditions[[row]])
    groups <- if (nzchar(studies$group[[row]])) studies$group[[row]]
    took <- c(default = cpu_seconds(times = 1, {
      fit <- i3_mixed(data, conditions = conditions, groups = groups)
    }), same_model = seconds(data,
      conditions = conditions, groups = groups, h = 0, allow_for = "none",
      family = "gaussian"
    ))
    peer <- peer_seconds(fit, data, conditions)
    c(lmer_seconds = peer, took / peer)
  })
}
