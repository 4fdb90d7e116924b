saved_files <- function(class) {
  list.files(test_path("fixtures"), paste0("^", class, "-"), full.names = TRUE)
}

every_method <- list(
  print = printed, summary = function(fit) printed(summary(fit)), coef = coef,
  impressions = impressions, norms = stimulus_norms, residuals = residuals,
  nobs = nobs, tidy = tidy, glance = glance, augment = augment, update = update,
  predict = function(fit) predict(fit, fit$data),
  decontaminate = function(fit) decontaminate(fit, fit$data),
  validate = i3_validate, placebo = function(fit) i3_placebo(fit, 19),
  agreement = rater_agreement, report = report_text,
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
  components = variance_components, susceptibility = susceptibility
)

edits <- list(
  remove = function(x) NULL, blank = function(x) NA,
  shorten = function(x) utils::head(x, -1), text = function(x) "a"
)

works_or_refuses <- function(method, fit) {
  tryCatch(
    !any(grepl("NaN", unlist(quietly(method(fit)), use.names = FALSE))),
    error = function(cause) inherits(cause, "judgr_error"),
    warning = function(cause) FALSE
  )
}

# The methods that go wrong after each kind of edit to one part of a fit.
edit_faults <- function(part, fit, methods) {
  faults <- character()
  for (edit in names(edits)) {
    edited <- fit
    edited[[part]] <- edits[[edit]](fit[[part]])
    if (!inherits(rlang::catch_cnd(nobs(edited)), "judgr_error_fit")) {
      wrong <- names(methods)[!sapply(methods, works_or_refuses, edited)]
      faults <- c(faults, sprintf("%s %s: %s", edit, toString(part), wrong))
    }
  }
  faults
}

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

  test_that(paste("an edited", class, "gives a result or a classed error"), {
    withr::local_seed(1)
    fit <- readRDS(saved_files(class)[[1]])$fit
    inner <- lapply(names(fit$trials), function(name) c("trials", name))
    quick <- methods[!names(methods) %in% c("plot", "plan", "placebo")]
    faults <- unlist(lapply(c(names(fit), inner), edit_faults, fit, quick))
    expect_identical(faults, character())
  })
}

test_that("a fit from a newer release, or no fit, is refused by name", {
  fit <- readRDS(saved_files("i3_fit")[[1]])$fit
  fit$format_version <- fit_format_version + 1L
  expect_error(impressions(fit), "newer judgr", class = "judgr_error_fit")
  expect_snapshot(error = TRUE, impressions(sim_morality))
})
