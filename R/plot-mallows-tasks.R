#' Each task's agreement, or each camp's, sorted, in one panel
#' @param fit A `mallows_fit`, from `camps_as_tasks()`.
#' @noRd
plot_tasks <- function(fit) {
  rows <- task_table(fit)
  rows$label <- short_labels(rows[["task"]] %||% "All items", 20)
  # Without `task`, the rows share a panel.
  rows <- rows[order(rows$agreement), names(rows) != "task"]
  rows$row <- factor(seq_len(nrow(rows)))
  rows$series <- task_states(rows)
  ggplot2::ggplot(rows, ggplot2::aes(.data$agreement, .data$row)) +
    ggplot2::geom_vline(
      xintercept = stats::median(rows$agreement),
      colour = judgr_colours[["reference"]], linetype = "22"
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$series, shape = .data$series),
      size = max(point_size(rows), 1.2)
    ) +
    task_state_scales(levels(rows$series)) +
    ggplot2::scale_x_continuous(
      "Pairs of items that agree with the order",
      labels = function(x) paste0(100 * x, "%")
    ) +
    task_axis(rows) +
    # Room for a label that falls at the right edge.
    ggplot2::theme(plot.margin = ggplot2::margin(5, 14, 5, 5)) +
    ggplot2::labs(caption = paste0(
      "Each point is one order. The dashed line is the median.",
      if (nrow(rows) > most_task_labels) {
        '\nSome are labelled; tidy(fit, "tasks") lists them all.'
      }
    ))
}

task_states <- function(rows) {
  states <- c("Settled", "Some pair unsettled", "Not converged")
  state <- ifelse(rows$converged, 1 + (rows$n_unsettled > 0), 3)
  in_order(states[state], states)
}

# A state keeps its look, whichever others the plot has.
task_state_scales <- function(states) {
  colours <- judgr_colours[c("main", "contrast", "dark")]
  list(
    ggplot2::scale_colour_manual(
      name = NULL, values = rlang::set_names(colours, states)
    ),
    ggplot2::scale_shape_manual(
      name = NULL, values = rlang::set_names(c(16, 1, 4), states)
    )
  )
}

most_task_labels <- 25

# Labels at even steps, with both ends among them.
task_axis <- function(rows) {
  kept <- spread_draws(nrow(rows), most_task_labels)
  ggplot2::scale_y_discrete(
    name = NULL, breaks = rows$row[kept], labels = rows$label[kept],
    expand = ggplot2::expansion(mult = 0.02, add = 0.5),
    guide = ggplot2::guide_axis(check.overlap = TRUE)
  )
}
