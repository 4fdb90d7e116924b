# The default fit to each real study, beside one lmer() with two random
# intercepts: JUDGR_REAL_DATA=<folder> Rscript bench/speed-studies.R [pattern]
source("bench/timing.R")
library(judgr)

studies <- read_real("studies", "studies.csv")
studies <- studies[grep(c(commandArgs(TRUE), "")[[1]], studies$study), ]
rows <- Map(function(name, conditions) {
  data <- read_real("studies", paste0(name, ".csv"))
  conditions <- if (nzchar(conditions)) stats::as.formula(conditions)
  peer <- stats::update(
    if (is.null(conditions)) ~1 else conditions,
    rating ~ . + (1 | participant) + (1 | stimulus)
  )
  silently <- function(code) suppressWarnings(suppressMessages(code))
  c(
    judgr = cpu_seconds(silently(i3_mixed(data, conditions = conditions)), 1),
    lmer = cpu_seconds(silently(lme4::lmer(peer, data)), 1)
  )
}, studies$study, studies$conditions)
seconds <- do.call(rbind, rows)
ratio <- seconds[, "judgr"] / seconds[, "lmer"]
print(signif(cbind(seconds, ratio), 2))
cat("Median:", signif(stats::median(ratio), 2), "times lmer\n")
