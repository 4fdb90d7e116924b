data <- simulate_seeded(1, 12, 3, 15)

test_that("intervals come from the covariance, at any level", {
  fit <- i3_mixed(data, h = 1)
  margin <- stats::qnorm(0.9) * sqrt(vcov(fit)["rating_lag1", "rating_lag1"])
  expect_equal(
    as.vector(confint(fit, "rating_lag1", 0.8)),
    coef(fit)[["rating_lag1"]] + c(-margin, margin)
  )
  expect_equal(unname(confint(fit)[, 1]), tidy(fit)$conf.low)
  expect_error(confint(fit, "rating_lag2"), class = "judgr_error_argument")
})

test_that("anova() is a likelihood-ratio test against h = 0", {
  plain <- i3_mixed(data, h = 0)
  fit <- i3_mixed(data, h = 2)
  table <- anova(fit)
  ratio <- 2 * (logLik(fit)[[1]] - logLik(plain)[[1]])
  expect_equal(table$Chisq[[2]], ratio, tolerance = 1e-4)
  expect_equal(table$npar, c(5, 9))
  expect_equal(
    log(table[["Pr(>Chisq)"]][[2]]),
    stats::pchisq(ratio, 4, lower.tail = FALSE, log.p = TRUE),
    tolerance = 1e-4
  )
  expect_equal(anova(fit, plain), table, tolerance = 1e-4)
})

test_that("a chosen h is allowed for, or flagged", {
  chosen <- i3_mixed(data, h = 0:4)
  fixed <- i3_mixed(data, h = chosen$h)
  expect_gt(glance(chosen)$p.value, glance(fixed)$p.value)
  expect_match(printed(anova(chosen)), "best of 4 values")
  expect_match(printed(anova(chosen, i3_mixed(data, h = 0))), "too small")
})

test_that("comparisons that mean nothing are refused", {
  fit <- i3_mixed(data, h = 1)
  expect_snapshot(error = TRUE, {
    anova(i3_mixed(data, h = 0))
    anova(fit, fit)
    anova(fit, i3_mixed(data[-1, ], h = 2))
  })
  # How the class is named depends on the version of cli.
  expect_error(
    anova(fit, i3_fit(data)),
    "Expected the result of `i3_mixed()`, not an <i3_fit",
    fixed = TRUE, class = "judgr_error_fit"
  )
})

test_that("an I3 fit says where to get standard errors and tests", {
  fit <- i3_fit(sim_morality, h = 1, ridge = 3)
  for (method in c(anova, confint, vcov, logLik, AIC)) {
    expect_error(method(fit), "i3_mixed", class = "judgr_error_no_likelihood")
  }
})
