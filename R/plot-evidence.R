#' @rdname i3_placebo
#' @export
autoplot.i3_placebo <- function(object, ...) {
  check_no_dots(...)
  shuffled <- tibble::tibble(value = object$shuffled[[1]])
  ggplot2::ggplot(shuffled, ggplot2::aes(.data$value)) +
    ggplot2::geom_histogram(bins = 30, fill = judgr_colours[["reference"]]) +
    ggplot2::geom_vline(
      xintercept = object$observed, colour = judgr_colours[["main"]],
      linewidth = 1
    ) +
    ggplot2::labs(
      x = paste("Best", object$statistic), y = "Shuffled orders",
      caption = paste0(
        "The line is the real order (p ", format_p(object$p.value), ")."
      )
    ) +
    theme_judgr()
}

#' @rdname i3_placebo
#' @export
plot.i3_placebo <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}

#' @rdname i3_plan
#' @export
autoplot.i3_plan <- function(object, type = c("reduction", "error"), ...) {
  check_no_dots(...)
  reduction <- check_choice(type, c("reduction", "error")) == "reduction"
  columns <- if (reduction) {
    c(
      "The fit" = "reduction", "One more pass" = "extra_pass",
      "Pooling alone" = "pooling"
    )
  } else {
    c(Impressions = "error", "Plain means" = "baseline_error")
  }
  series <- stack_series(object, columns[columns %in% names(object)])
  series$size <- in_order(
    vapply(series$participants, count_of, character(1), "participant")
  )
  ggplot2::ggplot(series, ggplot2::aes(
    .data$passes, .data$value,
    colour = .data$series, shape = .data$series, linetype = .data$series
  )) +
    reference_line() +
    list(
      if (length(unique(series$passes)) > 1) ggplot2::geom_line(),
      if (reduction) {
        ggplot2::geom_linerange(
          ggplot2::aes(
            ymin = .data$value - .data$se, ymax = .data$value + .data$se
          ),
          data = series[as.integer(series$series) == 1, ],
          show.legend = FALSE, na.rm = TRUE
        )
      }
    ) +
    ggplot2::geom_point(na.rm = TRUE) +
    ggplot2::facet_wrap(ggplot2::vars(.data$size)) +
    scale_series(c("colour", "shape", "linetype")) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::labs(
      x = "Passes through the stimuli",
      y = if (reduction) "Error reduction (%)" else "Squared error",
      caption = if (reduction) "Against plain means. Bars are one SE each way."
    ) +
    theme_judgr()
}

#' @rdname i3_plan
#' @export
plot.i3_plan <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}
