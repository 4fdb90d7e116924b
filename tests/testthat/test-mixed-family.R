latent <- simulate_seeded(1, 20, 2, 24, condition = "within", effect = 0.8)

test_that("the family is chosen from the data, or named", {
  family <- function(data, ...) glance(plain_mixed(data, h = 0, ...))$family
  expect_identical(family(latent), "gaussian")
  expect_identical(
    family(simulate_seeded(1, 20, 2, 24, sd_noise = 0.6)), "gaussian"
  )
  expect_identical(family(crowded(latent, 2)), "ordinal")
  expect_identical(family(crowded(latent, 11)), "ordinal")
  expect_identical(family(crowded(latent, 100)), "monotone")
  expect_identical(
    family(transform(latent, rating = exp(rating / 3))), "monotone"
  )
  expect_identical(family(crowded(latent, 7), family = "gaussian"), "gaussian")
  expect_error(family(latent, family = "ordinal"), class = "judgr_error_family")
  expect_error(family(latent, family = "logit"), class = "judgr_error_argument")
})

test_that("an ordinal fit is clmm's", {
  skip_if_quick()
  skip_if_not_installed("ordinal")
  data <- simulate_seeded(2, 30, 1, 30,
    w = 0, g = 0, condition = "within", effect = 0.8, sd_effect_people = 0.8,
    sd_effect_stimuli = 0.8
  )
  data$z <- (data$condition == "b") - 0.5
  for (points in c(2, 5)) {
    rated <- crowded(data, points)
    fit <- plain_mixed(rated, conditions = ~z, h = 0)
    peer <- ordinal::clmm(
      factor(rating) ~ z + (1 | participant) + (1 | stimulus) +
        (0 + z | participant) + (0 + z | stimulus),
      data = rated, link = "probit"
    )
    unit <- sqrt(sum(fit$sd[c("taste", "error")]^2))
    ours <- unlist(condition_effects(fit)[c("estimate", "std.error")]) / unit
    theirs <- stats::coef(summary(peer))["z", 1:2]
    expect_lt(abs(ours[[1]] - theirs[[1]]), 0.02)
    expect_equal(ours[[2]], theirs[[2]], tolerance = 0.05)
    expect_lt(abs(logLik(fit)[[1]] - logLik(peer)[[1]]), 1.5)
    cuts <- (fit$family$cuts - fixef(fit)[[1]]) / unit
    expect_lt(max(abs(cuts - peer$alpha)), 0.03)
  }
})

test_that("a known curve is undone, and so are the ratings' units", {
  straight <- i3_mixed(latent, conditions = ~condition, h = 2)
  bent <- transform(latent, rating = exp(rating / 3))
  fit <- update(straight, data = bent)
  expect_equal(coef(fit)[3:6], coef(straight)[3:6], tolerance = 0.15)
  expect_equal(
    condition_effects(fit)$d, condition_effects(straight)$d, tolerance = 0.05
  )
  expect_gt(
    stats::cor(impressions(fit)$latent, impressions(straight)$latent), 0.995
  )

  moved <- update(fit, data = transform(bent, rating = 100 + 10 * rating))
  expect_equal(
    impressions(moved)$impression, 100 + 10 * impressions(fit)$impression,
    tolerance = 1e-4
  )
  expect_equal(
    logLik(moved)[[1]], logLik(fit)[[1]] - 960 * log(10), tolerance = 1e-5
  )
})

test_that("all that is shown in points stays inside the scale", {
  skip_if_quick()
  for (points in c(2, 5, 100)) {
    data <- crowded(latent, points, 0.7)
    fit <- i3_mixed(data, h = 1, allow_for = c("scale", "noise"))
    shown <- c(
      impressions(fit)[c("impression", "lower", "upper")],
      stimulus_norms(fit)[c("norm", "lower", "upper")], raters(fit)["level"],
      decontaminate(fit, data[1:60, ])[c("impression", "lower", "upper")],
      simulate(fit, seed = 1), list(fitted(fit))
    )
    expect_gte(min(unlist(shown)), min(data$rating))
    expect_lte(max(unlist(shown)), max(data$rating))
    expect_equal(mean(fitted(fit)), mean(data$rating), tolerance = 0.01)
    expect_equal(
      mean(simulate(fit, 20, seed = 1) == points), 0.7, tolerance = 0.15
    )
    for (type in c("family", "residuals", "scale", "drift", "norms")) {
      expect_no_warning(ggplot2::ggplot_build(autoplot(fit, type)))
    }
  }
})

