#' Plot a fit to orderings
#'
#' Where there are more labels than fit, some are left out. To see them all,
#' make the figure taller, or show part of the order with `positions`.
#'
#' With `shared_error = 0`, or with camps, the orderings are taken as
#' preferences, and the plots speak of agreement with the consensus.
#'
#' @param object,x A fit from [mallows_fit()].
#' @param type String: which plot. The default is `"positions"`; or `"tasks"`,
#'   if the fit has more than six and you give no other argument.
#'   * `"positions"`: the probability of each item at each position.
#'   * `"intervals"`: each item's mean position, with its 95% intervals.
#'   * `"prior"`: the same, beside the order that the prior group expects.
#'   * `"abilities"`: each person's theta, with its 95% interval.
#'   * `"parameters"`: each inferred parameter's prior against its posterior.
#'   * `"trace"`: the chains, for the variables that mix worst.
#'   * `"check"`: people's distances from the order, against those that the
#'     model predicts.
#'   * `"pairs"`: the majority on each pair of items, against that which the
#'     model predicts.
#'   * `"tasks"`: how far people agree with the order of each task, or each
#'     camp, sorted in one panel.
#' @param task Vector of task labels, or `NULL` for all the tasks.
#' @param group String: `"witnesses"` or `"prior"`. Not for the plots that show
#'   both: `"prior"`, `"parameters"` and `"trace"`; nor for `"tasks"`.
#' @param positions For the first three plots: whole numbers, to show only the
#'   items at those positions of the order.
#' @param about String, for the first three plots: the `"truth"` or the
#'   `"consensus"`. `NULL` shows the truth of the witnesses. A fit with camps or
#'   no shared error has none, and always shows the consensus.
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return A ggplot, which you can add to. `plot()` also draws it.
#' @examples
#' set.seed(1)
#' bus <- sim_events[sim_events$task == "bus" & sim_events$participant <= 3, ]
#' expected <- sim_events_prior[sim_events_prior$task == "bus", ]
#' fit <- mallows_fit(bus, prior = expected)
#' plot(fit)
#' plot(fit, type = "prior")
#' plot(fit, type = "abilities", group = "prior")
#' @export
autoplot.mallows_fit <- function(object,
                                 type = c(
                                   "positions", "intervals", "prior",
                                   "abilities", "parameters", "trace", "check",
                                   "pairs", "tasks"
                                 ),
                                 task = NULL, group = c("witnesses", "prior"),
                                 positions = NULL, ..., about = NULL) {
  object <- check_mallows_fit(object)
  check_no_dots(...)
  given <- c(
    task = !is.null(task), group = !missing(group),
    positions = !is.null(positions), about = !is.null(about)
  )
  if (missing(type) && !any(given) && has_many_tasks(object)) type <- "tasks"
  type <- check_choice(type, eval(formals(autoplot.mallows_fit)$type))
  of_items <- c("positions", "intervals", "prior")
  unused <- given & c(
    task = FALSE, group = type %in% c("prior", "parameters", "trace", "tasks"),
    positions = !type %in% of_items, about = !type %in% of_items
  )
  if (any(unused)) {
    abort_judgr(
      "argument",
      "The {.val {type}} plot has no use for {.arg {names(which(unused))}}."
    )
  }
  group <- check_group(group, object)
  fit <- select_tasks(object, task)
  about <- check_about(about, object, group)
  words <- mallows_words(object)
  if (!type %in% c("parameters", "pairs")) fit <- camps_as_tasks(fit)
  rows <- if (type %in% of_items) item_rows(fit, group, positions)
  plot <- switch(type,
    positions = plot_positions(fit, group, rows, about),
    intervals = plot_intervals(rows, about),
    prior = plot_expected_order(fit, rows, about, words),
    pairs = plot_pair_check(fit, group),
    abilities = plot_abilities(fit, group, words),
    parameters = plot_parameters(fit, words),
    trace = plot_traces(fit),
    check = plot_check(fit, group),
    tasks = plot_tasks(fit)
  )
  # The plot's own adjustments go on top of the shared look.
  own <- do.call(ggplot2::theme, as.list(plot$theme))
  plot + theme_judgr() + own
}

#' @rdname autoplot.mallows_fit
#' @export
plot.mallows_fit <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}

#' The consensus, with a row of the plot for each item
#' @inheritParams autoplot.mallows_fit
#' @return A tibble as from `consensus()`, with `row`, a factor that runs from
#'   the bottom of the plot, and the `label` to show for it.
#' @noRd
item_rows <- function(fit, group, positions, call = caller_env()) {
  rows <- consensus(fit, group = group)[]
  if (!is.null(positions)) {
    positions <- check_number(
      positions, 1, max(rows$position),
      whole = TRUE, several = TRUE, call = call
    )
    rows <- rows[rows$position %in% positions, ]
  }
  rows$row <- factor(seq_len(nrow(rows)), rev(seq_len(nrow(rows))))
  width <- if (n_tasks(fit) > 1) 16 else 28
  rows$label <- paste0(short_labels(rows$item, width), " (", rows$position, ")")
  rows
}

# Which of `rows` has the task and item of each row of `table`.
match_rows <- function(table, rows) {
  keys <- intersect(c("task", "item"), names(rows))
  vctrs::vec_match(table[keys], rows[keys])
}

