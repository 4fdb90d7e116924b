#' Plot accuracy by the number of witnesses
#'
#' Draws Figure 6 (random groups) or Figure 7 (the worst witnesses) of Hemmer,
#' Steyvers and Miller (2010). Bars are one standard error each way, from the
#' drawing of groups. The worst witnesses are chosen, and not drawn at random,
#' so when their tasks are averaged the bars show the error between tasks. If
#' the tasks differ in their number of pairs, distances are drawn as a
#' percentage of the pairs.
#'
#' @param object,x The result of [crowd_curve()].
#' @param type String: `"average"` has a panel for each kind of task, or one for
#'   all; `"tasks"` has a panel for each task.
#' @param methods Character vector of the methods to draw, or `NULL` for all.
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return A ggplot, which you can add to. `plot()` also draws it.
#' @examples
#' set.seed(1)
#' two <- subset(sim_events, task %in% c("bus", "clay"))
#' worst <- crowd_curve(two, sim_events_truth, k = c(1, 4, 8),
#'                      select = "worst", task = task)
#' plot(worst, type = "tasks", methods = c("mallows", "borda"))
#' @export
autoplot.crowd_curve <- function(object, type = c("average", "tasks"),
                                 methods = NULL, ...) {
  check_no_dots(...)
  check_crowd_result(object, curve_columns, "crowd_curve")
  average <- check_choice(type, c("average", "tasks")) == "average"
  if (length(unique(object$select)) > 1) {
    abort_judgr("fit", "Plot the random and the worst groups one at a time.")
  }
  methods <- methods %||% object$method
  if (length(methods) == 0 || !all(methods %in% object$method)) {
    wanted <- paste("among", toString(dQuote(unique(object$method), FALSE)))
    abort_argument(methods, wanted, "methods", rlang::current_env())
  }
  curve <- object[object$method %in% methods, ]
  axis <- distance_axis(curve$chance)
  curve[c("distance", "se")] <- curve[c("distance", "se")] / axis$unit
  if (average) curve <- average_curve(curve)
  worst <- curve$select[[1]] == "worst"
  between <- average && worst && all(curve$tasks > 1)
  if (between) curve$se <- curve$se_tasks
  curve$panel <- panel_labels(curve[[if (average) "kind" else "task"]], TRUE)
  curve_layers(curve) +
    list(if (!is.null(curve[["panel"]])) crowd_panels()) +
    ggplot2::labs(
      x = if (worst) "Number of the worst witnesses" else "Number of witnesses",
      y = axis$title,
      caption = paste0(
        "Bars: one standard error between ", if (between) "tasks" else "groups",
        ".\nA guess scores ", format_count(axis$chance), "."
      )
    ) +
    theme_judgr() +
    ggplot2::theme(legend.key.height = ggplot2::unit(0.8, "lines"))
}

#' @rdname autoplot.crowd_curve
#' @export
plot.crowd_curve <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}

# Each method looks the same in every plot, and the models stand out.
curve_layers <- function(curve) {
  crowded <- length(unique(curve$k)) > 12
  looks <- list(
    colour = judgr_colours[c("main", "contrast", "dark", "third", "reference")],
    shape = c(16, 17, 1, 2, 4), linetype = c("solid", "solid", "22", "42", "11")
  )
  if (crowded) looks$shape[3:5] <- NA
  shown <- intersect(names(curve_labels), curve$method)
  scales <- lapply(names(looks), function(aesthetic) {
    values <- stats::setNames(looks[[aesthetic]], names(curve_labels))
    ggplot2::scale_discrete_manual(
      aesthetic,
      name = NULL, values = values, breaks = shown,
      labels = unname(curve_labels[shown]),
      guide = ggplot2::guide_legend(ncol = 2 + (length(shown) == 3))
    )
  })
  curve$method <- in_order(curve$method, rev(shown))
  curve <- curve[order(curve$method), ]
  lined <- duplicated(curve[intersect(c("panel", "method"), names(curve))])
  ggplot2::ggplot(curve, ggplot2::aes(
    .data$k, .data$distance,
    colour = .data$method, shape = .data$method, linetype = .data$method
  )) +
    list(if (any(lined)) ggplot2::geom_line(linewidth = 0.45)) +
    ggplot2::geom_linerange(
      ggplot2::aes(
        ymin = .data$distance - .data$se, ymax = .data$distance + .data$se
      ),
      linetype = "solid", linewidth = 0.25, alpha = 0.6,
      show.legend = FALSE, na.rm = TRUE
    ) +
    ggplot2::geom_point(size = if (crowded) 1 else 1.5, na.rm = TRUE) +
    scales +
    list(if (max(curve$k) > 30) {
      ggplot2::scale_x_log10(labels = format_count)
    } else {
      ggplot2::scale_x_continuous(breaks = whole_breaks)
    }) +
    ggplot2::expand_limits(y = 0)
}
