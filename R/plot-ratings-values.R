plot_impressions <- function(fit, rescale) {
  values <- impressions(fit, rescale)
  ggplot2::ggplot(values, ggplot2::aes(.data$baseline, .data$impression)) +
    ggplot2::geom_abline(colour = judgr_colours[["reference"]]) +
    ggplot2::geom_point(
      colour = judgr_colours[["main"]], size = 0.8, shape = 16,
      alpha = point_opacity(nrow(values))
    ) +
    ggplot2::labs(
      x = "Plain mean rating", y = "Impression",
      caption = "One point for each participant and stimulus."
    )
}

point_opacity <- function(n) {
  min(max(15 / sqrt(n), 0.1), 1)
}

plot_norms <- function(fit) {
  norms <- stimulus_norms(fit)
  norms <- norms[order(norms$norm), ]
  norms$place <- seq_len(nrow(norms))
  named <- nrow(norms) <= 100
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
      breaks = if (named) norms$place else whole_breaks,
      labels = if (named) short_labels(norms$stimulus) else ggplot2::waiver(),
      guide = ggplot2::guide_axis(check.overlap = TRUE),
      expand = ggplot2::expansion(add = 0.8)
    ) +
    ggplot2::labs(
      x = "Rating", y = if (!named) "Stimuli, from lowest to highest",
      caption = paste0(
        "Bars are 95% intervals.",
        if (named && nrow(norms) > 20) " A taller plot shows more names."
      )
    ) +
    theme_judgr() +
    ggplot2::theme(
      panel.grid.major.y = ggplot2::element_blank(),
      axis.ticks.y = ggplot2::element_blank(),
      axis.text.y = ggplot2::element_text(size = if (nrow(norms) > 20) 6)
    )
}

plot_sequence <- function(fit, participant, call = caller_env()) {
  rows <- augment(fit)
  column <- fit$columns$participant
  who <- if (is.null(column)) "1" else label_text(rows[[column]])
  chosen <- label_text(participant %||% impressions(fit)$participant[1])
  if (length(chosen) != 1 || !chosen %in% who) {
    abort_argument(participant, "one participant's label", "participant", call)
  }
  rows <- rows[rep_len(who == chosen, nrow(rows)), ]
  trials <- tibble::tibble(
    order = rows$.order, rating = rows$.fitted + rows$.resid - rows$.impression,
    pull = rows$.contamination
  )
  series <- stack_series(trials, c(
    "Rating less impression" = "rating", "Pull of earlier trials" = "pull"
  ))
  ggplot2::ggplot(series, ggplot2::aes(
    .data$order, .data$value,
    colour = .data$series
  )) +
    reference_line() +
    ggplot2::geom_point(
      data = series[as.integer(series$series) == 1 & !is.na(series$value), ],
      size = 0.9
    ) +
    ggplot2::geom_line(data = series[as.integer(series$series) == 2, ]) +
    scale_series("colour") +
    ggplot2::guides(colour = ggplot2::guide_legend(
      override.aes = list(shape = c(16, NA), linetype = c("blank", "solid"))
    )) +
    ggplot2::labs(
      x = "Trial", y = "Rating points",
      subtitle = if (!is.null(column)) {
        paste("Participant", short_labels(chosen))
      }
    )
}

plot_errors <- function(fit, truth, rescale, call = caller_env()) {
  values <- impressions(fit, rescale)
  values$truth <- cell_truth(fit, truth, call)
  errors <- stack_series(
    values, c(Impression = "impression", "Plain mean" = "baseline")
  )
  errors$value <- errors$value - errors$truth
  squared <- tapply(errors$value^2, errors$series, mean)

  # With few true values, the two series stand side by side at each.
  levels <- sort(unique(values$truth))
  if (length(levels) <= 30) {
    step <- if (length(levels) > 1) min(diff(levels)) else 1
    scatter <- (seq_len(nrow(errors)) * 0.618) %% 1 - 0.5
    errors$truth <- errors$truth +
      step * (0.4 * (1.5 - as.integer(errors$series)) + 0.25 * scatter)
  }
  ggplot2::ggplot(errors[rev(seq_len(nrow(errors))), ], ggplot2::aes(
    .data$truth, .data$value,
    colour = .data$series, shape = .data$series
  )) +
    reference_line() +
    ggplot2::geom_point(size = 0.8, alpha = point_opacity(nrow(values) / 2)) +
    scale_series() +
    ggplot2::guides(
      colour = ggplot2::guide_legend(override.aes = list(alpha = 1, size = 2))
    ) +
    ggplot2::labs(
      x = "True value", y = "Estimate less true value",
      caption = sprintf(
        "Squared error: impressions %s, plain means %s.",
        format_signif(squared[[1]]), format_signif(squared[[2]])
      )
    )
}

# The mean of a column within each row of impressions().
cell_truth <- function(fit, truth, call) {
  trials <- fit$trials
  column <- find_column(fit$data, truth, "truth", call = call)
  truth <- column_numbers(fit$data[[column]], column,
    allow_missing = FALSE, call = call
  )
  means <- group_means(truth[trials$row], trials$cell, length(trials$cells$n))
  signif(means[trials$cells$n > 0], 12)
}
