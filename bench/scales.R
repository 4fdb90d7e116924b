# Do the ends of a scale make false effects? Takes half an hour on two cores:
# Rscript bench/scales.R [pattern] [share]
source("bench/timing.R")
library(judgr)

# 40 people in two groups rate 16 stimuli, half of them in each condition.
latent_study <- function(main, interaction = 0, spread = 1) {
  data <- i3_design(16, 1, 40)
  data$group <- data$participant %% 2 - 0.5
  data$condition <- (data$participant %/% 2 + data$stimulus) %% 2 - 0.5
  draw <- function(unit, sd) stats::rnorm(max(unit), sd = sd)[unit]
  data$rating <- draw(data$participant, 0.5) + draw(data$stimulus, 0.5) +
    main * data$group +
    data$condition * (main + interaction * data$group +
      draw(data$participant, 0.2) + draw(data$stimulus, 0.2)) +
    stats::rnorm(nrow(data)) * spread^data$group
  data
}

# Puts a third to a half of the ratings at the top of a scale. A slider is also
# crowded toward its ends.
on_scale <- function(data, points) {
  top <- stats::quantile(data$rating, stats::runif(1, 1 / 2, 2 / 3))
  below <- data$rating - top
  data$rating <- if (points == 101) {
    pmin(
      round(100 * stats::plogis(1.5 + 1.3 * below) / stats::plogis(1.5)), 100
    )
  } else {
    pmax(points + pmin(floor(below * points / 3), 0), 1)
  }
  data
}

found <- function(data, conditions, term) {
  p <- function(...) {
    tests <- condition_tests(i3_mixed(data, conditions = conditions, ...))
    tests$p.value[tests$term == term]
  }
  c(
    judgr = p(), as_they_are = p(h = 0, allow_for = "none", family = "gaussian")
  ) < 0.05
}

for (points in c(2, 5, 7, 101)) {
  scale <- if (points == 101) "a slider" else paste(points, "points")
  # Yes or no is tested cautiously, so its rate needs more studies to place.
  times <- if (points == 2) 3000 else 1000
  average(paste("False interactions:", scale), times, function() {
    data <- on_scale(latent_study(1), points)
    found(data, ~ group * condition, "group:condition")
  })
  average(paste("Groups that differ in spread:", scale), 1000, function() {
    found(on_scale(latent_study(0, spread = 2), points), ~group, "group")
  })
  # On two points that is the same as a shift.
  if (points > 2) {
    average(paste("A condition that stretches all:", scale), 500, function() {
      data <- latent_study(0)
      data$rating <- data$rating * 2^data$condition
      found(on_scale(data, points), ~condition, "condition")
    })
  }
  average(paste("Power for an interaction:", scale), 200, function() {
    data <- on_scale(latent_study(0, interaction = 0.5), points)
    found(data, ~ group * condition, "group:condition")
  })
}

# Ten people whose levels vary more than those of the other fifty.
for (ratio in c(1.5, 2.5)) {
  average(paste("A small group that varies more:", ratio), 1000, function() {
    data <- i3_design(12, 1, 60)
    data$small <- data$participant <= 10
    data$rating <- stats::rnorm(60)[data$participant] * ratio^data$small +
      stats::rnorm(12)[data$stimulus] + stats::rnorm(720)
    means <- tapply(data$rating, data$participant, mean)
    c(
      found(data, ~small, "small"),
      welch = stats::t.test(means[1:10], means[-(1:10)])$p.value < 0.05
    )
  })
}

average("Five unequal groups", 500, function() {
  data <- i3_design(12, 1, 60)
  data$group <- factor(pmin((data$participant + 5) %/% 6, 5))
  data$rating <- stats::rnorm(60, sd = 0.6)[data$participant] +
    stats::rnorm(12, sd = 0.5)[data$stimulus] + stats::rnorm(720, sd = 0.8)
  means <- stats::aggregate(rating ~ participant + group, data, mean)
  c(
    judgr = condition_tests(i3_mixed(data, conditions = ~group, h = 0))$p.value,
    welch = stats::oneway.test(rating ~ group, means)$p.value
  ) < 0.05
})

for (share in c(0.95, 0.99)) {
  label <- paste("Carry-over, with this share at the top:", share)
  average(label, 500, function() {
    data <- i3_design(20, 1, 20)
    data$rating <- 7 - (sample(400) > 400 * share)
    c(reported = glance(i3_mixed(data))$p.value < 0.05)
  })
}

# clmm's latent scale has an error SD of 1.
for (points in c(2, 5, 7)) {
  average(paste("Against clmm:", points, "points"), 6, function() {
    data <- on_scale(latent_study(0.7, 0.3), points)
    seconds <- cpu_seconds(times = 1, {
      fit <- i3_mixed(
        data, conditions = ~ group + condition, h = 0, allow_for = "none"
      )
    })
    peer_seconds <- cpu_seconds(times = 1, {
      peer <- ordinal::clmm(
        factor(rating) ~ group + condition + (1 | participant) +
          (1 | stimulus) + (0 + condition | participant) +
          (0 + condition | stimulus) + (0 + group | stimulus),
        data = data, link = "probit"
      )
    })
    parts <- variance_components(fit)
    unit <- sqrt(sum(parts$variance[parts$component %in% c("taste", "error")]))
    ours <- condition_effects(fit)
    theirs <- stats::coef(summary(peer))[ours$term, ]
    c(
      estimate = max(abs(ours$estimate / unit - theirs[, 1])),
      se_in_percent = 100 * max(abs(ours$std.error / unit / theirs[, 2] - 1)),
      times_faster = peer_seconds / seconds
    )
  })
}
