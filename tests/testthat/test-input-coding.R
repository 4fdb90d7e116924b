# A study with a column of each type, some of them with gaps.
typed_study <- function() {
  data <- i3_simulate(8, 2, 10)
  n <- nrow(data)
  draw <- function(values) sample(values, n, TRUE)
  gaps <- function(x) replace(x, sample(n, sample(c(0, 4), 1)), NA)
  data$rating <- gaps(data$rating)
  data$text <- gaps(draw(c("b", "A", "c d")))
  data$flag <- draw(c(TRUE, FALSE))
  data$level <- factor(draw(c("z", "x", "y")), c("z", "x", "y"))
  data$grade <- ordered(draw(1:4))
  stats::contrasts(data$level, sample(2, 1)) <- sample(list(
    stats::contr.sum(3), stats::contr.helmert(3), cbind(c(0, 1, 3), c(1, 0, 0))
  ), 1)[[1]]
  data$age <- gaps(sample(18:70, 10)[data$participant])
  data$z <- scale(stats::rnorm(n))
  data$day <- as.Date("2024-01-01") + draw(0:30)
  data$ends <- structure(draw(c(1, 2, 4, 7)), labels = c(lo = 1, hi = 7))
  data$`a: b` <- draw(c(-0.5, 0.5))
  data
}

# Terms for each column. Those that need the other rows are named.
some_terms <- list(
  c("text", "factor(text)", "C(factor(text), sum)", "I(text == \"b\")"),
  c("flag", "as.numeric(flag)"), "`a: b`", c("day", "as.numeric(day)"),
  c("level", "as.numeric(level)", "relevel(level, \"y\")", "C(level, helmert)"),
  c("grade", "C(grade, contr.poly, 2)", "as.numeric(factor(grade))"),
  c(
    "age", "scale(age)", "log(age)", "as.numeric(scale(age))",
    "I(age - mean(age, na.rm = TRUE))", bound = "cut(age, 2)"
  ),
  c("z", "poly(z, 2)", "I(z > median(z))", "scale(z)[, 1]", bound = "rank(z)"),
  c("ends", "as.numeric(ends)", "scale(ends)", "I(ends^2)")
)

# Checks a random formula for each seed, and says how many were refused.
fit_formulas <- function(seeds) {
  refused <- 0
  for (seed in seeds) {
    withr::local_seed(seed)
    data <- typed_study()
    terms <- unlist(lapply(sample(some_terms, sample(3, 1)), sample, 1))
    joins <- c(sample(c("+", "*", ":"), 1), "+")[seq_along(terms[-1])]
    model <- stats::reformulate(paste(terms, c(joins, ""), collapse = ""))
    plain <- coef(lm(stats::update(model, rating ~ .), data))
    fit <- tryCatch(
      quietly(plain_mixed(data, conditions = model, h = 0)),
      judgr_error_confounded = function(cause) NULL,
      judgr_error_empty_cell = function(cause) NULL
    )
    # Only what lm() cannot estimate either is refused.
    expect_identical(is.null(fit), anyNA(plain), label = deparse1(model))
    refused <- refused + is.null(fit)
    if (is.null(fit)) next
    expect_equal(
      condition_effects(fit)$baseline, unname(plain[-1]),
      tolerance = 1e-6, label = deparse1(model)
    )
    rows <- sample(which(!is.na(predict(fit))), sample(c(1, 3, 30), 1))
    part <- droplevels(data[rows, ])
    if ("bound" %in% names(terms)) {
      expect_error(predict(fit, part), terms[["bound"]], fixed = TRUE)
    } else {
      expect_equal(
        predict(fit, part), predict(fit)[rows], label = deparse1(model)
      )
    }
  }
  refused
}

test_that("any formula gives lm()'s estimates, and predicts any part alike", {
  skip_if_quick()
  expect_lt(fit_formulas(1:60), 15)
})

test_that("so do the first few of those formulas", {
  expect_lt(fit_formulas(1:10), 10)
})
