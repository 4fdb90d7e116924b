#' @rdname compare_groups
#' @export
autoplot.judgr_groups <- function(object, type = NULL, ...) {
  check_no_dots(...)
  details <- group_details(object)
  rows <- tidy(object)
  panels <- rows[intersect(c("factor", "task"), names(rows))]
  room <- nrow(rows) > 0 && vctrs::vec_unique_count(panels) <= 6
  type <- check_choice(
    type %||% if (room) "items" else "groups", c("items", "groups")
  )
  if (type == "groups") rows <- tidy(object, "groups")
  if (nrow(rows) == 0) {
    abort_judgr("argument", "No {type} were compared, so there is no plot.")
  }
  if (type == "groups") {
    return(plot_group_means(rows, group_words(details)$score))
  }
  if (ncol(panels) > 0) {
    rows$task <- in_order(do.call(paste, c(unname(panels), sep = ": ")))
  }
  plot_group_items(rows)
}

plot_group_items <- function(rows) {
  key <- vctrs::vec_group_id(rows[intersect(c("task", "item"), names(rows))])
  rows$row <- factor(key, rev(unique(key)))
  moved <- stats::ave(rows$p.adjusted, key, FUN = min) < 0.05
  rows$label <- paste0(short_labels(rows$item), ifelse(moved, " *", ""))
  levels(rows$group) <- make.unique(short_labels(levels(rows$group), 16))
  dodge <- ggplot2::position_dodge(0.6)
  ggplot2::ggplot(rows, ggplot2::aes(
    .data$mean_position, .data$row, colour = .data$group
  )) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$conf.low, xmax = .data$conf.high),
      position = dodge, na.rm = TRUE
    ) +
    ggplot2::geom_point(size = 1.8, position = dodge, na.rm = TRUE) +
    # There are six colours and shapes that tell apart well.
    list(
      if (nlevels(rows$group) <= 6) {
        list(ggplot2::aes(shape = .data$group), scale_series())
      }
    ) +
    theme_judgr() +
    row_axis(rows[!duplicated(key), ]) +
    ggplot2::labs(
      x = "Mean position",
      caption = "95% intervals. * The groups differ here (adjusted p < .05)."
    )
}

#' @param score String: what the means are of.
#' @noRd
plot_group_means <- function(rows, score) {
  rows$task <- if (!is.null(rows[["factor"]])) in_order(rows$factor)
  rows$row <- factor(seq_len(nrow(rows)), rev(seq_len(nrow(rows))))
  rows$label <- short_labels(rows$group)
  ggplot2::ggplot(rows, ggplot2::aes(.data$accuracy, .data$row)) +
    ggplot2::geom_pointrange(
      ggplot2::aes(xmin = .data$conf.low, xmax = .data$conf.high),
      colour = judgr_colours[["main"]], na.rm = TRUE
    ) +
    theme_judgr() +
    row_axis(rows) +
    ggplot2::labs(
      x = paste("Mean", score), caption = "95% intervals over participants."
    )
}

#' @rdname compare_groups
#' @export
plot.judgr_groups <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}

#' @rdname mallows_plan
#' @export
autoplot.mallows_plan <- function(object, ...) {
  check_no_dots(...)
  finite <- tibble::as_tibble(object)[is.finite(object$participants), ]
  ggplot2::ggplot(finite, ggplot2::aes(.data$participants, .data$swaps)) +
    ggplot2::geom_hline(
      yintercept = object$swaps[is.infinite(object$participants)],
      colour = judgr_colours[["reference"]], linetype = "22"
    ) +
    line_and_points(nrow(finite)) +
    ggplot2::scale_x_log10(breaks = finite$participants) +
    ggplot2::scale_y_continuous(limits = c(0, NA)) +
    ggplot2::labs(
      x = "Witnesses", y = "Swaps from the truth",
      caption = "The dashed line is the error that they share."
    ) +
    theme_judgr()
}

#' @rdname mallows_plan
#' @export
plot.mallows_plan <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}
