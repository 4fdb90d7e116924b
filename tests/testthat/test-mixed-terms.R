test_that("runs match lme4", {
  skip_if_not_installed("lme4")
  data <- simulate_seeded(1, 10, 3, 12, run = "pass", sd_runs = 0.8)
  fit <- i3_mixed(data, run = pass, h = 0, allow_for = "runs")
  peer <- lme4::lmer(
    rating ~ (1 | participant) + (1 | stimulus) + (1 | participant:stimulus) +
      (1 | participant:pass),
    data,
    REML = FALSE
  )
  expect_equal(logLik(fit)[[1]], logLik(peer)[[1]], tolerance = 1e-7)
  expect_equal(AIC(fit), AIC(peer), tolerance = 1e-7)
  expect_equal(fitted(fit), unname(fitted(peer)), tolerance = 1e-4)
  expect_equal(
    sort(variance_components(fit)$sd),
    sort(as.data.frame(lme4::VarCorr(peer))$sdcor),
    tolerance = 1e-3
  )
})

test_that("drift matches nlme's exponential correlation with a nugget", {
  skip_if_quick()
  data <- simulate_seeded(2, 4, 25, 4,
    w = 0, g = 0, sd_drift = 1.5, drift_trials = 40, sd_level = 3
  )
  data$stimulus <- factor(paste(data$participant, data$stimulus))
  fit <- i3_mixed(data, h = 0, allow_for = "drift")
  data$own <- factor(sub(".* ", "", data$stimulus))
  peer <- nlme::lme(rating ~ 1, data,
    random = list(participant = nlme::pdBlocked(list(
      ~1, nlme::pdIdent(~ own - 1)
    ))),
    correlation = nlme::corExp(c(20, 0.3), ~trial, nugget = TRUE), method = "ML"
  )
  expect_equal(logLik(fit)[[1]], logLik(peer)[[1]], tolerance = 1e-6)
  shape <- coef(peer$modelStruct$corStruct, unconstrained = FALSE)
  expect_equal(fit$drift$trials, shape[["range"]], tolerance = 0.01)
  expect_equal(
    fit$sd[["drift"]], peer$sigma * sqrt(1 - shape[["nugget"]]),
    tolerance = 0.01
  )
})

test_that("with lags, the baseline's terms match a dense normal", {
  data <- ragged_ratings(3, 6)
  data$rating <- data$rating + sin(data$trial / 6 + data$participant) +
    2 * (data$trial %in% c(1, 18))
  fit <- i3_mixed(data,
    run = block, h = 2, allow_for = c("drift", "runs", "first_trial"),
    anchor = "start"
  )
  dense <- dense_at(fit, data, run = data$block)
  expect_gt(fit$sd[["drift"]], 0.3)
  expect_equal(logLik(fit)[[1]], dense$log_lik, tolerance = 1e-6)
  expect_equal(
    augment(fit)$.impression, dense$impression,
    ignore_attr = TRUE, tolerance = 1e-4
  )
  expect_equal(
    baseline_shift(fit) - fit$first_trial * (fit$trials$depth == 0),
    dense$shift,
    ignore_attr = TRUE, tolerance = 1e-4
  )
})

simulated <- list(
  drift = list(sd_drift = 1.2, drift_trials = 15),
  runs = list(run = "pass", sd_runs = 0.8), scale = list(sd_scale = 0.5),
  noise = list(sd_noise = 0.5), shared_taste = list(sd_shared_taste = 1.2)
)

for (term in names(simulated)) {
  test_that(paste("auto finds", term, "and its intervals cover"), {
    if (!term %in% c("scale", "noise")) skip_if_quick()
    # Drift leaves the weights less certain than the other terms do.
    runs <- sapply(seq_len(if (term == "drift") 10 else 3), function(seed) {
      data <- rlang::exec(
        simulate_seeded, seed, 20, 3, 24, !!!simulated[[term]]
      )
      fit <- i3_mixed(data, run = !!simulated[[term]]$run, h = 2)
      expect_match(glance(fit)$allow_for, term)
      expect_match(
        printed(fit), paste0("data suggest: .*", sub("_", " ", term))
      )
      expect_match(report_text(fit)[["methods"]], term_descriptions[[term]])
      c(coverage_of(impressions(fit), data), coef(fit)[["rating_lag1"]])
    })
    expect_lt(abs(mean(runs[1, ]) - 0.95), 0.03)
    expect_lt(abs(mean(runs[2, ]) - 0.35), 0.07)
  })
}

test_that("auto keeps nothing that is not there, and is then the plain model", {
  skip_if_quick()
  kept <- vapply(1:20, function(seed) {
    glance(i3_mixed(simulate_seeded(seed, 12, 2, 12), h = 2))$allow_for
  }, character(1))
  expect_gte(mean(kept == "none"), 0.8)
  data <- simulate_seeded(match("none", kept), 12, 2, 12)
  expect_equal(
    impressions(i3_mixed(data, h = 2)), impressions(plain_mixed(data, h = 2)),
    tolerance = 1e-3
  )
})

test_that("a term that the study cannot have is named, not dropped silently", {
  data <- simulate_seeded(1, 12, 3, 2)
  expect_message(
    fit <- i3_mixed(data, h = 0, allow_for = c("runs", "scale", "noise")),
    "\"runs\" needs a `run` column.*\"scale\" needs three",
    class = "judgr_message_unfitted"
  )
  expect_identical(glance(fit)$allow_for, "noise")
  for (bad in list("trend", c("auto", "drift"), NA, character())) {
    expect_error(
      i3_mixed(data, allow_for = bad), class = "judgr_error_argument"
    )
  }
})

test_that("the Method gives the bar that drift had to pass", {
  data <- simulate_seeded(8, 15, 2, 10, w = 0, g = 0, sd_drift = 0.45)
  fit <- i3_mixed(data, h = 0)
  gain <- 2 * c(logLik(fit) - logLik(update(fit, allow_for = "none")))
  expect_identical(fit$terms, "drift")
  expect_true(gain > 2 && gain < 4)
  expect_match(report_text(fit)[["methods"]], "deviance by more than 2")
})
