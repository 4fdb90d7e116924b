saved_files <- function(class) {
  list.files(test_path("fixtures"), paste0("^", class, "-[0-9]"),
    full.names = TRUE
  )
}

every_method <- list(
  print = printed, summary = function(fit) printed(summary(fit)), coef = coef,
  impressions = impressions, norms = stimulus_norms, residuals = residuals,
  nobs = nobs, tidy = tidy, glance = glance, augment = augment, update = update,
  predict = function(fit) predict(fit, fit$data),
  decontaminate = function(fit) decontaminate(fit, fit$data),
  validate = i3_validate, placebo = function(fit) i3_placebo(fit, 19),
  agreement = rater_agreement, report = report_text, doubts = doubts,
  clustering = function(fit) {
    group_clustering(fit, stats::setNames(rep(1:2, 4), 1:8))
  },
  plan = function(fit) i3_plan(fit, 2, 8, times = 2),
  plot = function(fit) {
    types <- c("weights", "impressions", "tuning", "sequence", "convergence")
    lapply(c(types, "errors", "norms"), function(type) {
      ggplot2::ggplot_build(autoplot(fit, type))$data
    })
  }
)
mixed_methods <- list(
  vcov = vcov, confint = confint, logLik = logLik, anova = anova,
  components = variance_components, susceptibility = susceptibility,
  raters = raters
)

for (class in names(rating_models)) {
  methods <- c(every_method, if (class == "i3_mixed") mixed_methods)

  test_that(paste("a saved", class, "gives the answers that it gave"), {
    withr::local_seed(1)
    expect_length(saved_files(class), fit_format_version)
    for (saved in lapply(saved_files(class), readRDS)) {
      now <- impressions(saved$fit)
      expect_equal(now[names(saved$impressions)], saved$impressions)
      expect_equal(fitted(saved$fit), saved$fitted)
      for (method in methods) expect_gt(length(quietly(method(saved$fit))), 0)
    }
  })

  test_that(paste("every method refuses a broken", class), {
    fit <- readRDS(saved_files(class)[[1]])$fit
    fit$impression <- NULL
    for (method in methods) expect_error(method(fit), class = "judgr_error_fit")
  })
}

test_that("a fit from a newer release, or no fit, is refused by name", {
  fit <- readRDS(saved_files("i3_fit")[[1]])$fit
  fit$format_version <- fit_format_version + 1L
  expect_error(impressions(fit), "newer judgr", class = "judgr_error_fit")
  expect_snapshot(error = TRUE, impressions(sim_morality))
})

test_that("a mixed fit in format 1 keeps its test and its intervals", {
  fit <- readRDS(saved_files("i3_mixed")[[1]])$fit
  ratios <- 2 * (fit$tuning$grid$logLik[-1] - fit$tuning$grid$logLik[[1]])
  expect_equal(glance(fit)$statistic, ratios[[fit$h]])
  margin <- stats::qnorm(0.975) * sqrt(diag(fit$vcov))
  expect_equal(confint(fit)[, 2], fit$coefficients + margin)
  expect_match(printed(fit), "saved by a release whose test")
  expect_false("left_out" %in% doubts(update(fit, allow_for = "auto"))$kind)
})

test_that("an experiment in format 2 keeps its effects and tests", {
  saved <- readRDS(test_path("fixtures", "i3_mixed-experiment-2.rds"))
  expect_equal(condition_effects(saved$fit), saved$effects)
  expect_equal(condition_tests(saved$fit), saved$tests)
  expect_equal(coef(saved$fit), saved$coef)
  expect_equal(vcov(saved$fit, full = TRUE), saved$vcov)
  expect_equal(fitted(saved$fit), saved$fitted)
  expect_error(individual_effects(saved$fit), "update")
})

test_that("saved fits of choices give what they gave", {
  expect_gt(length(saved_files("choices")), 0)
  for (saved in unlist(lapply(saved_files("choices"), readRDS), FALSE)) {
    fit <- saved$fit
    expect_equal(tidy(fit), saved$scores)
    expect_equal(tidy(fit, "terms"), saved$terms)
    expect_equal(predict(fit, fit$data), saved$chances, tolerance = 1e-3)
    expect_match(report_text(fit)[["methods"]], "of 6 items")
  }
})

test_that("a saved fit of serial dependence gives what it gave", {
  expect_gt(length(saved_files("serial_dependence")), 0)
  for (saved in lapply(saved_files("serial_dependence"), readRDS)) {
    expect_equal(tidy(saved$fit), saved$pulls)
    expect_equal(augment(saved$fit), saved$rows)
    expect_equal(individual_effects(saved$fit)$estimate, saved$people)
    expect_match(printed(saved$fit), "360 responses")
    expect_no_error(ggplot2::ggplot_build(autoplot(saved$fit)))
  }
})
