# car's default methods pair `coef()` with `vcov()`, and want a model matrix.

# nolint start: object_name_linter.
#' @exportS3Method car::linearHypothesis
linearHypothesis.i3_mixed <- function(model, hypothesis.matrix, ...,
                                      vcov. = NULL) {
  # nolint end
  full <- is.character(hypothesis.matrix) ||
    ncol(rbind(hypothesis.matrix)) > length(fixef(model))
  covariance <- if (is.function(vcov.)) vcov.(model) else vcov.
  covariance <- covariance %||% stats::vcov(model, full = full)
  car::linearHypothesis.default(model, hypothesis.matrix, ...,
    vcov. = covariance, suppress.vcov.msg = is.null(vcov.),
    coef. = if (nrow(covariance) == length(fixef(model))) {
      fixef(model)
    } else {
      stats::coef(model)
    }
  )
}

#' @exportS3Method car::Anova
Anova.i3_mixed <- function(mod, type = "III", # nolint: object_name_linter.
                           ...) {
  check_no_dots(...)
  check_choice(as.character(type), c("III", "3"), "type")
  tests <- condition_tests(check_experiment(mod))
  structure(
    data.frame(
      F = tests$statistic, Df = tests$df1, Df.res = tests$df2,
      "Pr(>F)" = tests$p.value, row.names = tests$term, check.names = FALSE
    ),
    heading = "Type III tests, with Satterthwaite's degrees of freedom\n",
    class = c("anova", "data.frame")
  )
}
