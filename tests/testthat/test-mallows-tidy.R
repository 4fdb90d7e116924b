test_that("augment() follows the rows, through ties and gaps", {
  withr::local_seed(1)
  answers <- rbind(rbind(1:4)[rep(1, 8), ], c(NA, 3, NA, 1), c(2, 1, 1, 7))
  data <- long_orderings(answers)[sample(40), ]
  residuals <- function(unranked) {
    rows <- augment(quick_fit(data, unranked = unranked))
    expect_identical(rows$.consensus, match(data$item, letters))
    expect_lt(rows$.theta[rows$participant == 9][[1]], max(rows$.theta))
    unname(tapply(rows$.resid, rows[c("participant", "item")], sum)[8:10, ])
  }
  tied <- c(2, -0.5, -1.5, 0)
  expect_equal(residuals("unknown"), unname(rbind(0, c(NA, 1, NA, -1), tied)))
  expect_equal(residuals("last"), unname(rbind(0, c(NA, 0, NA, -3), tied)))
})

test_that("the tables agree with the draws", {
  withr::local_seed(1)
  tasks <- c("bus", "clay")
  prior <- events(tasks, sim_events_prior)
  fit <- quick_fit(events(tasks), task = task, prior = prior)
  draws <- as_draws(fit)
  expect_identical(as_draws(fit), draws)
  expect_identical(dim(draws), c(100L, 2L, 2L * (20L + 44L + 5L)))
  variable <- function(name) posterior::extract_variable_matrix(draws, name)
  terms <- tidy(fit, "parameters", conf.level = 0.5, task = "clay")
  expect_equal(
    terms$conf.high[terms$term == "theta_star"],
    quantile(variable("theta_star[clay]"), 0.75, names = FALSE)
  )
  expect_equal(coef(fit)["bus", "lambda"], median(variable("lambda[bus]")))
  checks <- tidy(fit, "diagnostics", task = "clay")
  hat <- variable("prior_position[clay,hat]")
  expect_equal(
    unlist(checks[checks$variable == "prior_position[hat]", c("rhat", "ess")]),
    c(rhat = posterior::rhat(hat), ess = posterior::ess_bulk(hat))
  )
  cells <- tidy(fit, "positions", group = "prior")
  expect_equal(cells$probability[cells$item == "hat"], tabulate(hat, 10) / 200)
  rows <- augment(fit, group = "prior")
  people <- abilities(fit, "prior")
  expect_equal(
    rows$.theta, people$theta[vctrs::vec_match(rows[c(1, 3)], people[1:2])]
  )
  expect_identical(unname(tidy(fit, "abilities")), unname(abilities(fit)))
  expect_equal(
    glance(fit)$agreement,
    unname(1 - colMeans(matrix(abilities(fit)$distance, 28)) / 45)
  )
  expect_identical(nobs(fit), 56)
})

test_that("draws that would not fit in memory are refused", {
  withr::local_seed(1)
  fit <- quick_fit(mallows_simulate(3, 6000, 1), draws = 10000)
  expect_error(as_draws(fit), class = "judgr_error_limit")
  expect_identical(posterior::nvariables(as_draws(fit, abilities = FALSE)), 5L)
})

test_that("the predictive check passes the true model and fails a wrong one", {
  skip_if_quick()
  withr::local_seed(1)
  outside <- function(data, ...) {
    bins <- tidy(quick_fit(data, ...), "check")
    expect_equal(c(sum(bins$observed), sum(bins$expected)), c(1, 1))
    off <- pmax(bins$conf.low - bins$observed, bins$observed - bins$conf.high)
    mean(off > 0.002)
  }
  data <- mallows_simulate(10, 2500, 0.5, lambda = 3)
  expect_lt(outside(data), 0.15)
  expect_gt(outside(data, ability = "shared"), 0.5)
  expect_lt(outside(data[data$position <= 3, ], unranked = "last"), 0.15)
})

test_that("every tidy() follows broom's conventions", {
  withr::local_seed(1)
  fit <- quick_fit(camped(list(letters[1:5], letters[1:5]), c(9, 9), 0.4))
  groups <- compare_groups(fit, group, times = 19)
  mixed <- i3_mixed(simulate_seeded(1, 8, 3, 6), h = 1)
  tables <- list(
    function(...) tidy(fit, "parameters", ...),
    function(...) tidy(groups, "groups", ...),
    function(...) tidy(mixed, ...)[-2, ]
  )
  for (table in tables) {
    usual <- table(conf.int = TRUE, exponentiate = FALSE)
    narrow <- table(conf.level = 0.5)
    expect_true(all(narrow$conf.low > usual$conf.low))
    expect_true(all(narrow$conf.high < usual$conf.high))
    expect_false("conf.low" %in% names(table(conf.int = FALSE)))
  }
  expect_identical(tidy(fit)$conf.high, consensus(fit)$upper)
  expect_false(any(c("lower", "upper") %in% names(tidy(fit))))
})

test_that("labels with a backslash or a line break print in line", {
  data <- long_orderings(rbind(1:3, 1:3, c(2, 1, 3)))
  data$item <- c(a = "one\\two", b = "three\nfour", c = "five")[data$item]
  lines <- grep("one.two|three four|five", capture.output(quick_fit(data)))
  shown <- capture.output(quick_fit(data))[lines[1:3]]
  expect_identical(diff(lines[1:3]), c(1L, 1L))
  expect_match(shown, "one\\two", fixed = TRUE, all = FALSE)
  expect_match(shown, "three four", all = FALSE)
})
