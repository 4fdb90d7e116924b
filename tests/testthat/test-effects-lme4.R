data <- small_experiment()
fit <- plain_mixed(data, conditions = ~ condition * group + size, h = 1)

test_that("emmeans gives the fit's own means, contrasts and tests", {
  skip_if_not_installed("emmeans")
  joint <- expect_silent(emmeans::joint_tests(fit))
  tests <- condition_tests(fit)
  ours <- tests[match(joint$`model term`, tests$term), ]
  expect_gte(nrow(joint), 3)
  expect_equal(joint$F.ratio, ours$statistic, tolerance = 1e-3)
  expect_equal(joint$df2, ours$df2, tolerance = 1e-3)

  means <- emmeans::emmeans(fit, ~ condition | group)
  first <- as.data.frame(graphics::pairs(means, reverse = TRUE))[1, ]
  expect_equal(
    unname(unlist(first[c("estimate", "SE", "df")])),
    unname(unlist(condition_effects(fit)[1, c("estimate", "std.error", "df")]))
  )
  expect_error(
    emmeans::emmeans(plain_mixed(data, h = 0), ~condition), "no conditions"
  )
})

test_that("simulate() draws studies with the fit's effects and variances", {
  drawn <- simulate(fit, 300, seed = 1)
  expect_identical(dim(drawn), c(288L, 300L))
  expect_identical(simulate(fit, 2, seed = 1)[1:2], drawn[1:2])
  first <- data$trial == 1
  x <- stats::model.matrix(~ condition * group + size, data)[first, ]
  left <- as.matrix(drawn[first, ]) - drop(x %*% fixef(fit))
  expect_lt(abs(mean(left)), 0.15)
  expect_equal(mean(left^2), sum(VarCorr(fit)$vcov), tolerance = 0.1)
})

once <- simulate_seeded(3, 16, 1, 24,
  condition = "within", effect = 0.6, sd_effect_people = 0.8,
  sd_effect_stimuli = 0.8
)
once$z <- (once$condition == "b") - 0.5

test_that("the generics give what they give for lme4", {
  skip_if_not_installed("lme4")
  fit <- plain_mixed(once, conditions = ~condition, h = 0)
  peer <- suppressMessages(lme4::lmer(
    rating ~ condition + (z || participant) + (z || stimulus), once
  ))
  expect_equal(sigma(fit), sigma(peer), tolerance = 1e-3)
  expect_equal(glance(fit)$sigma, sigma(fit))
  expect_equal(
    vcov(fit, complete = FALSE), as.matrix(vcov(peer)), tolerance = 1e-3
  )
  parts <- tidy(fit, effects = "ran_pars")
  theirs <- as.data.frame(lme4::VarCorr(peer))
  expect_identical(parts$term[c(1, 5)], c("sd__(Intercept)", "sd__Observation"))
  # Our slopes are for codes of 1 and -1.
  expect_equal(
    sort(parts$estimate * c(1, 2, 1, 2, 1)), sort(theirs$sdcor),
    tolerance = 1e-3
  )
  units <- tidy(fit, effects = "ran_vals")
  expect_equal(
    units$estimate[units$group == "stimulus" & units$term == "(Intercept)"],
    lme4::ranef(peer)$stimulus[["(Intercept)"]], tolerance = 1e-3
  )
  expect_error(tidy(fit, effects = "random"), class = "judgr_error_argument")
})

test_that("with lags, vcov() lines up with fixef(), or in full with coef()", {
  fit <- plain_mixed(once, conditions = ~condition, h = 2)
  expect_equal(
    (fixef(fit) / sqrt(diag(vcov(fit))))[[2]], condition_effects(fit)$statistic
  )
  expect_equal(unname(sqrt(diag(vcov(fit, full = TRUE)))), tidy(fit)$std.error)

  skip_if_not_installed("car")
  squares <- rlang::set_names(tidy(fit)$statistic^2, tidy(fit)$term)
  chisq <- function(...) car::linearHypothesis(fit, ...)$Chisq[[2]]
  expect_equal(chisq("conditionb = 0"), squares[["conditionb"]])
  expect_equal(chisq(c(0, 1)), squares[["conditionb"]])
  expect_equal(chisq("rating_lag1 = 0"), squares[["rating_lag1"]])
  expect_equal(car::Anova(fit)[["Pr(>F)"]], condition_tests(fit)$p.value)

  skip_if_not_installed("emmeans")
  se <- function(...) {
    as.data.frame(emmeans::emmeans(fit, ~condition, ...))$SE
  }
  expect_equal(se(vcov. = 4 * vcov(fit)), 2 * se())
  expect_error(se(vcov. = diag(3)), class = "judgr_error_argument")
})

test_that("augment() takes the data, and simulate() keeps its seed", {
  fit <- plain_mixed(once, conditions = ~condition, h = 0)
  wider <- augment(fit, data = cbind(once, more = 1))
  expect_identical(wider[names(wider) != "more"], augment(fit))
  expect_error(augment(fit, data = once[384:1, ]), class = "judgr_error_data")

  expect_identical(
    attr(simulate(fit, seed = 7), "seed"),
    attr(simulate(stats::lm(rating ~ 1, once), seed = 7), "seed")
  )
  withr::local_seed(1)
  drawn <- simulate(fit)
  assign(".Random.seed", attr(drawn, "seed"), globalenv())
  expect_identical(simulate(fit), drawn)
})
