test_that("each unit's score, curvature and moves are those of dense algebra", {
  data <- simulate_seeded(2, 30, 1, 24, w = 0, g = 0)[-(1:7), ]
  data$dose <- factor(withr::with_seed(1, sample(3, nrow(data), TRUE)))
  for (loose in c(FALSE, TRUE)) {
    study <- with_solver(loose, study_of(data, conditions = ~dose))
    model <- plain_model(study)
    model$parameters[grep("with", names(model$parameters))] <- 0.4
    model <- at_rest(replace(model, "restricted", TRUE), study)
    units <- unit_scores(ask_model(model, study, TRUE), study, 1)

    x <- cbind(1, neutral_columns(study$trials))
    columns <- function(side, u) {
      slopes <- x[, -1] %*% units[[side]]$effects[, -1]
      (study$trials[[side]] == u) * cbind(1, slopes)
    }
    covariance <- diag(2 * model$parameters[["error"]], nrow(x))
    for (side in names(units)) {
      for (u in units[[side]]$units) {
        z <- columns(side, u)
        covariance <- covariance + z %*% (units[[side]]$variance * t(z))
      }
    }
    weighted <- solve(covariance, x)
    hat <- solve(crossprod(x, weighted), t(weighted))
    precision <- solve(covariance) - weighted %*% hat
    for (side in names(units)) {
      z <- columns(side, 3)
      own <- units[[side]]
      expect_equal(
        own$score[, 3], drop(crossprod(z, precision %*% study$rating)),
        tolerance = 1e-3
      )
      expect_equal(own$moves[, , 3], unname(hat %*% z), tolerance = 1e-3)
      expect_equal(
        own$curvature[, , 3], crossprod(z, precision %*% z),
        tolerance = if (loose) 0.03 else 1e-5
      )
    }
  }
})
