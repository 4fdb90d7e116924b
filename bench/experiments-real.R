# Known results of real experiments, and the CPU time beside lmer with all
# slopes:
# JUDGR_REAL_DATA=<folder> Rscript bench/experiments-real.R
source("bench/timing.R")
library(judgr)

compare <- function(title, ours, theirs) {
  seconds <- function(code) sum(system.time(code)[1:2])
  times <- c(judgr = seconds(ours), lmer = seconds(suppressWarnings(theirs)))
  cat("\n", title, "\n", sep = "")
  print(as.data.frame(condition_effects(ours)), digits = 3)
  print(as.data.frame(condition_tests(ours)), digits = 3)
  print(signif(stats::coef(theirs)[-1, -3, drop = FALSE], 3))
  print(round(c(times, ratio = times[[1]] / times[[2]]), 1))
  invisible(ours)
}
peer <- function(formula, data) summary(lmerTest::lmer(formula, data))

faces <- read_real("ratings", "faces_fakeface.csv")
faces$label <- factor(faces$label, rev(sort(unique(faces$label))))
for (name in unique(faces$scale)) {
  data <- faces[faces$scale == name, ]
  compare(
    paste("faces_fakeface,", name), i3_mixed(data, conditions = ~label),
    peer(rating ~ label + (label | participant) + (label | stimulus), data)
  )
}

# Pitch is a property of the stimulus. Outlying trials stay as context.
tempo <- read_real("ratings", "tempo_pazdera.csv")
tempo <- tempo[tempo$excluded == 0, ]
tempo$pitch[tempo$outlier == 1] <- NA
kept <- tempo[!is.na(tempo$pitch), ]
compare(
  "tempo_pazdera",
  i3_mixed(tempo, run = block, conditions = ~ poly(pitch, 2) + truth),
  peer(
    rating ~ poly(pitch, 2) + truth + (poly(pitch, 2) + truth | participant) +
      (1 | stimulus),
    transform(kept, truth = scale(truth)[, 1])
  )
)

truth <- read_real("ratings", "truth_nadarevic.csv")
truth$delay[truth$analysed == 0] <- NA
kept <- truth[truth$analysed == 1, ]
fit <- compare(
  "truth_nadarevic",
  i3_mixed(truth, run = block, conditions = ~ repetition * delay),
  peer(
    rating ~ repetition * delay + (repetition * delay | participant) +
      (repetition * delay | stimulus), kept
  )
)
print(emmeans::contrast(
  emmeans::emmeans(fit, ~ repetition | delay), "revpairwise"
))

# Three studies with a further random factor, as their authors took the ratings
# and by default.
with_groups <- function(title, data, ...) {
  fits <- suppressMessages(list(
    as_they_are = i3_mixed(
      data, ..., h = 0, allow_for = "none", family = "gaussian"
    ),
    default = i3_mixed(data, ...)
  ))
  cat("\n", title, "\n", sep = "")
  tables <- lapply(fits, function(fit) condition_effects(fit)[1:5])
  print(do.call(rbind, lapply(tables, as.data.frame)), digits = 3)
}
one_study <- function(name) read_real("studies", paste0(name, ".csv"))

with_groups("certainty_degen", one_study("certainty_degen"),
  conditions = ~fact, groups = "verb"
)
with_groups("relatedness_riviere", one_study("relatedness_riviere"),
  conditions = ~sense, groups = c("word", "list")
)
projection <- one_study("projection_tonhauser")
projection$at_issue[projection$trigger == "MC"] <- NA
for (column in c("stimulus", "content")) {
  with_groups(paste("projection_tonhauser, by", column), projection,
    stimulus = column, conditions = ~at_issue, groups = "trigger"
  )
}
