# Beyond six, tasks are summed up and tabled instead of shown one by one.
has_many_tasks <- function(fit) {
  n_tasks(fit) > 6
}

#' A row for each task, and for each camp
#' @param fit A `mallows_fit`.
#' @return A tibble: see `"tasks"` in `tidy.mallows_fit()`.
#' @noRd
task_table <- function(fit) {
  by_task(by_camp(fit), task_row, has_truth(fit))
}

task_row <- function(task, truth) {
  facts <- glance_task(task)
  table <- consensus_table(task)
  tibble::tibble(
    order = order_text(label_text(table$item), table$tied_next),
    n_items = facts$n_items,
    # In a camp, each person counts as far as they belong to it.
    n_participants = round(facts$n_participants),
    facts[c("agreement", "theta", "p_order", "expected_swaps")],
    facts[if (truth) c("truth_p_order", "truth_swaps")],
    n_unsettled = sum(table$tied_next), converged = facts$converged
  )
}

#' An order on one line: "a > b ~ c"
#' @param items Character vector, from first to last.
#' @param tied_next Logical vector: is each too close to the next to call?
#' @noRd
order_text <- function(items, tied_next) {
  between <- ifelse(tied_next, " ~ ", " > ")[-length(items)]
  paste0(items, c(between, ""), collapse = "")
}
