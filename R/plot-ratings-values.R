plot_impressions <- function(fit, rescale) {
  values <- impressions(fit, rescale)
  ggplot2::ggplot(values, ggplot2::aes(.data$baseline, .data$impression)) +
    ggplot2::geom_abline(colour = judgr_colours[["reference"]]) +
    point_cloud(nrow(values)) +
    ggplot2::labs(
      x = "Plain mean rating", y = "Impression",
      caption = "One point for each participant and stimulus."
    )
}

# Points or, where they would merge into a blot, their counts on a grid.
point_cloud <- function(n) {
  if (n <= 20000) {
    return(ggplot2::geom_point(
      colour = judgr_colours[["main"]], size = 0.8, shape = 16,
      alpha = point_opacity(n)
    ))
  }
  list(ggplot2::geom_bin2d(bins = 60), ggplot2::scale_fill_gradient(
    "Points",
    low = "#D6E9F5", high = "#003C5F", trans = "log10"
  ))
}

point_opacity <- function(n) {
  min(max(15 / sqrt(n), 0.1), 1)
}

plot_sequence <- function(fit, participant, call = caller_env()) {
  rows <- augment(fit)
  column <- fit_columns(fit)$participant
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

plot_residuals <- function(fit) {
  rows <- augment(fit)
  quantile <- has_latent_scale(fit)
  if (quantile) {
    rows$.resid <- stats::residuals(fit, "quantile")
    # Like the residuals, these do not use the rating itself.
    rows$.fitted <- left_out_ratings(fit)
  }
  rows <- rows[!is.na(rows$.resid), ]
  n <- nrow(rows)
  panels <- in_order(c("Fitted rating", "Normal quantile"))
  # Tenths of the fitted values, unless that leaves under ten ratings in each.
  bin <- ceiling(
    rank(rows$.fitted, ties.method = "first") / n * min(10, ceiling(n / 10))
  )
  by_bin <- function(x, f, ...) as.vector(tapply(x, bin, f, ...))
  spread <- tibble::tibble(
    panel = panels[1], x = by_bin(rows$.fitted, mean),
    y = by_bin(rows$.resid, mean),
    lower = by_bin(rows$.resid, stats::quantile, 0.025),
    upper = by_bin(rows$.resid, stats::quantile, 0.975)
  )
  kept <- spread_draws(n, 1000)
  shape <- tibble::tibble(
    panel = panels[2], y = sort(rows$.resid)[kept],
    x = stats::qnorm(stats::ppoints(n))[kept]
  )
  lines <- tibble::tibble(panel = panels, slope = c(0, stats::sd(rows$.resid)))
  colour <- judgr_colours[["main"]]
  ggplot2::ggplot(mapping = ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_abline(
      ggplot2::aes(intercept = 0, slope = .data$slope), lines,
      colour = judgr_colours[["reference"]]
    ) +
    ggplot2::geom_pointrange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper), spread,
      colour = colour, size = 0.2
    ) +
    ggplot2::geom_point(data = shape, colour = colour, size = 0.6) +
    ggplot2::facet_wrap("panel", scales = "free_x", strip.position = "bottom") +
    ggplot2::labs(
      x = NULL, y = if (quantile) "Quantile residual" else "Residual",
      caption = "Bars span 95%. Normal residuals would follow the diagonal."
    )
}