test_that("someone who always answers at the end does not take over", {
  data <- crowded(latent, 7, 0.2)
  data$rating[data$participant <= 4] <- 7
  people <- raters(i3_mixed(data, h = 0, allow_for = "noise"))
  expect_gt(min(people$noise[1:4]), 0.7)
})

test_that("quantile residuals are standard normal where the model is right", {
  for (points in c(3, 100)) {
    fit <- plain_mixed(crowded(latent, points), h = 2)
    found <- residuals(fit, "quantile")
    expect_gt(stats::ks.test(found, "pnorm")$p.value, 0.05)
    expect_identical(residuals(fit, "quantile"), found)
  }
})

# 60 people in two groups rate 20 stimuli, in each of two conditions.
two_groups <- function(seed, main, spread) {
  withr::local_seed(seed)
  data <- i3_design(20, 2, 60)
  data$group <- data$participant %% 2 - 0.5
  data$condition <- (data$pass + data$stimulus) %% 2 - 0.5
  data$rating <- stats::rnorm(60, sd = 0.2)[data$participant] +
    stats::rnorm(20, sd = 0.4)[data$stimulus] +
    main * (data$group + data$condition) +
    stats::rnorm(2400) * spread^data$group
  crowded(data, 5, 0.5)
}

test_that("the end of a scale makes no interaction, and the fit says so", {
  data <- two_groups(1, 1.2, 1)
  fit <- i3_mixed(data, conditions = ~ group * condition, h = 0)
  expect_gt(condition_tests(fit)$p.value[[3]], 0.05)
  expect_lt(
    condition_tests(update(fit, family = "gaussian"))$p.value[[3]], 0.001
  )
  expect_match(
    printed(fit), "verdict on .group:condition. depends on the scale"
  )
})

test_that("an effect that the means reverse is doubted and worded so", {
  withr::local_seed(1)
  data <- i3_design(40, 1, 80)
  data$noisy <- c("no", "yes")[1 + (data$participant + data$stimulus) %% 2]
  noisy <- data$noisy == "yes"
  latent <- stats::rnorm(40, sd = 0.4)[data$stimulus] + 0.4 * noisy +
    stats::rnorm(3200, sd = ifelse(noisy, 2.5, 0.7))
  data$rating <- pmin(pmax(round(6 + latent), 1), 7)
  fit <- i3_mixed(data, conditions = ~noisy, h = 0)
  effect <- condition_effects(fit)
  expect_gt(effect$conf.low, 0)
  expect_lt(effect$baseline, -0.1)
  expect_true("scale_dependent" %in% doubts(fit)$kind)
  expect_match(
    report_text(fit)[["results"]],
    "typical ratings, though not their mean, were higher"
  )
})

test_that("luck seldom gives yes or no a spread, which would hide an effect", {
  skip_if_quick()
  kept <- vapply(1:30, function(seed) {
    withr::local_seed(seed)
    data <- i3_design(24, 1, 24)
    data$condition <- (data$participant + data$stimulus) %% 2
    data$rating <- as.double(
      stats::rnorm(24, sd = 0.6)[data$stimulus] + 0.5 * data$condition +
        stats::rnorm(24, sd = 0.5)[data$participant] + stats::rnorm(576) > 1.3
    )
    "spread" %in% quietly(i3_mixed(data, conditions = ~condition, h = 0))$terms
  }, logical(1))
  expect_lte(sum(kept), 1)
})

