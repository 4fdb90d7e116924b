# What the headline figures cost, in the widths of intervals and in CPU seconds:
# JUDGR_REAL_DATA=<folder> Rscript bench/costs.R [pattern]
source("bench/timing.R")
library(judgr)

seconds <- function(code) sum(system.time(code)[1:2])
width <- function(x) mean(x$upper - x$lower, na.rm = TRUE)

average("Width of impressions, simulated", 10, function() {
  c(points = width(impressions(i3_mixed(i3_simulate(30, 2, 60)))))
})

average("Width of norms, from half of the raters", 1, function() {
  found <- sapply(read_real("studies", "studies.csv")$study, function(name) {
    data <- read_real("studies", paste0(name, ".csv"))
    set.seed(1)
    people <- unique(data$participant)
    kept <- data$participant %in% sample(people, round(length(people) / 2))
    norms <- subset(stimulus_norms(i3_mixed(data[kept, ])), n > 2)
    plain <- 2 * stats::qt(0.975, norms$n - 1) * norms$sd / sqrt(norms$n)
    width(norms) / c(stats::sd(data$rating[kept], TRUE), mean(plain))
  })
  c(sds = stats::median(found[1, ]), of_plain = fivenum(unname(found[2, ])))
})

average("Seconds for the five rating sets", 1, function() {
  sapply(names(real_splits), function(name) seconds(i3_mixed(read_study(name))))
})

average("Seconds for a task of general knowledge", 1, function() {
  range(sapply(read_tasks("lee_short"), function(task) {
    seconds(mallows_fit(task$data[c("participant", "item", "position")]))
  }))
})

average("Width of scores from pairs, in their SDs", 1, function() {
  sets <- c(
    "clark", "davies", "lightfield", "readinglevel", "lotteries", "cems"
  )
  sapply(sets, function(name) {
    data <- read_real("choices", paste0("pairs_", name, ".csv"))
    scores <- item_scores(pairs_fit(data))
    width(scores) / stats::sd(scores$score, TRUE)
  })
})