#' A vertical axis of labelled rows, in a panel for each task
#' @param rows Data frame with `row` and `label`, and perhaps `task`.
#' @return List of ggplot2 parts.
#' @noRd
row_axis <- function(rows) {
  most <- max(vctrs::vec_count(rows[["task"]] %||% rep(1, nrow(rows)))$count)
  list(
    ggplot2::scale_y_discrete(
      name = NULL, labels = rlang::set_names(rows$label, rows$row),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ),
    task_panels(rows, "free"),
    ggplot2::theme(
      axis.text.y = ggplot2::element_text(size = if (most > 25) 6 else 8),
      panel.grid.major.y = if (most > 25) ggplot2::element_blank()
    )
  )
}

task_panels <- function(table, scales) {
  if (!is.null(table[["task"]])) {
    ggplot2::facet_wrap(
      "task",
      scales = scales,
      # Each panel with its own labels needs half of the width.
      ncol = if (scales == "free" && !is.null(table[["label"]])) 2,
      labeller = ggplot2::as_labeller(function(x) short_labels(x, 20))
    )
  }
}

plot_positions <- function(fit, group, rows, about) {
  cells <- tidy(fit, "positions", group = group)
  if (about == "truth") cells$probability <- cells$truth_probability
  cells$row <- rows$row[match_rows(cells, rows)]
  cells <- cells[!is.na(cells$row) & cells$probability > 0, ]
  ggplot2::ggplot(cells, ggplot2::aes(.data$position, .data$row)) +
    ggplot2::geom_tile(ggplot2::aes(fill = .data$probability), width = 1) +
    # The root keeps an item that is spread over many places visible.
    ggplot2::scale_fill_gradientn(
      name = "Probability", limits = c(0, 1), values = (0:6 / 6)^2,
      colours = grDevices::colorRampPalette(
        c("white", judgr_colours[c("light", "main")], "#00304C")
      )(7),
      breaks = c(0, 0.5, 1),
      guide = ggplot2::guide_colourbar(barheight = 0.6, title.vjust = 1)
    ) +
    ggplot2::scale_x_continuous(
      if (about == "truth") "True position" else "Position in the consensus",
      breaks = whole_breaks, expand = c(0, 0)
    ) +
    row_axis(rows) +
    ggplot2::theme(panel.grid.major = ggplot2::element_blank())
}

# Points with intervals shrink as they grow in number.
point_size <- function(rows) {
  if (nrow(rows) > 80) 0.7 else if (nrow(rows) > 25) 1.2 else 1.8
}

plot_intervals <- function(rows, about) {
  ggplot2::ggplot(rows, ggplot2::aes(.data$mean_position, .data$row)) +
    list(if (about == "truth") {
      ggplot2::geom_linerange(
        ggplot2::aes(xmin = .data$truth_lower, xmax = .data$truth_upper),
        colour = judgr_colours[["light"]], linewidth = point_size(rows),
        alpha = 0.6
      )
    }) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper),
      colour = judgr_colours[["main"]]
    ) +
    ggplot2::geom_point(
      ggplot2::aes(shape = .data$tied),
      colour = judgr_colours[["main"]], fill = "white", size = point_size(rows)
    ) +
    ggplot2::scale_shape_manual(
      values = c("FALSE" = 16, "TRUE" = 21), guide = "none"
    ) +
    ggplot2::scale_x_continuous("Position", breaks = whole_breaks) +
    row_axis(rows) +
    ggplot2::labs(caption = paste0(
      if (about == "truth") {
        "95% intervals. Band: the truth. Line: the consensus."
      } else {
        "Means and 95% intervals of the consensus."
      },
      if (any(rows$tied)) "\nOpen points cannot be told from a neighbour."
    ))
}

plot_expected_order <- function(fit, rows, about, words, call = caller_env()) {
  if (all(glance(fit)$n_prior == 0)) {
    abort_judgr("argument", c(
      "This fit has no prior group.",
      i = 'For the priors of its parameters, use {.code type = "parameters"}.'
    ), call = call)
  }
  if (about == "truth") {
    rows[c("lower", "upper")] <- rows[c("truth_lower", "truth_upper")]
  }
  expected <- consensus(fit, group = "prior")[]
  expected$row <- rows$row[match_rows(expected, rows)]
  both <- vctrs::vec_rbind(
    own = rows, prior = expected[!is.na(expected$row), ], .names_to = "series"
  )
  both$series <- in_order(
    ifelse(both$series == "own", words$estimate, "Prior group")
  )
  dodge <- ggplot2::position_dodge(0.6)
  ggplot2::ggplot(both, ggplot2::aes(
    .data$mean_position, .data$row,
    colour = .data$series, shape = .data$series
  )) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper),
      position = dodge
    ) +
    ggplot2::geom_point(size = point_size(rows), position = dodge) +
    scale_series() +
    ggplot2::scale_x_continuous("Position", breaks = whole_breaks) +
    row_axis(rows) +
    ggplot2::labs(caption = paste0(
      "Means and 95% intervals.",
      if (about == "truth") " The reconstructed intervals are for the truth."
    ))
}