test_that("a group that is only noisier does not differ", {
  data <- two_groups(1, 0, 2)
  fit <- i3_mixed(data, conditions = ~group, h = 0)
  expect_equal(fit$spread$error, log(2), tolerance = 0.15)
  expect_gt(condition_tests(fit)$p.value, 0.05)
  expect_lt(condition_tests(update(fit, family = "gaussian"))$p.value, 0.001)

  skip_if_not_installed("emmeans")
  means <- function(...) {
    as.data.frame(
      emmeans::emmeans(fit, ~group, at = list(group = c(-0.5, 0.5)), ...)
    )
  }
  expect_equal(diff(means()$emmean), condition_effects(fit)$estimate)
  expect_equal(
    means(mode = "rating")$emmean,
    as.vector(tapply(data$rating, data$group, mean)),
    tolerance = 0.01
  )
  expect_equal(means(type = "response")$emmean, means(mode = "rating")$emmean)
})

test_that("unequal groups get Welch's error, however little they differ", {
  for (ratio in c(1.3, 2.5)) {
    withr::local_seed(3)
    data <- i3_design(12, 1, 60)
    data$small <- data$participant <= 10
    level <- c(ratio * scale(stats::rnorm(10)), scale(stats::rnorm(50)))
    data$rating <- level[data$participant] + stats::rnorm(12)[data$stimulus] +
      stats::rnorm(720)
    fit <- i3_mixed(data, conditions = ~small, h = 0, family = "gaussian")
    means <- tapply(data$rating, data$participant, mean)
    welch <- stats::t.test(means[1:10], means[-(1:10)])
    effect <- condition_effects(fit)
    expect_equal(effect$std.error / welch$stderr, 1, tolerance = 0.04)
    expect_equal(effect$df, welch$parameter[["df"]], tolerance = 0.15)
  }
})

test_that("several unequal groups get Welch's F, and a covariate its own t", {
  withr::local_seed(1)
  data <- i3_design(12, 1, 60)
  data$group <- factor(pmin((data$participant + 5) %/% 6, 5))
  data$rating <- stats::rnorm(60)[data$participant] + 0.5 * (data$group == 2) +
    stats::rnorm(12)[data$stimulus] + stats::rnorm(720, sd = 0.5)
  data$x <- stats::rlnorm(60)[data$participant]
  means <- stats::aggregate(rating ~ participant + group + x, data, mean)
  fit <- i3_mixed(data, conditions = ~group, h = 0, family = "gaussian")
  welch <- stats::oneway.test(rating ~ group, means)
  test <- condition_tests(fit)
  expect_equal(test$statistic, welch$statistic[["F"]], tolerance = 0.05)
  expect_equal(test$df2, welch$parameter[[2]], tolerance = 0.15)
  expect_match(report_text(fit)[["methods"]], "design was unbalanced")

  expect_equal(
    condition_effects(update(fit, conditions = ~x))$statistic,
    stats::cor.test(means$x, means$rating)$statistic[["t"]], tolerance = 0.02
  )
})

test_that("a condition that stretches everything has no latent effect", {
  skip_if_quick()
  skip_if_not_installed("emmeans")
  on_scale <- function(latent) pmin(pmax(round(6 + latent), 1), 7)
  normal <- stats::qnorm(stats::ppoints(1e4), sd = sqrt(0.36 * 3 + 0.49))
  truth <- c(mean(on_scale(normal)), mean(on_scale(2 * normal)))
  for (passes in 1:2) {
    withr::local_seed(passes)
    data <- i3_design(60, passes, 100)
    data$wide <- stats::runif(nrow(data)) < 0.5
    draw <- function(unit, sd) {
      sd * sample(stats::qnorm(stats::ppoints(max(unit))))[unit]
    }
    data$rating <- on_scale((1 + data$wide) * (
      draw(data$participant, 0.6) + draw(data$stimulus, 0.6) +
        draw(60 * (data$participant - 1) + data$stimulus, 0.6) +
        stats::rnorm(nrow(data), sd = 0.7)
    ))
    fit <- i3_mixed(data, conditions = ~wide, h = 0)
    expect_equal(
      unlist(fit$spread), c(error = log(2), level = 1 / 3, stimulus = 1 / 3),
      tolerance = 0.1
    )
    expect_lt(abs(condition_effects(fit)$estimate), 0.06)
    means <- as.data.frame(emmeans::emmeans(fit, ~wide, mode = "rating"))
    expect_lt(max(abs(means$emmean - truth)), 0.04)
    drawn <- simulate(fit, 20, seed = 1)
    expect_lt(max(abs(tapply(rowMeans(drawn), data$wide, mean) - truth)), 0.08)
    norms <- stimulus_norms(fit)
    expect_lt(max(abs(norms$norm - norms$baseline)), 0.35)
  }
})

