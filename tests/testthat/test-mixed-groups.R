# Groups of every kind: over people, over stimuli, crossed, and within each.
grouped <- withr::with_seed(1, {
  data <- i3_design(24, 2, 30)
  data$class <- (data$participant - 1) %/% 5
  data$verb <- letters[1 + (data$stimulus - 1) %/% 4]
  data$speaker <- sample(8, nrow(data), TRUE)
  data$token <- paste(data$stimulus, data$participant %% 3)
  data$day <- paste(data$participant, data$trial > 24)
  data$x <- sample(c(-0.5, 0.5), nrow(data), TRUE)
  draw <- function(name, sd) {
    unit <- as.integer(factor(data[[name]]))
    stats::rnorm(max(unit), sd = sd)[unit]
  }
  data$rating <- draw("participant", 0.5) + draw("stimulus", 0.5) +
    draw("class", 0.9) + draw("verb", 0.9) + draw("speaker", 0.5) +
    draw("token", 0.4) + draw("day", 0.4) + stats::rnorm(nrow(data)) +
    data$x * (0.3 + draw("participant", 0.6) + draw("verb", 0.8))
  data <- data[stats::runif(nrow(data)) > 0.15, ]
  data$x <- data$x - mean(data$x)
  data
})

test_that("groups of every kind are lmerTest's", {
  skip_if_quick()
  skip_on_cran()
  skip_if_not_installed("lmerTest")
  fit <- plain_mixed(grouped,
    conditions = ~x, groups = c(class, verb, speaker, token, day), h = 0
  )
  sides <- c("participant", "stimulus", fit$settings$groups)
  peer <- suppressMessages(lmerTest::lmer(stats::reformulate(
    c("x", sprintf("(x || %s)", sides), "(1 | participant:stimulus)"), "rating"
  ), grouped))
  expect_equal(
    unlist(condition_effects(fit)[2:4], use.names = FALSE),
    unname(stats::coef(summary(peer))[2, 1:3]), tolerance = 5e-3
  )
  expect_named(ranef(fit), sides)
  for (side in sides) {
    own <- ranef(fit)[[side]]
    expect_equal(
      own[[1]], lme4::ranef(peer)[[side]][rownames(own), "(Intercept)"],
      tolerance = 0.01
    )
  }
  expect_equal(
    sum(VarCorr(fit)$vcov),
    with(as.data.frame(lme4::VarCorr(peer)), {
      sum(vcov * ifelse(var1 %in% "x", mean(grouped$x^2), 1))
    }),
    tolerance = 1e-3
  )
  expect_equal(fitted(fit), unname(fitted(peer)), tolerance = 1e-3)
})

test_that("the model's norm includes its stimulus's group, and no other", {
  skip_if_not_installed("lme4")
  fit <- plain_mixed(grouped, groups = c(verb, speaker), h = 0)
  peer <- lme4::lmer(
    rating ~ (1 | participant) + (1 | stimulus) + (1 | verb) + (1 | speaker) +
      (1 | participant:stimulus), grouped,
    REML = FALSE
  )
  expect_equal(logLik(fit)[[1]], logLik(peer)[[1]], tolerance = 1e-6)
  expect_equal(attr(logLik(fit), "df"), attr(logLik(peer), "df"))
  expect_equal(
    expected_norms(fit),
    unname(stats::predict(peer, grouped[match(1:24, grouped$stimulus), ],
      re.form = ~ (1 | stimulus) + (1 | verb)
    )),
    tolerance = 1e-3
  )
  new <- transform(grouped[1, ], stimulus = 99, speaker = 99)
  expect_equal(
    predict(fit, new),
    unname(stats::predict(peer, new, allow.new.levels = TRUE)), tolerance = 1e-3
  )
})

test_that("the linear-time solver tests a few groups of stimuli as exactly", {
  grouped$kind <- grouped$verb > "c"
  for (data in list(grouped, grouped[grouped$trial <= 24, ])) {
    tests <- lapply(c(FALSE, TRUE), function(loose) {
      with_solver(loose, condition_effects(quietly(plain_mixed(
        data, conditions = ~ x + kind, groups = c(verb, class, token), h = 1
      ))))
    })
    expect_equal(tests[[2]]$estimate, tests[[1]]$estimate, tolerance = 0.02)
    expect_lt(max(abs(tests[[2]]$std.error / tests[[1]]$std.error - 1)), 0.03)
    expect_lt(max(abs(tests[[2]]$df / tests[[1]]$df - 1)), 0.1)
  }
})

test_that("groups reach simulations, plans and the prose, on any scale", {
  skip_if_quick()
  data <- crowded(grouped, 7)
  data$treated <- data$class > 2
  fit <- quietly(
    i3_mixed(data, conditions = ~treated, groups = c(class, verb), h = 0)
  )
  expect_lt(condition_tests(fit)$df2, 8)
  drawn <- simulate(fit, 60, seed = 1)
  between <- function(rating) stats::var(tapply(rating, data$verb, mean))
  expect_equal(
    mean(sapply(drawn, between)), between(data$rating), tolerance = 0.3
  )
  expect_match(
    report_text(fit)[["methods"]],
    "class \\(6 levels, in which participants were nested\\)"
  )
  withr::local_seed(1)
  plan <- i3_plan(fit, participants = c(30, 120), times = 6, effect = 1)
  expect_gt(plan$std.error[[2]], 0.65 * plan$std.error[[1]])
  expect_null(update(fit, groups = NULL)$groups)
  expect_error(decontaminate(fit, data), "groups")
})

test_that("groups that cannot be fitted name the cause", {
  data <- transform(grouped, one = 1, who = -participant, again = verb)
  data$gap <- replace(data$class, 7, NA)
  expect_snapshot(error = TRUE, {
    i3_mixed(data, groups = participant)
    i3_mixed(data, groups = ~class)
    i3_mixed(data, groups = one)
    i3_mixed(data, groups = who)
    i3_mixed(data, groups = c(verb, again))
    i3_mixed(data, groups = gap)
    i3_mixed(data, groups = class, conditions = ~ factor(class))
  })
})
