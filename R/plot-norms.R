# Up to this many stimuli have room for their names.
most_named <- 100L

plot_norms <- function(fit) {
  norms <- stimulus_norms(fit)
  norms <- norms[order(norms$norm), ]
  norms$place <- seq_len(nrow(norms))
  if (nrow(norms) > most_named) {
    return(plot_many_norms(norms))
  }
  ggplot2::ggplot(
    stack_series(norms, c(Norm = "norm", "Plain mean" = "baseline"))[
      rev(seq_len(2 * nrow(norms))),
    ],
    ggplot2::aes(.data$value, .data$place)
  ) +
    ggplot2::geom_linerange(
      ggplot2::aes(.data$norm, xmin = .data$lower, xmax = .data$upper),
      data = norms[!is.na(norms$se), ], colour = judgr_colours[["main"]]
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$series, shape = .data$series),
      size = if (nrow(norms) <= 40) 1.5 else 0.8
    ) +
    scale_series() +
    ggplot2::scale_y_continuous(
      breaks = norms$place, labels = short_labels(norms$stimulus),
      guide = ggplot2::guide_axis(check.overlap = TRUE),
      expand = ggplot2::expansion(add = 0.8)
    ) +
    ggplot2::labs(
      x = "Rating", y = NULL,
      caption = paste0(
        "Bars are 95% intervals.",
        if (nrow(norms) > 20) " A taller plot shows more names."
      )
    ) +
    theme_judgr() +
    ggplot2::theme(
      panel.grid.major.y = ggplot2::element_blank(),
      axis.ticks.y = ggplot2::element_blank(),
      axis.text.y = ggplot2::element_text(size = if (nrow(norms) > 20) 6)
    )
}

#' The norms as a line in a band, with the plain means around it
#' @param norms Tibble from `stimulus_norms()`, in order, with each one's
#'   `place`.
#' @noRd
plot_many_norms <- function(norms) {
  n <- nrow(norms)
  shown <- norms[unique(round(seq(1, n, length.out = min(n, 2000)))), ]
  ends <- c("lower", "upper")
  limits <- range(norms[ends], na.rm = TRUE)
  shown[ends] <- lapply(shown[ends], function(end) {
    arm <- stats::ave(
      end - shown$norm, cut(shown$place, 40),
      FUN = function(x) stats::median(x, na.rm = TRUE)
    )
    pmin(pmax(shown$norm + arm, limits[[1]]), limits[[2]])
  })
  ggplot2::ggplot(shown, ggplot2::aes(.data$place)) +
    ggplot2::geom_ribbon(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      fill = judgr_colours[["light"]], alpha = 0.35, na.rm = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(y = .data$baseline),
      colour = judgr_colours[["contrast"]], size = 0.6, shape = 16
    ) +
    ggplot2::geom_line(
      ggplot2::aes(y = .data$norm),
      colour = judgr_colours[["main"]], linewidth = 0.6
    ) +
    ggplot2::scale_x_continuous(labels = format_count) +
    ggplot2::labs(
      x = "Stimuli, from lowest to highest", y = "Rating",
      caption = paste0(
        "Line: norms. Band: their typical 95% interval. Points: plain means.",
        if (nrow(shown) < n) {
          sprintf(
            "\nShown: %s evenly spaced stimuli of %s.",
            format_count(nrow(shown)), format_count(n)
          )
        }
      )
    ) +
    theme_judgr()
}

#' @rdname norms_plan
#' @export
autoplot.norms_plan <- function(object, ...) {
  check_no_dots(...)
  series <- function(table) {
    table <- tibble::as_tibble(table)
    table$series <- in_order(
      ifelse(table$values == "norm", "Norms", "Plain means"),
      c("Norms", "Plain means")
    )
    table
  }
  finite <- series(object)[is.finite(object$ratings), ]
  raters <- unique(round(seq(
    1, max(1.5 * finite$ratings, 10), length.out = 200
  )))
  curves <- series(object)[!duplicated(object$values), ]
  curves <- curves[rep(seq_len(nrow(curves)), each = length(raters)), ]
  curves$ratings <- rep_len(raters, nrow(curves))
  ggplot2::ggplot(
    curves,
    ggplot2::aes(
      .data$ratings,
      .data$ratings *
        .data$one_rater /
        (1 + (.data$ratings - 1) * .data$one_rater),
      colour = .data$series, shape = .data$series, linetype = .data$series
    )
  ) +
    ggplot2::geom_hline(
      yintercept = unique(object$reliability),
      colour = judgr_colours[["reference"]]
    ) +
    ggplot2::geom_line() +
    ggplot2::geom_point(data = finite, size = 2) +
    scale_series(c("colour", "shape", "linetype")) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::labs(
      x = "Ratings of each stimulus", y = "Reliability",
      caption = "Points mark the fewest ratings that reach each target.
The norms' curve follows from their gain in split-half reliability."
    ) +
    theme_judgr()
}

#' @rdname norms_plan
#' @export
plot.norms_plan <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}
