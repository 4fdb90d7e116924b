mallows_methods <- list(
  print = function(x) capture.output(print(x)),
  summary = function(x) capture.output(summary(x)),
  consensus = consensus, mode = function(x) consensus(x, "mode"),
  abilities = abilities, precedence = precedence, as_draws = as_draws,
  tidy = tidy, check = function(x) tidy(x, "check"), glance = glance,
  diagnostics = function(x) tidy(x, "diagnostics"), augment = augment,
  coef = coef, nobs = nobs, report_text = report_text, autoplot = autoplot,
  fitted = fitted, residuals = residuals, simulate = simulate, camps = camps,
  person_log_lik = person_log_lik, doubts = doubts
)

saved_mallows <- function() readRDS(test_path("fixtures", "mallows_fit-1.rds"))

test_that("a fit saved in the first format runs every method", {
  fit <- saved_mallows()
  for (method in mallows_methods) expect_gt(length(method(fit)), 0)
  for (type in eval(formals(autoplot.mallows_fit)$type)) {
    expect_gt(nrow(ggplot2::layer_data(autoplot(fit, type))), 0)
  }
  skip_if_not(l10n_info()[["UTF-8"]], "The report has Greek letters")
  any_version <- function(x) gsub(judgr_version(), "x.y.z", x, fixed = TRUE)
  expect_snapshot(transform = any_version, {
    fit
    summary(select_tasks(fit, "bus"))
    select_tasks(fit, "clay")
    report_text(fit)
  })
})

test_that("a fit in the first format has no truth apart from its consensus", {
  order <- consensus(saved_mallows())
  expect_identical(order$truth_lower, order$lower)
  expect_identical(glance(saved_mallows())$shared_error, c(0, 0))
})

test_that("fits saved in the second format give the answers that they gave", {
  for (saved in readRDS(test_path("fixtures", "mallows_fit-2.rds"))) {
    expect_equal(consensus(saved$fit)[names(saved$order)], saved$order)
    for (method in mallows_methods) expect_gt(length(method(saved$fit)), 0)
  }
})

test_that("the C code refuses what would take it out of bounds", {
  task <- saved_mallows()$tasks[[1]]
  answers <- task$witnesses
  sweeps <- chain_settings(list(warmup = 1L, draws = 1L, thin = 1L), task)
  chain <- function(..., prior = NULL, held = NULL) {
    own <- utils::modifyList(answers, list(...))
    start <- list(witnesses = NULL, prior = NULL)
    held <- list(witnesses = held, prior = NULL)
    .Call(C_mallows_chain, task$model, own, prior, sweeps, held, start)
  }
  guard <- "judgr's C code expected"
  expect_setequal(chain()$position, 1:10)
  expect_error(chain(item = answers$item + 1L), guard)
  expect_error(chain(item = 0L * answers$item), guard)
  expect_error(chain(start = rev(answers$start)), guard)
  expect_error(chain(level = rev(answers$level)), guard)
  expect_error(chain(count = -answers$count), guard)
  expect_error(chain(pattern = answers$pattern + 100L), guard)
  expect_error(chain(pattern = NULL), guard)
  expect_error(chain(held = rep(1L, 10)), guard)
  expect_error(chain(prior = replace(answers, "n_items", 11L)), guard)
  expect_error(.Call(C_mallows_replicate, answers, 99L, 1), guard)
  expect_error(.Call(C_precedence, 1:4, 2L), guard)
  expect_error(.Call(C_mallows_thetas, task$model, answers, 1:10, 1), guard)
  for (routine in list(C_mallows_each_log_lik, C_mallows_moved_log_lik)) {
    expect_error(
      .Call(routine, task$model, answers, rep(1L, 10), 1:2 + 0), guard
    )
  }
  expect_error(.Call(C_mallows_summits, task$model, answers, 99L, 1L), guard)
  summits <- climb_summits(1, task, 2L, 2L)
  expect_error(run_camps(3L, task, sweeps, summits), guard)
  summits$position[1] <- summits$position[1, 2]
  expect_error(run_camps(1L, task, sweeps, summits), guard)
  task$model$shared <- 1L
  expect_error(
    .Call(C_mallows_thetas, task$model, answers, 1:10, c(1, 1)), guard
  )
})
