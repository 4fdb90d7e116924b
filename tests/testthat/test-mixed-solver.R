# One model at the same parameters, under each solver.
both_solvers <- function(data, terms, h, ..., use = at_rest) {
  lapply(c(exact = FALSE, loose = TRUE), function(loose) {
    study <- with_solver(loose, study_of(data, "block"))
    model <- with_lags(with_terms(plain_model(study), terms), h)
    model$parameters[weight_names(h)] <- rep(c(-0.15, 0.2), each = h)
    c(use(model, study, ...), list(study = study))
  })
}

gappy <- function(data) {
  data$rating[seq_len(nrow(data)) %% 11 == 0] <- NA
  data$block <- (data$trial - 1) %/% 5
  data
}
studies <- list(
  once = gappy(simulate_seeded(1, 100, 1, 10)),
  twice = gappy(simulate_seeded(2, 80, 2, 6)),
  "few stimuli" = gappy(simulate_seeded(3, 20, 3, 20)),
  alone = gappy(simulate_seeded(4, 200, 2, 1))
)

test_that("the loose solver has the exact means, and nearly the exact slope", {
  for (data in studies) {
    at <- both_solvers(
      data, c("drift", "runs", "asked"), 2L, posterior = TRUE,
      information = TRUE
    )
    for (name in c("impression", "own_level", "norm", "drift")) {
      means <- lapply(at, function(x) posterior_of(x, x$study, name))
      expect_equal(means$loose, means$exact, tolerance = 1e-3)
    }
    # In standard errors of the score.
    off <- (at$loose$gradient - at$exact$gradient) / 2 /
      sqrt(diag(at$exact$information))
    expect_lt(max(abs(off)), 0.75)
  }
})

test_that("the loose solver's gradient is that of its own deviance", {
  for (data in studies[1:2]) {
    at <- both_solvers(data, "drift", 1L, information = TRUE)$loose
    slopes <- sapply(at$free, function(name) {
      step <- 0.001 * at$parameters[[name]]
      diff(sapply(c(-step, step), function(by) {
        at$parameters[[name]] <- at$parameters[[name]] + by
        at_rest(at, at$study)$deviance
      })) / (2 * step)
    })
    expect_lt(max(abs(slopes - at$gradient) / sqrt(diag(at$information))), 0.01)
  }
})

test_that("both solvers find a term to gain nearly the same", {
  # Terms are kept at a gain of 6.6, so what matters is the error in a gain.
  fit <- function(model, study) {
    fit_model(model, study, mixed_control(1e-3, 0.01, 0.01, 100))
  }
  for (data in studies) {
    deviances <- sapply(list(character(), "drift", "runs"), function(terms) {
      sapply(both_solvers(data, terms, 1L, use = fit), `[[`, "deviance")
    })
    gains <- deviances[, 1] - deviances[, -1]
    expect_lt(max(abs(gains["loose", ] - gains["exact", ])), 1.5)
  }
})

test_that("norms and their standard errors are the exact solver's", {
  skip_if_quick()
  lists <- simulate_seeded(1, 25, 1, 75, sd_scale = 0.3)
  lists$stimulus <- paste(lists$participant %% 5, lists$stimulus)
  varied <- simulate_seeded(
    2, 100, 1, 15, sd_drift = 0.7, sd_scale = 0.3, sd_noise = 0.3
  )
  for (data in list(lists, varied, studies$twice)) {
    norms <- lapply(c(FALSE, TRUE), function(loose) {
      with_solver(loose, stimulus_norms(quietly(i3_mixed(data, h = 1))))
    })
    expect_lt(
      max(abs(norms[[2]]$norm - norms[[1]]$norm)),
      0.01 * stats::sd(data$rating, TRUE)
    )
    expect_lt(max(abs(norms[[2]]$se / norms[[1]]$se - 1)), 0.05)
  }
})

test_that("many runs, as a chain, have the dense likelihood", {
  data <- gappy(simulate_seeded(1, 25, 4, 2))
  data$rating <- data$rating + sin(data$block)
  fit <- i3_mixed(
    data, run = block, h = 1, allow_for = "runs", anchor = "start"
  )
  expect_length(fit$runs$offset, 40)
  expect_equal(
    logLik(fit)[[1]], dense_at(fit, data, run = data$block)$log_lik,
    tolerance = 1e-5
  )
})

test_that("wide studies get the loose solver, and long fits report progress", {
  expect_false(study_of(simulate_seeded(1, 50, 4, 20))$solvers$reporting)
  wide <- simulate_seeded(1, 6000, 1, 2)
  fit <- plain_mixed(wide, h = 0)
  expect_equal(fit$sd[["stimulus"]], 1.5, tolerance = 0.1)
  expect_match(report_text(fit)[["methods"]], "approximated by .*belief prop")
  updates <- 0
  withr::local_options(
    progressr.enable = TRUE, progressr.handlers = progressr::handler_void
  )
  expect_true(study_of(simulate_seeded(1, 6000, 1, 5))$solvers$long)
  with_ticks(TRUE, function(tick) {
    withCallingHandlers(tick(), progression = function(x) {
      updates <<- updates + x$amount
    })
  })
  expect_gt(updates, 0)
})