test_that("a small, varied group is tested as by Welch", {
  withr::local_seed(1)
  data <- i3_design(15, 1, 70)
  data$few <- data$participant <= 14
  level <- stats::rnorm(70) * rep(c(1.5, 0.5), c(14, 56))
  data$rating <- level[data$participant] + stats::rnorm(15)[data$stimulus] +
    stats::rnorm(nrow(data), sd = 0.7)
  ours <- condition_effects(i3_mixed(data, conditions = ~few, h = 0))
  means <- stats::aggregate(rating ~ participant + few, data, mean)
  welch <- stats::t.test(rating ~ few, means)
  expect_equal(ours$std.error, welch$stderr, tolerance = 0.08)
  expect_equal(ours$df, welch$parameter[[1]], tolerance = 0.25)
})

test_that("repeats that are copies leave impressions near the ratings", {
  data <- crowded(simulate_seeded(4, 20, 2, 30), 7)
  data$rating <- stats::ave(
    data$rating, data$participant, data$stimulus, FUN = function(x) x[[1]]
  )
  own <- impressions(quietly(i3_mixed(data, h = 0)))
  expect_lt(max(abs(own$impression - own$baseline)), 0.5)
})

test_that("raters who stay at the floor do not cost the fit its scale use", {
  skip_if_quick()
  data <- utils::read.csv(real_data("ratings", "prices_furl.csv"))
  people <- unique(data$participant)
  data <- data[!data$participant %in% withr::with_seed(3, sample(people, 25)), ]
  terms <- c("drift", "scale", "noise")
  expect_equal(quietly(i3_mixed(data, h = 1, allow_for = terms))$terms, terms)
})

test_that("a condition that is all at one end has an effect, and a doubt", {
  data <- crowded(latent, 2)
  data$rating[data$condition == "b"] <- 2
  expect_message(
    fit <- i3_mixed(data, conditions = ~condition, h = 0),
    class = "judgr_message_separated"
  )
  expect_lt(condition_tests(fit)$p.value, 0.01)
})

test_that("ratings that are nearly all at one end have no carry-over", {
  skip_if_quick()
  lags <- sapply(1:20, function(seed) {
    data <- withr::with_seed(seed, i3_design(20, 1, 20))
    data$rating <- 7 - withr::with_seed(seed, sample(400) <= 2 + seed %/% 2)
    glance(quietly(i3_mixed(data)))$h
  })
  expect_lte(sum(lags > 0), 2)
})

test_that("a plan from an ordinal pilot is in its points", {
  withr::local_seed(1)
  data <- crowded(latent, 5)
  plan <- i3_plan(
    i3_mixed(data, h = 1), passes = 2, participants = 24, times = 2
  )
  expect_lt(plan$baseline_error, stats::var(data$rating) / 2)
  expect_gt(plan$reduction, 0)
  pilot <- plain_mixed(data, conditions = ~condition, h = 0)
  expect_equal(
    i3_plan(pilot, participants = 24, times = 4)$std.error,
    condition_effects(pilot)$std.error,
    tolerance = 0.25
  )
})

test_that("fits of two families are not compared", {
  fit <- plain_mixed(crowded(latent, 5), h = 1)
  expect_error(
    anova(fit, update(fit, h = 0, family = "gaussian")), "same `family`"
  )
})
