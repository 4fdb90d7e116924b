# Nine tasks. In task k, k of 30 people swap the first two of four items, and in
# the last everyone ties those.
many_tasks <- function(labels = paste0("t", 1:9)) {
  data <- lapply(1:9, function(k) {
    places <- rbind(c(2, 1, 3, 4), 1:4, c(1, 1, 3, 4))
    chosen <- if (k < 9) rep(1:2, c(k, 30 - k)) else rep(3, 30)
    data.frame(
      task = labels[[k]], participant = rep(1:30, each = 4),
      item = letters[1:4], position = c(t(places[chosen, ]))
    )
  })
  withr::with_seed(1, mallows_fit(
    do.call(rbind, data),
    task = "task", ability = "shared", chains = 2, draws = 200
  ))
}
many <- many_tasks()
agreement <- c(1 - 1:8 / (30 * 6), 1)

test_that("the table has each task's order and figures", {
  table <- tidy(many, "tasks")
  expect_identical(table$task, paste0("t", 1:9))
  expect_identical(table$order[1:8], rep("a > b > c > d", 8))
  expect_match(table$order[[9]], "^(a ~ b|b ~ a) > c > d$")
  expect_equal(table$n_unsettled, rep(0:1, c(8, 1)))
  expect_equal(table$n_participants, rep(30, 9))
  expect_equal(table$agreement, agreement)
  shared <- c("p_order", "expected_swaps", "truth_swaps", "converged")
  expect_equal(table[shared], glance(many)[shared])
  expect_equal(tidy(many, "tasks", task = "t2"), table[2, ])
})

test_that("each camp has a row, with no figures for a truth", {
  withr::local_seed(1)
  data <- long_orderings(rbind(1:5, 5:1)[rep(1:2, c(12, 8)), ])
  fit <- quick_fit(merge(data, data.frame(task = 1:7)), task = task, camps = 2)
  table <- tidy(fit, "tasks")
  expect_identical(table$camp, rep(1:2, 7))
  expect_equal(table$n_participants, rep(c(12, 8), 7))
  expect_no_match(names(table), "truth")
  expect_match(
    report_text(fit)[["results"]],
    "^In 7 tasks, the participants fell into 2 camps.* Over the 7 tasks"
  )
  expect_identical(nrow(autoplot(fit)$data), 14L)
})

test_that("many tasks get one short paragraph, and six get one each", {
  results <- report_text(many)[["results"]]
  expect_no_match(results, "\n")
  expect_lt(lengths(strsplit(results, " ")), 150)
  expect_match(results, "9 tasks.* was 98% \\(range: 96% to 100%\\)")
  expect_match(results, sprintf(
    "true order, in swaps, had a median of %.1f .*against 3 by chance",
    median(glance(many)$truth_swaps)
  ))
  expect_match(results, "In 1 task \\(.t9.\\), the data did not settle")
  expect_match(results, "table of tasks")
  six <- report_text(select_tasks(many, paste0("t", 1:6)))[["results"]]
  expect_length(strsplit(six, "\n\n")[[1]], 6)
})

test_that("tasks that did not converge are counted once, and a few are named", {
  skip_if_quick()
  fit <- many_tasks(c("*a*", "{x}", 3:9))
  with_failed <- function(labels) {
    for (k in seq_along(fit$tasks)) {
      fit$tasks[[k]]$diagnostics$ess <- 400
      fit$tasks[[k]]$diagnostics$rhat <- 1 + fit$task_labels[[k]] %in% labels
    }
    fit
  }
  results <- function(labels, ...) {
    report_text(with_failed(labels), ...)[["results"]]
  }
  expect_no_match(results(NULL), "converge")
  two <- c("*a*", "{x}")
  expect_match(results(two), "In 2 tasks \\(.\\*a\\*. and .\\{x\\}.\\), the ch")
  expect_no_match(results(two, "markdown"), "[*{]")
  expect_match(results(3:7), "In 5 tasks, the chains did not converge")
  expect_match(results(fit$task_labels), "In every task, the chains")
  rows <- autoplot(with_failed(two))$data
  expect_setequal(rows$label[rows$series == "Not converged"], two)
})

test_that("the default plot of many tasks is one sorted panel", {
  plot <- autoplot(many)
  points <- ggplot2::layer_data(plot, 2)
  labels <- ggplot2::layer_scales(plot)$y$get_labels()
  expect_equal(points$x[order(points$y)], sort(agreement))
  expect_identical(labels, paste0("t", c(8:1, 9)))
  expect_identical(nlevels(points$PANEL), 1L)
  expect_identical(plot$data$label[plot$data$n_unsettled > 0], "t9")
})

test_that("any argument gives the plots of items for many tasks", {
  panels <- function(...) {
    nlevels(ggplot2::layer_data(autoplot(many, ...))$PANEL)
  }
  expect_identical(panels("positions"), 9L)
  expect_identical(panels(positions = 1:2), 9L)
  expect_identical(panels(task = paste0("t", 1:7)), 7L)
  expect_error(autoplot(many, "tasks", about = "truth"), "no use for `about`")
})
