#' The results of many tasks together
#' @inheritParams report_task
#' @return String: a paragraph.
#' @noRd
report_many_tasks <- function(fit, style) {
  table <- task_table(fit)
  paragraph(
    report_task_camps(fit), report_over_tasks(table, has_truth(fit)),
    report_task_caveats(fit, table, style),
    "The table of tasks gives each order, with its figures."
  )
}

report_task_camps <- function(fit) {
  sizes <- lengths(lapply(fit$tasks, `[[`, "camps"))
  sizes <- sizes[sizes > 0]
  if (length(sizes) > 0) {
    sentence(
      "In {count_of(length(sizes), 'task')}, the participants fell into
       {paste(unique(range(sizes)), collapse = ' to ')} camps, each with its own
       order."
    )
  }
}

#' Agreement and certainty, as medians and ranges over the tasks
#' @param table Tibble from `task_table()`.
#' @param truth Flag: have the orderings a truth?
#' @return Character vector of sentences.
#' @noRd
report_over_tasks <- function(table, truth) {
  swaps <- if (truth) table$truth_swaps else table$expected_swaps
  chance <- unique(range(choose(table$n_items, 2) / 2))
  percent <- function(x) format_percent(100 * x, 0)
  c(
    paste0(
      "Over the ", count_of(vctrs::vec_unique_count(table$task), "task"),
      ", the median share of the participants' pairs of items that agreed ",
      "with the estimated order was ",
      median_and_range(table$agreement, percent), "."
    ),
    paste0(
      "That order's expected distance from the ",
      if (truth) "true order" else "consensus", ", in swaps, had a median of ",
      median_and_range(swaps, format_fixed, 1), ", against ",
      paste(chance, collapse = " to "), " by chance."
    ),
    sentence(
      "As the participants' consensus, a whole order had a median posterior
       probability of {median_and_range(table$p_order, format_share)}."
    )
  )
}

#' "84% (range: 63% to 99%)", or "84% (the same in all)"
#' @param x Numeric vector.
#' @param format Function from numbers, and `...`, to text.
#' @noRd
median_and_range <- function(x, format, ...) {
  ends <- unique(format(range(x), ...))
  paste0(
    format(stats::median(x), ...), " (",
    if (length(ends) == 1) "the same in all",
    if (length(ends) == 2) paste("range:", ends[[1]], "to", ends[[2]]), ")"
  )
}

# What is said of tasks together, where one task's results would give details.
report_task_faults <- c(
  unsettled = "The data did not settle the order of some neighbours.",
  item_conflict = "The participants and the prior group put some item in
    different places.",
  convergence = "The chains did not converge, so those estimates should not be
    relied on."
)

#' Each caveat once, with the number of tasks that it concerns
#' @inheritParams report_task
#' @inheritParams report_over_tasks
#' @return Character vector of sentences.
#' @noRd
report_task_caveats <- function(fit, table, style) {
  unsettled <- fit$task_labels %in% table$task[table$n_unsettled > 0]
  kinds <- Map(function(task, unsettled) {
    c(if (unsettled) "unsettled", names(task_doubts(task, NULL, fit)))
  }, fit$tasks, unsettled)
  caveats <- c(report_task_faults, report_mallows_caveats)
  caveats <- caveats[names(caveats) %in% unlist(kinds)]
  vapply(names(caveats), function(kind) {
    concerned <- vapply(kinds, is.element, logical(1), el = kind)
    paste0(
      "In ", report_which_tasks(fit$task_labels, concerned, style), ", ",
      sub("^(.)", "\\L\\1", sentence(caveats[[kind]]), perl = TRUE)
    )
  }, character(1))
}

#' "every task", "12 tasks", or a count and the labels of up to three
#' @param labels Vector of all the tasks' labels.
#' @param concerned Logical vector over those.
#' @inheritParams report_task
#' @noRd
report_which_tasks <- function(labels, concerned, style) {
  if (all(concerned)) {
    return("every task")
  }
  paste0(
    count_of(sum(concerned), "task"),
    if (sum(concerned) <= 3) {
      paste0(" (", report_list(report_quoted(labels[concerned], style)), ")")
    }
  )
}
