# Do tests hold in many levels, and between groups? Takes an hour on two
# cores: Rscript bench/designs.R [pattern] [share]
source("bench/timing.R")
library(judgr)

# Seven points, with a quarter of the ratings at the top.
on_scale <- function(data, family) {
  if (family == "ordinal") {
    data$rating <- pmin(pmax(round(5.3 + data$rating), 1), 7)
  }
  data
}

# 30 people rate 6 stimuli in each level, and the stimuli take turns over the
# levels. The levels' SDs over people run from 0.1 to 1.2, and each study draws
# how they are correlated, through two factors.
levels_study <- function(levels, effect = 0) {
  data <- expand.grid(stimulus = seq_len(6 * levels), participant = 1:30)
  level <- 1 + (data$stimulus + data$participant) %% levels
  loadings <- matrix(stats::rnorm(2 * levels), levels)
  covariance <- stats::cov2cor(tcrossprod(loadings) + diag(levels))
  sd <- sample(exp(seq(log(0.1), log(1.2), length.out = levels)))
  own <- matrix(stats::rnorm(30 * levels), 30) %*% t(sd * t(chol(covariance)))
  data$condition <- factor(level)
  data$rating <- normal(data$participant, 0.6) + normal(data$stimulus, 0.5) +
    own[cbind(data$participant, level)] + effect * (level == 2) +
    stats::rnorm(nrow(data))
  data
}

# 20 people rate 6 stimuli in all of six levels. Only the first level varies
# between people, and none between stimuli.
one_level_study <- function() {
  data <- expand.grid(
    stimulus = 1:6, condition = factor(1:6), participant = 1:20
  )
  data$rating <- normal(data$participant, 1) + normal(data$stimulus, 1) +
    (data$condition == 1) * normal(data$participant, 1.5) + stats::rnorm(720)
  data
}

# Half of the groups are treated. They hold 60 people, or 60 stimuli.
groups_study <- function(groups, side, effect = 0) {
  sizes <- if (side == "participant") c(10, 60) else c(60, 12)
  data <- expand.grid(
    stimulus = seq_len(sizes[[1]]), participant = seq_len(sizes[[2]])
  )
  data$group <- 1 + data[[side]] %% groups
  data$condition <- factor(data$group %% 2)
  data$rating <- normal(data$participant, 0.5) + normal(data$stimulus, 0.5) +
    normal(data$group, 0.6) + effect * (data$group %% 2) +
    stats::rnorm(nrow(data))
  data
}

by_judgr <- function(data, family, ...) {
  fit <- i3_mixed(
    on_scale(data, family), conditions = ~condition, h = 0, family = family, ...
  )
  c(
    test = condition_tests(fit)$p.value,
    first_contrast = condition_effects(fit)$p.value[[1]]
  ) < 0.05
}

by_lmer <- function(data, family, random) {
  model <- suppressWarnings(lmerTest::lmer(
    stats::reformulate(c("condition", "(1 | stimulus)", random), "rating"),
    on_scale(data, family), control = lme4::lmerControl(calc.derivs = FALSE)
  ))
  c(lmer = stats::anova(model)[["Pr(>F)"]] < 0.05)
}

# Tests of the people's mean in each level: Hotelling's, which is exact, and the
# same statistic judged as lmerTest judges it in a balanced design.
by_means <- function(data) {
  rating <- data$rating - stats::ave(data$rating, data$stimulus)
  means <- tapply(rating, data[c("participant", "condition")], mean)
  means <- means %*% stats::contr.helmert(ncol(means))
  n <- nrow(means)
  q <- ncol(means)
  f <- n * stats::mahalanobis(colMeans(means), 0 * 1:q, stats::cov(means)) / q
  c(
    hotelling = f * (n - q) / (n - 1) > stats::qf(0.95, q, n - q),
    as_lmer = f > stats::qf(0.95, q, n - 1)
  )
}

for (effect in c(0, 0.5)) {
  title <- paste("Beside Hotelling: 12 levels, effect", effect)
  average(title, 200, function() {
    data <- levels_study(12, effect)
    c(by_judgr(data, "gaussian")[1], by_means(data))
  })
}

for (family in c("gaussian", "ordinal")) {
  average(paste("False alarms: one of 6 levels,", family), 1000, function() {
    by_judgr(one_level_study(), family)
  })
  for (levels in c(3, 6, 12)) {
    title <- paste0(levels, " levels, ", family)
    average(paste("False alarms:", title), 1000, function() {
      by_judgr(levels_study(levels), family)
    })
    # With 12 levels, one lmer() takes minutes.
    for (effect in c(0, 0.5)[levels < 12]) {
      kind <- if (effect == 0) "Beside lmer, false alarms:" else "Power:"
      average(paste(kind, title), 200, function() {
        data <- levels_study(levels, effect)
        c(
          by_judgr(data, family)[1],
          by_lmer(data, family, "(condition | participant)")
        )
      })
    }
  }
}

for (family in c("gaussian", "ordinal")) {
  for (side in c("participant", "stimulus")) {
    for (groups in c(6, 20)) {
      title <- paste0(groups, " groups by ", side, ", ", family)
      average(paste("False alarms:", title), 1000, function() {
        by_judgr(groups_study(groups, side), family, groups = "group")[1]
      })
      average(paste("Power:", title), 200, function() {
        data <- groups_study(groups, side, if (groups == 6) 1.4 else 0.7)
        c(
          by_judgr(data, family, groups = "group")[1],
          by_lmer(data, family, c("(1 | participant)", "(1 | group)"))
        )
      })
    }
  }
}

for (sd in c(0, 0.3, 0.8)) {
  average(paste("Individual effects with an SD of", sd), 300, function() {
    data <- i3_design(24, 1, 30)
    data$x <- (data$participant + data$stimulus) %% 2 - 0.5
    truth <- stats::rnorm(30, 0.5, sd)
    data$rating <- normal(data$participant, 1) + normal(data$stimulus, 1) +
      data$x * (truth[data$participant] + normal(data$stimulus, 0.3)) +
      stats::rnorm(720) * exp(normal(data$participant, 0.3))
    own <- individual_effects(i3_mixed(data, conditions = ~x, h = 0))
    c(
      covered = mean(own$conf.low < truth & truth < own$conf.high),
      differ = glance(own)$p.value < 0.05
    )
  })
}

# Six levels dealt out over the trials of 24 real people, who are put in six
# classes, of which half are treated.
studies <- read_real("studies", "studies.csv")$study
average("Sham conditions on real studies", 20 * length(studies), function() {
  data <- read_real("studies", paste0(sample(studies, 1), ".csv"))
  people <- sample(unique(data$participant), 24)
  data <- data[data$participant %in% people, ]
  data <- data[stats::ave(data$trial, data$participant, FUN = rank) <= 48, ]
  data$class <- match(data$participant, people) %% 6
  data$treated <- data$class > 2
  data$level <- factor(sample(6, nrow(data), TRUE))
  data$x <- sample(2, nrow(data), TRUE)
  fit <- function(...) i3_mixed(data, h = 0, ...)
  c(
    levels = condition_tests(fit(conditions = ~level))$p.value,
    classes = condition_tests(
      fit(conditions = ~treated, groups = "class")
    )$p.value,
    people = glance(individual_effects(fit(conditions = ~x)))$p.value
  ) < 0.05
})
