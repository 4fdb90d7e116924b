test_that("the jackknife gives the classical tests of people's own slopes", {
  for (sd in c(0, 1)) {
    set.seed(1)
    data <- expand.grid(x = seq(-1, 1, 0.1), z = -1:1, participant = 1:8)
    data$group <- data$participant > 3
    data$rating <- stats::rnorm(nrow(data)) +
      data$x * stats::rnorm(8, 1, sd)[data$participant]
    own <- t(vapply(split(data, data$participant), function(rows) {
      stats::coef(stats::lm(rating ~ x + z, rows))[-1]
    }, double(2)))
    expect_test <- function(conditions, terms, group, statistic, df) {
      fit <- quiet_input(i3_mixed(
        data, stimulus = NULL, trial = NULL, h = 0, allow_for = "none",
        family = "gaussian", conditions = conditions
      ))
      contrasts <- fixed_effects(fit)$users[terms, , drop = FALSE]
      found <- jackknife_test(fit, contrasts, group)
      expect_equal(
        c(found$statistic, found$df2), unname(c(statistic, df)),
        tolerance = 1e-3
      )
    }
    exact <- stats::t.test(own[, 1])
    expect_test(~x, "x", rep(1, 8), exact$statistic^2, 7)
    exact <- stats::t.test(own[1:3, 1], own[4:8, 1])
    expect_test(
      ~ x * group, "x:groupTRUE", 1:8 > 3, exact$statistic^2, exact$parameter
    )
    exact <- stats::anova(stats::lm(own ~ 1), test = "Hotelling")
    expect_test(~ x + z, c("x", "z"), rep(1, 8), exact$`approx F`[[1]], 6)
  }
})
